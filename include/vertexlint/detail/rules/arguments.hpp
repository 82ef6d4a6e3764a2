#pragma once

#include "lookup.hpp"

/// Whether the caller's arguments can be used at all. The other rules rely on what is checked here.
namespace vertexlint::detail {

template <class Sink>
constexpr bool check_limits(const Check<Sink>& check) {
  const Limits& limits = check.options.device.limits;
  const auto fits = [](std::optional<std::uint32_t> limit) { return limit.value_or(0) <= max_count; };
  if (fits(limits.max_vertex_buffers) && fits(limits.max_vertex_attributes) &&
      fits(limits.max_inter_stage_shader_variables) && fits(limits.max_color_attachments)) {
    return true;
  }
  for (std::size_t index = 0; index < std::size(all_limits); ++index) {
    const std::uint32_t value = (limits.*all_limits[index].member).value_or(0);
    if (value > all_limits[index].largest) {
      check.error({.rule = Rule::input_limit, .other = index, .actual = value, .expected = max_count});
    }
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
