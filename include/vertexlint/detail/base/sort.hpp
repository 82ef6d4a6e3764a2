#pragma once

#include <cstddef>

namespace vertexlint::detail {

/// A stable insertion sort, for lists that are short and mostly in order. It spares users the time that
/// `<algorithm>` takes to compile.
template <class T, class Less>
constexpr void sort_short(T* items, std::size_t count, Less less) {
  for (std::size_t next = 1; next < count; ++next) {
    const T item = items[next];
    std::size_t at = next;
    for (; at > 0 && less(item, items[at - 1]); --at) items[at] = items[at - 1];
    items[at] = item;
  }
}

}  // namespace vertexlint::detail
