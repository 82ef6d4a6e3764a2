#pragma once

#include <cstddef>
#include <cstdint>

#include "language.hpp"

namespace vertexlint::detail {

/// The index of nothing.
inline constexpr std::size_t none = ~std::size_t{0};

/// The largest count that a limit may give. It lets the rules keep their tables on the stack.
inline constexpr std::uint32_t max_count = 256;

/// Maps the numbers below `max_count` to values without allocating, so that no rule needs a nested search.
template <class Value>
class LocationTable {
 public:
  // NOLINTNEXTLINE(modernize-use-equals-default): clearing `values_` would cost more than most whole checks.
  constexpr LocationTable() {}

  constexpr bool contains(std::uint64_t location) const {
    return location < max_count && (present_[location / 64] >> (location % 64) & 1) != 0;
  }

  /// Returns false, and keeps the first value, if the location is taken. Larger locations are not stored.
  constexpr bool insert(std::uint64_t location, Value value) {
    if (contains(location)) return false;
    if (location < max_count) {
      present_[location / 64] |= std::uint64_t{1} << (location % 64);
      values_[location] = value;
    }
    return true;
  }

  /// Requires `contains(location)`.
  constexpr Value operator[](std::uint64_t location) const { return values_[location]; }

 private:
  std::uint64_t present_[max_count / 64] = {};
  Value values_[max_count];
};

}  // namespace vertexlint::detail
