#include "describe.hpp"

#include <fmt/format.h>

#include "../repair/side_effects.hpp"
#include "../text/utf8.hpp"
#include "shader_source.hpp"
#include "vertexlint/detail/rules/slot_data.hpp"

namespace vertexlint::detail {

std::string buffer_pointer(std::size_t slot, std::string_view member) {
  return fmt::format("/vertex/buffers/{}{}{}", slot, member.empty() ? "" : "/", member);
}

std::string attribute_pointer(std::size_t slot, std::size_t index, std::string_view member) {
  return fmt::format("/vertex/buffers/{}/attributes/{}{}{}", slot, index, member.empty() ? "" : "/", member);
}

std::string variable_name(ShaderStage stage, bool is_input, const ShaderVariable& variable) {
  const std::string kind = fmt::format("{} {}", name(stage), is_input ? "input" : "output");
  if (variable.name.empty()) return fmt::format("the {} at @location({})", kind, variable.location);
  return fmt::format("{} {} at @location({})", kind, quote(variable.name), variable.location);
}

std::string_view family_name(Family family) {
  if (family == Family::floating) return "floats";
  return family == Family::uint ? "unsigned integers" : "signed integers";
}

std::string Description::buffer_name() const {
  if (finding.buffer >= buffers.size() || buffer().label.empty()) return fmt::format("buffer {}", finding.buffer);
  return fmt::format("buffer {} ({})", finding.buffer, quote(buffer().label));
}

std::string Description::attribute_name(std::size_t slot, std::size_t index) const {
  const VertexAttribute& attribute = buffers[slot].attributes[index];
  const SlotData data(options, slot);
  const std::size_t member = attribute.label.empty() ? member_of(data, attribute, index) : none;
  if (member == none || data.name(member).empty() || attribute.offset < data.offset(member))
    return attribute_label(slot, index);
  const std::size_t column = column_read(data, member, attribute);
  if (column != none) return quote(fmt::format("{}[{}]", data.name(member), column));
  return attribute.offset == data.offset(member) ? quote(data.name(member)) : attribute_label(slot, index);
}

std::string Description::attribute_label(std::size_t slot, std::size_t index) const {
  const std::string_view label = buffers[slot].attributes[index].label;
  return label.empty() ? fmt::format("attribute {} of buffer {}", index, slot) : quote(label);
}

std::string Description::variable_name() const {
  return detail::variable_name(finding.stage, finding.input != none, variable());
}

void Description::point_at_buffer(std::string_view member) {
  diagnostic.pointer = buffer_pointer(finding.buffer, member);
}

void Description::point_at_attribute(std::string_view member) {
  diagnostic.pointer = attribute_pointer(finding.buffer, finding.attribute, member);
}

void Description::point_at_shader(SourceRange range) {
  diagnostic.pointer = fmt::format("/{}/module", name(finding.stage));
  diagnostic.location = locate_in_shader(entry().origin, range, builder);
}

void Description::relate_shader(const EntryPoint& other, SourceRange range, std::string message) {
  if (std::optional<Location> location = locate_in_shader(other.origin, range, builder)) {
    diagnostic.related.push_back({.message = std::move(message), .location = std::move(location)});
  }
}

void Description::say(std::string message, std::string help) {
  diagnostic.message = std::move(message);
  diagnostic.help = std::move(help);
}

void Description::values(std::string_view actual, std::string_view expected) {
  if (!actual.empty()) diagnostic.values.push_back({std::string(actual), finding.actual});
  if (!expected.empty()) diagnostic.values.push_back({std::string(expected), finding.expected});
}

void Description::offer(Fix fix) {
  if (fix.changes.empty() && fix.state_changes.empty()) return;
  fix.safe = fix.safe && !brings_error(fix, buffers, options);
  diagnostic.fixes.push_back(std::move(fix));
}

/// No rule of this group makes a finding.
void describe_reader(Description& /*d*/) {}

Diagnostic describe(const Finding& finding, BufferLayouts buffers, const Options& options, ReportBuilder& builder) {
  Description d{finding, buffers, options, builder, {.rule = finding.rule}};
  if (finding.buffer != none) d.diagnostic.buffer = finding.buffer;
  if (finding.attribute != none) d.diagnostic.attribute = finding.attribute;
  constexpr void (*groups[])(Description&) = {
#define VERTEXLINT_DETAIL_RULE(rule, name, kind, group, ...) describe_##group,
#include "vertexlint/detail/tables/rules.inc"
#undef VERTEXLINT_DETAIL_RULE
  };
  groups[static_cast<std::size_t>(finding.rule)](d);
  return std::move(d.diagnostic);
}

}  // namespace vertexlint::detail
