#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "state_words.hpp"

namespace vertexlint::detail {

void word(Description& d, For<Rule::not_checked>) {
  if (d.finding.stage != ShaderStage::compute)
    return d.say("the vertex stage can write to storage, which only a native device's own feature allows");
  d.point_at_shader(d.entry().range);
  d.say(fmt::format("a size of the workgroup of {} is not checked, since vertexlint does not evaluate it",
                    quote(d.entry().name)),
        "use integers, consts and overrides, with arithmetic, u32(), i32(), min, max, clamp and abs");
}

void word(Description& d, For<Rule::workgroup_limit>) {
  const Finding& f = d.finding;
  const std::string entry = quote(d.entry().name);
  const std::string_view raise = "or request a higher limit from the adapter";
  d.point_at_shader(d.entry().range);
  d.values("size", "limit");
  switch (static_cast<WorkgroupStep>(f.step)) {
    case WorkgroupStep::impossible:
      d.diagnostic.values.clear();
      return d.say(
          fmt::format("with this pipeline's constants, a size of the workgroup of {} or of its arrays is not 1 or more",
                      entry),
          "check the values and the defaults of the overrides that the sizes use");
    case WorkgroupStep::storage:
      return d.say(fmt::format("{} uses {} bytes of workgroup storage, but maxComputeWorkgroupStorageSize is {}", entry,
                               f.actual, f.expected),
                   fmt::format("each variable is rounded up to 16 bytes; use smaller ones, {}", raise));
    case WorkgroupStep::invocations:
      return d.say(fmt::format("{} has {} invocations in a workgroup, but maxComputeInvocationsPerWorkgroup is {}",
                               entry, f.actual, f.expected),
                   fmt::format("that is the product of the three sizes; dispatch more workgroups, {}", raise));
    default:
      return d.say(fmt::format("{} has a workgroup size of {} in {}, but maxComputeWorkgroupSize{} is {}", entry,
                               f.actual, "xyz"[f.step], "XYZ"[f.step], f.expected),
                   fmt::format("dispatch more and smaller workgroups, {}", raise));
  }
}

}  // namespace vertexlint::detail
