#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "vertexlint/core/draw.hpp"

/// Draws the points, lines or triangles of one of glTF's modes with another topology.
namespace vertexlint::detail::gltf {

/// In the order of glTF's numbers.
enum class Mode : std::uint8_t { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

/// The mode's own topology, or the nearest that WebGPU has.
Topology nearest_topology(Mode mode);

/// Whether both draw points, both lines or both triangles.
bool draws_same_shapes(Topology a, Topology b);

/// Whether the topology draws the mode's indices as they are.
bool is_native(Mode mode, Topology topology);

/// Rewrites the indices of a mode for a topology with the same shapes. Each shape keeps its winding and its first
/// vertex. Where a strip must draw shapes that are not joined, a restart goes between them.
class Reshaper {
 public:
  static constexpr std::uint32_t restart = 0xFFFFFFFF;

  Reshaper(Mode mode, Topology topology, std::uint64_t count) : mode_(mode), topology_(topology), count_(count) {}

  /// How many indices the result has in all.
  std::uint64_t result_count() const;
  /// Appends what the next indices complete.
  void add(std::span<const std::uint32_t> indices, std::vector<std::uint32_t>& result);

 private:
  void add(std::uint32_t index, std::vector<std::uint32_t>& result);

  Mode mode_;
  Topology topology_;
  std::uint64_t count_;
  std::uint64_t seen_ = 0;
  std::uint32_t first_ = 0;
  std::uint32_t before_last_ = 0;
  std::uint32_t last_ = 0;
};

}  // namespace vertexlint::detail::gltf
