#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "sentences.hpp"
#include "vertexlint/detail/rules/stage.hpp"

namespace vertexlint::detail {
namespace {

std::string interpolation_of(const ShaderVariable& variable, Sampling sampling) {
  if (sampling == Sampling::unspecified) return fmt::format("@interpolate({})", name(variable.interpolation));
  return fmt::format("@interpolate({}, {})", name(variable.interpolation), name(sampling));
}

std::string interpolation_of(const ShaderVariable& variable) {
  return interpolation_of(variable, effective_sampling(variable));
}

/// A variable whose interpolation is wrong by itself. Both stages may share its struct, so the sentence names
/// neither, and the report holds it once.
void describe_own_interpolation(Description& d) {
  const ShaderVariable& variable = d.variable();
  const std::string subject =
      fmt::format("{} at @location({})", variable.name.empty() ? "the value" : quote(variable.name), variable.location);
  d.point_at_shader(variable.range);
  if (d.finding.cause == Cause::not_flat) {
    d.say(fmt::format("{} passes between the stages as {}, and integers cannot be interpolated", subject,
                      name(variable.type)),
          "add @interpolate(flat) in both stages, or @interpolate(flat, either) for compatibility mode");
  } else {
    d.say(fmt::format("{} passes between the stages with {}, which compatibility mode does not have", subject,
                      interpolation_of(variable)),
          variable.interpolation == Interpolation::flat ? "use @interpolate(flat, either)"
                                                        : "use perspective, with center or centroid");
  }
}

/// A fragment input against the vertex output in `other`.
void describe_pair(Description& d) {
  const ShaderVariable& input = d.variable();
  const ShaderVariable& output = d.options.shader->outputs[d.finding.other];
  const std::string output_name = variable_name(ShaderStage::vertex, false, output);
  const auto contrast = [&](std::string_view ours, std::string_view theirs) {
    return fmt::format("{} is {}, but {} is {}", d.variable_name(), ours, output_name, theirs);
  };
  d.point_at_shader(input.range);
  d.values("location");
  d.relate_shader(*d.options.shader, output.range, "the vertex output is declared here");

  if (d.finding.rule == Rule::interstage_type) {
    d.say(contrast(name(input.type), name(output.type)), fmt::format("declare the input as {}", name(output.type)));
  } else if (d.finding.rule == Rule::interstage_interpolation) {
    d.say(contrast(interpolation_of(input), interpolation_of(output)),
          fmt::format("give the input {}", interpolation_of(output)));
  } else if (d.finding.rule == Rule::portability) {
    d.say(contrast(interpolation_of(input, input.sampling), interpolation_of(output, output.sampling)) +
              ", which wgpu 28 and wgpu-native 27 refuse",
          "the two mean the same; spell them alike");
  } else {
    d.say(fmt::format("{} has the name of {}", d.variable_name(), output_name),
          fmt::format("the stages match by location, not by name; move the input to @location({})", output.location));
  }
}

}  // namespace

void word(Description& d, For<Rule::missing_feature>) {
  const Finding& f = d.finding;
  if (f.target != none) return describe_one_target(d);
  d.relate_shader(d.entry(), d.entry().range, "the entry point is here");
  if (f.cause == Cause::builtin) {
    d.diagnostic.pointer = fmt::format("/{}/module", name(f.stage));
    d.say(fmt::format("{} uses @builtin({}), which compatibility mode does not have", quote(d.entry().name),
                      builtin_names[f.other]),
          "remove the builtin, or use a core device");
    return;
  }
  if (f.cause == Cause::compatibility) {
    d.diagnostic.pointer = fmt::format("/{}/module", name(f.stage));
    d.say(fmt::format("{} calls dpdxFine, dpdyFine or fwidthFine, which compatibility mode does not have",
                      quote(d.entry().name)),
          "call dpdx, dpdy or fwidth, or use a core device");
    return;
  }
  d.diagnostic.pointer = "/device/features";
  d.say(fmt::format("the {} shader enables an extension that needs the feature \"{}\", which the device lacks",
                    name(f.stage), feature_names[f.other]),
        static_cast<Feature>(f.other) == Feature::shader_f16
            ? "request the feature, or remove \"enable f16;\": float16 formats can feed f32 inputs"
            : "request the feature, or remove the enable directive");
}

void word(Description& d, For<Rule::interstage_limit>) {
  const Finding& f = d.finding;
  const std::uint32_t limit = max_inter_stage_shader_variables(d.options.device);
  if (f.cause == Cause::location) {
    d.point_at_shader(d.variable().range);
    d.values("location", "limit");
    d.say(fmt::format("{} is too high: locations between the stages must be below {}", d.variable_name(), f.expected),
          f.expected == limit ? fmt::format("maxInterStageShaderVariables is {}; use a lower location", limit)
                              : fmt::format("the clip distances take the last {} of {}", limit - f.expected,
                                            counted(limit, "location")));
    return;
  }
  const bool vertex = f.stage == ShaderStage::vertex;
  const std::uint64_t declared = inter_stage_variables(d.entry()).size();
  const std::string_view others =
      vertex ? "a point list takes one, and every 4 clip distances take one"
             : "front_facing, sample_index, sample_mask, primitive_index and the subgroup builtins each take one";
  d.point_at_shader(d.entry().range);
  d.values("count", "limit");
  d.say(fmt::format("{} needs {} variables between the stages, but maxInterStageShaderVariables is {}",
                    quote(d.entry().name), f.actual, limit),
        declared == f.actual ? "pack values into fewer vectors"
                             : fmt::format("it has {}; {}", counted(declared, vertex ? "output" : "input"), others));
}

void word(Description& d, For<Rule::interstage_missing>) {
  const EntryPoint& vertex = *d.options.shader;
  const ShaderVariable& input = d.variable();
  const std::size_t named = find_named(vertex.outputs, &ShaderVariable::name, input.name);
  d.point_at_shader(input.range);
  d.values("location");
  d.say(fmt::format("{} has no vertex output at its location", d.variable_name()),
        named == none ? fmt::format("add @location({}) to what {} returns", input.location, quote(vertex.name))
                      : fmt::format("the vertex output of that name is at @location({}); the stages match by location",
                                    vertex.outputs[named].location));
  d.relate_shader(vertex, named == none ? vertex.range : vertex.outputs[named].range,
                  "the vertex stage's side is here");
}

void word(Description& d, For<Rule::interstage_type>) { describe_pair(d); }

void word(Description& d, For<Rule::interstage_interpolation>) {
  if (d.finding.other != none) return describe_pair(d);
  describe_own_interpolation(d);
}

void describe_between_stages(Description& d) {
  const Finding& f = d.finding;
  if (f.other != none) return describe_pair(d);
  d.point_at_shader(d.entry().range);
  d.values("components", "limit");
  d.say(fmt::format("{} outputs {} components, and wgpu 28 and wgpu-native 27 refuse more than {}",
                    quote(d.entry().name), f.actual, f.expected),
        "pass fewer values between the stages");
}

void describe_stage(Description& d) { word_group<RuleGroup::stage>(d); }

}  // namespace vertexlint::detail
