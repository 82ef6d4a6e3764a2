#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/layout.hpp"
#include "core/report.hpp"
#include "core/shader_struct.hpp"

namespace vertexlint {

struct MappedAttribute {
  std::string label{};
  VertexFormat format{};
  std::uint64_t offset = 0;
  std::uint32_t shader_location = 0;
  std::string input_name{};
  std::optional<ShaderType> input_type{};  ///< Set if a vertex input reads the attribute.
  std::string member_type{};  ///< In the map of a WGSL struct, where these two take the place of the format.
  std::uint64_t member_size = 0;
};

/// Bytes of an element that all serve one purpose.
struct ByteRun {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  std::vector<std::size_t> attributes{};  ///< None for padding, and several for an overlap.
  std::string components{};               ///< Of the first attribute: "x", or "xyzw" where they share bytes.
  bool overrun = false;                   ///< The bytes lie past the stride.
};

struct BufferMap {
  std::string label{};
  std::uint64_t array_stride = 0;
  VertexStepMode step_mode{};
  bool unused = false;
  std::vector<MappedAttribute> attributes{};
  std::vector<ByteRun> runs{};     ///< In order and without gaps, from byte 0 to the stride or the last attribute.
  std::uint64_t struct_align = 0;  ///< Not 0 if this is a WGSL struct, whose size is `array_stride`.
};

/// What each byte of each buffer holds. It owns its text.
struct ByteMap {
  std::vector<BufferMap> buffers{};
  bool has_shader = false;
  std::size_t omitted = 0;  ///< Slots and attributes beyond the first 256 of each, which no device takes.
};

/// Takes any layout, however wrong.
[[nodiscard]] ByteMap map_bytes(BufferLayouts buffers, const std::optional<EntryPoint>& shader = {});

/// The same for a WGSL type, as one buffer with an attribute for each member.
template <std::same_as<ShaderStruct> Type>
[[nodiscard]] ByteMap map_bytes(const Type& type);

/// Pictures of a map. Each ends with a newline.
[[nodiscard]] std::string to_string(const ByteMap& map, Color color = Color::off);
[[nodiscard]] std::string to_svg(const ByteMap& map);

}  // namespace vertexlint
