#include <algorithm>

#include "../core/text/utf8.hpp"
#include "vertexlint/output.hpp"
#include "workspace.hpp"

namespace vertexlint::command {

Status run_reflect(const Arguments& arguments) {
  const Workspace workspace(arguments);
  std::vector<ShaderModule> modules;
  for (const std::string& path : arguments.paths) {
    const std::vector<ShaderModule> found = workspace.read_shaders(path, workspace.read(path));
    if (found.empty())
      write_to(stderr, "vertexlint: no string in \"" + detail::printable(path) + "\" has an entry point\n");
    modules.insert(modules.end(), found.begin(), found.end());
  }

  Status status = clean;
  std::string text;
  for (const ShaderModule& module : modules) {
    const Report report = module.report(arguments.levels);
    if (!report.ok()) status = has_errors;
    if (arguments.format != "json") complain(report);
    if (arguments.format != "text" || (report.verdict != Verdict::accepted && module.entry_points().empty())) continue;
    if (modules.size() > 1) text += (text.empty() ? "" : "\n") + detail::printable(report.path) + ":\n";
    text += to_string(module);
  }
  if (arguments.format == "json") text = to_json(modules, arguments.levels);
  // A header that lacked an entry point would hide the real fault behind a compiler's.
  if (arguments.format == "cpp" && status != clean) return status;
  workspace.emit(arguments.format == "cpp" ? to_cpp(modules, arguments.name_space) : text);
  return status;
}

}  // namespace vertexlint::command
