#include "suggest.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "../repair/side_effects.hpp"
#include "vertexlint/detail/rules/lookup.hpp"

namespace vertexlint::detail {
namespace {

using Member = LayoutChange::Member;

}  // namespace

std::size_t previous_attribute(const VertexBufferLayout& buffer, std::size_t attribute) {
  std::size_t previous = none;
  for (std::size_t index = 0; index < buffer.attributes.size(); ++index) {
    const std::uint64_t end = end_of(buffer.attributes[index]);
    if (index != attribute && end <= buffer.attributes[attribute].offset &&
        (previous == none || end > end_of(buffer.attributes[previous]))) {
      previous = index;
    }
  }
  return previous;
}

std::uint64_t first_free_offset(const VertexBufferLayout& buffer, std::size_t attribute, std::uint64_t start) {
  const FormatInfo format = info(buffer.attributes[attribute].format);
  std::vector<std::pair<std::uint64_t, std::uint64_t>> taken;
  for (std::size_t index = 0; index < buffer.attributes.size() && index < max_count; ++index) {
    if (index != attribute) taken.emplace_back(buffer.attributes[index].offset, end_of(buffer.attributes[index]));
  }
  std::sort(taken.begin(), taken.end());
  std::uint64_t offset = align_up(start, format.alignment());
  for (const auto& [begin, end] : taken) {
    if (begin < add(offset, format.size) && offset < end) offset = align_up(end, format.alignment());
  }
  return offset;
}

const ShaderVariable* input_named_by_label(const Description& d) {
  const View<ShaderVariable> inputs = inputs_of(d.options.shader);
  const std::size_t index = find_named(inputs, &ShaderVariable::name, d.attribute().label);
  return index == none ? nullptr : &inputs[index];
}

std::optional<std::uint32_t> better_location(const Description& d) {
  AttributeTable taken;
  index_attributes(d.buffers, taken);
  const std::uint32_t limit = max_vertex_attributes(d.options.device);
  std::optional<std::uint32_t> same_family;
  VariableTable read;
  for (const ShaderVariable& input : inputs_of(d.options.shader)) {
    read.insert(input.location, 0);
    if (input.location >= limit || taken.contains(input.location)) continue;
    if (!input.name.empty() && input.name == d.attribute().label) return input.location;
    if (!same_family && input.type.family() == info(d.attribute().format).family()) same_family = input.location;
  }
  if (same_family) return same_family;
  for (std::uint32_t location = 0; location < limit; ++location) {
    if (!taken.contains(location) && !read.contains(location)) return location;
  }
  return std::nullopt;
}

VertexFormat format_in_family(VertexFormat format, Family family) {
  const FormatInfo from = info(format);
  if (format >= VertexFormat::unorm10_10_10_2) return VertexFormat::undefined;
  const std::uint32_t size = component_size(from);
  Encoding encoding = family == Family::uint ? Encoding::uint : Encoding::sint;
  if (family == Family::floating) {
    encoding = from.encoding == Encoding::uint ? Encoding::unorm : Encoding::snorm;
    if (size == 4) encoding = Encoding::floating;
  }
  return find_format(encoding, size, from.components);
}

std::string advise_on_conflict(const Description& d, VertexFormat stored) {
  const ShaderType type = d.variable().type;
  const VertexFormat other = format_in_family(stored, type.family());
  return fmt::format("the data and the shader disagree: the data holds {}, and {} is {}; declare the input as {}{}",
                     name(stored), d.variable_name(), name(type),
                     name(ShaderType{scalar_of(info(stored).family()), type.components}),
                     other == VertexFormat::undefined ? "" : fmt::format(", or store the data as {}", name(other)));
}

Fix set_stride(const Description& d, std::uint64_t stride) {
  Fix fix{fmt::format("Set the stride to {}", stride), false, {{Member::array_stride, d.finding.buffer, 0, stride}}};
  const bool is_refused = stride > max_vertex_buffer_array_stride(d.options.device) ||
                          (!is_past_any_device(d.buffers) && error_brought(fix.changes, d.buffers, d.options));
  return is_refused ? Fix{} : fix;
}

Fix set_offset(const Description& d, std::uint64_t offset) {
  if (add(offset, info(d.attribute().format).size) > max_vertex_buffer_array_stride(d.options.device)) return {};
  return {fmt::format("Set the offset to {}", offset),
          false,
          {{Member::offset, d.finding.buffer, d.finding.attribute, offset}}};
}

Fix set_location(const Description& d, std::uint32_t location) {
  return {fmt::format("Set the location to {}", location),
          false,
          {{Member::shader_location, d.finding.buffer, d.finding.attribute, location}}};
}

}  // namespace vertexlint::detail
