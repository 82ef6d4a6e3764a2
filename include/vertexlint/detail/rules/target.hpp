#pragma once

#include "blend.hpp"
#include "state.hpp"

/// The steps of the specification's "validating GPUFragmentState" that tie outputs to colour targets.
namespace vertexlint::detail {

constexpr bool reads_source_alpha(BlendFactor factor) {
  return factor == BlendFactor::src_alpha || factor == BlendFactor::one_minus_src_alpha ||
         factor == BlendFactor::src_alpha_saturated || factor == BlendFactor::src1_alpha ||
         factor == BlendFactor::one_minus_src1_alpha;
}

template <class Sink>
constexpr void check_target(const Check<Sink>& check, std::size_t index, const textures::Format& format,
                            bool has_fragment, const VariableTable& outputs) {
  const ColorTarget& target = (*check.options.targets)[index];
  Finding finding{.rule = Rule::target_mismatch, .stage = ShaderStage::fragment, .target = index};
  const auto fault = [&](Cause cause) {
    finding.cause = cause;
    check.error(finding);
  };
  if (format.components == 0) return fault(Cause::format);
  if (!is_met(format.render, check.options.device)) {
    if (format.render == textures::core) {
      fault(Cause::compatibility);
    } else {
      check.error({.rule = Rule::missing_feature,
                   .cause = Cause::format,
                   .stage = ShaderStage::fragment,
                   .target = index,
                   .other = static_cast<std::size_t>(feature_for(format.render))});
    }
  }
  if (!has_fragment) return;
  if (!outputs.contains(index)) {
    if (target.write_mask != 0) fault(Cause::absent);
    return;
  }

  finding.output = outputs[index];
  const ShaderType type = check.options.fragment->outputs[finding.output].type;
  const BlendComponent color = target.blend.value_or(BlendState{}).color;
  const bool needs_alpha = reads_source_alpha(color.src_factor) || reads_source_alpha(color.dst_factor);
  finding.actual = type.components;
  finding.expected = needs_alpha ? 4 : format.components;
  if (type.family() != format.family) {
    fault(Cause::usual);
  } else if (finding.actual < finding.expected) {
    fault(type.components < format.components ? Cause::components : Cause::blend_alpha);
  }
}

template <class Sink>
constexpr void check_targets(const Check<Sink>& check, bool has_fragment) {
  const View<ColorTarget> targets = check.options.targets.value_or(View<ColorTarget>{});
  const View<ShaderVariable> outputs = has_fragment ? check.options.fragment->outputs : View<ShaderVariable>{};
  const std::uint32_t limit = max_color_attachments(check.options.device);
  if (targets.size() > limit) {
    check.error({.rule = Rule::target_mismatch,
                 .cause = Cause::count,
                 .stage = ShaderStage::fragment,
                 .actual = targets.size(),
                 .expected = limit});
  }
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    const std::uint32_t location = outputs[index].location;
    if (location >= limit && location >= targets.size()) {
      check.error({.rule = Rule::target_mismatch,
                   .cause = Cause::location,
                   .stage = ShaderStage::fragment,
                   .output = index,
                   .actual = location,
                   .expected = limit});
    }
  }
  VariableTable by_location;
  index_variables(outputs, by_location);
  std::size_t first = none;
  std::uint64_t bytes = 0;
  for (std::size_t index = 0; index < targets.size() && index < limit; ++index) {
    if (targets[index].unused) continue;
    const textures::Format format = textures::format_named(targets[index].format);
    check_target(check, index, format, has_fragment, by_location);
    check_blend(check, index, format, has_fragment);
    if (first == none) first = index;
    if (is_compatibility(check.options.device)) check_shared_state(check, index, first);
    bytes = align_up(bytes, format.alignment) + format.cost;
  }
  const std::uint32_t room = max_color_attachment_bytes_per_sample(check.options.device);
  if (bytes > room) {
    check.error(
        {.rule = Rule::attachment_state, .step = as_step(StateStep::sample_bytes), .actual = bytes, .expected = room});
  }
}

}  // namespace vertexlint::detail
