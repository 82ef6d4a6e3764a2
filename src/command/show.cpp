#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "vertexlint/byte_map.hpp"
#include "workspace.hpp"

namespace vertexlint::command {

Status run_show(const Arguments& arguments) {
  const Workspace workspace(arguments);
  const Document document = workspace.read_pipelines(workspace.read(arguments.paths[0]));
  const std::size_t count = document.pipelines.size();
  if (arguments.format == "svg" && count > 1) {
    throw Failure(fmt::format("there are {} pipelines, and a picture shows one; choose it with --index", count));
  }
  std::string text;
  for (std::size_t index = 0; index < count; ++index) {
    const Pipeline& pipeline = document.pipelines[index];
    const ByteMap map = map_bytes(pipeline.buffers, options_of(pipeline).shader);
    if (count > 1)
      text += fmt::format("{}pipeline {}{}\n\n", index == 0 ? "" : "\n", index,
                          pipeline.label.empty() ? "" : ' ' + detail::quote(pipeline.label));
    text += arguments.format == "svg" ? to_svg(map) : to_string(map, workspace.output_color());
  }
  if (count > 0) workspace.emit(text);
  return complain(document.report);
}

}  // namespace vertexlint::command
