#pragma once

#include "location_table.hpp"

/// Whether the caller's arguments can be used at all. The other rules rely on what is checked here.
namespace vertexlint::detail {

template <class Sink>
constexpr bool check_limits(const Check<Sink>& check) {
  const Limits& limits = check.options.device.limits;
  const auto fits = [](std::optional<std::uint32_t> limit) { return limit.value_or(0) <= max_count; };
  if (fits(limits.max_vertex_buffers) && fits(limits.max_vertex_attributes) &&
      fits(limits.max_inter_stage_shader_variables) && fits(limits.max_color_attachments)) {
    return true;
  }
  for (std::size_t index = 0; index < std::size(all_limits); ++index) {
    const std::uint32_t value = (limits.*all_limits[index].member).value_or(0);
    if (value > all_limits[index].largest) {
      check.error({.rule = Rule::input_limit, .other = index, .actual = value, .expected = max_count});
    }
  }
  return false;
}

template <class Sink>
constexpr bool check_arguments(const Check<Sink>& check) {
  const Options& options = check.options;
  bool null = is_null(check.buffers) || is_null(options.data) || is_null(options.draws) ||
              (options.targets && is_null(*options.targets));
  bool known = options.device.feature_level <= FeatureLevel::compatibility &&
               options.primitive.topology <= Topology::triangle_strip &&
               options.primitive.strip_index_format.value_or(IndexFormat::uint16) <= IndexFormat::uint32;
  for (std::size_t index = 0; index < options.draws.size() && !null; ++index) {
    const Draw& draw = options.draws[index];
    null = is_null(draw.vertex_buffers) || is_null(draw.index_data);
    known = known && draw.index_format <= IndexFormat::uint32;
  }
  if (null) check.error({.rule = Rule::invalid_value, .cause = Cause::null_pointer});
  if (!known) check.error({.rule = Rule::invalid_value});
  return check_limits(check) && !null && known;
}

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

/// Returns whether `entry` is a complete interface of `stage`.
template <class Sink>
constexpr bool check_entry_point(const Check<Sink>& check, const EntryPoint& entry, ShaderStage stage) {
  if (!entry.origin.faults.empty()) {
    for (const RuleInfo& rule : all_rules) {
      if (entry.origin.faults.contains(rule.rule))
        check.warn({.rule = rule.rule, .cause = Cause::module, .stage = stage});
    }
  }
  if (!entry.origin.found || entry.stage != stage) {
    check.error({.rule = Rule::entry_point, .stage = stage});
    return false;
  }
  return entry.origin.readable && check_variables(check, stage, entry.inputs, &Finding::input) &&
         check_variables(check, stage, entry.outputs, &Finding::output);
}

}  // namespace vertexlint::detail
