#pragma once

#include "../../core/report.hpp"
#include "../base/table.hpp"
#include "layout_warnings.hpp"
#include "slot_data.hpp"

/// The slips that people make with the stride and the offsets of one slot, each with the changes that undo it and a
/// cost. The compile error and the search for a repair both choose among these, by the same costs.
namespace vertexlint::detail {

enum class Mistake : std::uint8_t {
  stride,
  offset,
  format,
  location,
  step_mode,
  counted_in_floats,
  offsets_swapped,
  stride_swapped_with_offset,
  offsets_not_set,
  locations_swapped,
  attribute_left_out,
  unlike_the_data,  ///< Several differences, which need not have one cause.
};

/// What a repair costs for being a rare mistake, and for leaving a layout that people would not write. Of the repairs
/// that clear as much, the cheapest is offered. `docs/mistakes.md` measures the result.
namespace cost {
inline constexpr int named_by_a_member = -8;   ///< The struct has a member for an input that nothing feeds.
inline constexpr int given_by_the_data = -6;   ///< The struct or the data has the new value.
inline constexpr int named_by_the_input = -4;  ///< The attribute is named after the input that it moves to.
inline constexpr int all_named = -3;           ///< So is every attribute that moves.
inline constexpr int far_too_short = -2;       ///< No small slip explains a stride of half the element.
inline constexpr int restores_order = -1;      ///< Most lists are in the order of their offsets.
inline constexpr int common = 0;               ///< The slips that are reported most often.
inline constexpr int less_common = 1;          ///< One value alone is in floats, too wide, or a copy.
inline constexpr int unsupported = 2;          ///< It fits, but nothing points to this value.
inline constexpr int against_habit = 3;        ///< It breaks an order, or changes the first of two copies.
inline constexpr int two_slips = 4;            ///< The stride and the offsets must both be wrong.
inline constexpr int arbitrary = 6;            ///< The old value has nothing to do with the new one.
inline constexpr int unusual_format = 7;       ///< Few inputs of this name are stored in small components.
inline constexpr int many_slips = 12;          ///< Each difference from the data has a cause of its own.

inline constexpr int out_of_order = 1;      ///< A location is lower than the one before it.
inline constexpr int padded_format = 1;     ///< Small components come only in twos and fours.
inline constexpr int filled_w = 2;          ///< Three components feed four, and they are no position.
inline constexpr int padded_to_16 = 2;      ///< The habit of WGSL and of SIMD types.
inline constexpr int unread_component = 3;  ///< Four bytes are stored for nothing.
inline constexpr int padded_tail = 3;       ///< The stride is longer than the attributes need.
inline constexpr int gap = 4;               ///< Padding that no habit explains.
inline constexpr int overlap = 6;           ///< Two attributes share bytes.
inline constexpr int mostly_filled = 8;     ///< One or two components feed a longer input.
inline constexpr int empty_slot = 8;        ///< A slot has a stride and no attributes.
}  // namespace cost

/// A copy of a slot's attributes, in the order of their offsets.
struct ByOffset : Table<VertexAttribute> {
  constexpr explicit ByOffset(const VertexBufferLayout& buffer) {
    for (const VertexAttribute& attribute : attributes_of(buffer)) add(attribute);
    sort_short(items, size, [](const VertexAttribute& a, const VertexAttribute& b) { return a.offset < b.offset; });
  }
};

template <class Index = WordIndex>
constexpr int cost_of_format(const FormatInfo& format, const ShaderVariable& input) {
  if (format.components == input.type.components) return 0;
  if (format.components > input.type.components)
    return component_size(format) < 4 ? cost::padded_format : cost::unread_component;
  if (format.components < 3) return cost::mostly_filled;
  return mentions(parse_name<Index>(input.name), position_row) ? 0 : cost::filled_w;
}

/// How far a slot is from what people write: packed, in order, and with the formats of the inputs. 0 is ideal.
template <class Index = WordIndex>
constexpr int untidiness(const VertexBufferLayout& buffer, const VertexInputs& inputs) {
  int sum = 0;
  std::uint64_t end = 0;
  std::uint32_t location = 0;
  for (const VertexAttribute& attribute : ByOffset(buffer)) {
    if (attribute.offset < end) sum += cost::overlap;
    if (attribute.offset > align_up(end, 4))
      sum += attribute.offset == align_up(end, largest_format) ? cost::padded_to_16 : cost::gap;
    if (attribute.shader_location < location) sum += cost::out_of_order;
    if (const std::size_t input = inputs.at(attribute.shader_location); input != none)
      sum += cost_of_format<Index>(info(attribute.format), inputs.list[input]);
    end = larger(end, end_of(attribute));
    location = attribute.shader_location;
  }
  if (!buffer.unused && buffer.array_stride > align_up(end, 4)) sum += end == 0 ? cost::empty_slot : cost::padded_tail;
  return sum;
}

/// Whether the offsets look like the starts of whole arrays, one after another, and not like places in an element.
constexpr bool seems_planar(const VertexBufferLayout& buffer) {
  // No one pads this much, and a mesh has at least three vertices.
  constexpr std::uint64_t far_apart = 256;
  if (attributes_of(buffer).size() < 2 || attributes_of(buffer).size() > max_count) return false;
  const ByOffset attributes(buffer);
  bool all_arrays = true;
  for (std::uint32_t index = 1; index < attributes.size; ++index) {
    const std::uint64_t size = info(attributes[index - 1].format).size;
    const std::uint64_t distance = attributes[index].offset - attributes[index - 1].offset;
    if (distance >= far_apart) return true;
    all_arrays = all_arrays && size != 0 && distance > largest_format && distance >= 3 * size && distance % size == 0;
  }
  return all_arrays;
}

/// Whether an offset is so far past the stride that it must be the start of an array in a larger buffer, as a glTF
/// accessor's is. Changing it would read other data.
constexpr bool seems_buffer_offset(const VertexBufferLayout& buffer, const VertexAttribute& attribute) {
  // An array before it has at least three elements, and a slip within one element is seldom more than a matrix.
  return buffer.array_stride >= info(attribute.format).size && attribute.offset > 4 * largest_format &&
         attribute.offset / 3 >= buffer.array_stride && attribute.offset > 4 * packed_size(buffer);
}

/// Whether a stride can be worked out from the attributes: all have a format, and they are interleaved.
constexpr bool has_evident_stride(const VertexBufferLayout& buffer) {
  for (const VertexAttribute& attribute : attributes_of(buffer)) {
    if (info(attribute.format).size == 0 || seems_buffer_offset(buffer, attribute)) return false;
  }
  return !attributes_of(buffer).empty() && !seems_planar(buffer);
}

/// The value that a change replaces.
constexpr std::uint64_t value_before(const LayoutChange& change, const VertexBufferLayout& buffer) {
  using Member = LayoutChange::Member;
  if (change.member == Member::array_stride) return buffer.array_stride;
  if (change.member == Member::step_mode) return static_cast<std::uint32_t>(buffer.step_mode);
  const VertexAttribute& attribute = buffer.attributes[change.attribute];
  if (change.member == Member::format) return static_cast<std::uint32_t>(attribute.format);
  return change.member == Member::offset ? attribute.offset : attribute.shader_location;
}

/// Calls `propose(mistake, View<LayoutChange>, cost)` for each slip. Some of the changes may change nothing.
template <class Propose>
class Slips {
 public:
  constexpr Slips(const VertexBufferLayout& buffer, std::size_t slot, const Options& options, Propose propose)
      : buffer_(buffer), slot_(slot), options_(options), propose_(propose) {}

  /// For a slot whose true stride is not known.
  constexpr void in_stride() {
    if (!has_evident_stride(buffer_)) return;
    const std::uint64_t stride = buffer_.array_stride;
    const std::uint64_t in_bytes = multiply(stride, 4);
    const std::uint64_t extent = align_up(extent_of(buffer_), 4);
    const ByOffset attributes(buffer_);
    // Alone, this could as well be a constant that lies further on, so only a bound range can show it.
    if (stride == 0 && attributes.size == 1 && attributes[0].offset != 0 && !options_.draws.empty()) {
      const LayoutChange changes[] = {new_stride(attributes[0].offset), new_offset(0, 0)};
      propose_(Mistake::stride_swapped_with_offset, View<LayoutChange>(changes, 2), cost::common);
    }
    const bool omits_last = stride == attributes[attributes.size - 1].offset;
    if (in_bytes == extent || (stride <= extent / 2 && !omits_last))
      offer(Mistake::counted_in_floats, new_stride(in_bytes), in_bytes == extent ? cost::common : cost::far_too_short);
    if (stride % 4 != 0 && stride > extent) offer(Mistake::stride, new_stride(align_up(stride, 4)), cost::common);
    if (stride <= extent || stride % 4 == 0 || stride > max_vertex_buffer_array_stride(options_.device))
      offer(Mistake::stride, new_stride(extent), omits_last ? cost::common : cost::unsupported);
  }

  constexpr void in_all_offsets() {
    Table<LayoutChange> in_bytes;
    Table<LayoutChange> packed;
    in_bytes.add(new_stride(multiply(buffer_.array_stride, 4)));
    std::uint64_t end = 0;
    for (const VertexAttribute& attribute : attributes_of(buffer_)) {
      const FormatInfo& format = info(attribute.format);
      if (format.size == 0 || seems_buffer_offset(buffer_, attribute)) return;
      in_bytes.add(new_offset(packed.size, multiply(attribute.offset, 4)));
      end = align_up(end, format.alignment());
      packed.add(new_offset(packed.size, end));
      end += format.size;
    }
    if (has_crowded_offsets()) {
      propose_(Mistake::counted_in_floats, View<LayoutChange>(in_bytes.items + 1, packed.size), cost::common);
      propose_(Mistake::counted_in_floats, View<LayoutChange>(in_bytes.items, in_bytes.size), cost::two_slips);
    }
    if (align_up(end, 4) == buffer_.array_stride && is_one_slip(packed))
      propose_(Mistake::offsets_not_set, View<LayoutChange>(packed.items, packed.size), cost::against_habit);
  }

  /// `has_shader` says that the inputs are known, so that a narrower format can be judged.
  constexpr void in_attribute(std::size_t index, bool has_shader) {
    const VertexAttribute& attribute = buffer_.attributes[index];
    const FormatInfo& format = info(attribute.format);
    const std::uint64_t offset = attribute.offset;
    if (format.size == 0 || seems_buffer_offset(buffer_, attribute)) return;
    const std::uint64_t component = component_size(format);
    offer(Mistake::counted_in_floats, new_offset(index, multiply(offset, 4)), cost::less_common);
    offer(Mistake::offset, new_offset(index, add(offset, component)), cost::common);
    if (offset >= component) offer(Mistake::offset, new_offset(index, offset - component), cost::common);
    offer(Mistake::offset, new_offset(index, offset - offset % format.alignment()), cost::unsupported);
    offer(Mistake::offset, new_offset(index, align_up(offset, format.alignment())), cost::unsupported);
    if (const std::uint64_t gap = gap_for(attribute); gap != saturated)
      offer(Mistake::offset, new_offset(index, gap), cost::arbitrary);
    if (index > 0) swap_with_next(index - 1);
    if (index + 1 < buffer_.attributes.size()) swap_with_next(index);
    const VertexFormat narrower = find_format(format.encoding, component, format.components - 1U);
    if (narrower != VertexFormat::undefined && component == 4 && has_shader)
      offer(Mistake::format, {Member::format, slot_, index, static_cast<std::uint32_t>(narrower)}, cost::less_common);
  }

 private:
  using Member = LayoutChange::Member;

  constexpr LayoutChange new_stride(std::uint64_t value) const { return {Member::array_stride, slot_, 0, value}; }
  constexpr LayoutChange new_offset(std::size_t index, std::uint64_t value) const {
    return {Member::offset, slot_, index, value};
  }
  constexpr void offer(Mistake mistake, const LayoutChange& change, int price) {
    propose_(mistake, View<LayoutChange>(&change, 1), price);
  }

  constexpr void swap_with_next(std::size_t index) {
    const std::uint64_t first = buffer_.attributes[index].offset;
    const std::uint64_t second = buffer_.attributes[index + 1].offset;
    const LayoutChange changes[] = {new_offset(index, second), new_offset(index + 1, first)};
    propose_(Mistake::offsets_swapped, View<LayoutChange>(changes, 2),
             first > second ? cost::restores_order : cost::against_habit);
  }

  /// Multiplying by 4 aligns anything, so it is a repair only where an attribute starts in the first half of another.
  constexpr bool has_crowded_offsets() const {
    const ByOffset sorted(buffer_);
    for (std::uint32_t next = 1; next < sorted.size; ++next) {
      if (sorted[next].offset - sorted[next - 1].offset <= info(sorted[next - 1].format).size / 2U) return true;
    }
    return false;
  }

  /// Whether the offsets that change were all left at one value, or all missed one change of size before them.
  constexpr bool is_one_slip(const Table<LayoutChange>& packed) const {
    std::uint32_t first = 0;
    while (first < packed.size && packed[first].value == buffer_.attributes[first].offset) ++first;
    bool have_one_value = true;
    bool have_one_shift = true;
    for (std::uint32_t next = first; next < packed.size; ++next) {
      const std::uint64_t offset = buffer_.attributes[next].offset;
      const std::uint64_t first_offset = buffer_.attributes[first].offset;
      have_one_value = have_one_value && (offset == packed[next].value || offset == first_offset);
      have_one_shift = have_one_shift && packed[next].value - offset == packed[first].value - first_offset;
    }
    return have_one_value || have_one_shift;
  }

  /// The start of the smallest gap that the other attributes leave and that this one fits, or `saturated`.
  constexpr std::uint64_t gap_for(const VertexAttribute& attribute) const {
    const FormatInfo& format = info(attribute.format);
    ByOffset others(buffer_);
    others.add({.offset = buffer_.array_stride});
    std::uint64_t best = saturated;
    std::uint64_t least = saturated;
    std::uint64_t end = 0;
    bool has_passed_itself = false;
    for (const VertexAttribute& other : others) {
      if (!has_passed_itself && other.offset == attribute.offset && other.format == attribute.format) {
        has_passed_itself = true;
        continue;
      }
      const std::uint64_t begin = align_up(end, format.alignment());
      if (other.offset >= add(begin, format.size) && other.offset - begin < least) {
        best = begin;
        least = other.offset - begin;
      }
      end = larger(end, end_of(other));
    }
    return best;
  }

  const VertexBufferLayout& buffer_;
  std::size_t slot_;
  const Options& options_;
  Propose propose_;
};

}  // namespace vertexlint::detail
