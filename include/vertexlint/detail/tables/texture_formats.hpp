#pragma once

#include <cstdint>
#include <string_view>

#include "../../core/device.hpp"
#include "../../core/format.hpp"

/// The specification's "Texture Format Capabilities". Packed and compressed formats have none that a pipeline can
/// name, so they are left out.
namespace vertexlint::detail::textures {

/// When a format has a capability. `core` means outside compatibility mode, and each later value stands for a feature.
enum Support : std::uint8_t { never, always, core, tier1, tier2, rg11b10, bgra8, float32, depth32 };

/// Requires a value after `core`.
constexpr Feature feature_for(Support support) {
  constexpr Feature features[] = {Feature::texture_formats_tier1,    Feature::texture_formats_tier2,
                                  Feature::rg11b10ufloat_renderable, Feature::bgra8unorm_storage,
                                  Feature::float32_blendable,        Feature::depth32float_stencil8};
  return features[support - tier1];
}

constexpr bool is_met(Support support, const Device& device) {
  if (support > core) return has_feature(device, feature_for(support));
  return support == always || (support == core && !is_compatibility(device));
}

struct Format {
  std::string_view name{};
  std::uint8_t components = 0;  ///< Of colour.
  Family family{};
  std::uint8_t cost = 0;  ///< The bytes that a sample counts for in a colour attachment, and their alignment there.
  std::uint8_t alignment = 0;
  Support render = never;
  Support blend = never;
  Support write_only = never;  ///< This and the next two are as a storage texture.
  Support read_only = never;
  Support read_write = never;
  bool depth = false;
  bool stencil = false;
};

inline constexpr Format formats[] = {
    {"r8unorm", 1, Family::floating, 1, 1, always, always, tier1, tier1, tier2},
    {"r8snorm", 1, Family::floating, 1, 1, tier1, always, tier1, tier1, never},
    {"r8uint", 1, Family::uint, 1, 1, always, never, tier1, tier1, tier2},
    {"r8sint", 1, Family::sint, 1, 1, always, never, tier1, tier1, tier2},
    {"r16unorm", 1, Family::floating, 2, 2, tier1, always, tier1, tier1, never},
    {"r16snorm", 1, Family::floating, 2, 2, tier1, always, tier1, tier1, never},
    {"r16uint", 1, Family::uint, 2, 2, always, never, tier1, tier1, tier2},
    {"r16sint", 1, Family::sint, 2, 2, always, never, tier1, tier1, tier2},
    {"r16float", 1, Family::floating, 2, 2, always, always, tier1, tier1, tier2},
    {"r32uint", 1, Family::uint, 4, 4, always, never, always, always, always},
    {"r32sint", 1, Family::sint, 4, 4, always, never, always, always, always},
    {"r32float", 1, Family::floating, 4, 4, always, float32, always, always, always},
    {"rg8unorm", 2, Family::floating, 2, 1, always, always, tier1, tier1, never},
    {"rg8snorm", 2, Family::floating, 2, 1, tier1, always, tier1, tier1, never},
    {"rg8uint", 2, Family::uint, 2, 1, always, never, tier1, tier1, never},
    {"rg8sint", 2, Family::sint, 2, 1, always, never, tier1, tier1, never},
    {"rg16unorm", 2, Family::floating, 4, 2, tier1, always, tier1, tier1, never},
    {"rg16snorm", 2, Family::floating, 4, 2, tier1, always, tier1, tier1, never},
    {"rg16uint", 2, Family::uint, 4, 2, always, never, tier1, tier1, never},
    {"rg16sint", 2, Family::sint, 4, 2, always, never, tier1, tier1, never},
    {"rg16float", 2, Family::floating, 4, 2, always, always, tier1, tier1, never},
    {"rg32uint", 2, Family::uint, 8, 4, always, never, core, core, never},
    {"rg32sint", 2, Family::sint, 8, 4, always, never, core, core, never},
    {"rg32float", 2, Family::floating, 8, 4, always, float32, core, core, never},
    {"rgba8unorm", 4, Family::floating, 8, 1, always, always, always, always, tier2},
    {"rgba8snorm", 4, Family::floating, 8, 1, tier1, always, always, always, never},
    {"rgba8uint", 4, Family::uint, 4, 1, always, never, always, always, tier2},
    {"rgba8sint", 4, Family::sint, 4, 1, always, never, always, always, tier2},
    {"rgba16unorm", 4, Family::floating, 8, 2, tier1, always, tier1, tier1, never},
    {"rgba16snorm", 4, Family::floating, 8, 2, tier1, always, tier1, tier1, never},
    {"rgba16uint", 4, Family::uint, 8, 2, always, never, always, always, tier2},
    {"rgba16sint", 4, Family::sint, 8, 2, always, never, always, always, tier2},
    {"rgba16float", 4, Family::floating, 8, 2, always, always, always, always, tier2},
    {"rgba32uint", 4, Family::uint, 16, 4, always, never, always, always, tier2},
    {"rgba32sint", 4, Family::sint, 16, 4, always, never, always, always, tier2},
    {"rgba32float", 4, Family::floating, 16, 4, always, float32, always, always, tier2},
    {"rgba8unorm-srgb", 4, Family::floating, 8, 1, always, always, never, never, never},
    {"bgra8unorm", 4, Family::floating, 8, 1, always, always, bgra8, never, never},
    {"bgra8unorm-srgb", 4, Family::floating, 8, 1, core, always, never, never, never},
    {"rgb10a2uint", 4, Family::uint, 8, 4, always, never, tier1, tier1, never},
    {"rgb10a2unorm", 4, Family::floating, 8, 4, always, always, tier1, tier1, never},
    {"rg11b10ufloat", 3, Family::floating, 8, 4, rg11b10, always, tier1, tier1, never},
    {.name = "stencil8", .render = always, .stencil = true},
    {.name = "depth16unorm", .render = always, .depth = true},
    {.name = "depth24plus", .render = always, .depth = true},
    {.name = "depth24plus-stencil8", .render = always, .depth = true, .stencil = true},
    {.name = "depth32float", .render = always, .depth = true},
    {.name = "depth32float-stencil8", .render = depth32, .depth = true, .stencil = true},
};

/// Has no name and no capability if the table lacks `name`.
constexpr Format format_named(std::string_view name) {
  for (const Format& format : formats) {
    if (format.name == name) return format;
  }
  return {};
}

}  // namespace vertexlint::detail::textures
