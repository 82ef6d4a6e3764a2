#pragma once

#include "../tables/texture_formats.hpp"
#include "arguments.hpp"

/// The steps of the specification's "validating GPUFragmentState" about a target's `blend` and `writeMask`.
namespace vertexlint::detail {

/// For `min_max`, `other` is 0 for the colour and 1 for the alpha. For the last two, it is the earlier target.
enum class BlendStep : std::uint8_t {
  write_mask,
  format,
  min_max,
  dual_source_feature,
  dual_source_targets,
  dual_source_output,
  other_write_mask,
  other_blend,
};

inline constexpr std::string_view blend_factor_names[] = {"zero",
                                                          "one",
                                                          "src",
                                                          "one-minus-src",
                                                          "src-alpha",
                                                          "one-minus-src-alpha",
                                                          "dst",
                                                          "one-minus-dst",
                                                          "dst-alpha",
                                                          "one-minus-dst-alpha",
                                                          "src-alpha-saturated",
                                                          "constant",
                                                          "one-minus-constant",
                                                          "src1",
                                                          "one-minus-src1",
                                                          "src1-alpha",
                                                          "one-minus-src1-alpha"};

constexpr bool is_known(BlendComponent component) {
  return component.operation <= BlendOperation::max && component.src_factor <= BlendFactor::one_minus_src1_alpha &&
         component.dst_factor <= BlendFactor::one_minus_src1_alpha;
}

constexpr bool is_dual_source(BlendComponent component) {
  return component.src_factor >= BlendFactor::src1 || component.dst_factor >= BlendFactor::src1;
}

/// `min` and `max` ignore the factors, and WebGPU wants that said.
constexpr bool has_idle_factors(BlendComponent component) {
  return component.operation >= BlendOperation::min &&
         (component.src_factor != BlendFactor::one || component.dst_factor != BlendFactor::one);
}

constexpr bool has_second_source(const EntryPoint& entry) {
  bool found = false;
  for (const ShaderVariable& output : entry.outputs) found = found || output.blend_source == 1;
  return found;
}

constexpr Finding about_blend(BlendStep broken, std::size_t target, std::size_t other = none) {
  return {.rule = Rule::blend_state,
          .step = as_step(broken),
          .stage = ShaderStage::fragment,
          .target = target,
          .other = other};
}

template <class Sink>
constexpr void check_blend(const Check<Sink>& check, std::size_t index, const textures::Format& format,
                           bool has_fragment) {
  const Options& options = check.options;
  const ColorTarget& target = (*options.targets)[index];
  if (target.write_mask > 0xF) check.error(about_blend(BlendStep::write_mask, index));
  const std::optional<BlendState>& blend = target.blend;
  if (!blend) return;
  if (!is_known(blend->color) || !is_known(blend->alpha)) {
    return check.error({.rule = Rule::invalid_value, .step = as_step(DescriptorPart::blend), .target = index});
  }

  if (format.components != 0 && !is_met(format.blend, options.device))
    check.error(about_blend(BlendStep::format, index));
  if (has_idle_factors(blend->color)) check.error(about_blend(BlendStep::min_max, index, 0));
  if (has_idle_factors(blend->alpha)) check.error(about_blend(BlendStep::min_max, index, 1));

  if (!is_dual_source(blend->color) && !is_dual_source(blend->alpha)) return;
  // A shader that enables the extension has been told of the feature.
  const bool told = has_fragment && options.fragment->features.contains(Feature::dual_source_blending);
  if (!told && !has_feature(options.device, Feature::dual_source_blending)) {
    check.error(about_blend(BlendStep::dual_source_feature, index));
  }
  if (options.targets->size() != 1) check.error(about_blend(BlendStep::dual_source_targets, index));
  if (has_fragment && !has_second_source(*options.fragment))
    check.error(about_blend(BlendStep::dual_source_output, index));
}

/// Compatibility mode has one blend and one write mask for all targets.
template <class Sink>
constexpr void check_shared_state(const Check<Sink>& check, std::size_t index, std::size_t first) {
  const View<ColorTarget> targets = *check.options.targets;
  const ColorTarget& target = targets[index];
  if (target.write_mask != targets[first].write_mask && (target.write_mask | targets[first].write_mask) <= 0xF) {
    check.error(about_blend(BlendStep::other_write_mask, index, first));
  }
  // A blend that is left out says nothing, unless the descriptor is complete.
  const auto has_known_blend = [&](const ColorTarget& any) { return check.options.complete || any.blend.has_value(); };
  for (std::size_t earlier = first; earlier < index && has_known_blend(target); ++earlier) {
    if (targets[earlier].unused || !has_known_blend(targets[earlier])) continue;
    if (target.blend != targets[earlier].blend) check.error(about_blend(BlendStep::other_blend, index, earlier));
    return;
  }
}

}  // namespace vertexlint::detail
