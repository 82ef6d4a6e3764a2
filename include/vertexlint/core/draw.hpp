#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "../detail/base/names.hpp"
#include "view.hpp"

namespace vertexlint {

enum class Topology : std::uint8_t { point_list, line_list, line_strip, triangle_list, triangle_strip };
enum class IndexFormat : std::uint8_t { uint16, uint32 };
enum class FrontFace : std::uint8_t { ccw, cw };
enum class CullMode : std::uint8_t { none, front, back };

/// GPUPrimitiveState.
struct PrimitiveState {
  Topology topology = Topology::triangle_list;
  std::optional<IndexFormat> strip_index_format{};
  FrontFace front_face = FrontFace::ccw;
  CullMode cull_mode = CullMode::none;
  bool unclipped_depth = false;

  friend constexpr bool operator==(const PrimitiveState&, const PrimitiveState&) = default;
};

/// A range of a buffer, as given to `setVertexBuffer` or `setIndexBuffer`.
struct BufferBinding {
  std::uint64_t buffer_size = 0;
  std::uint64_t offset = 0;
  std::optional<std::uint64_t> size{};  ///< If left out, or `WGPU_WHOLE_SIZE`, the rest of the buffer.
  std::string_view label{};
  bool unbound = false;
  std::string_view file{};  ///< Optional: the file that holds the buffer's bytes, as a document spells it.
};

/// A slot that a draw leaves empty.
inline constexpr BufferBinding unbound_slot{.unbound = true};

namespace detail {

/// The lowest and the highest index that a draw reads, and their first places, counted from its `first_index`.
struct IndexExtremes {
  std::uint32_t lowest = 0xFFFFFFFF;
  std::uint32_t highest = 0;
  std::uint32_t lowest_at = 0;
  std::uint32_t highest_at = 0;

  constexpr bool empty() const { return lowest > highest; }
};

}  // namespace detail

/// A call of `draw`, or of `drawIndexed` if `index_count` is set, with the buffers bound at that moment.
struct Draw {
  View<BufferBinding> vertex_buffers{};
  BufferBinding index_buffer = unbound_slot;
  IndexFormat index_format = IndexFormat::uint16;
  View<std::byte> index_data{};  ///< Optional: the bytes of the bound range, for `index-out-of-range`.
  std::uint32_t vertex_count = 0;
  std::optional<std::uint32_t> index_count{};
  std::uint32_t instance_count = 1;
  std::uint32_t first_vertex = 0;
  std::uint32_t first_index = 0;
  std::int32_t base_vertex = 0;
  std::uint32_t first_instance = 0;
  std::string_view label{};
  /// Only for the reader of documents: what it found in the index buffer's `file`, in place of `index_data`.
  detail::IndexExtremes scanned_indices{};
};

namespace detail {

inline constexpr std::string_view topology_names[] = {"point-list", "line-list", "line-strip", "triangle-list",
                                                      "triangle-strip"};
inline constexpr std::string_view index_format_names[] = {"uint16", "uint32"};

constexpr bool is_strip(Topology topology) {
  return topology == Topology::line_strip || topology == Topology::triangle_strip;
}

constexpr std::uint32_t size_of(IndexFormat format) { return format == IndexFormat::uint16 ? 2 : 4; }

constexpr std::uint32_t restart_index(IndexFormat format) {
  return format == IndexFormat::uint16 ? 0xFFFF : 0xFFFFFFFF;
}

constexpr std::uint64_t bound_size(const BufferBinding& binding) {
  if (binding.size && *binding.size != ~std::uint64_t{0}) return *binding.size;
  return binding.offset < binding.buffer_size ? binding.buffer_size - binding.offset : 0;
}

/// Reads a little-endian number, as WebGPU stores them on every machine.
constexpr std::uint32_t read_unsigned(const std::byte* bytes, std::size_t size) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < size; ++i) value |= static_cast<std::uint32_t>(bytes[i]) << (8 * i);
  return value;
}

}  // namespace detail

constexpr std::string_view name(Topology topology) { return detail::name_in(detail::topology_names, topology); }
constexpr std::string_view name(IndexFormat format) { return detail::name_in(detail::index_format_names, format); }

}  // namespace vertexlint
