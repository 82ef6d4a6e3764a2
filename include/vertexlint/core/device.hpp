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

/// The GPUSupportedLimits that a rule depends on. One that is left out has WebGPU's default for the feature
/// level. The limits on vertex buffers, attributes, inter-stage variables and colour attachments may be at most 256;
/// more is `input-limit`.
struct Limits {
  std::optional<std::uint32_t> max_vertex_buffers{};
  std::optional<std::uint32_t> max_vertex_attributes{};
  std::optional<std::uint32_t> max_vertex_buffer_array_stride{};
  std::optional<std::uint32_t> max_inter_stage_shader_variables{};
  std::optional<std::uint32_t> max_color_attachments{};
  std::optional<std::uint64_t> max_buffer_size{};
  std::optional<std::uint32_t> max_color_attachment_bytes_per_sample{};
  std::optional<std::uint32_t> max_bind_groups{};
  std::optional<std::uint32_t> max_bind_groups_plus_vertex_buffers{};
  std::optional<std::uint32_t> max_bindings_per_bind_group{};
  std::optional<std::uint32_t> max_dynamic_uniform_buffers_per_pipeline_layout{};
  std::optional<std::uint32_t> max_dynamic_storage_buffers_per_pipeline_layout{};
  std::optional<std::uint32_t> max_sampled_textures_per_shader_stage{};
  std::optional<std::uint32_t> max_samplers_per_shader_stage{};
  std::optional<std::uint32_t> max_storage_buffers_per_shader_stage{};
  std::optional<std::uint32_t> max_storage_buffers_in_vertex_stage{};
  std::optional<std::uint32_t> max_storage_buffers_in_fragment_stage{};
  std::optional<std::uint32_t> max_storage_textures_per_shader_stage{};
  std::optional<std::uint32_t> max_storage_textures_in_vertex_stage{};
  std::optional<std::uint32_t> max_storage_textures_in_fragment_stage{};
  std::optional<std::uint32_t> max_uniform_buffers_per_shader_stage{};
  std::optional<std::uint32_t> max_immediate_size{};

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
constexpr std::uint32_t max_buffers(const Device& device) { return device.limits.max_vertex_buffers.value_or(8); }
constexpr std::uint32_t max_attributes(const Device& device) {
  return device.limits.max_vertex_attributes.value_or(16);
}
constexpr std::uint32_t max_stride(const Device& device) {
  return device.limits.max_vertex_buffer_array_stride.value_or(2048);
}
constexpr std::uint32_t max_inter_stage(const Device& device) {
  return device.limits.max_inter_stage_shader_variables.value_or(is_compatibility(device) ? 15 : 16);
}
constexpr std::uint32_t max_targets(const Device& device) {
  return device.limits.max_color_attachments.value_or(is_compatibility(device) ? 4 : 8);
}
constexpr std::uint64_t max_buffer_size(const Device& device) {
  return device.limits.max_buffer_size.value_or(std::uint64_t{256} << 20);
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
