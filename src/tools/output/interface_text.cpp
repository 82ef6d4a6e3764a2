#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "../../core/text/utf8.hpp"
#include "../model/reflection.hpp"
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

std::string number_or_mark(std::optional<std::uint64_t> number) { return number ? std::to_string(*number) : "?"; }

void append_struct(std::string& text, const detail::ReflectedStruct& reflected) {
  text += fmt::format("struct {}: {} bytes, aligned to {}\n", detail::printable(reflected.name),
                      number_or_mark(reflected.size), number_or_mark(reflected.align));
  for (const detail::ReflectedMember& member : reflected.members) {
    text += fmt::format("  {:>5} {}: {} ({} bytes)\n", number_or_mark(member.offset), detail::printable(member.name),
                        detail::printable(member.type), number_or_mark(member.size));
  }
}

void append_resource(std::string& text, const detail::ReflectedResource& resource, bool is_unused) {
  text +=
      fmt::format("@group({}) @binding({}) {}: {}", number_or_mark(resource.group), number_or_mark(resource.binding),
                  detail::printable(resource.name), detail::printable(resource.type));
  if (resource.min_binding_size) text += fmt::format(" ({} bytes)", *resource.min_binding_size);
  text += is_unused ? "\n  no entry point uses it, so an \"auto\" layout leaves it out\n" : "\n";
}

}  // namespace

std::string to_string(const ShaderModule& module) {
  const detail::ModuleData& data = detail::data_of(module);
  std::string text = module.entry_points().empty() ? "no entry points\n" : "";
  std::set<std::string_view> used;
  bool knows_uses = !module.entry_points().empty() && module.report().ok();
  for (const EntryPoint& entry : module.entry_points()) {
    text += fmt::format("@{} {}\n", name(entry.stage), detail::printable(entry.name));
    append_side(text, "in", entry.inputs, entry.builtin_inputs, entry.stage == ShaderStage::fragment);
    append_side(text, "out", entry.outputs, entry.builtin_outputs, entry.stage == ShaderStage::vertex);
    const std::optional<std::vector<std::string_view>> uses = detail::reflect_uses(data, entry);
    knows_uses = knows_uses && uses;
    if (!uses || uses->empty()) continue;
    used.insert(uses->begin(), uses->end());
    text += fmt::format("  uses {}\n", detail::printable(fmt::format("{}", fmt::join(*uses, ", "))));
  }
  for (const detail::ReflectedResource& resource : detail::reflect_resources(data))
    append_resource(text, resource, knows_uses && !used.contains(resource.name));
  for (const detail::ReflectedStruct& reflected : detail::reflect_structs(data)) {
    // Its members are listed above, and its bytes are in no buffer.
    if (!reflected.has_locations) append_struct(text, reflected);
  }
  return text;
}

}  // namespace vertexlint
