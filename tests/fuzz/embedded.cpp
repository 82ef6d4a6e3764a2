#include <vertexlint/file.hpp>

#include "../../src/tools/embedded/strings.hpp"
#include "invariants.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::string_view names[] = {"a.cpp", "a.ts", "a.rs"};
  const std::string_view name = names[size % 3];
  const vl::Source source{name, text_of(data, size)};
  for (const auto& found : vl::detail::embedded::find_strings(source.text, *vl::detail::language_of(name)))
    require(found.begin <= found.end && found.end <= size, "a string lies in its file");
  if (!goes_all_the_way(source.text)) return 0;
  for (const vl::Report& report :
       vl::check_file(source, {.common = {.levels = vl::Levels().deny(vl::Rule::partial_shader)}})) {
    require_sound(report);
    for (const vl::Diagnostic& diagnostic : report.diagnostics)
      require(!diagnostic.location || diagnostic.location->file == name, "places are in the source file");
    if (!report.ok() || report.path == name) continue;
    const vl::Report named = vl::check_file(source, {}, report.path.substr(name.size() + 1)).at(0);
    require(named.ok() || named.diagnostics[0].help.starts_with("give each"), "a shader is found by its path");
  }
  return 0;
}
