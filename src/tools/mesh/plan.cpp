#include "vertexlint/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "../../core/collect.hpp"
#include "../model/usual_names.hpp"
#include "slots.hpp"
#include "vertexlint/detail/rules/lookup.hpp"

namespace vertexlint {
namespace detail {
namespace {

VertexFormat format_for(ShaderType type) {
  if (type.scalar == ScalarType::f16)
    return find_format(Encoding::floating, 2, type.components == 3 ? 4 : type.components);
  if (type.scalar == ScalarType::f32) return find_format(Encoding::floating, 4, type.components);
  return find_format(type.scalar == ScalarType::u32 ? Encoding::uint : Encoding::sint, 4, type.components);
}

Layouts arrange(std::span<const PlanAttribute> attributes, Streams streams) {
  const auto rank = [](const PlanAttribute& a) {
    return std::tuple(a.step_mode, usual_name(a.label) != "POSITION", !mentions_position(a.label), a.shader_location);
  };
  const auto likelier_position = [&](const PlanAttribute& a, const PlanAttribute& b) { return rank(a) < rank(b); };
  const auto position = std::min_element(attributes.begin(), attributes.end(), likelier_position);
  std::map<std::pair<VertexStepMode, std::size_t>, std::vector<PlanAttribute>> groups;
  for (auto attribute = attributes.begin(); attribute != attributes.end(); ++attribute) {
    const bool alone =
        streams == Streams::position_split && attribute == position && attribute->step_mode == VertexStepMode::vertex;
    const std::size_t group = streams == Streams::separate ? attribute->shader_location : (alone ? 0 : 1);
    groups[{attribute->step_mode, group}].push_back(*attribute);
  }
  Layouts buffers;
  for (auto& group : groups) add_interleaved(buffers, std::move(group.second));
  return buffers;
}

}  // namespace
}  // namespace detail

std::vector<PlanAttribute> attributes_for(std::span<const EntryPoint> passes) {
  std::map<std::uint32_t, ShaderVariable> widest;
  for (const EntryPoint& pass : passes) {
    const View<ShaderVariable> inputs = detail::inputs_of(pass);
    for (const ShaderVariable& input : inputs) {
      ShaderType& type = widest.emplace(input.location, input).first->second.type;
      type.components = std::max(type.components, input.type.components);
      if (type.scalar == ScalarType::f16 && input.type.scalar == ScalarType::f32) type.scalar = ScalarType::f32;
    }
  }
  std::vector<PlanAttribute> attributes;
  attributes.reserve(widest.size());
  for (const auto& [location, input] : widest)
    attributes.push_back({detail::format_for(input.type), location, input.name});
  return attributes;
}

std::vector<PlanAttribute> attributes_for(const EntryPoint& shader) { return attributes_for(std::span(&shader, 1)); }

Plan plan_layout(std::span<const PlanAttribute> attributes, const PlanOptions& options) {
  if (name(options.streams).empty())
    return {.report = detail::single_fault({}, Rule::invalid_value, "the arrangement is none of the enumerators")};
  const Layouts buffers = detail::arrange(attributes, options.streams);
  detail::ReportBuilder builder({}, {});
  // Pointers and fixes would be into a layout that the caller never gets.
  const auto place = [&](const detail::Finding& finding, Diagnostic& diagnostic) {
    diagnostic.pointer.clear();
    diagnostic.fixes.clear();
    if (finding.rule == Rule::too_many_buffers) {
      diagnostic.message = fmt::format("the {} plan needs {} buffers, but maxVertexBuffers is {}",
                                       name(options.streams), finding.actual, finding.expected);
      diagnostic.help = "interleave the attributes, or raise the limit";
    }
    if (finding.rule == Rule::stride_limit)
      diagnostic.help = "choose smaller formats, or spread the attributes over more buffers";
    if (finding.rule == Rule::location_limit) diagnostic.help = "give the input a lower @location, or raise the limit";
  };
  const auto wants = [&](const detail::Finding& finding) {
    return finding.rule != Rule::location_limit || attributes.size() <= detail::max_vertex_attributes(options.device);
  };
  if (options.passes.empty()) detail::collect(buffers, {.device = options.device}, builder, {wants, place});
  for (const EntryPoint& pass : options.passes) {
    if (!builder.is_refused())
      detail::collect(buffers, {.shader = pass, .device = options.device}, builder, {wants, place});
  }
  return {builder.is_refused() ? Layouts() : buffers, std::move(builder).finish()};
}

std::uint64_t bytes_per_vertex(BufferLayouts buffers, const EntryPoint& pass) {
  detail::VariableTable read;
  detail::index_variables(detail::inputs_of(pass), read);
  std::uint64_t bytes = 0;
  for (const VertexBufferLayout& buffer : buffers) {
    const View<VertexAttribute> attributes = detail::attributes_of(buffer);
    const auto is_read = [&](const VertexAttribute& attribute) { return read.contains(attribute.shader_location); };
    if (buffer.step_mode == VertexStepMode::vertex && std::any_of(attributes.begin(), attributes.end(), is_read)) {
      bytes = detail::add(bytes, buffer.array_stride);
    }
  }
  return bytes;
}

}  // namespace vertexlint
