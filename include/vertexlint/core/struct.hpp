#pragma once

#include <cstddef>
#include <type_traits>

#include "members.hpp"
#include "struct_layout.hpp"

VERTEXLINT_DETAIL_BEGIN_TEMPLATES
namespace vertexlint {
namespace detail {

/// These are not constexpr, so that a call is a compile error with the name in it.
inline void the_struct_has_no_member_of_this_name() {}
inline void the_format_is_not_the_size_of_the_member_or_of_its_columns() {}
inline void no_vertex_format_fits_a_member_so_state_one_with_as() {}
inline void the_struct_needs_more_than_32_attributes() {}

}  // namespace detail

/// What `VERTEXLINT_STRUCT` gives. A member is named by its path, such as `"base.color"`, or by its own name if no
/// other has that.
template <std::size_t N>
struct StaticStruct {
  // It is no aggregate, because GCC 12 cannot change the members of one once the file has had an error.
  constexpr StaticStruct(std::string_view type_name, std::uint64_t type_size) : name(type_name), size(type_size) {}

  std::string_view name;
  std::uint64_t size;
  StructMember members[N];
  std::size_t count = N;  ///< How many of the members are in use.
  std::optional<VertexStepMode> step_mode{};
  bool unused = false;
  bool is_listed = false;

  /// Says that the slot holds one of these for each vertex.
  [[nodiscard]] constexpr StaticStruct per_vertex() const { return stepping(VertexStepMode::vertex); }
  /// Says that the slot holds one of these for each instance.
  [[nodiscard]] constexpr StaticStruct per_instance() const { return stepping(VertexStepMode::instance); }

  /// Says what a member's bytes mean. The format covers the whole member, or equal parts of it.
  [[nodiscard]] consteval StaticStruct as(std::string_view member, VertexFormat format) const {
    StaticStruct copy = *this;
    StructMember& stated = copy.take(member);
    const std::uint64_t part = info(format).size;
    if (stated.type.rows * stated.type.scalar_size != part) {
      if (part == 0 || stated.size % part != 0) detail::the_format_is_not_the_size_of_the_member_or_of_its_columns();
      stated.type = {.scalar_size = part, .columns = stated.size / part, .column_stride = part};
    }
    stated.type.format = format;
    return copy;
  }

  /// Gives a member the name that the shader knows it by.
  [[nodiscard]] consteval StaticStruct rename(std::string_view member, std::string_view to) const {
    StaticStruct copy = *this;
    StructMember& renamed = copy.take(member);
    renamed.name = renamed.path = to;
    return copy;
  }

  constexpr operator StructLayout() const& { return {name, size, {members, count}, step_mode, unused, is_listed}; }
  operator StructLayout() const&& = delete;

 private:
  constexpr StaticStruct stepping(VertexStepMode mode) const {
    StaticStruct copy = *this;
    copy.step_mode = mode;
    return copy;
  }

  /// Finds a member. The leaves of a nested struct of that name become one member again.
  constexpr StructMember& take(std::string_view member) {
    for (std::size_t index = 0; index < count; ++index) {
      if (members[index].path == member || members[index].name == member) return members[index];
    }
    const View<StructMember> leaves = detail::members_in({members, count}, member);
    if (leaves.empty()) detail::the_struct_has_no_member_of_this_name();
    const auto first = static_cast<std::size_t>(leaves.data() - members);
    members[first] = detail::joined(leaves, member);
    count -= leaves.size() - 1;
    for (std::size_t index = first + 1; index < count; ++index) members[index] = members[index + leaves.size() - 1];
    return members[first];
  }
};

/// The layout that reads every member of a struct but its padding, in order, at the locations from 0. A matrix gives an
/// attribute for each column. Integers are read as integers, unless `as` has said otherwise.
template <std::size_t N>
[[nodiscard]] consteval StaticLayout<32> layout_of(StaticStruct<N> type) {
  StaticLayout<32> layout{type.size, type.step_mode.value_or(VertexStepMode::vertex), {}, type.name, {}, 0};
  for (const StructMember& member : View<StructMember>(type.members, type.unused ? 0 : type.count)) {
    if (detail::padding_in(detail::own_name(member.name)) == detail::Padding::surely) continue;
    const detail::Shape shape = detail::shape_of(member.type);
    if (shape.format == VertexFormat::undefined) detail::no_vertex_format_fits_a_member_so_state_one_with_as();
    for (std::uint64_t column = 0; column < shape.columns; ++column, ++layout.count) {
      if (layout.count == 32) detail::the_struct_needs_more_than_32_attributes();
      layout.attributes[layout.count] = {shape.format, member.offset + column * shape.column_stride,
                                         static_cast<std::uint32_t>(layout.count), member.name};
    }
  }
  return layout;
}

namespace detail {

/// Names a type with no comma outside parentheses, as `offsetof` needs.
template <class T>
std::type_identity<T> identity_of();

/// Whether an aggregate is a vector, and not a struct whose members happen to be alike.
template <class T>
constexpr bool is_plain_vector() {
  return fields_xyzw<T>().count != 0 || fields_rgba<T>().count != 0;
}

template <class Qualified>
constexpr auto describe_struct(std::string_view name) {
  using T = std::remove_cv_t<Qualified>;
  if constexpr (requires { requires IsWalked<T> && !is_plain_vector<T>(); }) {
    StaticStruct<Walk<T>::leaves.size()> type{name, sizeof(T)};
    for (std::size_t index = 0; index < type.count; ++index) type.members[index] = Walk<T>::leaves[index];
    return type;
  } else {
    constexpr bool is_described = is_known(member_type_of<T>()) || member_type_of<T>().length != 0;
    static_assert(is_described,
                  "vertexlint: this type cannot be walked, so list the members: VERTEXLINT_STRUCT(Type, a, b)");
    StaticStruct<1> type{name, sizeof(T)};
    type.members[0] = whole_member<T>({}, 0);
    // An unused struct passes every check, so that there is only the one error.
    type.unused = !is_described;
    return type;
  }
}

template <class Struct, class... Members>
requires(sizeof...(Members) > 0) constexpr auto describe_struct(std::string_view name, const Members&... members) {
  static_assert(sizeof...(members) <= 64, "vertexlint: VERTEXLINT_STRUCT takes at most 64 members");
  StaticStruct<(leaf_count<typename Members::Type>() + ...)> type{name, sizeof(Struct)};
  StructMember* end = type.members;
  ((end = members.add_to(end)), ...);
  name_apart(type.members, type.count);
  type.is_listed = true;
  return type;
}

}  // namespace detail
}  // namespace vertexlint
VERTEXLINT_DETAIL_END_TEMPLATES

// `offsetof` is exact for an inherited member too, on every compiler that accepts it, so its warning is of no use. GCC
// takes no pragma within an expression, but says nothing of a macro from a system header.
#if defined(__clang__)
#define VERTEXLINT_DETAIL_QUIETLY(...)                                                        \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Winvalid-offsetof\"") \
      __VA_ARGS__ _Pragma("clang diagnostic pop")
#else
#if defined(__GNUC__)
#pragma GCC system_header
#endif
#define VERTEXLINT_DETAIL_QUIETLY(...) __VA_ARGS__
#endif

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
#define VERTEXLINT_DETAIL_MEMBERS(Struct, member, ...)                                                       \
  , (::vertexlint::detail::Listed<::std::remove_cvref_t<decltype(::std::declval<Struct>().member)>,          \
                                  ::vertexlint::detail::FixedText<sizeof(#member)>(#member)>{                \
        #member, offsetof(Struct, member)})__VA_OPT__(VERTEXLINT_DETAIL_LATER VERTEXLINT_DETAIL_CALL(Struct, \
                                                                                                     __VA_ARGS__))

/// Describes a type: its size, and the names, offsets and types of its members. The compiler finds those of an
/// aggregate. For any other class, list up to 64 of them, which says that the rest is padding. A type with a comma goes
/// in parentheses.
#if defined(_MSC_VER) && !defined(__clang__) && (!defined(_MSVC_TRADITIONAL) || _MSVC_TRADITIONAL)
#define VERTEXLINT_STRUCT(...) VERTEXLINT_STRUCT_needs_the_compiler_option_Zc_preprocessor
#else
#define VERTEXLINT_STRUCT(Struct, ...)                                                                  \
  ::vertexlint::detail::describe_struct<VERTEXLINT_DETAIL_TYPE(Struct)>(                                \
      #Struct __VA_OPT__(VERTEXLINT_DETAIL_QUIETLY(VERTEXLINT_DETAIL_SCAN(VERTEXLINT_DETAIL_MEMBERS(    \
          typename decltype(::vertexlint::detail::identity_of<VERTEXLINT_DETAIL_TYPE(Struct)>())::type, \
          __VA_ARGS__)))))
#endif
