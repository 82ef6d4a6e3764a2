#pragma once

#include <cstddef>
#include <type_traits>

#include "members.hpp"
#include "struct_layout.hpp"

namespace vertexlint {
namespace detail {

template <class Qualified>
constexpr MemberType member_type_of() {
  using T = std::remove_cv_t<Qualified>;
  if constexpr (requires { VertexTraits<T>::format; }) {
    constexpr FormatInfo format = info(VertexTraits<T>::format);
    return {.scalar_size = sizeof(T), .column_stride = sizeof(T), .format = format.format};
  } else if constexpr (requires { VertexTraits<T>::count; }) {
    using Element = typename VertexTraits<T>::Element;
    MemberType type = member_type_of<Element>();
    if (type.length == 0 && type.format == VertexFormat::undefined) {
      type.rows = VertexTraits<T>::count;
      type.column_stride = sizeof(T);
    } else {
      type.columns *= VertexTraits<T>::count;
    }
    type.length = VertexTraits<T>::count;
    type.stride = sizeof(Element);
    return type;
  } else if constexpr (std::is_same_v<T, char> || std::is_same_v<T, std::byte>) {
    return {ScalarKind::byte, 1, 1, 1, 1};
  } else if constexpr (std::is_enum_v<T>) {
    return member_type_of<std::underlying_type_t<T>>();
  } else {
    ScalarKind kind = ScalarKind::unknown;
    if (std::is_integral_v<T>) kind = std::is_signed_v<T> ? ScalarKind::sint : ScalarKind::uint;
    if (std::is_floating_point_v<T>) kind = ScalarKind::floating;
    if (std::is_same_v<T, bool>) kind = ScalarKind::boolean;
    return {kind, sizeof(T), 1, 1, sizeof(T)};
  }
}

/// These are not constexpr, so that a call is a compile error with the name in it.
inline void the_struct_lists_no_member_of_this_name() {}
inline void the_format_is_not_the_size_of_the_member_or_of_its_columns() {}

/// What `VERTEXLINT_STRUCT` gives.
template <std::size_t N>
struct StaticStruct {
  std::string_view name;
  std::uint64_t size;
  StructMember members[N];
  std::optional<VertexStepMode> step_mode{};

  /// Says that the slot holds one of these for each instance.
  [[nodiscard]] constexpr StaticStruct per_instance() const {
    StaticStruct copy = *this;
    copy.step_mode = VertexStepMode::instance;
    return copy;
  }

  /// Says what a member's bytes mean. The format covers the whole member, or equal parts of it.
  [[nodiscard]] consteval StaticStruct as(std::string_view member, VertexFormat format) const {
    StaticStruct copy = *this;
    StructMember& stated = copy.members[index_of(member)];
    const std::uint64_t part = info(format).size;
    if (stated.type.rows * stated.type.scalar_size != part) {
      if (part == 0 || stated.size % part != 0) the_format_is_not_the_size_of_the_member_or_of_its_columns();
      stated.type = {.scalar_size = part, .columns = stated.size / part, .column_stride = part};
    }
    stated.type.format = format;
    return copy;
  }

  /// Gives a member the name that the shader knows it by.
  [[nodiscard]] consteval StaticStruct rename(std::string_view member, std::string_view to) const {
    StaticStruct copy = *this;
    copy.members[index_of(member)].name = to;
    return copy;
  }

  constexpr operator StructLayout() const& { return {name, size, members, step_mode}; }
  operator StructLayout() const&& = delete;

 private:
  constexpr std::size_t index_of(std::string_view member) const {
    for (std::size_t index = 0; index < N; ++index) {
      if (members[index].name == member) return index;
    }
    the_struct_lists_no_member_of_this_name();
    return 0;
  }
};

/// Names a type with no comma outside parentheses, as `offsetof` needs.
template <class T>
std::type_identity<T> identity_of();

template <class T>
constexpr StructMember struct_member(std::string_view name, std::uint64_t offset) {
  return {name, offset, sizeof(T), member_type_of<std::remove_reference_t<T>>()};
}

template <class Struct, class... Members>
constexpr auto describe_struct(std::string_view name, const Members&... members) {
  static_assert(sizeof...(members) <= 64, "vertexlint: VERTEXLINT_STRUCT takes at most 64 members");
  if constexpr (sizeof...(members) == 0) {
    return StaticStruct<1>{name, sizeof(Struct), {struct_member<Struct>({}, 0)}};
  } else {
    return StaticStruct<sizeof...(members)>{name, sizeof(Struct), {members...}};
  }
}

}  // namespace detail
}  // namespace vertexlint

// A type without the parentheses that it may have. Either way the marker is left in front of it, and is pasted away.
#define VERTEXLINT_DETAIL_TYPE(type) VERTEXLINT_DETAIL_UNMARK(VERTEXLINT_DETAIL_MARK type)
#define VERTEXLINT_DETAIL_MARK(...) VERTEXLINT_DETAIL_MARK __VA_ARGS__
#define VERTEXLINT_DETAIL_UNMARK(...) VERTEXLINT_DETAIL_PASTE(__VA_ARGS__)
#define VERTEXLINT_DETAIL_PASTE(...) VERTEXLINT_DETAIL_NO_##__VA_ARGS__
#define VERTEXLINT_DETAIL_NO_VERTEXLINT_DETAIL_MARK

// Each scan of the list expands one more member, and these scan it 85 times.
#define VERTEXLINT_DETAIL_SCAN(...) \
  VERTEXLINT_DETAIL_SCAN_16(        \
      VERTEXLINT_DETAIL_SCAN_16(VERTEXLINT_DETAIL_SCAN_16(VERTEXLINT_DETAIL_SCAN_16(__VA_ARGS__))))
#define VERTEXLINT_DETAIL_SCAN_16(...) \
  VERTEXLINT_DETAIL_SCAN_4(VERTEXLINT_DETAIL_SCAN_4(VERTEXLINT_DETAIL_SCAN_4(VERTEXLINT_DETAIL_SCAN_4(__VA_ARGS__))))
#define VERTEXLINT_DETAIL_SCAN_4(...) \
  VERTEXLINT_DETAIL_SCAN_1(VERTEXLINT_DETAIL_SCAN_1(VERTEXLINT_DETAIL_SCAN_1(VERTEXLINT_DETAIL_SCAN_1(__VA_ARGS__))))
#define VERTEXLINT_DETAIL_SCAN_1(...) __VA_ARGS__
#define VERTEXLINT_DETAIL_CALL ()
#define VERTEXLINT_DETAIL_LATER() VERTEXLINT_DETAIL_MEMBERS
#define VERTEXLINT_DETAIL_MEMBERS(Struct, member, ...)                                                                \
  , ::vertexlint::detail::struct_member<decltype(::std::declval<Struct>().member)>(#member, offsetof(Struct, member)) \
        __VA_OPT__(VERTEXLINT_DETAIL_LATER VERTEXLINT_DETAIL_CALL(Struct, __VA_ARGS__))

/// A struct's size and up to 64 of its members, with their names, offsets and types. Padding may be left out. A type
/// with a comma goes in parentheses.
#define VERTEXLINT_STRUCT(Struct, ...)                                                                  \
  ::vertexlint::detail::describe_struct<VERTEXLINT_DETAIL_TYPE(Struct)>(                                \
      #Struct __VA_OPT__(VERTEXLINT_DETAIL_SCAN(VERTEXLINT_DETAIL_MEMBERS(                              \
          typename decltype(::vertexlint::detail::identity_of<VERTEXLINT_DETAIL_TYPE(Struct)>())::type, \
          __VA_ARGS__))))
