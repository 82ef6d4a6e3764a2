#pragma once

#include "lookup.hpp"

/// The specification's "validating GPUVertexBufferLayout" and "validating GPUVertexState".
namespace vertexlint::detail {

/// What the rules ask of each row of `all_formats`, in a form that takes one instruction to read.
inline constexpr struct FormatColumns {
  std::uint8_t sizes[std::size(all_formats)];
  std::uint8_t alignment_masks[std::size(all_formats)];
  Family families[std::size(all_formats)];
} format_columns = [] {
  FormatColumns table{};
  for (std::size_t index = 0; index < std::size(all_formats); ++index) {
    table.sizes[index] = all_formats[index].size;
    table.families[index] = all_formats[index].family();
    table.alignment_masks[index] = static_cast<std::uint8_t>(all_formats[index].alignment() - 1);
  }
  return table;
}();

/// Reports an error, and returns whether the sink wants no more. Leaving at once turns each rule of `is_valid` into
/// one comparison and a branch that is never taken.
template <class Sink>
constexpr bool stops_at(const Check<Sink>& check, const Finding& finding) {
  check.error(finding);
  return check.sink.done();
}

template <class Sink>
constexpr void check_stride(const Check<Sink>& check, std::size_t slot) {
  const VertexBufferLayout& buffer = check.buffers[slot];
  const std::uint64_t stride = buffer.array_stride;
  const std::uint32_t limit = max_vertex_buffer_array_stride(check.options.device);
  const auto stops = [&](Rule rule, Cause cause, std::uint64_t actual, std::uint64_t expected) {
    return stops_at(check, {.rule = rule, .cause = cause, .buffer = slot, .actual = actual, .expected = expected});
  };
  if (stride % 4 != 0 && stops(Rule::stride_alignment, Cause::usual, stride, 4)) return;
  if (stride > limit && stops(Rule::stride_limit, Cause::usual, stride, limit)) return;
  const auto step_mode = static_cast<std::uint32_t>(buffer.step_mode);
  if (buffer.step_mode > VertexStepMode::instance && stops(Rule::invalid_value, Cause::step_mode, step_mode, 0)) return;
  if (is_null(buffer.attributes)) stops(Rule::invalid_value, Cause::null_pointer, buffer.attributes.size(), 0);
}

template <class Sink, class Table>
constexpr void check_attributes(const Check<Sink>& check, std::size_t slot, Table& by_location) {
  const VertexBufferLayout& buffer = check.buffers[slot];
  const View<VertexAttribute> attributes = attributes_of(buffer);
  const std::uint64_t room =
      buffer.array_stride == 0 ? max_vertex_buffer_array_stride(check.options.device) : buffer.array_stride;
  const std::uint32_t locations = max_vertex_attributes(check.options.device);

  for (const VertexAttribute& attribute : attributes) {
    const auto index = static_cast<std::size_t>(&attribute - attributes.data());
    const std::uint32_t row = static_cast<std::uint32_t>(attribute.format) - 1;
    const std::uint64_t offset = attribute.offset;
    const std::uint32_t location = attribute.shader_location;
    const auto stops = [&](Rule rule, std::uint64_t actual, std::uint64_t expected) {
      return stops_at(check,
                      {.rule = rule, .buffer = slot, .attribute = index, .actual = actual, .expected = expected});
    };

    if (row < std::size(all_formats)) {
      const std::uint64_t mask = format_columns.alignment_masks[row];
      if ((offset & mask) != 0 && stops(Rule::offset_alignment, offset, mask + 1)) return;
      // The second comparison cannot wrap, because the first has failed.
      const bool is_outside = offset > room || format_columns.sizes[row] > room - offset;
      if (is_outside && stops(Rule::attribute_out_of_bounds, end_of(attribute), room)) return;
    } else if (stops(Rule::unknown_format, row + 1, 0)) {
      return;
    }
    if (location >= locations && stops(Rule::location_limit, location, locations)) return;
    const bool is_new =
        by_location.insert(location, {static_cast<std::uint32_t>(slot), static_cast<std::uint32_t>(index)});
    if (!is_new && stops(Rule::duplicate_location, location, 0)) return;
  }
}

/// In compatibility mode, these builtins each take the place of an attribute.
constexpr std::uint32_t attribute_builtins(const Options& options) {
  if (!options.shader || !is_compatibility(options.device)) return 0;
  const BuiltinSet inputs = options.shader->builtin_inputs;
  return (inputs.contains(Builtin::vertex_index) ? 1U : 0U) + (inputs.contains(Builtin::instance_index) ? 1U : 0U);
}

/// Returns the number of attributes, unless the sink is done. `Table` is an `AttributeTable`, or `LowLocations` if
/// nothing will look in it.
template <class Sink, class Table>
constexpr std::uint64_t check_layout(const Check<Sink>& check, Table& by_location) {
  const Device& device = check.options.device;
  const std::size_t slot_count = check.buffers.size();
  if (slot_count > max_vertex_buffers(device) &&
      stops_at(check, {.rule = Rule::too_many_buffers, .actual = slot_count, .expected = max_vertex_buffers(device)}))
    return 0;
  std::uint64_t attributes = 0;
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    if (check.buffers[slot].unused) continue;
    check_stride(check, slot);
    if (check.sink.done()) return 0;
    check_attributes(check, slot, by_location);
    if (check.sink.done()) return 0;
    attributes += attributes_of(check.buffers[slot]).size();
  }
  const std::uint64_t counted = attributes + attribute_builtins(check.options);
  if (counted > max_vertex_attributes(device)) {
    check.error({.rule = Rule::too_many_attributes, .actual = counted, .expected = max_vertex_attributes(device)});
  }
  return attributes;
}

/// For a shader that has no layout yet: whether any layout could feed it.
template <class Sink>
constexpr void check_inputs_fit(const Check<Sink>& check) {
  const View<ShaderVariable> inputs = check.options.shader->inputs;
  const std::uint32_t limit = max_vertex_attributes(check.options.device);
  const std::uint64_t counted = inputs.size() + attribute_builtins(check.options);
  if (counted > limit)
    return check.error(
        {.rule = Rule::too_many_attributes, .cause = Cause::variable, .actual = counted, .expected = limit});
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    if (inputs[index].location < limit) continue;
    check.error({.rule = Rule::location_limit, .input = index, .actual = inputs[index].location, .expected = limit});
  }
}

/// Whether an attribute is past what `AttributeTable` holds, and so has broken `location-limit`.
constexpr bool has_unindexed_attribute(BufferLayouts buffers) {
  for (const VertexBufferLayout& buffer : buffers) {
    for (const VertexAttribute& attribute : attributes_of(buffer)) {
      if (attribute.shader_location >= max_count) return true;
    }
  }
  return false;
}

template <class Sink>
constexpr void check_vertex_inputs(const Check<Sink>& check, const AttributeTable& by_location) {
  const View<ShaderVariable> inputs = check.options.shader->inputs;
  const BufferLayouts buffers = check.buffers;
  std::optional<bool> unindexed;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const ShaderVariable& input = inputs[index];
    if (!by_location.contains(input.location)) {
      if (input.location >= max_count && !unindexed) unindexed = has_unindexed_attribute(buffers);
      if (input.location < max_count || !*unindexed) {
        check.error({.rule = Rule::missing_attribute, .input = index, .actual = input.location});
      }
      continue;
    }
    const AttributeIndex at = by_location[input.location];
    const std::uint32_t row = static_cast<std::uint32_t>(buffers[at.buffer].attributes[at.attribute].format) - 1;
    if (row < std::size(all_formats) && format_columns.families[row] != input.type.family()) {
      check.error({.rule = Rule::type_mismatch,
                   .buffer = at.buffer,
                   .attribute = at.attribute,
                   .input = index,
                   .actual = input.location});
    }
  }
}

}  // namespace vertexlint::detail
