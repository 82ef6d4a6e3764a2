#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "format.hpp"
#include "source_range.hpp"
#include "view.hpp"

/// What an entry point needs from the pipeline's layout and constants. The WGSL reader works this out when a check asks
/// for it, so these types matter only to an engine that fills in an `EntryPoint` from its own reflection.
namespace vertexlint {

enum class ResourceKind : std::uint8_t {
  uniform_buffer,
  storage_buffer,
  sampler,
  comparison_sampler,
  texture,
  depth_texture,
  storage_texture,
  external_texture,
};

enum class Access : std::uint8_t { read, write, read_write };

/// GPUTextureViewDimension: "1d", "2d", "2d-array", "cube", "cube-array" and "3d".
enum class ViewDimension : std::uint8_t { d1, d2, d2_array, cube, cube_array, d3 };

/// A variable with a `@group` and a `@binding`.
struct ShaderResource {
  std::string_view name{};
  std::uint32_t group = 0;
  std::uint32_t binding = 0;
  ResourceKind kind{};
  Access access = Access::read;
  ViewDimension dimension = ViewDimension::d2;
  bool multisampled = false;
  Family sampled = Family::floating;  ///< What a `texture` gives.
  std::string_view texel_format{};    ///< Of a `storage_texture`, such as "rgba8unorm".
  /// Of a buffer, where an array without a length counts as one element. Unset if it cannot be evaluated.
  std::optional<std::uint64_t> min_binding_size{};
  SourceRange range{};
  bool needs_standard_layout = false;  ///< It is a uniform that needs `uniform_buffer_standard_layout`.
};

/// One way in which builtin calls use a texture. The numbers index `StaticUse::resources`.
struct TextureUse {
  std::uint32_t texture = 0;
  std::optional<std::uint32_t> sampler{};
  bool is_load = false;  ///< The call is `textureLoad`.
};

/// `unknown` is for an override whose type follows from an expression that vertexlint does not evaluate.
enum class OverrideType : std::uint8_t { unknown, boolean, i32, u32, f32, f16 };

/// A pipeline-overridable constant.
struct ShaderOverride {
  std::string_view name{};
  std::optional<std::uint32_t> id{};
  OverrideType type{};
  bool has_default = false;
  bool used = false;  ///< By this entry point, or by the default of another override that it uses.
  SourceRange range{};
};

struct StaticUse {
  View<ShaderResource> resources{};  ///< Those that the entry point uses, in source order.
  View<TextureUse> texture_uses{};   ///< Each distinct one, once.
  View<ShaderOverride> overrides{};  ///< All that the module declares, in source order.
  std::uint64_t immediate_size = 0;  ///< Of the `var<immediate>` that it uses, if that can be evaluated.
  bool fine_derivatives = false;     ///< It calls `dpdxFine`, `dpdyFine` or `fwidthFine`.
  /// Of a compute entry point, with the pipeline's constants applied. A dimension that is not known is 0.
  std::uint32_t workgroup_size[3]{};
  /// The bytes of the `var<workgroup>` that it uses, each rounded up to 16, without any whose size is not known.
  std::uint64_t workgroup_storage_size = 0;
  bool has_unknown_workgroup = false;     ///< Some size of the workgroup is not known.
  bool has_impossible_workgroup = false;  ///< With these constants, some size is below 1 or has no value.
};

}  // namespace vertexlint
