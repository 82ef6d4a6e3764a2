#include "suggest.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "../model/layout_draft.hpp"
#include "../text/words.hpp"
#include "vertexlint/validate.hpp"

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
  const std::uint32_t limit = max_attributes(d.options.device);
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

std::optional<LayoutChange> stray_attribute(const Description& d) {
  const ShaderVariable& input = d.variable();
  VariableTable read;
  index_variables(d.entry().inputs, read);
  std::optional<LayoutChange> stray;
  std::size_t strays = 0;
  for (std::size_t slot = 0; slot < d.buffers.size(); ++slot) {
    const View<VertexAttribute> attributes = attributes_of(d.buffers[slot]);
    for (std::size_t index = 0; index < attributes.size(); ++index) {
      const VertexAttribute& attribute = attributes[index];
      const LayoutChange move{Member::shader_location, slot, index, input.location};
      const bool is_read = read.contains(attribute.shader_location);
      const bool is_read_by_name = is_read && d.entry().inputs[read[attribute.shader_location]].name == attribute.label;
      if (!input.name.empty() && attribute.label == input.name && !is_read_by_name) return move;
      // A label that is another name says that the attribute is something else.
      if (!is_read && attribute.label.empty() && info(attribute.format).family() == input.type.family()) {
        stray = move;
        ++strays;
      }
    }
  }
  return strays == 1 ? stray : std::nullopt;
}

VertexFormat format_in_family(VertexFormat format, Family family) {
  const FormatInfo from = info(format);
  if (format >= VertexFormat::unorm10_10_10_2) return VertexFormat::undefined;
  const std::uint32_t component_size = from.size / from.components;
  Encoding encoding = family == Family::uint ? Encoding::uint : Encoding::sint;
  if (family == Family::floating) {
    encoding = from.encoding == Encoding::uint ? Encoding::unorm : Encoding::snorm;
    if (component_size == 4) encoding = Encoding::floating;
  }
  return find_format(encoding, component_size, from.components);
}

Fix set_stride(const Description& d, std::uint64_t stride, bool safe) {
  if (stride > max_stride(d.options.device)) return {};
  return {fmt::format("Set the stride to {}", stride), safe, {{Member::array_stride, d.finding.buffer, 0, stride}}};
}

Fix set_offset(const Description& d, std::uint64_t offset) {
  if (add(offset, info(d.attribute().format).size) > max_stride(d.options.device)) return {};
  return {fmt::format("Set the offset to {}", offset),
          false,
          {{Member::offset, d.finding.buffer, d.finding.attribute, offset}}};
}

Fix set_location(const Description& d, std::uint32_t location) {
  const ShaderVariable* named = input_named_by_label(d);
  return {fmt::format("Set the location to {}", location),
          named != nullptr && named->location == location,
          {{Member::shader_location, d.finding.buffer, d.finding.attribute, location}}};
}

Fix match_data(const Description& d) {
  const std::size_t slot = d.finding.buffer;
  const VertexBufferLayout& data = d.options.data[slot];
  Fix fix{"Match the data", true};
  if (data.array_stride != d.buffer().array_stride)
    fix.changes.push_back({Member::array_stride, slot, 0, data.array_stride});
  const View<VertexAttribute> attributes = attributes_of(d.buffer());
  for (std::size_t index = 0; index < attributes.size(); ++index) {
    const std::size_t match = find_in_data(attributes[index], attributes_of(data));
    if (match == none) continue;
    const VertexAttribute& stored = data.attributes[match];
    if (stored.offset != attributes[index].offset) fix.changes.push_back({Member::offset, slot, index, stored.offset});
    if (stored.format != attributes[index].format) {
      fix.changes.push_back({Member::format, slot, index, static_cast<std::uint64_t>(stored.format)});
    }
  }

  // A result that broke another rule would be undone by that rule's fix, and so on for ever.
  LayoutDraft draft(d.buffers);
  for (const LayoutChange& change : fix.changes) draft.apply(change);
  const Options strict{
      .shader = d.options.shader, .device = d.options.device, .levels = Levels{}.deny(Rule::attribute_overlap)};
  return data.array_stride != 0 && is_valid(draft.finish(), strict) ? fix : Fix{};
}

}  // namespace vertexlint::detail
