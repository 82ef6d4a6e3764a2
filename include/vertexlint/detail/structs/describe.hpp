#pragma once

#include "../base/fixed_text.hpp"
#include "aggregate.hpp"
#include "conventions.hpp"
#include "member_values.hpp"

/// The one describer of a C++ type. A nested struct is flattened into its leaves: scalars, vectors, matrices, arrays
/// and types of which only the size is known.
namespace vertexlint::detail {

template <class T>
concept HasTraits = requires {
  VertexTraits<T>::format;
}
|| requires { VertexTraits<T>::count; };

/// A struct whose members the compiler can list, and of which the user has said nothing else.
template <class T>
concept IsWalked = !HasTraits<T> && Walkable<T>;

template <class T>
inline constexpr bool is_half = false;
#if defined(__FLT16_MAX__)
__extension__ using Float16 = _Float16;
template <>
inline constexpr bool is_half<Float16> = true;
#endif
#if defined(__clang__) || defined(__ARM_FP16_FORMAT_IEEE)
template <>
inline constexpr bool is_half<__fp16> = true;
#endif

template <class T>
struct Walk;

template <class Qualified>
constexpr MemberType member_type_of();

template <class T, class Found>
constexpr MemberType type_with_elements() {
  if constexpr (Found::count == 0) {
    return unknown_type(sizeof(T));
  } else {
    using Element = typename Found::Element;
    static_assert(Found::count * sizeof(Element) <= sizeof(T),
                  "vertexlint: the trait's elements are larger than the type");
    return array_type(member_type_of<Element>(), Found::count, sizeof(Element), sizeof(T));
  }
}

template <class Qualified>
constexpr MemberType member_type_of() {
  using T = std::remove_cv_t<Qualified>;
  if constexpr (requires { VertexTraits<T>::format; }) {
    static_assert(info(VertexTraits<T>::format).size <= sizeof(T),
                  "vertexlint: the trait's format is larger than the type");
    return {.scalar_size = sizeof(T), .column_stride = sizeof(T), .format = VertexTraits<T>::format};
  } else if constexpr (HasTraits<T>) {
    return type_with_elements<T, VertexTraits<T>>();
  } else if constexpr (std::is_same_v<T, char> || std::is_same_v<T, std::byte>) {
    return {ScalarKind::byte, 1, 1, 1, 1};
  } else if constexpr (std::is_enum_v<T>) {
    return member_type_of<std::underlying_type_t<T>>();
  } else if constexpr (std::is_scalar_v<T> || is_half<T>) {
    ScalarKind kind = ScalarKind::address;
    if (std::is_integral_v<T>) kind = std::is_signed_v<T> ? ScalarKind::sint : ScalarKind::uint;
    if (std::is_floating_point_v<T> || is_half<T>) kind = ScalarKind::floating;
    if (std::is_same_v<T, bool>) kind = ScalarKind::boolean;
    return {kind, sizeof(T), 1, 1, sizeof(T)};
  } else if constexpr (Walkable<T>) {
    return type_of_members(Walk<T>::members, 0, sizeof(T));
  } else {
    return type_with_elements<T, decltype(elements_by_convention<T>())>();
  }
}

/// Describes a member without looking for the leaves of a struct.
template <class Qualified>
constexpr StructMember whole_member(std::string_view name, std::uint64_t offset) {
  using T = std::remove_cv_t<Qualified>;
  constexpr MemberType type = member_type_of<T>();
  StructMember member{name, offset, sizeof(T), type, name};
  if constexpr (IsWalked<T>) {
    member.members = Walk<T>::leaves;
    member.element_size = sizeof(T);
  } else if constexpr (requires { requires !std::is_scalar_v<typename VertexTraits<T>::Element>; }) {
    const StructMember element = whole_member<typename VertexTraits<T>::Element>({}, 0);
    member.members = element.members;
    member.element_size = element.element_size;
  }
  return member;
}

/// Whether a name only says where in a vector or a matrix its member is, as `x`, `m01` and `col2` do.
constexpr bool is_positional(std::string_view name) {
  std::size_t letters = 0;
  for (const char c : name) letters += (c | 0x20) >= 'a' && (c | 0x20) <= 'z' ? 1 : 0;
  const bool is_numbered = name.back() >= '0' && name.back() <= '9';
  return letters <= 1 || (is_numbered && (name.starts_with("col") || name.starts_with("row"))) ||
         padding_in(name) != Padding::no;
}

/// A struct is flattened unless it is one value, whose own name says more than those of its members.
template <class T>
constexpr bool is_flattened() {
  if constexpr (IsWalked<T>) {
    bool has_names = false;
    for (const StructMember& member : Walk<T>::members) has_names = has_names || !is_positional(member.name);
    return !is_known(member_type_of<T>()) || (has_names && Walk<T>::leaves.size() > 1);
  } else {
    return false;
  }
}

template <class T>
constexpr std::size_t leaf_count() {
  if constexpr (is_flattened<std::remove_cv_t<T>>()) {
    return Walk<std::remove_cv_t<T>>::leaves.size();
  } else {
    return 1;
  }
}

/// The paths of the leaves of a `T` that is called `Name`, one after another.
template <class T, FixedText Name>
inline constexpr auto leaf_paths = [] {
  constexpr std::size_t size = [] {
    std::size_t sum = 0;
    for (const StructMember& leaf : Walk<T>::leaves) sum += Name.size() + 1 + leaf.path.size();
    return sum;
  }();
  FixedText<size> text;
  for (const StructMember& leaf : Walk<T>::leaves) text << Name.view() << "." << leaf.path;
  return text;
}();

/// Writes the leaves of a nested struct, and returns their end.
template <class T, FixedText Name>
constexpr StructMember* add_nested_leaves(StructMember* to, std::uint64_t offset) {
  const char* path = leaf_paths<T, Name>.text;
  for (StructMember leaf : Walk<T>::leaves) {
    leaf.offset += offset;
    leaf.path = {path, Name.size() + 1 + leaf.path.size()};
    path += leaf.path.size();
    *to++ = leaf;
  }
  return to;
}

/// A nested member goes by its own name, unless another has that too.
constexpr void name_apart(StructMember* leaves, std::size_t count) {
  for (std::size_t index = 0; index < count; ++index) {
    StructMember& leaf = leaves[index];
    for (std::size_t other = 0; other < count && leaf.name.size() != leaf.path.size(); ++other) {
      if (other != index && leaves[other].path.ends_with(leaf.name) && own_name(leaves[other].path) == leaf.name)
        leaf.name = leaf.path;
    }
  }
}

template <class T, std::size_t Index>
constexpr std::string_view member_name() {
  return last_name_in(signature_with<bound_members<T>.addresses[Index]>());
}

template <class T, class... Members, std::size_t... Index>
constexpr auto members_of(const Bound<Members...>& bound, std::index_sequence<Index...> /*each*/) {
  std::array<StructMember, sizeof...(Members)> members{whole_member<Members>(member_name<T, Index>(), 0)...};
  std::size_t end = 0;
  for (std::size_t index = 0; index < sizeof...(Members); ++index) {
    members[index].offset = offset_in<T>(bound.addresses[index].pointer, end);
    end = members[index].offset + members[index].size;
  }
  return members;
}

template <class T, class Member, std::size_t Index>
constexpr StructMember* add_leaves(StructMember* to) {
  constexpr const StructMember& member = Walk<T>::members[Index];
  if constexpr (is_flattened<Member>()) {
    return add_nested_leaves<Member, FixedText<member.name.size()>(member.name)>(to, member.offset);
  } else {
    *to = member;
    return to + 1;
  }
}

template <class T, class... Members, std::size_t... Index>
constexpr auto leaves_of(const Bound<Members...>& /*bound*/, std::index_sequence<Index...> /*each*/) {
  if constexpr ((is_flattened<std::remove_cv_t<Members>>() || ...)) {
    std::array<StructMember, (leaf_count<Members>() + ...)> leaves;
    StructMember* end = leaves.data();
    ((end = add_leaves<T, std::remove_cv_t<Members>, Index>(end)), ...);
    name_apart(leaves.data(), leaves.size());
    return leaves;
  } else {
    return Walk<T>::members;
  }
}

template <class T>
struct Walk {
  static constexpr auto members = members_of<T>(bound_members<T>, std::make_index_sequence<member_count<T>()>());
  static constexpr auto leaves = leaves_of<T>(bound_members<T>, std::make_index_sequence<member_count<T>()>());
};

/// A member that the user listed.
template <class T, FixedText Name>
struct Listed {
  using Type = T;

  constexpr StructMember* add_to(StructMember* to) const {
    if constexpr (is_flattened<T>()) {
      return add_nested_leaves<T, Name>(to, offset);
    } else {
      *to = whole_member<T>(name, offset);
      return to + 1;
    }
  }

  std::string_view name;
  std::uint64_t offset;
};

}  // namespace vertexlint::detail
