#pragma once

#include "lookup.hpp"

/// The specification's `setVertexBuffer`, `setIndexBuffer`, `draw` and `drawIndexed`.
namespace vertexlint::detail {

constexpr bool is_within_buffer(const BufferBinding& binding) {
  return binding.offset <= binding.buffer_size && bound_size(binding) <= binding.buffer_size - binding.offset;
}

constexpr BufferBinding binding_at(const Draw& draw, std::size_t slot) {
  return slot < draw.vertex_buffers.size() ? draw.vertex_buffers[slot] : unbound_slot;
}

/// How many elements of `buffer` WebGPU makes sure of. It does not look at the indices of an indexed draw.
constexpr std::uint64_t elements_needed(const Draw& draw, const VertexBufferLayout& buffer) {
  if (buffer.step_mode == VertexStepMode::instance) return std::uint64_t{draw.first_instance} + draw.instance_count;
  return draw.index_count ? 0 : std::uint64_t{draw.first_vertex} + draw.vertex_count;
}

/// `about` names the draw and the binding. Returns whether the range lies inside its buffer.
template <class Sink>
constexpr bool check_binding(const Check<Sink>& check, Finding about, const BufferBinding& binding,
                             std::uint32_t alignment) {
  const auto fault = [&](Rule rule, std::uint64_t actual, std::uint64_t expected) {
    about.rule = rule;
    about.actual = actual;
    about.expected = expected;
    check.error(about);
  };
  const std::uint64_t largest = max_buffer_size(check.options.device);
  if (binding.buffer_size > largest) fault(Rule::buffer_size_limit, binding.buffer_size, largest);
  if (binding.offset % alignment != 0) fault(Rule::binding_alignment, binding.offset, alignment);
  if (is_within_buffer(binding)) return true;
  fault(Rule::binding_out_of_bounds, add(binding.offset, bound_size(binding)), binding.buffer_size);
  return false;
}

template <class Sink>
constexpr void check_vertex_bindings(const Check<Sink>& check, std::size_t index) {
  const Draw& draw = check.options.draws[index];
  const std::uint32_t limit = max_vertex_buffers(check.options.device);
  for (std::size_t slot = 0; slot < draw.vertex_buffers.size() || slot < check.buffers.size(); ++slot) {
    const BufferBinding binding = binding_at(draw, slot);
    const bool needed = slot < check.buffers.size() && !check.buffers[slot].unused;
    if (binding.unbound) {
      if (needed) check.error({.rule = Rule::binding_missing, .buffer = slot, .draw = index});
      continue;
    }
    if (slot >= limit && slot >= check.buffers.size()) {
      check.error(
          {.rule = Rule::too_many_buffers, .buffer = slot, .draw = index, .actual = slot + 1, .expected = limit});
    }
    if (!check_binding(check, {.buffer = slot, .draw = index}, binding, 4) || !needed) continue;
    const std::uint64_t required = required_size(check.buffers[slot], elements_needed(draw, check.buffers[slot]));
    if (required > bound_size(binding)) {
      check.error({.rule = Rule::draw_out_of_bounds,
                   .buffer = slot,
                   .draw = index,
                   .actual = bound_size(binding),
                   .expected = required});
    }
  }
}

template <class Sink>
constexpr void check_index_binding(const Check<Sink>& check, std::size_t index) {
  const Draw& draw = check.options.draws[index];
  if (draw.index_buffer.unbound) {
    if (draw.index_count) check.error({.rule = Rule::binding_missing, .cause = Cause::index_buffer, .draw = index});
    return;
  }
  const std::uint32_t size = size_of(draw.index_format);
  const bool within = check_binding(check, {.cause = Cause::index_buffer, .draw = index}, draw.index_buffer, size);
  if (!draw.index_count) return;

  // Two 32-bit counts times 4 fit in 64 bits.
  const std::uint64_t required = (std::uint64_t{draw.first_index} + *draw.index_count) * size;
  if (within && required > bound_size(draw.index_buffer)) {
    check.error({.rule = Rule::draw_out_of_bounds,
                 .cause = Cause::index_buffer,
                 .draw = index,
                 .actual = bound_size(draw.index_buffer),
                 .expected = required});
  }
  const PrimitiveState& primitive = check.options.primitive;
  if (is_strip(primitive.topology) && primitive.strip_index_format != draw.index_format) {
    check.error({.rule = Rule::strip_index_format, .draw = index});
  }
}

}  // namespace vertexlint::detail
