#pragma once

#include "lookup.hpp"

/// Whether the caller's arguments can be used at all. The other rules rely on what is checked here.
namespace vertexlint::detail {

/// The `step` of a finding, from the enumerator that its group has for it.
template <class Step>
constexpr std::uint8_t as_step(Step value) {
  return static_cast<std::uint8_t>(value);
}

/// The part of the descriptor that has a null pointer or a value that is no enumerator, for `invalid-value`, or that is
/// too long, for `input-limit`.
enum class DescriptorPart : std::uint8_t {
  any,
  primitive,
  blend,
  depth_stencil,
  constants,
  groups,
  entries,
  entry,
  uses
};

/// The most groups in a layout, entries in a group, resources used by a stage, or constants given to one. It bounds the
/// searches that match them without allocating, and is more than any implementation's `maxBindingsPerBindGroup`.
inline constexpr std::size_t max_listed = 1024;

/// A set of indices below `max_listed`.
class ListMarks {
 public:
  constexpr void insert(std::size_t index) { words_[index / 64] |= std::uint64_t{1} << index % 64; }
  constexpr bool contains(std::size_t index) const { return (words_[index / 64] >> index % 64 & 1) != 0; }

 private:
  std::uint64_t words_[max_listed / 64] = {};
};

/// Returns whether `list` can be read and searched. `about` says whose it is.
template <class Sink, class Item>
constexpr bool check_list(const Check<Sink>& check, View<Item> list, Finding about) {
  if (!is_null(list) && list.size() <= max_listed) return true;
  about.rule = is_null(list) ? Rule::invalid_value : Rule::input_limit;
  about.cause = is_null(list) ? Cause::null_pointer : Cause::count;
  about.actual = list.size();
  about.expected = max_listed;
  check.error(about);
  return false;
}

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
  bool null = is_null(check.buffers) || is_null(options.data) || is_null(options.draws) || is_null(options.structs) ||
              (options.targets && is_null(*options.targets));
  for (std::size_t slot = 0; slot < options.structs.size() && !null; ++slot)
    null = !options.structs[slot].unused && is_null(options.structs[slot].members);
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
