#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "../detail/base/language.hpp"

VERTEXLINT_DETAIL_BEGIN_TEMPLATES
namespace vertexlint {

namespace detail {
template <class Enum>
inline constexpr std::size_t enum_set_capacity = 64;
}

/// A set of enumerators, written `{a, b}` or just `a`.
template <class Enum>
class EnumSet {
 public:
  constexpr EnumSet() = default;
  constexpr EnumSet(Enum member) { insert(member); }
  constexpr EnumSet(std::initializer_list<Enum> members) {
    for (const Enum member : members) insert(member);
  }

  constexpr bool contains(Enum member) const {
    const auto index = static_cast<std::size_t>(member);
    return index / 64 < word_count && (words_[index / 64] >> index % 64 & 1) != 0;
  }
  constexpr bool empty() const { return *this == EnumSet(); }

  constexpr EnumSet& operator|=(EnumSet other) { return *this = *this | other; }
  friend constexpr EnumSet operator|(EnumSet a, EnumSet b) {
    for (std::size_t word = 0; word < word_count; ++word) a.words_[word] |= b.words_[word];
    return a;
  }
  friend constexpr EnumSet operator&(EnumSet a, EnumSet b) { return a - (a - b); }
  friend constexpr EnumSet operator-(EnumSet a, EnumSet b) {
    for (std::size_t word = 0; word < word_count; ++word) a.words_[word] &= ~b.words_[word];
    return a;
  }
  friend constexpr bool operator==(EnumSet a, EnumSet b) {
    std::uint64_t differing = 0;
    for (std::size_t word = 0; word < word_count; ++word) differing |= a.words_[word] ^ b.words_[word];
    return differing == 0;
  }

 private:
  static constexpr std::size_t word_count = (detail::enum_set_capacity<Enum> + 63) / 64;

  constexpr void insert(Enum member) {
    const auto index = static_cast<std::size_t>(member);
    if (index / 64 < word_count) words_[index / 64] |= std::uint64_t{1} << index % 64;
  }

  std::uint64_t words_[word_count] = {};
};

}  // namespace vertexlint
VERTEXLINT_DETAIL_END_TEMPLATES
