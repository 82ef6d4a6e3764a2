#pragma once

#include <cstdint>

/// Sums of byte counts. A result that would overflow stays at the largest value, which no limit admits.
namespace vertexlint::detail {

inline constexpr std::uint64_t saturated = ~std::uint64_t{0};

constexpr std::uint64_t add(std::uint64_t a, std::uint64_t b) { return a > saturated - b ? saturated : a + b; }

constexpr std::uint64_t multiply(std::uint64_t a, std::uint64_t b) {
  return b != 0 && a > saturated / b ? saturated : a * b;
}

constexpr std::uint64_t align_up(std::uint64_t value, std::uint64_t alignment) {
  return alignment == 0 || value % alignment == 0 ? value : add(value, alignment - value % alignment);
}

constexpr std::uint64_t larger(std::uint64_t a, std::uint64_t b) { return a < b ? b : a; }
constexpr std::uint64_t smaller(std::uint64_t a, std::uint64_t b) { return a < b ? a : b; }

}  // namespace vertexlint::detail
