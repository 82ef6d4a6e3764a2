#pragma once

#include <array>
#include <cstddef>

#include "format.hpp"

namespace vertexlint {

/// Most maths types are known by their shape. For one that is not, or to overrule that, specialise this in one of two
/// ways:
///   - `using Element = float; static constexpr std::size_t count = 3;` for a vector that starts with its elements.
///     A matrix is a vector whose elements are its columns.
///   - `static constexpr VertexFormat format = VertexFormat::unorm8x4;` for a type that is always one format.
template <class T>
struct VertexTraits {};

template <class T, std::size_t N>
struct VertexTraits<T[N]> {
  using Element = T;
  static constexpr std::size_t count = N;
};

template <class T, std::size_t N>
struct VertexTraits<std::array<T, N>> : VertexTraits<T[N]> {};

}  // namespace vertexlint
