#pragma once

#include "../tables/texture_formats.hpp"
#include "arguments.hpp"

/// The specification's "validating GPUPrimitiveState", "GPUDepthStencilState" and "GPUMultisampleState", and the steps
/// of "validating GPURenderPipelineDescriptor" that tie them to the fragment stage.
namespace vertexlint::detail {

enum class StateStep : std::uint8_t {
  // depth-stencil-state. For the stencil faces, `other` is 0 for the front; for the biases, it indexes `biases_of`.
  format,
  format_feature,
  write_without_depth,
  compare_without_depth,
  face_without_stencil,
  write_absent,
  compare_absent,
  bias_not_finite,
  bias_topology,
  bias_clamp,
  frag_depth,
  // multisample-state
  count,
  coverage_count,
  coverage_sample_mask,
  coverage_target,
  coverage_format,
  // attachment-state
  no_attachment,
  sample_bytes,
};

/// False for a NaN too.
constexpr bool is_below(double value, double magnitude) { return value > -magnitude && value < magnitude; }

/// The least magnitude that rounds to infinity as a `float`.
inline constexpr double float_overflow = 0x1.ffffffp127;

template <class Sink>
constexpr void check_primitive(const Check<Sink>& check) {
  const PrimitiveState& primitive = check.options.primitive;
  if (primitive.strip_index_format && !is_strip(primitive.topology)) check.error({.rule = Rule::strip_index_format});
  if (primitive.front_face > FrontFace::cw || primitive.cull_mode > CullMode::back) {
    check.error({.rule = Rule::invalid_value, .step = as_step(DescriptorPart::primitive)});
  }
  if (primitive.unclipped_depth && !has_feature(check.options.device, Feature::depth_clip_control)) {
    check.error({.rule = Rule::primitive_state});
  }
}

constexpr bool is_known(StencilFaceState face) {
  constexpr StencilOperation last = StencilOperation::decrement_wrap;
  return face.compare <= CompareFunction::always && face.fail_op <= last && face.depth_fail_op <= last &&
         face.pass_op <= last;
}

struct Biases {
  double values[3];
};

/// The constant bias, the slope scale and the clamp.
constexpr Biases biases_of(const DepthStencilState& state) {
  return {{static_cast<double>(state.depth_bias), static_cast<double>(state.depth_bias_slope_scale),
           static_cast<double>(state.depth_bias_clamp)}};
}

constexpr Finding about_depth(StateStep broken, std::size_t other = none) {
  return {.rule = Rule::depth_stencil_state, .step = as_step(broken), .stage = ShaderStage::fragment, .other = other};
}

/// The members against the aspects of a depth or stencil format.
template <class Sink>
constexpr void check_aspects(const Check<Sink>& check, const textures::Format& format) {
  const DepthStencilState& state = *check.options.depth_stencil;
  const bool writes = state.depth_write_enabled.value_or(false);
  if (!is_met(format.render, check.options.device)) check.error(about_depth(StateStep::format_feature));
  if (!format.stencil) {
    if (state.stencil_front != StencilFaceState{}) check.error(about_depth(StateStep::face_without_stencil, 0));
    if (state.stencil_back != StencilFaceState{}) check.error(about_depth(StateStep::face_without_stencil, 1));
  }
  if (!format.depth) {
    if (writes) check.error(about_depth(StateStep::write_without_depth));
    if (state.depth_compare.value_or(CompareFunction::always) != CompareFunction::always) {
      check.error(about_depth(StateStep::compare_without_depth));
    }
  } else if (check.options.complete) {
    const bool depth_can_fail = state.stencil_front.depth_fail_op != StencilOperation::keep ||
                                state.stencil_back.depth_fail_op != StencilOperation::keep;
    if (!state.depth_write_enabled) check.error(about_depth(StateStep::write_absent));
    if (!state.depth_compare && (writes || depth_can_fail)) check.error(about_depth(StateStep::compare_absent));
  }
}

template <class Sink>
constexpr void check_depth_stencil(const Check<Sink>& check, bool has_fragment) {
  const Options& options = check.options;
  const bool gives_depth = has_fragment && options.fragment->builtin_outputs.contains(Builtin::frag_depth);
  if (!options.depth_stencil) {
    if (gives_depth && options.complete) check.error(about_depth(StateStep::frag_depth));
    return;
  }
  const DepthStencilState& state = *options.depth_stencil;
  if (!is_known(state.stencil_front) || !is_known(state.stencil_back) ||
      state.depth_compare.value_or(CompareFunction::always) > CompareFunction::always) {
    return check.error({.rule = Rule::invalid_value, .step = as_step(DescriptorPart::depth_stencil)});
  }

  const textures::Format format = textures::format_named(state.format);
  if (format.depth || format.stencil) {
    check_aspects(check, format);
    if (gives_depth && !format.depth) check.error(about_depth(StateStep::frag_depth));
  } else if (!state.format.empty() || options.complete) {
    check.error(about_depth(StateStep::format));
  }

  const Biases biases = biases_of(state);
  for (std::size_t index = 0; index < 3; ++index) {
    if (!is_below(biases.values[index], float_overflow)) {
      check.error(about_depth(StateStep::bias_not_finite, index));
    } else if (biases.values[index] < 0 || biases.values[index] > 0) {
      if (options.primitive.topology < Topology::triangle_list) {
        check.error(about_depth(StateStep::bias_topology, index));
      } else if (index == 2 && is_compatibility(options.device)) {
        check.error(about_depth(StateStep::bias_clamp, index));
      }
    }
  }
}

template <class Sink>
constexpr void check_multisample(const Check<Sink>& check, bool has_fragment) {
  const Options& options = check.options;
  const std::uint32_t count = options.multisample.count;
  const auto fault = [&](StateStep broken) {
    check.error(
        {.rule = Rule::multisample_state, .step = as_step(broken), .stage = ShaderStage::fragment, .actual = count});
  };
  if (count != 1 && count != 4) fault(StateStep::count);
  if (!options.multisample.alpha_to_coverage_enabled) return;
  if (count == 1) fault(StateStep::coverage_count);
  if (has_fragment && options.fragment->builtin_outputs.contains(Builtin::sample_mask)) {
    fault(StateStep::coverage_sample_mask);
  }
  if (!options.targets || options.targets->empty() || (*options.targets)[0].unused) {
    if (options.targets || options.complete) fault(StateStep::coverage_target);
    return;
  }
  const textures::Format format = textures::format_named((*options.targets)[0].format);
  if (format.components != 0 && (format.components < 4 || !is_met(format.blend, options.device))) {
    fault(StateStep::coverage_format);
  }
}

template <class Sink>
constexpr void check_has_attachment(const Check<Sink>& check) {
  if (check.options.depth_stencil) return;
  for (const ColorTarget& target : check.options.targets.value_or(View<ColorTarget>{})) {
    if (!target.unused) return;
  }
  check.error({.rule = Rule::attachment_state, .step = as_step(StateStep::no_attachment)});
}

}  // namespace vertexlint::detail
