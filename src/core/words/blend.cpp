#include <fmt/format.h>

#include "../model/state_names.hpp"
#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "state_words.hpp"

namespace vertexlint::detail {
namespace {

std::string component_json(BlendComponent component) {
  return fmt::format(R"({{"operation": "{}", "srcFactor": "{}", "dstFactor": "{}"}})",
                     name_in(blend_operation_names, component.operation),
                     name_in(blend_factor_names, component.src_factor),
                     name_in(blend_factor_names, component.dst_factor));
}

void describe_idle_factors(Description& d, const std::string& subject, const BlendState& blend) {
  const bool alpha = d.finding.other == 1;
  const BlendComponent component = alpha ? blend.alpha : blend.color;
  std::string& pointer = d.diagnostic.pointer;
  pointer += alpha ? "/alpha" : "/color";
  d.say(
      fmt::format(R"({} blends {} with "{}", so both factors must be "one", but they are "{}" and "{}")", subject,
                  alpha ? "alpha" : "colour", name_in(blend_operation_names, component.operation),
                  name_in(blend_factor_names, component.src_factor), name_in(blend_factor_names, component.dst_factor)),
      R"(min and max do not use the factors; dstFactor is "zero" unless it is given)");
  // In compatibility mode, the other targets would have to change too.
  Fix fix{.title = R"(Set both factors to "one")", .safe = !is_compatibility(d.options.device)};
  if (component.src_factor != BlendFactor::one) fix.state_changes.push_back({pointer + "/srcFactor", "\"one\""});
  if (component.dst_factor != BlendFactor::one) fix.state_changes.push_back({pointer + "/dstFactor", "\"one\""});
  d.offer(std::move(fix));
}

void describe_unshared_state(Description& d, const std::string& subject) {
  const Finding& f = d.finding;
  const ColorTarget& other = (*d.options.targets)[f.other];
  const bool mask = f.step == as_step(BlendStep::other_write_mask);
  const std::string_view member = mask ? "writeMask" : "blend";
  d.diagnostic.pointer = fmt::format("/fragment/targets/{}/{}", f.target, member);
  d.diagnostic.related.push_back({"the other target is here", fmt::format("/fragment/targets/{}/{}", f.other, member)});
  d.say(mask ? fmt::format("{} has a writeMask of {}, but colour target {} has {}", subject,
                           (*d.options.targets)[f.target].write_mask, f.other, other.write_mask)
             : fmt::format("{} does not blend as colour target {} does", subject, f.other),
        fmt::format("in compatibility mode, all targets have the same {}", member));
  std::string value = mask ? std::to_string(other.write_mask) : "";
  if (const std::optional<BlendState> blend = other.blend; blend && !mask) {
    value = fmt::format(R"({{"color": {}, "alpha": {}}})", component_json(blend->color), component_json(blend->alpha));
    // The copy would be a fault of its own, or would undo the fix for one.
    const textures::Format format = textures::format_named((*d.options.targets)[f.target].format);
    if (!is_met(format.blend, d.options.device) || !is_known(blend->color) || !is_known(blend->alpha)) return;
  }
  offer_change(d, fmt::format("Use the {} of target {}", member, f.other), d.diagnostic.pointer, std::move(value));
}

}  // namespace

void word(Description& d, For<Rule::blend_state>) {
  const Finding& f = d.finding;
  const ColorTarget& target = (*d.options.targets)[f.target];
  const std::string subject = fmt::format("colour target {} ({})", f.target, printable(target.format, 40));
  std::string& pointer = d.diagnostic.pointer;
  pointer = fmt::format("/fragment/targets/{}/blend", f.target);
  switch (static_cast<BlendStep>(f.step)) {
    case BlendStep::write_mask:
      pointer = fmt::format("/fragment/targets/{}/writeMask", f.target);
      d.diagnostic.values = {{"writeMask", target.write_mask}, {"limit", 0xF}};
      d.say(fmt::format("{} has a writeMask of {}, but the mask for all channels is 15", subject, target.write_mask),
            "red is 1, green is 2, blue is 4 and alpha is 8");
      return offer_change(d, fmt::format("Change to {}", target.write_mask & 0xF), pointer,
                          std::to_string(target.write_mask & 0xF));
    case BlendStep::format:
      if (const textures::Support support = textures::format_named(target.format).blend; support != textures::never) {
        return d.say(fmt::format("blending {} {}", subject, lacking(d, support)),
                     "request the feature, leave blend out, or render to a 16-bit float format");
      }
      d.say(fmt::format("{} blends, but integer formats cannot be blended", subject),
            "leave blend out, or render to a unorm or float format");
      return offer_change(d, "Remove the blend", pointer, {});
    case BlendStep::min_max: return describe_idle_factors(d, subject, *target.blend);
    case BlendStep::dual_source_feature:
      return d.say(fmt::format("the src1 factor of {} {}", subject, lacking(d, Feature::dual_source_blending)),
                   "request the feature, or blend with the first source only");
    case BlendStep::dual_source_targets:
      d.diagnostic.values = {{"count", d.options.targets->size()}, {"limit", 1}};
      return d.say(
          fmt::format("{} blends with a src1 factor, but there are {} targets", subject, d.options.targets->size()),
          "dual-source blending takes exactly one target, and null targets count too");
    case BlendStep::dual_source_output:
      d.relate_shader(d.entry(), d.entry().range, "the entry point is here");
      return d.say(
          fmt::format("{} blends with a src1 factor, but {} has no second source", subject, quote(d.entry().name)),
          "return a struct with @location(0) @blend_src(0) and @location(0) @blend_src(1)");
    default: return describe_unshared_state(d, subject);
  }
}

}  // namespace vertexlint::detail
