#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace vertexlint::detail {

/// Lookups in an array that lists an enum's names in the order of its values.
template <class Enum, std::size_t N>
constexpr std::string_view name_in(const std::string_view (&names)[N], Enum value) {
  const auto index = static_cast<std::size_t>(value);
  return index < N ? names[index] : std::string_view{};
}

template <class Enum, std::size_t N>
constexpr std::optional<Enum> value_in(const std::string_view (&names)[N], std::string_view name) {
  for (std::size_t index = 0; index < N; ++index) {
    if (names[index] == name) return static_cast<Enum>(index);
  }
  return std::nullopt;
}

}  // namespace vertexlint::detail
