#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "vertexlint/detail/rules/stage.hpp"
#include "vertexlint/output.hpp"

namespace vertexlint {
namespace {

void append_side(std::string& text, std::string_view side, View<ShaderVariable> variables, BuiltinSet builtins,
                 bool interpolated) {
  for (const ShaderVariable& variable : variables) {
    text += fmt::format("  {:3} @location({}) {}{}{}", side, variable.location, detail::printable(variable.name),
                        variable.name.empty() ? "" : ": ", name(variable.type));
    if (interpolated)
      text += fmt::format(" ({}, {})", name(variable.interpolation), name(detail::effective_sampling(variable)));
    text += variable.blend_source == 0 ? "\n" : " (second blend source)\n";
  }
  for (std::size_t index = 0; index < std::size(detail::builtin_names); ++index) {
    if (builtins.contains(static_cast<Builtin>(index)))
      text += fmt::format("  {:3} @builtin({})\n", side, detail::builtin_names[index]);
  }
}

}  // namespace

std::string to_string(const ShaderModule& module) {
  std::string text;
  for (const EntryPoint& entry : module.entry_points()) {
    text += fmt::format("@{} {}\n", name(entry.stage), detail::printable(entry.name));
    append_side(text, "in", entry.inputs, entry.builtin_inputs, entry.stage == ShaderStage::fragment);
    append_side(text, "out", entry.outputs, entry.builtin_outputs, entry.stage == ShaderStage::vertex);
  }
  return text.empty() ? "no entry points\n" : text;
}

}  // namespace vertexlint
