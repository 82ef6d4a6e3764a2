#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "options.hpp"

namespace vertexlint {

/// An immutable deep copy of layouts, draws or other state, with their labels and nested lists. Copies share the
/// storage, so a view of it stays good while any copy lives, however they are moved. `T` is `VertexBufferLayout`,
/// `ColorTarget`, `Draw`, `PipelineConstant`, `DepthStencilState` or `PipelineLayout`.
template <class T>
class VERTEXLINT_DETAIL_OWNER Owned {
 public:
  Owned() = default;
  explicit Owned(std::span<const T> items);
  explicit Owned(std::initializer_list<T> items) : Owned(std::span(items.begin(), items.size())) {}

  const T* data() const VERTEXLINT_DETAIL_LIFETIMEBOUND { return items_.get(); }
  std::size_t size() const { return items_ ? size_ : 0; }
  bool empty() const { return size() == 0; }
  const T* begin() const VERTEXLINT_DETAIL_LIFETIMEBOUND { return data(); }
  const T* end() const VERTEXLINT_DETAIL_LIFETIMEBOUND { return data() + size(); }
  const T& operator[](std::size_t index) const VERTEXLINT_DETAIL_LIFETIMEBOUND { return data()[index]; }

  /// A span would take a temporary by itself. This way the compiler can warn if the span is kept.
  operator std::span<const T>() && VERTEXLINT_DETAIL_LIFETIMEBOUND { return {data(), size()}; }

 private:
  std::shared_ptr<const T> items_;
  std::size_t size_ = 0;
};

using Layouts = Owned<VertexBufferLayout>;

}  // namespace vertexlint
