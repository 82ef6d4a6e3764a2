#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "vertexlint/plan.hpp"

namespace vertexlint::detail {

/// An attribute as glTF and WebGL describe one: with a stride of its own, and an offset into a whole buffer.
struct Stream {
  VertexAttribute attribute{};
  std::uint64_t buffer = 0;
  std::uint64_t stride = 0;
  VertexStepMode step_mode = VertexStepMode::vertex;
};

struct Slots {
  Layouts layouts{};
  std::vector<std::uint64_t> bases{};               ///< By slot, the offset for `setVertexBuffer`.
  std::vector<std::vector<std::size_t>> streams{};  ///< By slot and attribute, which stream it was.
};

/// Gathers the streams that can share a slot. Slots come in the order of their lowest locations.
Slots group_into_slots(std::span<const Stream> streams);

/// Adds one slot with the least padding to `buffers`. There must be at least one attribute.
void add_interleaved(Layouts& buffers, std::vector<PlanAttribute> attributes);

}  // namespace vertexlint::detail
