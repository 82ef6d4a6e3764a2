#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <type_traits>

#include "../detail/base/language.hpp"

VERTEXLINT_DETAIL_BEGIN_TEMPLATES
namespace vertexlint {

template <class T>
class View;

namespace detail {
/// Each copy of a `View` asks this, and the first half spares the compiler the ranges library.
template <class Range, class T>
concept IsOtherRange = !std::is_same_v<Range, View<T>> && std::is_convertible_v<const Range&, std::span<const T>>;
}  // namespace detail

/// A read-only span that is safe to keep in a struct: it refuses a temporary container at compile time,
/// where `std::span` would take it and dangle.
template <class T>
class View {
 public:
  constexpr View() = default;
  constexpr View(const T* data, std::size_t size) : data_(data), size_(size) {}

  template <detail::IsOtherRange<T> Range>
  constexpr View(const Range& range) : View(std::span<const T>(range).data(), std::span<const T>(range).size()) {}

  template <detail::IsOtherRange<T> Range>
  requires(!std::ranges::enable_borrowed_range<Range>) View(const Range&& temporary_would_dangle)
  = delete;
  View(std::initializer_list<T> temporary_would_dangle) = delete;

  constexpr const T* data() const { return data_; }
  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr const T* begin() const { return data_; }
  constexpr const T* end() const { return data_ + size_; }
  constexpr const T& operator[](std::size_t index) const { return data_[index]; }

 private:
  const T* data_ = nullptr;
  std::size_t size_ = 0;
};

namespace detail {

/// Whether a caller gave a count with a null pointer. A constant expression could not read one anyway, and
/// GCC cannot compare addresses there under -fsanitize=undefined.
template <class Span>
constexpr bool is_null(const Span& span) {
  return !std::is_constant_evaluated() && span.data() == nullptr && !span.empty();
}

}  // namespace detail
}  // namespace vertexlint
VERTEXLINT_DETAIL_END_TEMPLATES

template <class T>
inline constexpr bool std::ranges::enable_borrowed_range<vertexlint::View<T>> = true;
