#pragma once

#include "resources.hpp"

/// Whole descriptors that WebGPU accepts, and that can leave no trace of a draw.
namespace vertexlint::detail {

enum class NothingStep : std::uint8_t { sample_mask, write_masks, step_modes };

constexpr bool covers_no_sample(const MultisampleState& state) {
  // A count that is invalid says nothing about which bits matter.
  const std::uint32_t samples = state.count == 1 ? 0x1 : state.count == 4 ? 0xF : 0xFFFFFFFF;
  return (state.mask & samples) == 0;
}

/// False if there is no target at all, which is `attachment-state`.
constexpr bool masks_every_target(View<ColorTarget> targets) {
  bool has_target = false;
  for (const ColorTarget& target : targets) {
    if (target.unused) continue;
    const std::uint32_t components = textures::format_named(target.format).components;
    const std::uint32_t channels = components == 0 ? 0xF : (1U << components) - 1;
    if ((target.write_mask & channels) != 0) return false;
    has_target = true;
  }
  return has_target;
}

/// `uses` are those of the fragment stage. Without them, only a layout that is fully listed can rule it out.
constexpr bool may_write_storage(const Options& options, const std::optional<StaticUse>& uses) {
  if (uses) {
    for (const ShaderResource& resource : uses->resources) {
      if (is_writable(entry_for(resource, ShaderStage::fragment))) return true;
    }
    return false;
  }
  if (!options.layout || options.layout->automatic || is_null(options.layout->bind_group_layouts)) return true;
  for (const BindGroupLayout& group : options.layout->bind_group_layouts) {
    if (!group.unused && (!group.entries || is_null(*group.entries))) return true;
    for (const BindGroupLayoutEntry& entry : entries_of(group)) {
      if (entry.unchecked || is_writable(entry)) return true;
    }
  }
  return false;
}

/// False if there is no buffer.
constexpr bool steps_only_per_instance(BufferLayouts buffers) {
  bool has_buffer = false;
  for (const VertexBufferLayout& buffer : buffers) {
    if (!buffer.unused && buffer.step_mode != VertexStepMode::instance) return false;
    has_buffer = has_buffer || !buffer.unused;
  }
  return has_buffer;
}

template <class Sink>
constexpr void check_draws_something(const Check<Sink>& check, bool has_vertex,
                                     const std::optional<StaticUse>& fragment_uses) {
  const Options& options = check.options;
  const auto fault = [&](NothingStep reason) { check.warn({.rule = Rule::draws_nothing, .step = as_step(reason)}); };
  if (covers_no_sample(options.multisample)) fault(NothingStep::sample_mask);
  if (!options.depth_stencil && options.targets && masks_every_target(*options.targets) &&
      !may_write_storage(options, fragment_uses)) {
    fault(NothingStep::write_masks);
  }
  // Every vertex of an instance then has the same position, which only a point can show.
  if (has_vertex && !options.shader->builtin_inputs.contains(Builtin::vertex_index) &&
      options.primitive.topology != Topology::point_list && steps_only_per_instance(check.buffers)) {
    fault(NothingStep::step_modes);
  }
}

}  // namespace vertexlint::detail
