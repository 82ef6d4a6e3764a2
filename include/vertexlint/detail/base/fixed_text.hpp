#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace vertexlint::detail {

/// Text that can be a template argument, and so can show in a compile error. What does not fit is left out.
template <std::size_t Capacity>
struct FixedText {
  constexpr std::size_t size() const {
    std::size_t used = 0;
    while (text[used] != '\0') ++used;
    return used;
  }

  constexpr FixedText& operator<<(std::string_view more) {
    for (std::size_t from = 0, to = size(); from < more.size() && to < Capacity; ++from, ++to) text[to] = more[from];
    return *this;
  }

  constexpr FixedText& operator<<(std::uint64_t number) {
    if (number >= 10) *this << number / 10;
    return *this << std::string_view(&"0123456789"[number % 10], 1);
  }

  char text[Capacity + 1]{};
};

}  // namespace vertexlint::detail
