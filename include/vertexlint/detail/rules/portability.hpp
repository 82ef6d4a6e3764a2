#pragma once

#include "finding.hpp"

/// What the specification allows and wgpu does not. `tests/wgpu` reproduces each case. The spelling of a
/// default sampling is one too, and is found where the stages are matched.
namespace vertexlint::detail {

/// wgpu counts scalars between the stages, where the specification counts variables.
inline constexpr std::uint32_t wgpu_max_components = 60;

/// `earlier` are the resources of the stage before, which have been reported.
template <class Sink>
constexpr void check_uniform_layouts(const Check<Sink>& check, ShaderStage stage, View<ShaderResource> resources,
                                     View<ShaderResource> earlier) {
  for (std::size_t index = 0; index < resources.size(); ++index) {
    bool is_new = resources[index].needs_standard_layout;
    for (const ShaderResource& other : earlier)
      is_new = is_new && !(other.needs_standard_layout && other.name == resources[index].name);
    if (is_new) check.warn({.rule = Rule::portability, .cause = Cause::variable, .stage = stage, .other = index});
  }
}

template <class Sink>
constexpr void check_portability(const Check<Sink>& check, bool has_vertex) {
  for (std::size_t slot = 0; slot < check.buffers.size(); ++slot) {
    if (check.buffers[slot].unused)
      check.warn({.rule = Rule::portability, .cause = Cause::unused_slot, .buffer = slot});
    const View<VertexAttribute> attributes = attributes_of(check.buffers[slot]);
    for (std::size_t index = 0; index < attributes.size(); ++index) {
      const VertexFormat format = attributes[index].format;
      if (format == VertexFormat::snorm10_10_10_2 || format == VertexFormat::unorm8x4_bgra) {
        check.warn({.rule = Rule::portability, .cause = Cause::format, .buffer = slot, .attribute = index});
      }
    }
  }
  if (!has_vertex) return;
  std::uint64_t components = 0;
  for (const ShaderVariable& output : check.options.shader->outputs) components += output.type.components;
  // A device with a raised limit has a higher one in wgpu too.
  if (components > wgpu_max_components && max_inter_stage_shader_variables(check.options.device) <= 16) {
    check.warn(
        {.rule = Rule::portability, .cause = Cause::components, .actual = components, .expected = wgpu_max_components});
  }
}

}  // namespace vertexlint::detail
