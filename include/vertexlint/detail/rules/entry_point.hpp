#pragma once

#include "lookup.hpp"

/// Whether an entry point is a complete interface. The rules that read one rely on what is checked here.
namespace vertexlint::detail {

constexpr bool is_possible(const ShaderVariable& variable) {
  return variable.type.scalar <= ScalarType::i32 && variable.type.components >= 1 && variable.type.components <= 4 &&
         variable.interpolation <= Interpolation::flat && variable.sampling <= Sampling::either;
}

/// `side` is the member of a finding that indexes `variables`.
template <class Sink>
constexpr bool check_variables(const Check<Sink>& check, ShaderStage stage, View<ShaderVariable> variables,
                               std::size_t Finding::*side) {
  if (is_null(variables)) {
    check.error({.rule = Rule::invalid_value, .cause = Cause::null_pointer, .stage = stage});
    return false;
  }
  LocationTable<bool> seen;
  for (std::size_t index = 0; index < variables.size(); ++index) {
    const ShaderVariable& variable = variables[index];
    const bool possible = is_possible(variable);
    if (possible && (variable.blend_source != 0 || seen.insert(variable.location, true))) continue;
    Finding finding{
        .rule = possible ? Rule::invalid_shader : Rule::invalid_value, .cause = Cause::variable, .stage = stage};
    finding.*side = index;
    check.error(finding);
    return false;
  }
  return true;
}

constexpr bool is_same_list(View<ShaderVariable> a, View<ShaderVariable> b) {
  return !std::is_constant_evaluated() && a.data() == b.data() && a.size() == b.size();
}

/// For a module that has what only a native device takes.
template <class Sink>
constexpr void report_native(const Check<Sink>& check, ShaderStage stage) {
  const Rule rule = check.options.device.native ? Rule::not_checked : Rule::invalid_shader;
  check.warn({.rule = rule, .cause = Cause::module, .stage = stage});
}

/// Hands on what the WGSL reader found.
template <class Sink>
constexpr void check_module(const Check<Sink>& check, const Origin& origin, ShaderStage stage) {
  if (origin.is_native) report_native(check, stage);
  if (origin.faults.empty()) return;
  for (const RuleInfo& rule : all_rules) {
    if (origin.faults.contains(rule.rule)) check.warn({.rule = rule.rule, .cause = Cause::module, .stage = stage});
  }
}

/// Returns whether `entry` is a complete interface of `stage`.
template <class Sink>
constexpr bool check_entry_point(const Check<Sink>& check, const EntryPoint& entry, ShaderStage stage) {
  check_module(check, entry.origin, stage);
  if (!entry.origin.found || entry.stage != stage) {
    check.error({.rule = Rule::entry_point, .stage = stage});
    return false;
  }
  if (!entry.origin.readable) return false;
  if (is_same_list(entry.inputs, entry.origin.sound_inputs) && is_same_list(entry.outputs, entry.origin.sound_outputs))
    return true;
  return check_variables(check, stage, entry.inputs, &Finding::input) &&
         check_variables(check, stage, entry.outputs, &Finding::output);
}

constexpr Scan scan(const EntryPoint& entry, UseStorage& storage, View<PipelineConstant> constants = {}) {
  if (entry.uses || entry.origin.module.empty() || !entry.origin.readable) return {entry.uses};
  return entry.origin.module[0].scan(entry.origin, storage, constants);
}

/// Scans the functions that `entry` calls, so ask only for a check that needs the answer. Unset if it is not known.
constexpr std::optional<StaticUse> uses_of(const EntryPoint& entry, UseStorage& storage) {
  return scan(entry, storage).uses;
}

/// `uses_of` for a rule: what keeps the answer from being known is reported.
template <class Sink>
constexpr std::optional<StaticUse> check_uses(const Check<Sink>& check, const EntryPoint& entry, UseStorage& storage) {
  const Scan result = scan(entry, storage, constants_of(check.options, entry.stage));
  if (result.is_native && !entry.origin.is_native) report_native(check, entry.stage);
  // Report a `@binding` that cannot be evaluated only if the caller gave a layout to compare it with.
  const Options& options = check.options;
  const bool is_needless =
      result.fault == Rule::unevaluated_location && !options.complete && (!options.layout || options.layout->automatic);
  if (result.fault && !is_needless && !entry.origin.faults.contains(*result.fault))
    check.error({.rule = *result.fault, .cause = Cause::module, .stage = entry.stage});
  return result.uses;
}

}  // namespace vertexlint::detail
