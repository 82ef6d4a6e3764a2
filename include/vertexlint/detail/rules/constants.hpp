#pragma once

#include "state.hpp"

/// The steps of the specification's "validating GPUProgrammableStage" about `constants`.
namespace vertexlint::detail {

/// `entry` is the constant, and `other` is the override.
enum class ConstantStep : std::uint8_t { unmatched, value, absent };

/// An override with an `@id` answers only to that number, in decimal and with no leading zero.
constexpr bool is_key_of(const ShaderOverride& declared, std::string_view key) {
  if (!declared.id) return key == declared.name;
  std::uint32_t rest = *declared.id;
  do {
    if (key.empty() || key.back() != static_cast<char>('0' + rest % 10)) return false;
    key.remove_suffix(1);
    rest /= 10;
  } while (rest != 0);
  return key.empty();
}

/// A value is truncated to an integer, or rounded to a float, before it is held to the type's range.
constexpr bool fits_override(double value, OverrideType type) {
  switch (type) {
    case OverrideType::i32: return value > -0x1p31 - 1 && value < 0x1p31;
    case OverrideType::u32: return value > -1 && value < 0x1p32;
    case OverrideType::f32: return is_below(value, float_overflow);
    case OverrideType::f16: return is_below(value, 65520);
    default: return value >= -0x1.fffffffffffffp1023 && value <= 0x1.fffffffffffffp1023;
  }
}

template <class Sink>
constexpr void check_constants(const Check<Sink>& check, ShaderStage stage, const std::optional<StaticUse>& uses) {
  const View<PipelineConstant> constants = constants_of(check.options, stage);
  if (!check_list(check, constants, {.step = as_step(DescriptorPart::constants), .stage = stage}) || !uses) return;
  const auto fault = [&](ConstantStep broken, std::size_t constant, std::size_t declared) {
    check.error({.rule = Rule::pipeline_constant,
                 .step = as_step(broken),
                 .stage = stage,
                 .entry = constant,
                 .other = declared});
  };
  ListMarks matched;
  for (std::size_t index = 0; index < uses->overrides.size(); ++index) {
    const ShaderOverride& declared = uses->overrides[index];
    std::size_t given = 0;
    while (given < constants.size() && !is_key_of(declared, constants[given].key)) ++given;
    if (given < constants.size()) {
      matched.insert(given);
      if (!fits_override(constants[given].value, declared.type)) fault(ConstantStep::value, given, index);
    } else if (declared.used && !declared.has_default && check.options.complete) {
      fault(ConstantStep::absent, none, index);
    }
  }
  for (std::size_t index = 0; index < constants.size(); ++index) {
    if (!matched.contains(index)) fault(ConstantStep::unmatched, index, none);
  }
}

}  // namespace vertexlint::detail
