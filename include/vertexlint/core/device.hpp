#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "../detail/base/location_table.hpp"
#include "../detail/base/names.hpp"
#include "enum_set.hpp"

namespace vertexlint {

enum class FeatureLevel : std::uint8_t { core, compatibility };

/// The GPUFeatureName values that a rule depends on.
enum class Feature : std::uint8_t {
  shader_f16,
  clip_distances,
  dual_source_blending,
  subgroups,
  primitive_index,
  subgroup_size_control,
  atomic_vec2u_min_max,  ///< Dawn's own. WebGPU does not have it.
  rg11b10ufloat_renderable,
  texture_formats_tier1,
  texture_formats_tier2,
  depth_clip_control,
  depth32float_stencil8,
  float32_blendable,
  bgra8unorm_storage,
};

using FeatureSet = EnumSet<Feature>;

/// The GPUSupportedLimits that a rule depends on, each as a `std::optional` with WebGPU's name in snake case, such as
/// `max_vertex_attributes`. One that is left out has WebGPU's default for the feature level. The limits on vertex
/// buffers, attributes, inter-stage variables and colour attachments may be at most 256; more is `input-limit`.
struct Limits {
#define VERTEXLINT_DETAIL_LIMIT(bits, member, ...) std::optional<std::uint##bits##_t> member{};
#include "../detail/tables/limits.inc"
#undef VERTEXLINT_DETAIL_LIMIT

  friend constexpr bool operator==(const Limits&, const Limits&) = default;
};

/// The name of each of WebGPU's limits, such as "maxVertexAttributes".
[[nodiscard]] std::span<const std::string_view> limit_names();

/// Sets the limit that WebGPU calls `name`, and returns false if there is none. A limit that no rule depends on is
/// taken and ignored, and a value that is too large for its member becomes the largest that fits.
bool set_limit(Limits& limits, std::string_view name, std::uint64_t value);

struct Device {
  Limits limits{};
  std::optional<FeatureSet> features{};  ///< If left out, the device has whatever the pipeline needs.
  FeatureLevel feature_level = FeatureLevel::core;
  /// The device may take more than WebGPU has, as wgpu-native does with its own features. What only such a device takes
  /// is then `not-checked`, and no error.
  bool native = false;
};

namespace detail {

inline constexpr std::string_view feature_level_names[] = {"core", "compatibility"};
inline constexpr std::string_view feature_names[] = {"shader-f16",
                                                     "clip-distances",
                                                     "dual-source-blending",
                                                     "subgroups",
                                                     "primitive-index",
                                                     "subgroup-size-control",
                                                     "atomic-vec2u-min-max",
                                                     "rg11b10ufloat-renderable",
                                                     "texture-formats-tier1",
                                                     "texture-formats-tier2",
                                                     "depth-clip-control",
                                                     "depth32float-stencil8",
                                                     "float32-blendable",
                                                     "bgra8unorm-storage"};

constexpr bool is_compatibility(const Device& device) { return device.feature_level == FeatureLevel::compatibility; }

/// `max_vertex_buffers(device)` and so on: each limit as it was given, or else its default.
#define VERTEXLINT_DETAIL_LIMIT(bits, member, name, in_core, in_compatibility, ...)                   \
  constexpr std::uint##bits##_t member(const Device& device) {                                        \
    constexpr std::uint##bits##_t defaults[] = {in_core, in_compatibility};                           \
    return device.limits.member ? *device.limits.member : defaults[is_compatibility(device) ? 1 : 0]; \
  }
#include "../detail/tables/limits.inc"
#undef VERTEXLINT_DETAIL_LIMIT

/// Calls `visit(name, member)` with WebGPU's name and a pointer to each member of `Limits`, in their order.
template <class Visit>
constexpr void for_each_limit(Visit visit) {
#define VERTEXLINT_DETAIL_LIMIT(bits, member, name, ...) visit(#name, &Limits::member);
#include "../detail/tables/limits.inc"
#undef VERTEXLINT_DETAIL_LIMIT
}

/// Follows the specification's feature dependencies: asking for one feature turns on those that it implies.
constexpr bool has_feature(const Device& device, Feature feature) {
  if (!device.features) return true;
  FeatureSet features = *device.features;
  if (features.contains(Feature::texture_formats_tier2)) features |= Feature::texture_formats_tier1;
  if (features.contains(Feature::texture_formats_tier1)) features |= Feature::rg11b10ufloat_renderable;
  if (features.contains(Feature::subgroup_size_control)) features |= Feature::subgroups;
  return features.contains(feature);
}

}  // namespace detail

constexpr std::string_view name(FeatureLevel level) { return detail::name_in(detail::feature_level_names, level); }
constexpr std::string_view name(Feature feature) { return detail::name_in(detail::feature_names, feature); }

}  // namespace vertexlint
