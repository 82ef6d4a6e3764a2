#pragma once

#include <cstdint>
#include <string_view>

#include "../detail/base/names.hpp"
#include "../detail/origin.hpp"
#include "device.hpp"
#include "format.hpp"
#include "rule.hpp"
#include "static_use.hpp"
#include "view.hpp"

namespace vertexlint {

enum class ShaderStage : std::uint8_t { vertex, fragment, compute };
enum class ScalarType : std::uint8_t { f32, f16, u32, i32 };
enum class Interpolation : std::uint8_t { perspective, linear, flat };

/// `unspecified` means `first` with `flat`, and `center` otherwise.
enum class Sampling : std::uint8_t { unspecified, center, centroid, sample, first, either };

enum class Builtin : std::uint8_t {
  vertex_index,
  instance_index,
  position,
  clip_distances,
  front_facing,
  frag_depth,
  primitive_index,
  sample_index,
  sample_mask,
  subgroup_invocation_id,
  subgroup_size,
  subgroup_id,
  num_subgroups,
  local_invocation_id,
  local_invocation_index,
  global_invocation_id,
  global_invocation_index,
  workgroup_id,
  workgroup_index,
  num_workgroups,
};

using BuiltinSet = EnumSet<Builtin>;

/// A scalar, or a vector of 2 to 4 components: the types that a `@location` can have.
struct ShaderType {
  ScalarType scalar = ScalarType::f32;
  std::uint8_t components = 1;

  constexpr Family family() const {
    if (scalar == ScalarType::u32) return Family::uint;
    return scalar == ScalarType::i32 ? Family::sint : Family::floating;
  }
  friend constexpr bool operator==(ShaderType, ShaderType) = default;
};

/// An input or output with a `@location`.
struct ShaderVariable {
  std::string_view name{};  ///< Empty for a bare return value.
  std::uint32_t location = 0;
  ShaderType type{};
  Interpolation interpolation = Interpolation::perspective;
  Sampling sampling = Sampling::unspecified;
  std::uint8_t blend_source = 0;  ///< The argument of `@blend_src`.
  SourceRange range{};
};

namespace detail {

inline constexpr std::string_view stage_names[] = {"vertex", "fragment", "compute"};
inline constexpr std::string_view scalar_names[] = {"f32", "f16", "u32", "i32"};
inline constexpr std::string_view vector_names[] = {"vec2<f32>", "vec3<f32>", "vec4<f32>", "vec2<f16>",
                                                    "vec3<f16>", "vec4<f16>", "vec2<u32>", "vec3<u32>",
                                                    "vec4<u32>", "vec2<i32>", "vec3<i32>", "vec4<i32>"};
inline constexpr std::string_view interpolation_names[] = {"perspective", "linear", "flat"};
inline constexpr std::string_view sampling_names[] = {"unspecified", "center", "centroid", "sample", "first", "either"};
inline constexpr std::string_view builtin_names[] = {"vertex_index",
                                                     "instance_index",
                                                     "position",
                                                     "clip_distances",
                                                     "front_facing",
                                                     "frag_depth",
                                                     "primitive_index",
                                                     "sample_index",
                                                     "sample_mask",
                                                     "subgroup_invocation_id",
                                                     "subgroup_size",
                                                     "subgroup_id",
                                                     "num_subgroups",
                                                     "local_invocation_id",
                                                     "local_invocation_index",
                                                     "global_invocation_id",
                                                     "global_invocation_index",
                                                     "workgroup_id",
                                                     "workgroup_index",
                                                     "num_workgroups"};

constexpr ScalarType scalar_of(Family family) {
  if (family == Family::floating) return ScalarType::f32;
  return family == Family::uint ? ScalarType::u32 : ScalarType::i32;
}

constexpr Sampling effective_sampling(const ShaderVariable& variable) {
  if (variable.sampling != Sampling::unspecified) return variable.sampling;
  return variable.interpolation == Interpolation::flat ? Sampling::first : Sampling::center;
}

}  // namespace detail

/// The interface of an entry point. It comes from `read_wgsl`, from `vertexlint reflect --format cpp`, or from
/// an engine's own reflection.
struct EntryPoint {
  std::string_view name{};
  ShaderStage stage = ShaderStage::vertex;
  View<ShaderVariable> inputs{};
  View<ShaderVariable> outputs{};
  BuiltinSet builtin_inputs{};
  BuiltinSet builtin_outputs{};
  std::uint32_t clip_distances = 0;  ///< The length of the `clip_distances` output.
  FeatureSet features{};             ///< What the module's `enable` directives need.
  SourceRange range{};
  detail::Origin origin{};
  /// For an interface that was not read from WGSL here. If it is unset there, bind groups and constants are not held
  /// against the shader.
  std::optional<StaticUse> uses{};
};

namespace detail {

/// For code that reads an entry point without running the rules, which report a null pointer.
constexpr View<ShaderVariable> inputs_of(const std::optional<EntryPoint>& entry) {
  return entry && !is_null(entry->inputs) ? entry->inputs : View<ShaderVariable>{};
}

}  // namespace detail

constexpr std::string_view name(ShaderStage stage) { return detail::name_in(detail::stage_names, stage); }
constexpr std::string_view name(Interpolation type) { return detail::name_in(detail::interpolation_names, type); }
constexpr std::string_view name(Sampling sampling) { return detail::name_in(detail::sampling_names, sampling); }
constexpr std::string_view name(Builtin builtin) { return detail::name_in(detail::builtin_names, builtin); }

/// `f32` or `vec3<u32>`; empty for a type that WGSL does not have.
constexpr std::string_view name(ShaderType type) {
  if (type.components == 1) return detail::name_in(detail::scalar_names, type.scalar);
  if (type.components < 2 || type.components > 4) return {};
  return detail::name_in(detail::vector_names, static_cast<int>(type.scalar) * 3 + type.components - 2);
}

}  // namespace vertexlint
