#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "state_words.hpp"

namespace vertexlint::detail {
namespace {

void describe_output_misfit(Description& d, const std::string& target, const textures::Format& format) {
  const Finding& f = d.finding;
  const ShaderType type = d.variable().type;
  ShaderType fitting{type.scalar, static_cast<std::uint8_t>(larger(f.actual, f.expected))};
  std::string needs =
      f.cause == Cause::blend_alpha ? "blends with the source's alpha" : "has " + counted(f.expected, "component");
  if (f.cause == Cause::usual) {
    needs = fmt::format("holds {}", family_name(format.family));
    fitting.scalar = scalar_of(format.family);
  }
  d.values("components", "needed");
  d.relate_shader(d.entry(), d.variable().range, "the output is declared here");
  d.say(fmt::format("{} {}, but {} is {}", target, needs, d.variable_name(), name(type)),
        fmt::format("return {} there", name(fitting)));
}

}  // namespace

void describe_one_target(Description& d) {
  const Finding& f = d.finding;
  const std::string_view format = (*d.options.targets)[f.target].format;
  const std::string target = fmt::format("colour target {} ({})", f.target, printable(format, 40));
  d.diagnostic.pointer = fmt::format("/fragment/targets/{}/format", f.target);
  if (f.rule == Rule::missing_feature) {
    d.say(fmt::format("{} {}", target, lacking(d, static_cast<Feature>(f.other))),
          "request the feature, or render to another format");
  } else if (f.cause == Cause::format) {
    d.say(fmt::format("{} is not a colour format that can be rendered to", target),
          textures::format_named(format).name.empty() ? "" : "a depth or stencil format goes in depthStencil");
    suggest_format(d, format, format_names_if([](const textures::Format& row) { return row.components != 0; }));
  } else if (f.cause == Cause::compatibility) {
    d.say(fmt::format("{} does not exist in compatibility mode", target), "use rgba8unorm-srgb");
  } else if (f.cause == Cause::absent) {
    d.relate_shader(d.entry(), d.entry().range, "the entry point is here");
    d.say(fmt::format("{} has no fragment output", target),
          fmt::format("return a value at @location({}), or set the target's writeMask to 0", f.target));
  } else {
    describe_output_misfit(d, target, textures::format_named(format));
  }
}

void word(Description& d, For<Rule::target_mismatch>) {
  const Finding& f = d.finding;
  if (f.target != none) {
    describe_one_target(d);
  } else if (f.cause == Cause::count) {
    d.diagnostic.pointer = "/fragment/targets";
    d.values("count", "limit");
    d.say(fmt::format("there are {} colour targets, but maxColorAttachments is {}", f.actual, f.expected),
          "null targets count too");
  } else {
    d.point_at_shader(d.variable().range);
    d.values("location", "limit");
    d.say(fmt::format("{} is not below maxColorAttachments, which is {}", d.variable_name(), f.expected),
          "an output's location is the index of its colour target");
  }
}

void describe_target(Description& d) { word_group<RuleGroup::target>(d); }

}  // namespace vertexlint::detail
