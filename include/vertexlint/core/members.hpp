#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <type_traits>

#include "builder.hpp"

VERTEXLINT_DETAIL_BEGIN_TEMPLATES
namespace vertexlint {

/// Specialise this for a type of your own, in one of two ways:
///   - `using Element = float; static constexpr std::size_t count = 3;` for a vector that starts with its elements.
///     A matrix is a vector whose elements are its columns.
///   - `static constexpr VertexFormat format = VertexFormat::unorm8x4;` for a type that is always one format.
template <class T>
struct VertexTraits {};

template <class T, std::size_t N>
struct VertexTraits<T[N]> {
  using Element = T;
  static constexpr std::size_t count = N;
};

template <class T, std::size_t N>
struct VertexTraits<std::array<T, N>> : VertexTraits<T[N]> {};

namespace detail {

/// How a type falls into attributes.
struct Shape {
  VertexFormat format = VertexFormat::undefined;  ///< Of each column.
  std::size_t size = 0;                           ///< Of each column, without its padding.
  std::size_t columns = 1;
  std::size_t column_stride = 0;
  bool is_scalar = false;
};

template <class Qualified>
constexpr Shape shape_of() {
  using T = std::remove_cv_t<Qualified>;
  if constexpr (requires { VertexTraits<T>::format; }) {
    static_assert(info(VertexTraits<T>::format).size <= sizeof(T),
                  "vertexlint: the trait's format is larger than the type");
    constexpr FormatInfo format = info(VertexTraits<T>::format);
    return {format.format, format.size, 1, sizeof(T), format.components == 1 && format.size == sizeof(T)};
  } else if constexpr (requires { VertexTraits<T>::count; }) {
    constexpr Shape element = shape_of<typename VertexTraits<T>::Element>();
    constexpr std::size_t count = VertexTraits<T>::count;
    constexpr std::size_t element_size = sizeof(typename VertexTraits<T>::Element);
    static_assert(count * element_size <= sizeof(T), "vertexlint: the trait's elements are larger than the type");
    if (!element.is_scalar) {
      if (element.columns == 1) return {element.format, element.size, count, element_size};
      if (element.columns * element.column_stride != element_size)
        return {.size = sizeof(T), .column_stride = sizeof(T)};
      return {element.format, element.size, count * element.columns, element.column_stride};
    }
    // Sixteen scalars are the usual way to keep a 4x4 matrix.
    const std::size_t rows = count == 16 ? 4 : count;
    return {
        find_format(info(element.format).encoding, element.format == VertexFormat::undefined ? 0 : element.size, rows),
        rows * element_size, count / rows, rows * element_size};
  } else if constexpr (std::is_enum_v<T>) {
    return shape_of<std::underlying_type_t<T>>();
  } else {
    // Whether `char` is signed depends on the platform.
    constexpr bool is_number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool> && !std::is_same_v<T, char>;
    constexpr Encoding integer = std::is_signed_v<T> ? Encoding::sint : Encoding::uint;
    constexpr VertexFormat format =
        find_format(std::is_floating_point_v<T> ? Encoding::floating : integer, sizeof(T), 1);
    return {is_number ? format : VertexFormat::undefined, sizeof(T), 1, sizeof(T),
            std::is_scalar_v<T> || std::is_same_v<T, std::byte>};
  }
}

/// A stated format may cover the whole member, or else each column of it.
template <class T>
constexpr Shape shape_as(VertexFormat format) {
  Shape shape = shape_of<T>();
  if (info(format).size == sizeof(T)) shape = {.size = sizeof(T)};
  shape.format = info(format).size == shape.size ? format : VertexFormat::undefined;
  return shape;
}

inline constexpr std::size_t max_member_columns = 16;

template <class Struct, std::size_t Columns>
struct PlacedMember {
  Shape shape;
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

template <class Struct, class T>
constexpr auto deduced_member(std::size_t offset, std::string_view names) {
  constexpr Shape shape = shape_of<T>();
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
[[nodiscard]] constexpr auto layout_of(const detail::PlacedMember<Struct, Columns>&... members) {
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
