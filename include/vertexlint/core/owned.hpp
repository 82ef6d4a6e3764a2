#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "options.hpp"

namespace vertexlint {

/// A list that owns its items together with the text and the lists that they point to, and that can be edited. A copy
/// is independent of the original. Moving it leaves every view of it good. `T` is `VertexBufferLayout`, `ColorTarget`,
/// `Draw`, `PipelineConstant`, `DepthStencilState` or `PipelineLayout`.
template <class T>
class VERTEXLINT_DETAIL_OWNER Owned {
 public:
  Owned() = default;
  explicit Owned(std::span<const T> items);
  explicit Owned(std::initializer_list<T> items) : Owned(std::span(items.begin(), items.size())) {}
  Owned(const Owned& other) : Owned(std::span(other.data(), other.size())) {}
  Owned(Owned&&) noexcept = default;
  Owned& operator=(const Owned& other) { return *this = Owned(other); }
  Owned& operator=(Owned&&) noexcept = default;

  std::size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  const T* data() const VERTEXLINT_DETAIL_LIFETIMEBOUND { return items_.data(); }
  const T* begin() const VERTEXLINT_DETAIL_LIFETIMEBOUND { return data(); }
  const T* end() const VERTEXLINT_DETAIL_LIFETIMEBOUND { return data() + size(); }
  const T& operator[](std::size_t index) const VERTEXLINT_DETAIL_LIFETIMEBOUND { return items_[index]; }
  T& operator[](std::size_t index) VERTEXLINT_DETAIL_LIFETIMEBOUND { return items_[index]; }
  /// A span would take a temporary by itself. This way the compiler can warn if the span is kept.
  operator std::span<const T>() && VERTEXLINT_DETAIL_LIFETIMEBOUND { return {data(), size()}; }

  /// These copy what `item` points to, so that may be a temporary.
  void push_back(const T& item);
  void replace(std::size_t index, const T& item);
  void erase(std::size_t index);

  /// A copy of `text` that lives as long as this list. Assign that to a label or a format, unless it is a literal.
  std::string_view keep(std::string_view text) VERTEXLINT_DETAIL_LIFETIMEBOUND;

 protected:
  std::vector<T> items_;
  /// What the items point into. No block ever moves, or is freed before the list is.
  std::vector<std::vector<std::byte>> blocks_;
};

/// A pipeline's layouts, by slot, with their attributes and labels.
class VERTEXLINT_DETAIL_OWNER Layouts : public Owned<VertexBufferLayout> {
 public:
  using Owned::Owned;

  /// The attributes of a slot, to be changed in place. Adding or removing one leaves the span out of date.
  std::span<VertexAttribute> attributes(std::size_t slot) VERTEXLINT_DETAIL_LIFETIMEBOUND;
  void add_attribute(std::size_t slot, const VertexAttribute& attribute);
  void remove_attribute(std::size_t slot, std::size_t index);
};

}  // namespace vertexlint
