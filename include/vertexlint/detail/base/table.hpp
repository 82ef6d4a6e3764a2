#pragma once

#include <cstdint>

#include "language.hpp"

namespace vertexlint::detail {

/// A growing array of plain values, for code that also runs in constant evaluation. There, `std::vector` takes some
/// thirty of the compiler's limited steps for each element, and Clang 14 refuses half of its members. Hot loops read
/// `items` and `size` directly, since a call is a step too.
template <class T>
struct Table {
  constexpr Table() = default;
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  constexpr ~Table() { delete[] items; }

  /// Returns the index of the new item. The item is taken by value, because it may come from this table.
  constexpr std::uint32_t add(T item) {
    // With `==`, GCC 12 for Windows cannot see that the item fits, and warns in the user's file.
    if (size >= capacity) reserve(size == 0 ? 8 : 2 * size);
    items[size] = item;
    return size++;
  }

  constexpr void reserve(std::uint32_t count) {
    if (count <= capacity) return;
    T* const larger = new T[count];
    for (std::uint32_t index = 0; index < size; ++index) larger[index] = items[index];
    delete[] items;
    items = larger;
    capacity = count;
  }

  /// Makes the table `count` value-initialised items.
  constexpr void reset(std::uint32_t count) {
    delete[] items;
    items = new T[count]{};
    size = capacity = count;
  }

  constexpr T& operator[](std::uint32_t index) const { return items[index]; }
  constexpr T* begin() const { return items; }
  constexpr T* end() const { return items + size; }

  T* items = nullptr;
  std::uint32_t size = 0;
  std::uint32_t capacity = 0;
};

}  // namespace vertexlint::detail
