#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "device.hpp"
#include "draw.hpp"
#include "layout.hpp"
#include "rule.hpp"
#include "shader.hpp"
#include "struct_layout.hpp"

namespace vertexlint {

/// The parts of GPUColorTargetState that a fragment output must fit, with WebGPU's spellings.
struct ColorTarget {
  std::string_view format{};  ///< Such as "bgra8unorm".
  std::uint32_t write_mask = 0xF;
  std::string_view color_src_factor{};  ///< `blend.color.srcFactor`, if the target blends.
  std::string_view color_dst_factor{};
  bool unused = false;
};

/// WebGPU's `null` in a list of targets.
inline constexpr ColorTarget unused_target{.unused = true};

/// What a layout is checked against. Whatever is left out is not checked.
struct Options {
  std::optional<EntryPoint> shader{};  ///< The vertex entry point.
  Device device{};
  Levels levels{};
  /// By slot, how the bytes are really laid out. Attributes are matched by label, or else by location.
  View<VertexBufferLayout> data{};
  std::optional<EntryPoint> fragment{};
  std::optional<View<ColorTarget>> targets{};
  PrimitiveState primitive{};
  View<Draw> draws{};
  /// By slot, the struct that each element is. It takes the place of that slot's `data`.
  View<StructLayout> structs{};
};

}  // namespace vertexlint
