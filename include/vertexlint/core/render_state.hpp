#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "../detail/base/language.hpp"

/// The fixed-function state of a render pipeline. Members have WebGPU's names and defaults.
namespace vertexlint {

enum class BlendOperation : std::uint8_t { add, subtract, reverse_subtract, min, max };

enum class BlendFactor : std::uint8_t {
  zero,
  one,
  src,
  one_minus_src,
  src_alpha,
  one_minus_src_alpha,
  dst,
  one_minus_dst,
  dst_alpha,
  one_minus_dst_alpha,
  src_alpha_saturated,
  constant,
  one_minus_constant,
  src1,
  one_minus_src1,
  src1_alpha,
  one_minus_src1_alpha,
};

/// GPUBlendComponent.
struct BlendComponent {
  BlendOperation operation = BlendOperation::add;
  BlendFactor src_factor = BlendFactor::one;
  BlendFactor dst_factor = BlendFactor::zero;

  friend constexpr bool operator==(BlendComponent, BlendComponent) = default;
};

/// GPUBlendState.
struct BlendState {
  BlendComponent color{};
  BlendComponent alpha{};

  friend constexpr bool operator==(BlendState, BlendState) = default;
};

/// GPUColorTargetState.
struct ColorTarget {
  std::string_view format{};  ///< With WebGPU's spelling, such as "bgra8unorm".
  std::uint32_t write_mask = 0xF;
  bool unused = false;
  std::optional<BlendState> blend{};
};

/// WebGPU's `null` in a list of targets.
inline constexpr ColorTarget unused_target{.unused = true};

enum class CompareFunction : std::uint8_t { never, less, equal, less_equal, greater, not_equal, greater_equal, always };

enum class StencilOperation : std::uint8_t {
  keep,
  zero,
  replace,
  invert,
  increment_clamp,
  decrement_clamp,
  increment_wrap,
  decrement_wrap,
};

/// GPUStencilFaceState.
struct StencilFaceState {
  CompareFunction compare = CompareFunction::always;
  StencilOperation fail_op = StencilOperation::keep;
  StencilOperation depth_fail_op = StencilOperation::keep;
  StencilOperation pass_op = StencilOperation::keep;

  friend constexpr bool operator==(StencilFaceState, StencilFaceState) = default;
};

/// GPUDepthStencilState.
struct DepthStencilState {
  std::string_view format{};  ///< With WebGPU's spelling, such as "depth24plus".
  std::optional<bool> depth_write_enabled{};
  std::optional<CompareFunction> depth_compare{};
  StencilFaceState stencil_front{};
  StencilFaceState stencil_back{};
  std::uint32_t stencil_read_mask = 0xFFFFFFFF;
  std::uint32_t stencil_write_mask = 0xFFFFFFFF;
  std::int32_t depth_bias = 0;
  float depth_bias_slope_scale = 0;
  float depth_bias_clamp = 0;
};

/// GPUMultisampleState.
struct MultisampleState {
  std::uint32_t count = 1;
  std::uint32_t mask = 0xFFFFFFFF;
  bool alpha_to_coverage_enabled = false;
};

/// A member of a stage's `constants`.
struct PipelineConstant {
  std::string_view key{};  ///< The override's `@id` in decimal, or its name if it has no `@id`.
  double value = 0;
};

}  // namespace vertexlint
