#pragma once

#include "lookup.hpp"

/// The steps of the specification's "validating GPUFragmentState" that tie outputs to colour targets.
namespace vertexlint::detail {

struct TargetFormat {
  std::string_view name{};
  std::uint8_t components = 0;
  Family family{};
  std::optional<Feature> feature{};  ///< What makes the format renderable, if it is not always.
};

inline constexpr TargetFormat target_formats[] = {
    {"r8unorm", 1, Family::floating},
    {"r8snorm", 1, Family::floating, Feature::texture_formats_tier1},
    {"r8uint", 1, Family::uint},
    {"r8sint", 1, Family::sint},
    {"r16unorm", 1, Family::floating, Feature::texture_formats_tier1},
    {"r16snorm", 1, Family::floating, Feature::texture_formats_tier1},
    {"r16uint", 1, Family::uint},
    {"r16sint", 1, Family::sint},
    {"r16float", 1, Family::floating},
    {"r32uint", 1, Family::uint},
    {"r32sint", 1, Family::sint},
    {"r32float", 1, Family::floating},
    {"rg8unorm", 2, Family::floating},
    {"rg8snorm", 2, Family::floating, Feature::texture_formats_tier1},
    {"rg8uint", 2, Family::uint},
    {"rg8sint", 2, Family::sint},
    {"rg16unorm", 2, Family::floating, Feature::texture_formats_tier1},
    {"rg16snorm", 2, Family::floating, Feature::texture_formats_tier1},
    {"rg16uint", 2, Family::uint},
    {"rg16sint", 2, Family::sint},
    {"rg16float", 2, Family::floating},
    {"rg32uint", 2, Family::uint},
    {"rg32sint", 2, Family::sint},
    {"rg32float", 2, Family::floating},
    {"rgba8unorm", 4, Family::floating},
    {"rgba8snorm", 4, Family::floating, Feature::texture_formats_tier1},
    {"rgba8uint", 4, Family::uint},
    {"rgba8sint", 4, Family::sint},
    {"rgba16unorm", 4, Family::floating, Feature::texture_formats_tier1},
    {"rgba16snorm", 4, Family::floating, Feature::texture_formats_tier1},
    {"rgba16uint", 4, Family::uint},
    {"rgba16sint", 4, Family::sint},
    {"rgba16float", 4, Family::floating},
    {"rgba32uint", 4, Family::uint},
    {"rgba32sint", 4, Family::sint},
    {"rgba32float", 4, Family::floating},
    {"rgba8unorm-srgb", 4, Family::floating},
    {"bgra8unorm", 4, Family::floating},
    {"bgra8unorm-srgb", 4, Family::floating},
    {"rgb10a2uint", 4, Family::uint},
    {"rgb10a2unorm", 4, Family::floating},
    {"rg11b10ufloat", 3, Family::floating, Feature::rg11b10ufloat_renderable},
};

/// Has no components if `name` is not a renderable colour format.
constexpr TargetFormat target_format(std::string_view name) {
  for (const TargetFormat& format : target_formats) {
    if (format.name == name) return format;
  }
  return {};
}

constexpr bool reads_source_alpha(std::string_view factor) {
  return factor == "src-alpha" || factor == "one-minus-src-alpha" || factor == "src-alpha-saturated" ||
         factor == "src1-alpha" || factor == "one-minus-src1-alpha";
}

template <class Sink>
constexpr void check_target(const Check<Sink>& check, std::size_t index, bool has_fragment,
                            const VariableTable& outputs) {
  const ColorTarget& target = (*check.options.targets)[index];
  const TargetFormat format = target_format(target.format);
  Finding finding{.rule = Rule::target_mismatch, .stage = ShaderStage::fragment, .target = index};
  const auto fault = [&](Cause cause) {
    finding.cause = cause;
    check.error(finding);
  };
  if (format.components == 0) return fault(Cause::format);
  if (format.feature && !has_feature(check.options.device, *format.feature)) {
    check.error({.rule = Rule::missing_feature,
                 .cause = Cause::format,
                 .stage = ShaderStage::fragment,
                 .target = index,
                 .other = static_cast<std::size_t>(*format.feature)});
  }
  if (is_compatibility(check.options.device) && target.format == "bgra8unorm-srgb") fault(Cause::compatibility);
  if (!has_fragment) return;
  if (!outputs.contains(index)) {
    if (target.write_mask != 0) fault(Cause::absent);
    return;
  }

  finding.output = outputs[index];
  const ShaderType type = check.options.fragment->outputs[finding.output].type;
  const bool needs_alpha = reads_source_alpha(target.color_src_factor) || reads_source_alpha(target.color_dst_factor);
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
  const View<ColorTarget> targets = *check.options.targets;
  const View<ShaderVariable> outputs = has_fragment ? check.options.fragment->outputs : View<ShaderVariable>{};
  const std::uint32_t limit = max_targets(check.options.device);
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
  for (std::size_t index = 0; index < targets.size() && index < limit; ++index) {
    if (!targets[index].unused) check_target(check, index, has_fragment, by_location);
  }
}

}  // namespace vertexlint::detail
