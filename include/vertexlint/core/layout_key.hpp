#pragma once

#include <cstddef>
#include <cstdint>

#include "layout.hpp"

namespace vertexlint {

/// Whether two lists make the same vertex state, for a pipeline cache. Labels and `allow` do not count; the
/// order of slots and of attributes does.
struct LayoutEqual {
  using is_transparent = void;

  constexpr bool operator()(BufferLayouts a, BufferLayouts b) const {
    if (a.size() != b.size()) return false;
    for (std::size_t slot = 0; slot < a.size(); ++slot) {
      if (!same_slot(a[slot], b[slot])) return false;
    }
    return true;
  }

 private:
  static constexpr bool same_slot(const VertexBufferLayout& a, const VertexBufferLayout& b) {
    if (a.unused || b.unused) return a.unused == b.unused;
    const View<VertexAttribute> left = detail::attributes_of(a);
    const View<VertexAttribute> right = detail::attributes_of(b);
    if (a.array_stride != b.array_stride || a.step_mode != b.step_mode || left.size() != right.size()) return false;
    for (std::size_t i = 0; i < left.size(); ++i) {
      if (left[i].format != right[i].format || left[i].offset != right[i].offset ||
          left[i].shader_location != right[i].shader_location) {
        return false;
      }
    }
    return true;
  }
};

/// The hash that goes with `LayoutEqual`. It may change between releases, so do not store it.
struct LayoutHash {
  using is_transparent = void;

  constexpr std::size_t operator()(BufferLayouts buffers) const {
    std::uint64_t hash = buffers.size();
    const auto mix = [&hash](std::uint64_t value) {
      hash = (hash ^ value) * 0x9E3779B97F4A7C15U + 1;
      hash ^= hash >> 32;
    };
    for (const VertexBufferLayout& buffer : buffers) {
      mix(buffer.unused ? 0 : buffer.attributes.size() + 1);
      if (buffer.unused) continue;
      mix(buffer.array_stride);
      mix(static_cast<std::uint64_t>(buffer.step_mode));
      for (const VertexAttribute& attribute : detail::attributes_of(buffer)) {
        mix(static_cast<std::uint64_t>(attribute.format));
        mix(attribute.offset);
        mix(attribute.shader_location);
      }
    }
    return static_cast<std::size_t>(hash);
  }
};

}  // namespace vertexlint
