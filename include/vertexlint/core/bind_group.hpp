#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "static_use.hpp"
#include "view.hpp"

/// A pipeline's layout. As in webgpu.h, an entry is of the kind whose first member is not `unused`.
namespace vertexlint {

/// The bits of GPUShaderStage.
namespace visibility {
inline constexpr std::uint32_t vertex = 1;
inline constexpr std::uint32_t fragment = 2;
inline constexpr std::uint32_t compute = 4;
}  // namespace visibility

enum class BufferBindingType : std::uint8_t { unused, uniform, storage, read_only_storage };
enum class SamplerBindingType : std::uint8_t { unused, filtering, non_filtering, comparison };
enum class TextureSampleType : std::uint8_t { unused, floating, unfilterable_float, depth, sint, uint };
enum class StorageTextureAccess : std::uint8_t { unused, write_only, read_only, read_write };

/// GPUBufferBindingLayout.
struct BufferBindingLayout {
  BufferBindingType type = BufferBindingType::unused;
  bool has_dynamic_offset = false;
  std::uint64_t min_binding_size = 0;
};

/// GPUSamplerBindingLayout.
struct SamplerBindingLayout {
  SamplerBindingType type = SamplerBindingType::unused;
};

/// GPUTextureBindingLayout.
struct TextureBindingLayout {
  TextureSampleType sample_type = TextureSampleType::unused;
  ViewDimension view_dimension = ViewDimension::d2;
  bool multisampled = false;
};

/// GPUStorageTextureBindingLayout.
struct StorageTextureBindingLayout {
  StorageTextureAccess access = StorageTextureAccess::unused;
  std::string_view format{};  ///< With WebGPU's spelling, such as "rgba8unorm".
  ViewDimension view_dimension = ViewDimension::d2;
};

/// GPUBindGroupLayoutEntry. It is of exactly one kind.
struct BindGroupLayoutEntry {
  std::uint32_t binding = 0;
  std::uint32_t visibility = 0;
  BufferBindingLayout buffer{};
  SamplerBindingLayout sampler{};
  TextureBindingLayout texture{};
  StorageTextureBindingLayout storage_texture{};
  bool external_texture = false;
  /// The entry cannot be described here, as one of an implementation's own kind cannot. It then passes for whichever
  /// variable has its binding, and the rest of its group is still checked.
  bool unchecked = false;
};

/// The binding of an unchecked entry that may serve any variable.
inline constexpr std::uint32_t unknown_binding = 0xFFFFFFFF;

/// GPUBindGroupLayoutDescriptor.
struct BindGroupLayout {
  std::optional<View<BindGroupLayoutEntry>> entries{};  ///< If left out, the group is not checked.
  std::string_view label{};
  bool unused = false;  ///< If set, the other members are ignored.
};

/// WebGPU's `null` in a list of bind group layouts.
inline constexpr BindGroupLayout unused_group{.unused = true};

/// GPUPipelineLayoutDescriptor.
struct PipelineLayout {
  View<BindGroupLayout> bind_group_layouts{};
  std::optional<std::uint32_t> immediate_size{};  ///< If left out, it is not checked.
  bool automatic = false;                         ///< If set, the other members are ignored.
};

/// WebGPU's `layout: "auto"`.
inline constexpr PipelineLayout auto_layout{.automatic = true};

}  // namespace vertexlint
