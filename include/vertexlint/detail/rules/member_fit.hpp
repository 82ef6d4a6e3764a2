#pragma once

#include "../tables/name_match.hpp"
#include "slot_data.hpp"

/// Whether an attribute reads a member as it is stored. A C++ type says how many bytes there are, and only sometimes
/// what they mean: a `float` is a float, but integers and types that we do not know may hold anything that is packed.
namespace vertexlint::detail {

/// An attribute, with what surrounds it.
struct Reading {
  VertexAttribute attribute{};
  View<VertexAttribute> siblings{};  ///< The attributes of its slot.
  bool has_shader = false;
  const ShaderVariable* input = nullptr;  ///< Read it only if `has_input`, as `is_null` explains.
  bool has_input = false;

  /// How many components the shader takes. Without a shader, it takes them all.
  constexpr std::uint64_t taken() const {
    if (has_input) return input->type.components;
    return has_shader ? 0 : 4;
  }
};

constexpr Reading reading_of(const VertexBufferLayout& buffer, std::size_t index, const VertexInputs& inputs) {
  const std::size_t input = inputs.at(buffer.attributes[index].shader_location);
  return {buffer.attributes[index], buffer.attributes, inputs.known, input == none ? nullptr : &inputs.list[input],
          input != none};
}

struct MemberFit {
  bool in_place = false;  ///< Whether the attribute starts where the member, or a part of it, does.
  bool as_stored = false;
  VertexFormat format = VertexFormat::undefined;  ///< If it is in place but not as stored: the right one, if known.
};

/// The bytes of a member that one attribute should read.
struct MemberSpan {
  std::uint64_t size = 0;  ///< 0 if none starts at the attribute's offset.
  bool open = false;       ///< The type does not say where it ends, so it runs up to the next attribute.
};

constexpr bool is_plain(VertexFormat format) { return format < VertexFormat::unorm10_10_10_2; }

/// Whether a type's scalars tell us nothing, as in an array of raw bytes.
constexpr bool is_opaque(const MemberType& type) {
  return type.scalar == ScalarKind::unknown || type.scalar_size == 0 || (type.scalar_size == 1 && type.rows > 4);
}

/// Whether another attribute lies beside this one within the member, as when a `vec4` is read as two halves.
constexpr bool shares_member(const SlotData& data, std::size_t member, const Reading& reading) {
  const std::uint64_t begin = reading.attribute.offset;
  const std::uint64_t end = end_of(reading.attribute);
  for (const VertexAttribute& sibling : reading.siblings) {
    const bool beside = begin == data.offset(member) ? sibling.offset == end : end_of(sibling) == begin;
    if (beside && begin != end && sibling.offset >= data.offset(member) && end_of(sibling) <= data.end(member))
      return true;
  }
  return false;
}

/// Whether `next` names the component after `name`, as `z` does after `y`, and `colorB` after `colorG`.
constexpr bool is_next_component(std::string_view name, std::string_view next) {
  if (name.empty() || name.size() != next.size() || !next.starts_with(name.substr(0, name.size() - 1))) return false;
  constexpr std::string_view orders = "xyzw rgba uvw XYZW RGBA UVW";
  for (std::size_t at = 1; at < orders.size(); ++at) {
    if (orders[at - 1] == name.back() && orders[at] == next.back()) return true;
  }
  return false;
}

/// The size of a scalar member and of those like it that follow: `float x, y, z` is one vector. Past the format's size,
/// it goes on only while the names do, and no other attribute starts.
constexpr std::uint64_t run_of_scalars(const SlotData& data, std::size_t member, const Reading& reading) {
  const std::uint64_t each = data.size(member);
  std::uint64_t size = each;
  for (std::size_t last = member, next = 0; next < data.count && size < largest_format; ++next) {
    if (data.offset(next) != add(data.offset(member), size) || data.size(next) != each || data.type(next).length != 0 ||
        data.type(next).scalar != data.type(member).scalar)
      continue;
    if (size >= info(reading.attribute.format).size) {
      bool is_read = false;
      for (const VertexAttribute& sibling : reading.siblings) is_read = is_read || sibling.offset == data.offset(next);
      if (is_read || !is_next_component(data.path(last), data.path(next))) break;
    }
    size += each;
    last = next;
    next = none;  // Members may be listed in any order, so the search starts again.
  }
  return size;
}

template <class = void>
constexpr MemberSpan span_at(const SlotData& data, std::size_t member, const Reading& reading) {
  const std::uint64_t offset = reading.attribute.offset;
  if (offset < data.offset(member) || offset >= data.end(member)) return {};
  const std::uint64_t into = offset - data.offset(member);
  const MemberType type = data.type(member);
  const FormatInfo& format = info(reading.attribute.format);
  const std::uint64_t step = column_step(type);
  const bool at_column = step == 0 ? into == 0 : into % step == 0;
  if (type.format != VertexFormat::undefined) return {at_column ? info(type.format).size : 0U};

  std::uint64_t size = step == 0 ? data.size(member) : step;
  if (!is_opaque(type)) size = smaller(size, multiply(type.rows, type.scalar_size));
  const bool spans_columns = step != 0 && step == size && format.size > step && format.size % step == 0;
  const bool is_vector = size <= largest_format && (is_opaque(type) || type.rows <= 4) && !data.name(member).empty();
  if (is_vector && !spans_columns && (size <= format.size || !shares_member(data, member, reading))) {
    if (!at_column) return {};
    const bool is_scalar = type.length == 0 && size == component_size(format);
    return {is_scalar ? run_of_scalars(data, member, reading) : size};
  }
  if (!is_opaque(type) && into % type.scalar_size != 0) return {};
  std::uint64_t end = data.end(member);
  for (const VertexAttribute& sibling : reading.siblings) {
    if (sibling.offset >= end_of(reading.attribute)) end = smaller(end, sibling.offset);
  }
  return {end - offset, true};
}

/// Whether the format's components can be what the type holds, however many there are.
constexpr bool is_encoded_as(const MemberType& type, const FormatInfo& format, MemberSpan member_span) {
  const std::uint64_t each = component_size(format);
  if (type.format != VertexFormat::undefined) {
    const FormatInfo& stated = info(type.format);
    return is_plain(stated.format) && is_plain(format.format) && stated.encoding == format.encoding &&
           component_size(stated) == each;
  }
  if (type.scalar == ScalarKind::address || (type.scalar == ScalarKind::sint && format.encoding == Encoding::unorm))
    return false;
  // Whatever they mean, the bytes are not a vector of more than four.
  if (is_opaque(type)) return member_span.open || member_span.size <= 4 * each;
  const bool is_float = format.encoding == Encoding::floating;
  if (type.scalar == ScalarKind::floating) return is_float && each == type.scalar_size;
  // C++ has a type for a float of 32 bits, so an integer does not stand in for one.
  if (is_float && each == 4) return false;
  return each == type.scalar_size || format.size == member_span.size || (member_span.open && format.size % 4 == 0);
}

/// Whether the input takes a component that is stored, and that the format leaves out.
template <class Index = WordIndex>
constexpr bool reads_too_little(const SlotData& data, std::size_t member, const Reading& reading,
                                MemberSpan member_span) {
  const FormatInfo& format = info(reading.attribute.format);
  if (format.components >= reading.taken() || member_span.size < format.size + component_size(format)) return false;
  const MemberType type = data.type(member);
  if (type.format != VertexFormat::undefined) return true;
  if (!reading.has_input) return false;
  if (!is_opaque(type) && !member_span.open) return true;
  // What follows may be another member of a type whose members are not listed, or the padding of a position.
  const bool has_members = data.name(member).empty() && is_opaque(type) && data.size(member) > largest_format;
  if (has_members || member_span.size > largest_format) return false;
  return format.components < 3 || !mentions(parse_name<Index>(reading.input->name), position_row);
}

/// The format that reads all of those bytes and is nearest to the attribute's, or `undefined`.
constexpr VertexFormat format_of_span(const MemberType& type, std::uint64_t size, const Reading& reading) {
  if (type.format != VertexFormat::undefined) return type.format;
  const FormatInfo& given = info(reading.attribute.format);
  const Family family = reading.has_input ? reading.input->type.family() : given.family();
  const auto with_components_of = [&](std::uint64_t each) {
    Encoding encoding = type.scalar == ScalarKind::sint ? Encoding::snorm : Encoding::unorm;
    if (each == 4 || (each == 2 && type.scalar == ScalarKind::unknown)) encoding = Encoding::floating;
    if (family != Family::floating) encoding = family == Family::uint ? Encoding::uint : Encoding::sint;
    if (each == component_size(given) && family == given.family() &&
        !(encoding == Encoding::snorm && given.encoding == Encoding::unorm))
      encoding = given.encoding;
    if (type.scalar == ScalarKind::floating) encoding = Encoding::floating;
    const VertexFormat format =
        each != 0 && size % each == 0 ? find_format(encoding, each, size / each) : VertexFormat{};
    return format != VertexFormat::undefined && is_encoded_as(type, info(format), {size}) ? format : VertexFormat{};
  };
  const std::uint64_t each = is_opaque(type) ? component_size(given) : type.scalar_size;
  const VertexFormat kept = with_components_of(each);
  if (type.scalar == ScalarKind::floating || info(kept).components > 1 || !reading.has_input) return kept;
  const VertexFormat for_input = with_components_of(size / reading.input->type.components);
  return for_input != VertexFormat::undefined ? for_input : kept;
}

template <class = void>
constexpr MemberFit fit_of(const SlotData& data, std::size_t member, const Reading& reading) {
  const VertexAttribute& attribute = reading.attribute;
  // Bytes of an unknown format have no size, so only their start can be compared.
  if (attribute.offset == data.offset(member) && (data.size(member) == 0 || data.format(member) == attribute.format))
    return {true, attribute.format != VertexFormat::undefined || data.size(member) == 0};
  const MemberSpan member_span = span_at(data, member, reading);
  if (member_span.size == 0) return {};
  const FormatInfo& format = info(attribute.format);
  const MemberType type = data.type(member);
  const bool runs_past = smaller(format.components, reading.taken()) * component_size(format) > member_span.size;
  const bool as_stored = type.format == attribute.format || (is_encoded_as(type, format, member_span) && !runs_past &&
                                                             !reads_too_little(data, member, reading, member_span));
  if (as_stored && format.size != 0) return {true, true};
  // A part that runs past the end of a larger member is more likely to start late than to be too wide.
  if (member_span.open && runs_past && format.size <= data.size(member)) return {};
  return {true, false, format_of_span(type, member_span.size, reading)};
}

}  // namespace vertexlint::detail
