#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "../detail/base/language.hpp"

namespace vertexlint {

/// GPUVertexFormat. The values are vertexlint's own: `webgpu.hpp` converts from and to `WGPUVertexFormat`.
enum class VertexFormat : std::uint32_t {
  undefined,
  uint8,
  uint8x2,
  uint8x4,
  sint8,
  sint8x2,
  sint8x4,
  unorm8,
  unorm8x2,
  unorm8x4,
  snorm8,
  snorm8x2,
  snorm8x4,
  uint16,
  uint16x2,
  uint16x4,
  sint16,
  sint16x2,
  sint16x4,
  unorm16,
  unorm16x2,
  unorm16x4,
  snorm16,
  snorm16x2,
  snorm16x4,
  float16,
  float16x2,
  float16x4,
  float32,
  float32x2,
  float32x3,
  float32x4,
  uint32,
  uint32x2,
  uint32x3,
  uint32x4,
  sint32,
  sint32x2,
  sint32x3,
  sint32x4,
  unorm10_10_10_2,
  unorm8x4_bgra,
  snorm10_10_10_2,
};

/// How a component is stored.
enum class Encoding : std::uint8_t { uint, sint, unorm, snorm, floating };

/// What a shader sees. A format feeds the inputs of its own family, whatever their component counts.
enum class Family : std::uint8_t { floating, uint, sint };

struct FormatInfo {
  std::string_view name{};  ///< As WebGPU spells it.
  VertexFormat format{};
  std::uint8_t size = 0;  ///< In bytes.
  std::uint8_t components = 0;
  Encoding encoding{};

  /// What an attribute's offset must be a multiple of.
  constexpr std::uint32_t alignment() const { return size < 4 ? size : 4; }

  constexpr Family family() const {
    if (encoding == Encoding::uint) return Family::uint;
    return encoding == Encoding::sint ? Family::sint : Family::floating;
  }
};

/// Every format, in the order of `VertexFormat`.
inline constexpr FormatInfo all_formats[] = {
    {"uint8", VertexFormat::uint8, 1, 1, Encoding::uint},
    {"uint8x2", VertexFormat::uint8x2, 2, 2, Encoding::uint},
    {"uint8x4", VertexFormat::uint8x4, 4, 4, Encoding::uint},
    {"sint8", VertexFormat::sint8, 1, 1, Encoding::sint},
    {"sint8x2", VertexFormat::sint8x2, 2, 2, Encoding::sint},
    {"sint8x4", VertexFormat::sint8x4, 4, 4, Encoding::sint},
    {"unorm8", VertexFormat::unorm8, 1, 1, Encoding::unorm},
    {"unorm8x2", VertexFormat::unorm8x2, 2, 2, Encoding::unorm},
    {"unorm8x4", VertexFormat::unorm8x4, 4, 4, Encoding::unorm},
    {"snorm8", VertexFormat::snorm8, 1, 1, Encoding::snorm},
    {"snorm8x2", VertexFormat::snorm8x2, 2, 2, Encoding::snorm},
    {"snorm8x4", VertexFormat::snorm8x4, 4, 4, Encoding::snorm},
    {"uint16", VertexFormat::uint16, 2, 1, Encoding::uint},
    {"uint16x2", VertexFormat::uint16x2, 4, 2, Encoding::uint},
    {"uint16x4", VertexFormat::uint16x4, 8, 4, Encoding::uint},
    {"sint16", VertexFormat::sint16, 2, 1, Encoding::sint},
    {"sint16x2", VertexFormat::sint16x2, 4, 2, Encoding::sint},
    {"sint16x4", VertexFormat::sint16x4, 8, 4, Encoding::sint},
    {"unorm16", VertexFormat::unorm16, 2, 1, Encoding::unorm},
    {"unorm16x2", VertexFormat::unorm16x2, 4, 2, Encoding::unorm},
    {"unorm16x4", VertexFormat::unorm16x4, 8, 4, Encoding::unorm},
    {"snorm16", VertexFormat::snorm16, 2, 1, Encoding::snorm},
    {"snorm16x2", VertexFormat::snorm16x2, 4, 2, Encoding::snorm},
    {"snorm16x4", VertexFormat::snorm16x4, 8, 4, Encoding::snorm},
    {"float16", VertexFormat::float16, 2, 1, Encoding::floating},
    {"float16x2", VertexFormat::float16x2, 4, 2, Encoding::floating},
    {"float16x4", VertexFormat::float16x4, 8, 4, Encoding::floating},
    {"float32", VertexFormat::float32, 4, 1, Encoding::floating},
    {"float32x2", VertexFormat::float32x2, 8, 2, Encoding::floating},
    {"float32x3", VertexFormat::float32x3, 12, 3, Encoding::floating},
    {"float32x4", VertexFormat::float32x4, 16, 4, Encoding::floating},
    {"uint32", VertexFormat::uint32, 4, 1, Encoding::uint},
    {"uint32x2", VertexFormat::uint32x2, 8, 2, Encoding::uint},
    {"uint32x3", VertexFormat::uint32x3, 12, 3, Encoding::uint},
    {"uint32x4", VertexFormat::uint32x4, 16, 4, Encoding::uint},
    {"sint32", VertexFormat::sint32, 4, 1, Encoding::sint},
    {"sint32x2", VertexFormat::sint32x2, 8, 2, Encoding::sint},
    {"sint32x3", VertexFormat::sint32x3, 12, 3, Encoding::sint},
    {"sint32x4", VertexFormat::sint32x4, 16, 4, Encoding::sint},
    {"unorm10-10-10-2", VertexFormat::unorm10_10_10_2, 4, 4, Encoding::unorm},
    {"unorm8x4-bgra", VertexFormat::unorm8x4_bgra, 4, 4, Encoding::unorm},
    {"snorm10-10-10-2", VertexFormat::snorm10_10_10_2, 4, 4, Encoding::snorm},
};

namespace detail {

inline constexpr FormatInfo no_format{};

/// In bytes, and 0 for a format that is unknown.
constexpr std::uint32_t component_size(const FormatInfo& format) {
  return format.size == 0 ? 0 : std::uint32_t{format.size} / format.components;
}

}  // namespace detail

/// For `undefined` and for a value that is no enumerator, the name is empty and the size is 0.
constexpr const FormatInfo& info(VertexFormat format) {
  const std::uint32_t index = static_cast<std::uint32_t>(format) - 1;
  return index < std::size(all_formats) ? all_formats[index] : detail::no_format;
}

constexpr std::string_view name(VertexFormat format) { return info(format).name; }

constexpr std::optional<VertexFormat> parse_format(std::string_view name) {
  for (const FormatInfo& format : all_formats) {
    if (format.name == name) return format.format;
  }
  return std::nullopt;
}

/// The format with plain components of `component_size` bytes each, or `undefined` if WebGPU has none.
constexpr VertexFormat find_format(Encoding encoding, std::uint64_t component_size, std::uint64_t components) {
  // The packed formats come last in the table, so a plain format of the same size is found first.
  for (const FormatInfo& format : all_formats) {
    if (format.encoding == encoding && format.components == components &&
        detail::component_size(format) == component_size) {
      return format.format;
    }
  }
  return VertexFormat::undefined;
}

namespace detail {

/// Whether the components are 10, 10, 10 and 2 bits of one word.
constexpr bool is_bit_packed(VertexFormat format) {
  return format == VertexFormat::unorm10_10_10_2 || format == VertexFormat::snorm10_10_10_2;
}

}  // namespace detail
}  // namespace vertexlint
