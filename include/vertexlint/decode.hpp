#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "layout.hpp"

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

}  // namespace vertexlint
