#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "language.hpp"

VERTEXLINT_DETAIL_BEGIN_TEMPLATES
namespace vertexlint::detail {

/// Text that can be a template argument, and so can show in a compile error. What does not fit is left out.
template <std::size_t Capacity>
struct FixedText {
  constexpr FixedText() = default;
  constexpr explicit FixedText(std::string_view from) { *this << from; }

  constexpr std::size_t size() const { return used; }
  constexpr std::string_view view() const { return {text, used}; }

  constexpr FixedText& operator<<(std::string_view more) {
    const char* const from = more.data();
    for (std::size_t at = 0, count = more.size(); at < count && used < Capacity; ++at) text[used++] = from[at];
    return *this;
  }

  constexpr FixedText& operator<<(std::uint64_t number) {
    if (number >= 10) *this << number / 10;
    return *this << std::string_view(&"0123456789"[number % 10], 1);
  }

  char text[Capacity + 1]{};
  std::size_t used = 0;
};

}  // namespace vertexlint::detail
VERTEXLINT_DETAIL_END_TEMPLATES
