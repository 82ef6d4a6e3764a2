#pragma once

#include "../base/sort.hpp"
#include "names.hpp"

/// Layouts that WebGPU accepts and draws garbage with. These rules see at most `max_count` attributes.
namespace vertexlint::detail {

struct ByteRange {
  std::uint64_t begin;
  std::uint64_t end;
  std::size_t attribute;
};

/// The bytes that hold the first `components` components. Empty if the attribute is misplaced or has no format.
constexpr ByteRange bytes_read(const VertexAttribute& attribute, std::size_t index, std::uint64_t components) {
  const FormatInfo& format = info(attribute.format);
  if (format.size == 0 || components == 0 || (attribute.offset & (format.alignment() - 1)) != 0) return {0, 0, index};
  if (components >= format.components) return {attribute.offset, end_of(attribute), index};
  if (attribute.format == VertexFormat::unorm8x4_bgra) {
    return {add(attribute.offset, 3 - components), add(attribute.offset, 3), index};
  }
  const std::uint64_t bits = is_bit_packed(attribute.format) ? 10U : 8 * component_size(format);
  return {attribute.offset, add(attribute.offset, (components * bits + 7) / 8), index};
}

/// Most layouts are, and then nothing needs to be looked up or sorted.
constexpr bool is_disjoint_in_order(View<VertexAttribute> attributes) {
  std::uint64_t end = 0;
  for (const VertexAttribute& attribute : attributes) {
    if (attribute.offset < end) return false;
    end = end_of(attribute);
  }
  return true;
}

template <class Sink>
constexpr void check_overlap(const Check<Sink>& check, std::size_t slot, const VertexInputs& inputs) {
  const View<VertexAttribute> attributes = attributes_of(check.buffers[slot]);
  if (is_disjoint_in_order(attributes)) return;
  ByteRange ranges[max_count];
  std::size_t count = 0;
  for (std::size_t index = 0; index < attributes.size(); ++index) {
    const VertexAttribute& attribute = attributes[index];
    const std::size_t input = inputs.at(attribute.shader_location);
    if (attribute.allow.contains(Rule::attribute_overlap) || (inputs.known && input == none)) continue;
    const ByteRange range = bytes_read(attribute, index, inputs.known ? inputs.list[input].type.components : 4);
    if (range.begin != range.end) ranges[count++] = range;
  }
  if (count < 2) return;

  sort_short(ranges, count, [](const ByteRange& a, const ByteRange& b) { return a.begin < b.begin; });
  ByteRange furthest = ranges[0];
  for (std::size_t i = 1; i < count; ++i) {
    const ByteRange& range = ranges[i];
    if (range.begin < furthest.end) {
      check.warn({.rule = Rule::attribute_overlap,
                  .buffer = slot,
                  .attribute = range.attribute,
                  .other = furthest.attribute,
                  .actual = range.begin,
                  .expected = smaller(range.end, furthest.end)});
    }
    if (range.end > furthest.end) furthest = range;
  }
}

/// With draws, the size of the bound range decides instead: see `draw_warnings.hpp`.
template <class Sink>
constexpr void check_nothing_advances(const Check<Sink>& check) {
  for (const VertexBufferLayout& buffer : check.buffers) {
    if (buffer.array_stride != 0 && !attributes_of(buffer).empty()) return;
  }
  for (std::size_t slot = 0; slot < check.buffers.size(); ++slot) {
    const VertexBufferLayout& buffer = check.buffers[slot];
    if (buffer.step_mode == VertexStepMode::vertex && !attributes_of(buffer).empty()) {
      check.warn({.rule = Rule::zero_stride, .buffer = slot});
    }
  }
}

template <class Sink>
constexpr void check_use(const Check<Sink>& check, AttributeIndex at, const VertexInputs& inputs) {
  const VertexAttribute& attribute = check.buffers[at.buffer].attributes[at.attribute];
  const std::size_t input = inputs.at(attribute.shader_location);
  if (input == none) {
    check.warn({.rule = Rule::unused_attribute,
                .buffer = at.buffer,
                .attribute = at.attribute,
                .actual = attribute.shader_location});
    return;
  }
  // A w that is filled with 1 is the usual way to read a position.
  const std::uint8_t stored = info(attribute.format).components;
  const std::uint8_t declared = inputs.list[input].type.components;
  if (stored != 0 && stored < 3 && stored < declared) {
    check.warn({.rule = Rule::component_filled,
                .buffer = at.buffer,
                .attribute = at.attribute,
                .input = input,
                .actual = stored,
                .expected = declared});
  }
}

template <class Sink>
constexpr void check_layout_warnings(const Check<Sink>& check, const AttributeTable& by_location, bool has_shader) {
  const VertexInputs inputs(check.options, has_shader);
  if (has_shader && inputs.list.size() <= max_count && check.wanted.contains(Rule::name_mismatch))
    check_names(check, inputs, by_location);
  const bool uses = has_shader && !(check.wanted & RuleSet{Rule::unused_attribute, Rule::component_filled}).empty();

  for (std::uint32_t slot = 0; slot < check.buffers.size(); ++slot) {
    if (check.wanted.contains(Rule::attribute_overlap)) check_overlap(check, slot, inputs);
    const std::size_t count = attributes_of(check.buffers[slot]).size();
    for (std::uint32_t index = 0; uses && index < count; ++index) check_use(check, {slot, index}, inputs);
  }
  if (check.options.draws.empty()) check_nothing_advances(check);
}

}  // namespace vertexlint::detail
