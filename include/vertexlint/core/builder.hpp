#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "validate.hpp"

namespace vertexlint {

/// A buffer layout that holds its attributes by value, so that it can be returned and copied at compile time. A
/// named one converts to a `VertexBufferLayout` that points into it.
template <std::size_t N>
struct StaticLayout {
  std::uint64_t array_stride = 0;
  VertexStepMode step_mode = VertexStepMode::vertex;
  VertexAttribute attributes[N]{};
  std::string_view label{};
  RuleSet allow{};
  std::size_t count = N;  ///< How many of the attributes are in use.

  [[nodiscard]] constexpr StaticLayout per_instance() const {
    StaticLayout copy = *this;
    copy.step_mode = VertexStepMode::instance;
    return copy;
  }

  /// A copy whose attributes have the locations from `first` on.
  [[nodiscard]] constexpr StaticLayout at(std::uint32_t first) const {
    StaticLayout copy = *this;
    for (VertexAttribute& attribute : copy.attributes) attribute.shader_location = first++;
    return copy;
  }

  constexpr operator VertexBufferLayout() const& {
    return {array_stride, step_mode, {attributes, count}, label, allow};
  }
  operator VertexBufferLayout() const&& = delete;
};

/// An argument of `pack`: a format, or `{format, "label"}`.
struct PackedFormat {
  constexpr PackedFormat(VertexFormat of, std::string_view named VERTEXLINT_DETAIL_LIFETIMEBOUND = {})
      : format(of), label(named) {}

  VertexFormat format;
  std::string_view label;
};

/// Places the formats in order, at the locations from 0, with the least padding that WebGPU's alignment allows.
template <std::size_t N>
[[nodiscard]] constexpr StaticLayout<N> pack(const PackedFormat (&formats)[N]) {
  StaticLayout<N> layout;
  std::uint64_t end = 0;
  for (std::uint32_t index = 0; index < N; ++index) {
    const PackedFormat& next = formats[index];
    layout.attributes[index] = {next.format, detail::align_up(end, info(next.format).alignment()), index, next.label};
    end = detail::end_of(layout.attributes[index]);
  }
  layout.array_stride = detail::align_up(end, 4);
  return layout;
}

}  // namespace vertexlint
