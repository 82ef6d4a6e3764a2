#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/layout.hpp"
#include "tools/pipeline.hpp"

namespace vertexlint {

/// x, y, z and w as a shader receives them, with those that the format lacks filled from (0, 0, 0, 1). A double
/// holds every f32, u32 and i32 exactly.
using Components = std::array<double, 4>;

/// Reads from the start of `bytes`. There is no result if they are too few, or the format is unknown.
[[nodiscard]] std::optional<Components> decode(VertexFormat format, std::span<const std::byte> bytes);

struct DecodedAttribute {
  std::size_t buffer = 0;
  std::size_t attribute = 0;
  std::uint32_t shader_location = 0;
  std::uint64_t offset = 0;           ///< In the slot's bound range.
  std::optional<Components> value{};  ///< Unset if the bytes lie outside that range.
};

/// Fills `bytes` from `offset` in a slot's bound range, or returns false if the range ends first.
using ByteReader = std::function<bool(std::size_t slot, std::uint64_t offset, std::span<std::byte> bytes)>;

/// Every attribute of one vertex of one instance. `bound` has the bound range of each slot.
[[nodiscard]] std::vector<DecodedAttribute> decode(BufferLayouts buffers,
                                                   std::span<const std::span<const std::byte>> bound,
                                                   std::uint64_t vertex, std::uint64_t instance = 0);
[[nodiscard]] std::vector<DecodedAttribute> decode(BufferLayouts buffers, const ByteReader& read, std::uint64_t vertex,
                                                   std::uint64_t instance = 0);

/// The whole buffer behind a slot.
struct SlotBuffer {
  std::uint64_t size = 0;
  /// Binds the rest of the buffer from here. If it is unset, the pipeline's `bindings` and the chosen draw give the
  /// range.
  std::optional<std::uint64_t> offset{};
};

struct VertexSelection {
  std::uint64_t first = 0;
  /// At most 100,000 are taken at once. If it is unset, those that the ranges hold: at least 1, and at most 16.
  std::optional<std::uint64_t> count{};
  std::uint64_t instance = 0;
  std::size_t draw = 0;  ///< Which of the pipeline's draws has the bound ranges.
};

/// Every attribute of each of a run of vertices. Here `read` is given offsets in the whole buffer, and is asked only
/// for bytes inside the bound range.
[[nodiscard]] std::vector<std::vector<DecodedAttribute>> decode_vertices(const Pipeline& pipeline,
                                                                         std::span<const SlotBuffer> buffers,
                                                                         const ByteReader& read,
                                                                         const VertexSelection& vertices = {});

}  // namespace vertexlint
