#include <algorithm>

#include "repair.hpp"
#include "vertexlint/detail/rules/member_fit.hpp"
#include "vertexlint/detail/rules/names.hpp"

/// Where the attribute of an input that nothing feeds would go: at a member that nothing reads, or in a gap.
namespace vertexlint::detail {
namespace {

constexpr std::size_t inputs_tried = 8;
constexpr std::size_t places_tried = 8;

/// The format that gives an input its components, at `each` bytes apiece.
VertexFormat format_for_input(ShaderType type, std::uint64_t each, std::uint64_t components) {
  Encoding encoding = each == 1 ? Encoding::unorm : Encoding::floating;
  if (type.family() != Family::floating) encoding = type.family() == Family::uint ? Encoding::uint : Encoding::sint;
  return find_format(encoding, each, each < 4 && components == 3 ? 4 : components);
}

VertexFormat format_for_gap(const ShaderVariable& input, std::uint64_t size) {
  const std::uint64_t components = input.type.components;
  if (size >= 4 * components) return format_for_input(input.type, 4, components);
  // A position often leaves its last components to their defaults.
  const bool is_short = size == 12 || (size == 8 && mentions(parse_name(input.name), position_row));
  if (is_short) return format_for_input(input.type, 4, size / 4);
  return format_for_input(input.type, size / (components == 3 ? 4 : components), components);
}

/// The new attribute goes where the locations of its slot stay in order.
LayoutChange insertion(BufferLayouts buffers, std::size_t slot, const VertexAttribute& added) {
  const View<VertexAttribute> attributes = attributes_of(buffers[slot]);
  std::size_t index = attributes.size();
  while (index > 0 && attributes[index - 1].shader_location > added.shader_location) --index;
  return {LayoutChange::Member::new_attribute, slot, index, 0, added};
}

std::optional<LayoutChange> insertion_at(BufferLayouts buffers, const Options& options, MemberPlace place,
                                         const ShaderVariable& input) {
  const SlotData data(options, place.slot);
  VertexAttribute added{format_for_input(input.type, 4, input.type.components), place.offset, input.location};
  const MemberFit fit = fit_of(data, place.member, {added, attributes_of(buffers[place.slot]), true, &input, true});
  if (!fit.as_stored) added.format = fit.format;
  if (data.format(place.member) != VertexFormat::undefined) added.format = data.format(place.member);
  if (added.format == VertexFormat::undefined) return std::nullopt;
  return insertion(buffers, place.slot, added);
}

struct Gap {
  std::size_t slot;
  std::uint64_t begin;
  std::uint64_t end;
};

/// The bytes of the elements that no attribute reads, and that the data does not show to be padding.
std::vector<Gap> gaps_in(BufferLayouts buffers, const Options& options) {
  std::vector<Gap> gaps;
  for (std::size_t slot = 0; slot < buffers.size(); ++slot) {
    if (buffers[slot].unused || is_null(buffers[slot].attributes)) continue;
    const SlotData data(options, slot);
    ByOffset attributes(buffers[slot]);
    // A constant has no stride to say how large it is.
    const bool is_empty_constant = attributes.size == 0 && buffers[slot].array_stride == 0;
    attributes.add({.offset = is_empty_constant ? largest_format : buffers[slot].array_stride});
    std::uint64_t end = 0;
    for (const VertexAttribute& next : attributes) {
      const bool may_hold_data = data.count == 0 || member_at(data, {.offset = end}, none) != none;
      if (next.offset > end && may_hold_data) gaps.push_back({slot, end, next.offset});
      end = larger(end, end_of(next));
    }
  }
  if (gaps.size() > places_tried) gaps.resize(places_tried);
  return gaps;
}

void add_at_unread_members(BufferLayouts buffers, const Options& options, const ShaderVariable& input,
                           std::vector<Repair>& repairs) {
  const Name name = parse_name(input.name);
  std::size_t tried = 0;
  for (std::size_t slot = 0; slot < buffers.size(); ++slot) {
    if (buffers[slot].unused || is_null(buffers[slot].attributes)) continue;
    const SlotData data(options, slot);
    for (std::size_t member = 0; member < data.count && member < max_count && tried < places_tried; ++member) {
      if (starts_an_attribute(buffers[slot], data.offset(member))) continue;
      const Name own = parse_name(data.name(member));
      if (own.thing != no_row && name.thing != no_row && own.thing != name.thing) continue;
      const std::optional<LayoutChange> change =
          insertion_at(buffers, options, {slot, member, data.offset(member)}, input);
      if (!change) continue;
      const bool is_tied = data.location(member) == input.location;
      repairs.push_back({Mistake::attribute_left_out,
                         {*change},
                         is_tied                                   ? -8
                         : likeness(own, name) == Likeness::unlike ? 0
                                                                   : -2});
      ++tried;
    }
  }
}

/// Several inputs that fill a gap exactly, as the columns of a matrix do.
LayoutChanges filling(BufferLayouts buffers, const Gap& gap, std::vector<ShaderVariable> inputs) {
  std::sort(inputs.begin(), inputs.end(),
            [](const ShaderVariable& a, const ShaderVariable& b) { return a.location < b.location; });
  LayoutChanges changes;
  std::uint64_t offset = gap.begin;
  for (const ShaderVariable& input : inputs) {
    changes.push_back(
        insertion(buffers, gap.slot, {format_for_input(input.type, 4, input.type.components), offset, input.location}));
    offset = end_of(changes.back().added);
  }
  return offset == gap.end ? changes : LayoutChanges();
}

}  // namespace

void add_insertions(BufferLayouts buffers, const Options& options, std::span<const std::size_t> missing,
                    std::vector<Repair>& repairs) {
  const VertexInputs inputs(options);
  InputNames<> names(buffers, options, inputs);
  const std::vector<Gap> gaps = gaps_in(buffers, options);
  std::vector<ShaderVariable> unfed;
  LayoutChanges by_name;
  for (const std::size_t index : missing.first(std::min(missing.size(), 2 * inputs_tried))) {
    const ShaderVariable& input = unfed.emplace_back(inputs.list[index]);
    if (const MemberPlace place = names.member_for(index); place.member != none) {
      if (const std::optional<LayoutChange> change = insertion_at(buffers, options, place, input)) {
        by_name.push_back(*change);
        repairs.push_back({Mistake::attribute_left_out, {*change}, cost::named_by_a_member});
      }
      continue;
    }
    if (unfed.size() > inputs_tried) continue;
    add_at_unread_members(buffers, options, input, repairs);
    for (const Gap& gap : gaps) {
      const VertexFormat format = format_for_gap(input, gap.end - gap.begin);
      const std::uint64_t size = info(format).size;
      if (size == 0 || size > gap.end - gap.begin) continue;
      // Only colours and indices are often small, so any other small gap is more likely to be padding.
      const bool is_often_small =
          input.type.family() != Family::floating || mentions(parse_name(input.name), color_row);
      const int price = component_size(info(format)) == 4 || is_often_small ? cost::unsupported : cost::unusual_format;
      repairs.push_back(
          {Mistake::attribute_left_out, {insertion(buffers, gap.slot, {format, gap.begin, input.location})}, price});
      const std::uint64_t aligned = align_up(gap.begin, largest_format);
      if (aligned != gap.begin && add(aligned, size) <= gap.end)
        repairs.push_back({Mistake::attribute_left_out,
                           {insertion(buffers, gap.slot, {format, aligned, input.location})},
                           price + cost::less_common});
    }
  }
  if (by_name.size() > 1) repairs.push_back({Mistake::attribute_left_out, std::move(by_name), cost::named_by_a_member});
  for (const Gap& gap : gaps) {
    LayoutChanges changes = unfed.size() > 1 ? filling(buffers, gap, unfed) : LayoutChanges();
    if (!changes.empty()) repairs.push_back({Mistake::attribute_left_out, std::move(changes), cost::unsupported});
  }
}

}  // namespace vertexlint::detail
