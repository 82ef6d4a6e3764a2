#pragma once

#include "lookup.hpp"

/// What a slot's bytes really are, from a struct or from `data`, and which member an attribute reads.
namespace vertexlint::detail {

/// The location of a data attribute that has none, as in a document.
inline constexpr std::uint32_t no_location = ~std::uint32_t{0};

/// One view of both. An attribute of `data` is a member whose format is stated.
class SlotData {
 public:
  constexpr SlotData(const Options& options, std::size_t slot) {
    if (slot < options.structs.size() && !is_null(options.structs) && !options.structs[slot].unused) {
      const StructLayout& type = options.structs[slot];
      known = is_struct = true;
      stride = type.size;
      step_mode = type.step_mode;
      members_ = type.members.data();
      count = is_null(type.members) ? 0 : type.members.size();
    } else if (slot < options.data.size() && !is_null(options.data) && !options.data[slot].unused) {
      const VertexBufferLayout& data = options.data[slot];
      known = true;
      stride = data.array_stride;
      // "vertex" is also what a layout says when it says nothing.
      if (data.step_mode == VertexStepMode::instance) step_mode = data.step_mode;
      attributes_ = data.attributes.data();
      count = attributes_of(data).size();
    }
  }

  constexpr std::string_view name(std::size_t member) const {
    return is_struct ? members_[member].name : attributes_[member].label;
  }
  /// For messages.
  constexpr std::string_view path(std::size_t member) const {
    return is_struct ? members_[member].full_name() : attributes_[member].label;
  }
  constexpr std::uint64_t offset(std::size_t member) const {
    return is_struct ? members_[member].offset : attributes_[member].offset;
  }
  constexpr std::uint64_t size(std::size_t member) const {
    return is_struct ? members_[member].size : info(attributes_[member].format).size;
  }
  constexpr std::uint64_t end(std::size_t member) const { return add(offset(member), size(member)); }
  /// `undefined` unless it is stated.
  constexpr VertexFormat format(std::size_t member) const {
    return is_struct ? members_[member].type.format : attributes_[member].format;
  }
  constexpr MemberType type(std::size_t member) const {
    return is_struct ? members_[member].type : MemberType{.format = attributes_[member].format};
  }
  constexpr std::uint32_t location(std::size_t member) const {
    return is_struct ? no_location : attributes_[member].shader_location;
  }

  bool known = false;
  bool is_struct = false;
  std::uint64_t stride = 0;
  std::optional<VertexStepMode> step_mode{};
  std::size_t count = 0;  ///< Of members.

 private:
  const StructMember* members_ = nullptr;
  const VertexAttribute* attributes_ = nullptr;
};

constexpr bool is_labelled_as(const SlotData& data, std::size_t member, const VertexAttribute& attribute) {
  return !attribute.label.empty() && (data.name(member) == attribute.label || data.path(member) == attribute.label);
}

/// The member that has the attribute's label, or else its location. In these searches, `hint` is tried first, so a
/// layout that lists the members in order costs one step for each.
constexpr std::size_t member_tied_to(const SlotData& data, const VertexAttribute& attribute, std::size_t hint) {
  if (data.is_struct && attribute.label.empty()) return none;
  if (hint < data.count && data.offset(hint) == attribute.offset && is_labelled_as(data, hint, attribute)) return hint;
  std::size_t by_label = none;
  std::size_t by_location = none;
  for (std::size_t member = 0; member < data.count; ++member) {
    if (is_labelled_as(data, member, attribute)) {
      // Among members that share a label, one at the same offset is the match.
      if (by_label == none || data.offset(member) == attribute.offset) by_label = member;
    } else if (data.location(member) == attribute.shader_location && attribute.shader_location != no_location) {
      by_location = member;
    }
  }
  return by_label != none ? by_label : by_location;
}

/// The member that starts at the attribute's offset, or else one that holds that byte, or `none`. Of several that
/// start there, as in a union, it is the one that is most like the attribute.
constexpr std::size_t member_at(const SlotData& data, const VertexAttribute& attribute, std::size_t hint) {
  const std::uint64_t size = info(attribute.format).size;
  const auto rank_of = [&](std::size_t member) {
    const std::uint64_t offset = data.offset(member);
    if (offset != attribute.offset) return offset < attribute.offset && attribute.offset < data.end(member) ? 1 : 0;
    if (data.size(member) != size) return data.size(member) > size ? 3 : 2;
    return data.format(member) == VertexFormat::undefined || data.format(member) == attribute.format ? 5 : 4;
  };
  const auto starts_here = [&](std::size_t member) {
    return member < data.count && data.offset(member) == attribute.offset;
  };
  // The members of a union are listed together.
  if (starts_here(hint) && !starts_here(hint - 1) && !starts_here(hint + 1)) return hint;
  std::size_t best = none;
  int best_rank = 0;
  for (std::size_t member = 0; member < data.count && best_rank < 5; ++member) {
    const int rank = rank_of(member);
    if (rank <= best_rank) continue;
    best = member;
    best_rank = rank;
  }
  return best;
}

/// The member that an attribute belongs to, or `none`.
constexpr std::size_t member_of(const SlotData& data, const VertexAttribute& attribute, std::size_t hint) {
  const std::size_t tied = member_tied_to(data, attribute, hint);
  return tied != none ? tied : member_at(data, attribute, hint);
}

constexpr bool starts_an_attribute(const VertexBufferLayout& buffer, std::uint64_t offset) {
  for (const VertexAttribute& attribute : attributes_of(buffer)) {
    if (attribute.offset == offset) return true;
  }
  return false;
}

/// No format is larger.
inline constexpr std::uint64_t largest_format = 16;

/// The distance between a member's columns, or 0 if its type shows none. Those of a type that we do not know are its
/// elements, if they are too large to be numbers.
constexpr std::uint64_t column_step(const MemberType& type) {
  if (type.scalar == ScalarKind::unknown && type.format == VertexFormat::undefined)
    return type.length > 1 && type.scalar_size > 4 ? type.scalar_size : 0;
  return type.columns > 1 ? type.column_stride : 0;
}

/// Which column of its member an attribute reads, or `none` if the member is one vector.
constexpr std::size_t column_read(const SlotData& data, std::size_t member, const VertexAttribute& attribute) {
  std::uint64_t step = column_step(data.type(member));
  if (step == 0 && data.size(member) <= largest_format) return none;
  const std::uint64_t into = attribute.offset - data.offset(member);
  const std::uint64_t size = info(attribute.format).size;
  if (step == 0) step = size != 0 && into % size == 0 && data.size(member) % size == 0 ? size : largest_format;
  return static_cast<std::size_t>(smaller(into / step, max_count));
}

}  // namespace vertexlint::detail
