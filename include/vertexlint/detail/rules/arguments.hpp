#pragma once

#include "lookup.hpp"

/// Whether the caller's arguments can be used at all. The other rules rely on what is checked here.
namespace vertexlint::detail {

/// A limit that sizes a table on the stack, and so may be at most `max_count`.
struct BoundedLimit {
  std::string_view name;
  std::optional<std::uint32_t> Limits::*member;
};

inline constexpr BoundedLimit bounded_limits[] = {
    {"maxVertexBuffers", &Limits::max_vertex_buffers},
    {"maxVertexAttributes", &Limits::max_vertex_attributes},
    {"maxInterStageShaderVariables", &Limits::max_inter_stage_shader_variables},
    {"maxColorAttachments", &Limits::max_color_attachments},
};

template <class Sink>
constexpr bool check_limits(const Check<Sink>& check) {
  const Limits& limits = check.options.device.limits;
  const auto fits = [](std::optional<std::uint32_t> limit) { return limit.value_or(0) <= max_count; };
  if (fits(limits.max_vertex_buffers) && fits(limits.max_vertex_attributes) &&
      fits(limits.max_inter_stage_shader_variables) && fits(limits.max_color_attachments)) {
    return true;
  }
  for (std::size_t index = 0; index < std::size(bounded_limits); ++index) {
    const std::optional<std::uint32_t> limit = limits.*bounded_limits[index].member;
    if (!fits(limit)) check.error({.rule = Rule::input_limit, .other = index, .actual = *limit, .expected = max_count});
  }
  return false;
}

template <class Sink>
constexpr bool check_arguments(const Check<Sink>& check) {
  const Options& options = check.options;
  bool null = is_null(check.buffers) || is_null(options.data) || is_null(options.draws) ||
              (options.targets && is_null(*options.targets));
  bool known = options.device.feature_level <= FeatureLevel::compatibility &&
               options.primitive.topology <= Topology::triangle_strip &&
               options.primitive.strip_index_format.value_or(IndexFormat::uint16) <= IndexFormat::uint32;
  for (std::size_t index = 0; index < options.draws.size() && !null; ++index) {
    const Draw& draw = options.draws[index];
    null = is_null(draw.vertex_buffers) || is_null(draw.index_data);
    known = known && draw.index_format <= IndexFormat::uint32;
  }
  if (null) check.error({.rule = Rule::invalid_value, .cause = Cause::null_pointer});
  if (!known) check.error({.rule = Rule::invalid_value});
  return check_limits(check) && !null && known;
}

}  // namespace vertexlint::detail
