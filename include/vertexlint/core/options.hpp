#pragma once

#include <optional>

#include "bind_group.hpp"
#include "device.hpp"
#include "draw.hpp"
#include "layout.hpp"
#include "render_state.hpp"
#include "rule.hpp"
#include "shader.hpp"
#include "struct_layout.hpp"

namespace vertexlint {

/// What a layout is checked against. Whatever is left out is not checked.
struct Options {
  std::optional<EntryPoint> shader{};  ///< The vertex entry point.
  Device device{};
  Levels levels{};
  /// By slot, how the bytes are really laid out. Attributes are matched by label, location or offset.
  View<VertexBufferLayout> data{};
  std::optional<EntryPoint> fragment{};
  std::optional<View<ColorTarget>> targets{};
  PrimitiveState primitive{};
  View<Draw> draws{};
  /// By slot, the struct that each element is. It takes the place of that slot's `data`.
  View<StructLayout> structs{};
  std::optional<DepthStencilState> depth_stencil{};
  MultisampleState multisample{};
  View<PipelineConstant> vertex_constants{};
  View<PipelineConstant> fragment_constants{};
  std::optional<EntryPoint> compute{};  ///< For a compute pipeline, which has no buffers.
  View<PipelineConstant> compute_constants{};
  std::optional<PipelineLayout> layout{};
  /// Says that this is the whole descriptor, so that a target, a blend, a depth-stencil state or a constant that is
  /// left out counts as absent. The shaders and the layout are still checked only if they are given.
  bool complete = false;
};

namespace detail {

/// The member of `Options` that holds the entry point of `stage`.
template <class AnyOptions>
constexpr auto& entry_point_of(AnyOptions& options, ShaderStage stage) {
  if (stage == ShaderStage::compute) return options.compute;
  return stage == ShaderStage::vertex ? options.shader : options.fragment;
}

/// The member of `Options` that holds the constants of `stage`.
template <class AnyOptions>
constexpr auto& constants_of(AnyOptions& options, ShaderStage stage) {
  if (stage == ShaderStage::compute) return options.compute_constants;
  return stage == ShaderStage::vertex ? options.vertex_constants : options.fragment_constants;
}

inline constexpr ShaderStage all_stages[] = {ShaderStage::vertex, ShaderStage::fragment, ShaderStage::compute};

}  // namespace detail

}  // namespace vertexlint
