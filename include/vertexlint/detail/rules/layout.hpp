#pragma once

#include "lookup.hpp"

/// The specification's "validating GPUVertexBufferLayout" and "validating GPUVertexState".
namespace vertexlint::detail {

template <class Sink>
constexpr void check_stride(const Check<Sink>& check, std::size_t slot) {
  const VertexBufferLayout& buffer = check.buffers[slot];
  const std::uint64_t stride = buffer.array_stride;
  const std::uint32_t limit = max_stride(check.options.device);
  if (stride % 4 != 0) check.error({.rule = Rule::stride_alignment, .buffer = slot, .actual = stride, .expected = 4});
  if (stride > limit) check.error({.rule = Rule::stride_limit, .buffer = slot, .actual = stride, .expected = limit});
  if (buffer.step_mode > VertexStepMode::instance) {
    check.error({.rule = Rule::invalid_value,
                 .cause = Cause::step_mode,
                 .buffer = slot,
                 .actual = static_cast<std::uint32_t>(buffer.step_mode)});
  }
  if (is_null(buffer.attributes)) {
    check.error({.rule = Rule::invalid_value,
                 .cause = Cause::null_pointer,
                 .buffer = slot,
                 .actual = buffer.attributes.size()});
  }
}

template <class Sink, class Table>
constexpr void check_attributes(const Check<Sink>& check, std::size_t slot, Table& by_location) {
  const VertexBufferLayout& buffer = check.buffers[slot];
  const View<VertexAttribute> attributes = attributes_of(buffer);
  const std::uint64_t room = buffer.array_stride == 0 ? max_stride(check.options.device) : buffer.array_stride;
  const std::uint32_t locations = max_attributes(check.options.device);

  for (std::size_t index = 0; index < attributes.size(); ++index) {
    const VertexAttribute& attribute = attributes[index];
    const FormatInfo& format = info(attribute.format);
    const std::uint64_t offset = attribute.offset;
    const std::uint32_t location = attribute.shader_location;
    const auto fault = [&](Rule rule, std::uint64_t actual, std::uint64_t expected) {
      check.error({.rule = rule, .buffer = slot, .attribute = index, .actual = actual, .expected = expected});
    };

    if (format.size == 0) {
      fault(Rule::unknown_format, static_cast<std::uint32_t>(attribute.format), 0);
    } else {
      if ((offset & (format.alignment() - 1)) != 0) fault(Rule::offset_alignment, offset, format.alignment());
      // The second comparison cannot wrap, because the first has failed.
      if (offset > room || format.size > room - offset) fault(Rule::attribute_out_of_bounds, end_of(attribute), room);
    }
    if (location >= locations) fault(Rule::location_limit, location, locations);
    if (!by_location.insert(location, {static_cast<std::uint32_t>(slot), static_cast<std::uint32_t>(index)})) {
      fault(Rule::duplicate_location, location, 0);
    }
  }
}

/// In compatibility mode, these builtins each take the place of an attribute.
constexpr std::uint32_t attribute_builtins(const Options& options) {
  if (!options.shader || !is_compatibility(options.device)) return 0;
  const BuiltinSet inputs = options.shader->builtin_inputs;
  return (inputs.contains(Builtin::vertex_index) ? 1U : 0U) + (inputs.contains(Builtin::instance_index) ? 1U : 0U);
}

template <class Sink>
constexpr void check_struct_pointers(const Check<Sink>& check) {
  const View<StructLayout> structs = check.options.structs;
  bool null = is_null(structs);
  for (std::size_t slot = 0; slot < structs.size() && !null; ++slot)
    null = !structs[slot].unused && is_null(structs[slot].members);
  if (null) check.error({.rule = Rule::invalid_value, .cause = Cause::null_pointer});
}

/// Returns the number of attributes. `Table` is an `AttributeTable`, or `LowLocations` if nothing will look in it.
template <class Sink, class Table>
constexpr std::uint64_t check_layout(const Check<Sink>& check, Table& by_location) {
  const Device& device = check.options.device;
  if (check.buffers.size() > max_buffers(device)) {
    check.error({.rule = Rule::too_many_buffers, .actual = check.buffers.size(), .expected = max_buffers(device)});
  }
  if (!check.options.structs.empty()) check_struct_pointers(check);
  std::uint64_t attributes = 0;
  for (std::size_t slot = 0; slot < check.buffers.size() && !check.sink.done(); ++slot) {
    if (check.buffers[slot].unused) continue;
    check_stride(check, slot);
    check_attributes(check, slot, by_location);
    attributes += attributes_of(check.buffers[slot]).size();
  }
  const std::uint64_t counted = attributes + attribute_builtins(check.options);
  if (counted > max_attributes(device)) {
    check.error({.rule = Rule::too_many_attributes, .actual = counted, .expected = max_attributes(device)});
  }
  return attributes;
}

/// For a shader that has no layout yet: whether any layout could feed it.
template <class Sink>
constexpr void check_inputs_fit(const Check<Sink>& check) {
  const View<ShaderVariable> inputs = check.options.shader->inputs;
  const std::uint32_t limit = max_attributes(check.options.device);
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
  std::optional<bool> unindexed;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const ShaderVariable& input = inputs[index];
    if (!by_location.contains(input.location)) {
      if (input.location >= max_count && !unindexed) unindexed = has_unindexed_attribute(check.buffers);
      if (input.location < max_count || !*unindexed) {
        check.error({.rule = Rule::missing_attribute, .input = index, .actual = input.location});
      }
      continue;
    }
    const AttributeIndex at = by_location[input.location];
    const FormatInfo& format = info(check.buffers[at.buffer].attributes[at.attribute].format);
    if (format.size != 0 && format.family() != input.type.family()) {
      check.error({.rule = Rule::type_mismatch,
                   .buffer = at.buffer,
                   .attribute = at.attribute,
                   .input = index,
                   .actual = input.location});
    }
  }
}

}  // namespace vertexlint::detail
