#pragma once

#include "constants.hpp"
#include "draws_nothing.hpp"
#include "entry_point.hpp"
#include "portability.hpp"
#include "resources.hpp"
#include "stage.hpp"
#include "target.hpp"
#include "workgroup.hpp"

// Inlined, these rules would cost every check of a vertex layout their stack and their registers.
#if defined(__GNUC__)
#define VERTEXLINT_DETAIL_OUT_OF_LINE [[gnu::noinline]]
#else
#define VERTEXLINT_DETAIL_OUT_OF_LINE
#endif

/// The rest of a pipeline, beyond the vertex layouts and what passes between the stages.
namespace vertexlint::detail {

/// Whether a check must know what the functions of `stage` use. One of the vertex side alone never does.
constexpr bool needs_uses(const Options& options, ShaderStage stage) {
  return stage == ShaderStage::compute || options.complete || options.layout || !constants_of(options, stage).empty() ||
         options.levels.reported().contains(Rule::portability) ||
         (options.fragment && is_compatibility(options.device));
}

/// False if `check_more_state` can find nothing, as for most checks of a vertex layout.
constexpr bool has_more_state(const Options& options) {
  const PrimitiveState& primitive = options.primitive;
  return options.targets || options.fragment || options.compute || options.depth_stencil || options.layout ||
         options.complete ||
         (options.vertex_constants.size() | options.fragment_constants.size() | options.compute_constants.size()) !=
             0 ||
         options.multisample.count != 1 || options.multisample.alpha_to_coverage_enabled ||
         primitive.strip_index_format || primitive.unclipped_depth || primitive.front_face > FrontFace::cw ||
         primitive.cull_mode > CullMode::back;
}

/// Unset if the check does not need it, or if it is not known or cannot be used.
template <class Sink>
constexpr std::optional<StaticUse> checked_uses(const Check<Sink>& check, const EntryPoint& entry,
                                                UseStorage& storage) {
  if (!needs_uses(check.options, entry.stage)) return std::nullopt;
  const std::optional<StaticUse> uses = check_uses(check, entry, storage);
  if (!uses || !check_list(check, uses->resources, {.step = as_step(DescriptorPart::uses), .stage = entry.stage}))
    return std::nullopt;
  if (is_possible(*uses)) return uses;
  check.error({.rule = Rule::invalid_value, .step = as_step(DescriptorPart::uses), .stage = entry.stage});
  return std::nullopt;
}

/// The layout and the constants, alone and against what each stage uses.
template <class Sink>
constexpr void check_stage_inputs(const Check<Sink>& check, bool has_vertex, bool has_fragment) {
  const Options& options = check.options;
  const bool automatic = options.layout && options.layout->automatic;
  const bool listed = options.layout && !automatic && check_pipeline_layout(check);
  // GCC 12 cannot evaluate an array of these.
  UseStorage vertex_storage;
  UseStorage fragment_storage;
  UseStorage compute_storage;
  View<ShaderResource> earlier;
  LayoutTotals totals;
  for (const ShaderStage stage : all_stages) {
    bool is_given = stage == ShaderStage::vertex ? has_vertex : has_fragment;
    UseStorage* storage = stage == ShaderStage::vertex ? &vertex_storage : &fragment_storage;
    if (stage == ShaderStage::compute) {
      is_given = options.compute && check_entry_point(check, *options.compute, stage);
      if (is_given) check_features(check, *options.compute, {});
      storage = &compute_storage;
      earlier = {};  // It is a pipeline of its own.
    }
    std::optional<StaticUse> uses;
    if (is_given) uses = checked_uses(check, *entry_point_of(options, stage), *storage);
    check_constants(check, stage, uses);
    if (stage == ShaderStage::fragment && options.complete) check_draws_something(check, has_vertex, uses);
    if (!uses) continue;
    if (stage == ShaderStage::compute) check_workgroup(check, *uses);
    check_binding_numbers(check, stage, uses->resources);
    check_uniform_layouts(check, stage, uses->resources, earlier);
    if (is_compatibility(options.device)) check_compatible_calls(check, stage, *uses);
    if (automatic) check_default_layout(check, stage, *uses, earlier, totals);
    if (listed) {
      check_resources(check, stage, *uses, earlier);
      check_filtering(check, stage, *uses);
    }
    earlier = uses->resources;
  }
  if (automatic) check_totals(check, totals);
}

template <class Sink>
VERTEXLINT_DETAIL_OUT_OF_LINE constexpr void check_more_state(const Check<Sink>& check, bool has_vertex,
                                                              bool has_fragment) {
  const Options& options = check.options;
  if (options.targets || options.complete) check_targets(check, has_fragment);
  check_primitive(check);
  check_depth_stencil(check, has_fragment);
  check_multisample(check, has_fragment);
  const bool renders = !options.compute || options.shader || options.fragment || !check.buffers.empty();
  if (options.complete && renders) check_has_attachment(check);
  if (check.sink.done()) return;
  if (options.compute || needs_uses(options, ShaderStage::vertex) || needs_uses(options, ShaderStage::fragment)) {
    check_stage_inputs(check, has_vertex, has_fragment);
  }
}

}  // namespace vertexlint::detail
