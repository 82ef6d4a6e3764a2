#pragma once

#include "lookup.hpp"

/// The specification's "validating inter-stage interfaces", and the features that a stage needs.
namespace vertexlint::detail {

/// The fragment inputs that each count as an inter-stage variable.
inline constexpr Builtin inter_stage_builtins[] = {Builtin::front_facing,  Builtin::sample_index,
                                                   Builtin::sample_mask,   Builtin::primitive_index,
                                                   Builtin::subgroup_size, Builtin::subgroup_invocation_id};

/// The variables of `entry` that pass between the stages.
constexpr View<ShaderVariable> inter_stage_variables(const EntryPoint& entry) {
  if (entry.stage == ShaderStage::compute) return {};
  return entry.stage == ShaderStage::vertex ? entry.outputs : entry.inputs;
}

constexpr bool lacks_flat(const ShaderVariable& variable) {
  return variable.type.family() != Family::floating && variable.interpolation != Interpolation::flat;
}

constexpr bool fits_compatibility(const ShaderVariable& variable) {
  const Sampling sampling = effective_sampling(variable);
  return variable.interpolation != Interpolation::linear && sampling != Sampling::sample && sampling != Sampling::first;
}

constexpr Finding about_variable(Rule rule, Cause cause, ShaderStage stage, std::size_t index) {
  const bool vertex = stage == ShaderStage::vertex;
  return {
      .rule = rule, .cause = cause, .stage = stage, .input = vertex ? none : index, .output = vertex ? index : none};
}

/// `reported` are the features that the other stage has already asked for.
template <class Sink>
constexpr void check_features(const Check<Sink>& check, const EntryPoint& entry, FeatureSet reported) {
  const Device& device = check.options.device;
  for (std::size_t index = 0; device.features && index < std::size(feature_names); ++index) {
    const auto feature = static_cast<Feature>(index);
    if ((entry.features - reported).contains(feature) && !has_feature(device, feature)) {
      check.error({.rule = Rule::missing_feature, .stage = entry.stage, .other = index});
    }
  }
  if (!is_compatibility(device)) return;
  for (const Builtin builtin : {Builtin::sample_index, Builtin::sample_mask}) {
    if ((entry.builtin_inputs | entry.builtin_outputs).contains(builtin)) {
      check.error({.rule = Rule::missing_feature,
                   .cause = Cause::builtin,
                   .stage = entry.stage,
                   .other = static_cast<std::size_t>(builtin)});
    }
  }
}

/// WGSL itself demands this, so it holds for every entry point of a module, with or without a pipeline.
template <class Sink>
constexpr void check_integers_are_flat(const Check<Sink>& check, const EntryPoint& entry) {
  const View<ShaderVariable> variables = inter_stage_variables(entry);
  for (std::size_t index = 0; index < variables.size(); ++index) {
    if (lacks_flat(variables[index])) {
      check.error(about_variable(Rule::interstage_interpolation, Cause::not_flat, entry.stage, index));
    }
  }
}

constexpr std::uint64_t clip_distance_slots(const EntryPoint& entry) {
  return (std::uint64_t{entry.clip_distances} + 3) / 4;
}

/// How many inter-stage variables a stage spends on things other than its `@location`s.
constexpr std::uint64_t reserved_variables(const EntryPoint& entry, Topology topology) {
  if (entry.stage == ShaderStage::vertex)
    return clip_distance_slots(entry) + (topology == Topology::point_list ? 1 : 0);
  std::uint64_t count = 0;
  for (const Builtin builtin : inter_stage_builtins) count += entry.builtin_inputs.contains(builtin) ? 1U : 0U;
  return count;
}

/// Returns whether the stage has too many variables.
template <class Sink>
constexpr bool check_variable_count(const Check<Sink>& check, const EntryPoint& entry) {
  const std::uint64_t limit = max_inter_stage_shader_variables(check.options.device);
  const std::uint64_t count =
      inter_stage_variables(entry).size() + reserved_variables(entry, check.options.primitive.topology);
  if (count <= limit) return false;
  check.error({.rule = Rule::interstage_limit,
               .cause = Cause::count,
               .stage = entry.stage,
               .actual = count,
               .expected = limit});
  return true;
}

/// One stage's variables against the device. `covered` holds the locations that the vertex side has answered for.
template <class Sink>
constexpr void check_stage(const Check<Sink>& check, const EntryPoint& entry, const VariableTable& covered,
                           bool too_many) {
  const Device& device = check.options.device;
  const View<ShaderVariable> variables = inter_stage_variables(entry);
  const std::uint64_t locations = max_inter_stage_shader_variables(device) -
                                  smaller(max_inter_stage_shader_variables(device), clip_distance_slots(entry));
  check_integers_are_flat(check, entry);

  for (std::size_t index = 0; index < variables.size(); ++index) {
    const ShaderVariable& variable = variables[index];
    if (covered.contains(variable.location)) continue;
    if (variable.location >= locations && !too_many) {
      Finding finding = about_variable(Rule::interstage_limit, Cause::location, entry.stage, index);
      finding.actual = variable.location;
      finding.expected = locations;
      check.error(finding);
    }
    if (is_compatibility(device) && !fits_compatibility(variable) && !lacks_flat(variable)) {
      check.error(about_variable(Rule::interstage_interpolation, Cause::compatibility, entry.stage, index));
    }
  }
}

template <class Sink>
constexpr void check_fragment_input(const Check<Sink>& check, std::size_t index, const VariableTable& by_location) {
  const View<ShaderVariable> outputs = check.options.shader->outputs;
  const ShaderVariable& input = check.options.fragment->inputs[index];
  const auto finding = [&](Rule rule, std::size_t output, Cause cause = Cause::usual) {
    return Finding{.rule = rule,
                   .cause = cause,
                   .stage = ShaderStage::fragment,
                   .input = index,
                   .other = output,
                   .actual = input.location};
  };
  if (!by_location.contains(input.location)) {
    // A location past the table has broken `interstage-limit`.
    if (input.location < max_count) check.error(finding(Rule::interstage_missing, none));
    return;
  }

  const std::size_t match = by_location[input.location];
  const ShaderVariable& output = outputs[match];
  if (output.type != input.type) {
    check.error(finding(Rule::interstage_type, match));
  } else if (output.interpolation != input.interpolation || effective_sampling(output) != effective_sampling(input)) {
    if (!lacks_flat(output) && !lacks_flat(input)) check.error(finding(Rule::interstage_interpolation, match));
  } else if (output.sampling != input.sampling) {
    check.warn(finding(Rule::portability, match, Cause::sampling));
  }
  if (check.wanted.contains(Rule::name_mismatch) && output.name != input.name && outputs.size() <= max_count) {
    const std::size_t named = find_named(outputs, &ShaderVariable::name, input.name);
    if (named == none) return;
    // A swap is one mistake, and is reported on the first of the two.
    const View<ShaderVariable> inputs = check.options.fragment->inputs;
    const std::size_t other = find_named(View(inputs.data(), index), &ShaderVariable::name, output.name);
    if (other == none || inputs[other].location != outputs[named].location)
      check.warn(finding(Rule::name_mismatch, named));
  }
}

/// Whether a vertex stage with no fragment stage surely passes `check_stages`. One short loop settles the usual case.
constexpr bool is_plain_vertex_stage(const EntryPoint& entry, const Device& device) {
  const std::uint32_t limit = max_inter_stage_shader_variables(device);
  bool plain =
      !is_compatibility(device) && entry.features.empty() && entry.clip_distances == 0 && entry.outputs.size() < limit;
  for (const ShaderVariable& output : entry.outputs) plain = plain && output.location < limit && !lacks_flat(output);
  return plain;
}

/// Checks whichever of the two stages is usable, and then one against the other.
template <class Sink>
constexpr void check_stages(const Check<Sink>& check, bool has_vertex, bool has_fragment) {
  const Options& options = check.options;
  VariableTable outputs;
  const bool too_many = (has_vertex && check_variable_count(check, *options.shader)) ||
                        (has_fragment && check_variable_count(check, *options.fragment));
  if (has_vertex) {
    check_features(check, *options.shader, {});
    check_stage(check, *options.shader, outputs, too_many);
  }
  if (!has_fragment) return;
  if (has_vertex) index_variables(options.shader->outputs, outputs);
  check_features(check, *options.fragment, has_vertex ? options.shader->features : FeatureSet{});
  check_stage(check, *options.fragment, outputs, too_many);
  for (std::size_t index = 0; has_vertex && index < options.fragment->inputs.size(); ++index) {
    check_fragment_input(check, index, outputs);
  }
}

}  // namespace vertexlint::detail
