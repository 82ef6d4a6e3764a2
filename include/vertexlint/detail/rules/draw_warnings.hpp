#pragma once

#include <type_traits>

#include "draw.hpp"
#include "slot_data.hpp"

/// Draws that WebGPU accepts, where the sizes or the indices give a mistake away.
namespace vertexlint::detail {

/// How many elements can be read from `size` bytes. With a stride of 0 that is none, or any number.
constexpr std::uint64_t elements_held(const VertexBufferLayout& buffer, std::uint64_t size) {
  const std::uint64_t extent = extent_of(buffer);
  if (size < extent) return 0;
  return buffer.array_stride == 0 ? saturated : add((size - extent) / buffer.array_stride, 1);
}

/// Whether `size` bytes are exactly the elements that the draw would take if the slot stepped the other way.
constexpr bool suits_other_step_mode(const Draw& draw, const VertexBufferLayout& buffer, std::uint64_t size) {
  const std::uint64_t held = elements_held(buffer, size);
  if (buffer.step_mode == VertexStepMode::vertex) return held > 1 && held == draw.instance_count;
  return held > 1 && !draw.index_count && held == draw.vertex_count;
}

/// Whether a slot has attributes and a range that passed the draw's own rules, so that its size means something.
constexpr bool is_soundly_bound(const Draw& draw, BufferLayouts buffers, std::size_t slot) {
  const BufferBinding binding = binding_at(draw, slot);
  const VertexBufferLayout& buffer = buffers[slot];
  return extent_of(buffer) != 0 && !binding.unbound && is_within_buffer(binding) &&
         required_size(buffer, elements_needed(draw, buffer)) <= bound_size(binding);
}

/// The lowest and highest vertex that an indexed draw asks for, with the places of their indices.
struct VertexRange {
  std::int64_t lowest = 0;
  std::int64_t highest = 0;
  std::size_t lowest_at = none;
  std::size_t highest_at = none;  ///< `none` if there is no index data.
};

/// Takes in some more indices, the first of which has the place `first`. In a strip, a restart is no index.
constexpr void scan_indices(IndexExtremes& extremes, View<std::byte> bytes, std::uint32_t first, IndexFormat format,
                            bool in_strip) {
  const auto scan = [&](auto size) {
    IndexExtremes found = extremes;
    for (std::size_t at = 0; at < bytes.size() / size; ++at) {
      const std::uint32_t index = read_unsigned(&bytes[at * size], size);
      if ((index >= found.lowest && index <= found.highest) || (in_strip && index == restart_index(format))) continue;
      const std::uint32_t place = first + static_cast<std::uint32_t>(at);
      if (found.empty()) found = {index, index, place, place};
      if (index < found.lowest) found = {index, found.highest, place, found.highest_at};
      if (index > found.highest) found = {found.lowest, index, found.lowest_at, place};
    }
    return found;
  };
  extremes = format == IndexFormat::uint16 ? scan(std::integral_constant<std::size_t, 2>())
                                           : scan(std::integral_constant<std::size_t, 4>());
}

/// How many of the draw's indices lie within the first `size` bytes of its bound range.
constexpr std::uint32_t indices_within(const Draw& draw, std::uint64_t size) {
  const std::uint64_t held = smaller(size, bound_size(draw.index_buffer)) / size_of(draw.index_format);
  return static_cast<std::uint32_t>(smaller(held - smaller(held, draw.first_index), draw.index_count.value_or(0)));
}

constexpr VertexRange vertex_range(const Draw& draw, Topology topology) {
  if (!draw.index_count || draw.index_buffer.unbound) return {};
  IndexExtremes extremes = draw.scanned_indices;
  if (const std::size_t count = indices_within(draw, draw.index_data.size()); count > 0 && extremes.empty()) {
    const std::size_t size = size_of(draw.index_format);
    scan_indices(extremes, {&draw.index_data[draw.first_index * size], count * size}, 0, draw.index_format,
                 is_strip(topology));
  }
  if (extremes.empty()) return {};
  return {std::int64_t{extremes.lowest} + draw.base_vertex, std::int64_t{extremes.highest} + draw.base_vertex,
          std::size_t{draw.first_index} + extremes.lowest_at, std::size_t{draw.first_index} + extremes.highest_at};
}

/// Whether `count` is the number of vertices in the mesh. An indexed draw does not state that number, so
/// without its indices it is taken from the per-vertex buffers, where they agree.
constexpr bool is_vertex_count(const Draw& draw, BufferLayouts buffers, const VertexRange& range, std::uint64_t count) {
  if (!draw.index_count)
    return count == draw.vertex_count || count == std::uint64_t{draw.first_vertex} + draw.vertex_count;
  if (range.highest_at != none) return range.highest + 1 == static_cast<std::int64_t>(count);
  if (count == *draw.index_count) return true;
  // The index buffer holds too few indices to use that many vertices.
  const std::uint64_t indices = bound_size(draw.index_buffer) / size_of(draw.index_format);
  if (draw.base_vertex == 0 && !draw.index_buffer.unbound && count > indices) return false;
  for (std::size_t slot = 0; slot < buffers.size(); ++slot) {
    const VertexBufferLayout& buffer = buffers[slot];
    if (buffer.step_mode == VertexStepMode::vertex && buffer.array_stride != 0 &&
        is_soundly_bound(draw, buffers, slot) &&
        elements_held(buffer, bound_size(draw.vertex_buffers[slot])) != count) {
      return false;
    }
  }
  return true;
}

/// Whether the draw takes two elements or more, and `size` bytes are exactly that many of `element` bytes each.
constexpr bool holds_each_element(const Draw& draw, BufferLayouts buffers, const VertexRange& range,
                                  VertexStepMode step_mode, std::uint64_t size, std::uint64_t element) {
  if (element == 0 || size % element != 0 || size / element < 2) return false;
  const std::uint64_t count = size / element;
  if (step_mode == VertexStepMode::vertex)
    return draw.index_count.value_or(draw.vertex_count) > 1 && is_vertex_count(draw, buffers, range, count);
  return draw.instance_count > 1 &&
         (count == draw.instance_count || count == std::uint64_t{draw.first_instance} + draw.instance_count);
}

/// Whether a slot with a stride of 0 has more bound than the one element that it reads.
constexpr bool seems_packed(const Draw& draw, BufferLayouts buffers, const VertexRange& range, std::size_t slot) {
  const VertexBufferLayout& buffer = buffers[slot];
  const std::uint64_t size = bound_size(draw.vertex_buffers[slot]);
  const std::uint64_t extent = extent_of(buffer);
  if (buffer.step_mode == VertexStepMode::vertex && size >= add(align_up(extent, 4), extent)) return true;
  const std::uint64_t packed = packed_size(buffer);
  return holds_each_element(draw, buffers, range, buffer.step_mode, size, packed) ||
         holds_each_element(draw, buffers, range, buffer.step_mode, size, align_up(packed, 4)) ||
         holds_each_element(draw, buffers, range, buffer.step_mode, size, align_up(extent, 4));
}

/// Reports only the buffer that runs out first, since one bad index is one cause.
template <class Sink>
constexpr void check_indices(const Check<Sink>& check, std::size_t index, const VertexRange& range) {
  const Draw& draw = check.options.draws[index];
  Finding finding{.rule = Rule::index_out_of_range, .draw = index, .expected = saturated};
  for (std::size_t slot = 0; slot < check.buffers.size(); ++slot) {
    const VertexBufferLayout& buffer = check.buffers[slot];
    if (buffer.step_mode != VertexStepMode::vertex || buffer.allow.contains(finding.rule) ||
        !is_soundly_bound(draw, check.buffers, slot)) {
      continue;
    }
    const std::uint64_t held = elements_held(buffer, bound_size(draw.vertex_buffers[slot]));
    if (held < finding.expected) {
      finding.buffer = slot;
      finding.expected = held;
    }
  }
  const bool below = range.lowest < 0;
  if (finding.buffer == none || (!below && static_cast<std::uint64_t>(range.highest) < finding.expected)) return;
  finding.other = below ? range.lowest_at : range.highest_at;
  finding.actual = static_cast<std::uint64_t>((below ? range.lowest : range.highest) - draw.base_vertex);
  check.warn(finding);
}

/// `blamed` holds the slots whose layout an earlier draw has already put in doubt.
template <class Sink>
constexpr void check_bound_sizes(const Check<Sink>& check, std::size_t index, LocationTable<bool>& blamed) {
  const Draw& draw = check.options.draws[index];
  const VertexRange range = vertex_range(draw, check.options.primitive.topology);
  if (range.highest_at != none) check_indices(check, index, range);
  const bool instanced = draw.instance_count > 1 && !is_vertex_count(draw, check.buffers, range, draw.instance_count);

  for (std::size_t slot = 0; slot < check.buffers.size(); ++slot) {
    if (!is_soundly_bound(draw, check.buffers, slot)) continue;
    const VertexBufferLayout& buffer = check.buffers[slot];
    const std::uint64_t size = bound_size(draw.vertex_buffers[slot]);
    const std::uint64_t stride = buffer.array_stride;
    const std::uint64_t extent = extent_of(buffer);
    const bool per_vertex = buffer.step_mode == VertexStepMode::vertex;
    const auto suspect = [&](Rule rule, std::uint64_t expected) {
      check.warn({.rule = rule, .buffer = slot, .draw = index, .actual = size, .expected = expected});
    };

    if (stride == 0) {
      if (seems_packed(draw, check.buffers, range, slot) && blamed.insert(slot, true))
        suspect(Rule::zero_stride, extent);
      continue;
    }
    // Where the data says how it steps, there is nothing to guess.
    if (per_vertex && instanced && elements_held(buffer, size) == draw.instance_count &&
        !SlotData(check.options, slot).step_mode && blamed.insert(slot, true)) {
      suspect(Rule::step_mode_mismatch, draw.instance_count);
    }
    if (size % stride != 0 && (size < extent || (size - extent) % stride != 0)) suspect(Rule::partial_element, stride);
  }
}

}  // namespace vertexlint::detail
