#pragma once

#include <cstddef>
#include <optional>

#include "builder.hpp"

VERTEXLINT_DETAIL_BEGIN_TEMPLATES
#include "../detail/structs/describe.hpp"

namespace vertexlint {

/// What `VERTEXLINT_MEMBER` gives.
template <class Struct, std::size_t Columns>
struct PlacedMember {
  detail::Shape shape;
  std::size_t offset;
  /// The name, and then that of each column, with a comma after each.
  std::string_view names;
  std::optional<std::uint32_t> location{};

  /// Gives the member this location. Those after it count on from there.
  [[nodiscard]] constexpr PlacedMember at(std::uint32_t first) const { return {shape, offset, names, first}; }

  constexpr std::string_view label(std::size_t column) const {
    std::string_view rest = names;
    for (std::size_t skipped = 0; Columns > 1 && skipped <= column; ++skipped) rest.remove_prefix(rest.find(',') + 1);
    return rest.substr(0, rest.find(','));
  }
};

namespace detail {

inline constexpr std::size_t max_member_columns = 16;

/// A stated format may cover the whole member, or else each column of it.
template <class T>
constexpr Shape shape_as(VertexFormat format) {
  Shape shape = info(format).size == sizeof(T) ? Shape{.size = sizeof(T)} : shape_of(member_type_of<T>());
  shape.format = info(format).size == shape.size ? format : VertexFormat::undefined;
  return shape;
}

template <class Struct, class T>
constexpr auto deduced_member(std::size_t offset, std::string_view names) {
  constexpr Shape shape = shape_of(member_type_of<T>());
  static_assert(shape.format != VertexFormat::undefined,
                "vertexlint: no vertex format fits this member; pad it, state one with VERTEXLINT_MEMBER_AS, or "
                "specialise VertexTraits");
  static_assert(shape.columns <= max_member_columns, "vertexlint: the member has more than 16 columns");
  return PlacedMember<Struct, shape.columns>{shape, offset, names};
}

template <class Struct, class T, VertexFormat Format>
constexpr auto stated_member(std::size_t offset, std::string_view names) {
  constexpr Shape shape = shape_as<T>(Format);
  static_assert(shape.format != VertexFormat::undefined,
                "vertexlint: the stated format is not the size of this member");
  static_assert(shape.columns <= max_member_columns, "vertexlint: the member has more than 16 columns");
  return PlacedMember<Struct, shape.columns>{shape, offset, names};
}

}  // namespace detail

/// The layout of an array of `Struct`, from members given with the macros below. Locations count from 0.
template <class Struct, std::size_t... Columns>
[[nodiscard]] constexpr auto layout_of(const PlacedMember<Struct, Columns>&... members) {
  StaticLayout<(Columns + ...)> layout{.array_stride = sizeof(Struct)};
  std::size_t index = 0;
  std::uint32_t location = 0;
  const auto add = [&](const auto& member) {
    location = member.location.value_or(location);
    for (std::size_t column = 0; column < member.shape.columns; ++column) {
      layout.attributes[index++] = {member.shape.format, member.offset + column * member.shape.column_stride,
                                    location++, member.label(column)};
    }
  };
  (add(members), ...);
  return layout;
}

}  // namespace vertexlint
VERTEXLINT_DETAIL_END_TEMPLATES

#define VERTEXLINT_DETAIL_NAMES(m)                                                                            \
  m "," m "[0]," m "[1]," m "[2]," m "[3]," m "[4]," m "[5]," m "[6]," m "[7]," m "[8]," m "[9]," m "[10]," m \
    "[11]," m "[12]," m "[13]," m "[14]," m "[15],"

/// A member whose format follows from its type. A matrix gives one attribute for each column.
#define VERTEXLINT_MEMBER(Struct, member)                                                          \
  ::vertexlint::detail::deduced_member<Struct, decltype(Struct::member)>(offsetof(Struct, member), \
                                                                         VERTEXLINT_DETAIL_NAMES(#member))

/// A member with a stated `VertexFormat`, such as a normalized or a packed one. It must be the member's size.
#define VERTEXLINT_MEMBER_AS(Struct, member, format)                                                      \
  ::vertexlint::detail::stated_member<Struct, decltype(Struct::member), format>(offsetof(Struct, member), \
                                                                                VERTEXLINT_DETAIL_NAMES(#member))
