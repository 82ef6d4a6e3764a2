#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "state_words.hpp"

namespace vertexlint::detail {

void word(Description& d, For<Rule::workgroup_limit>) {
  const Finding& f = d.finding;
  const std::string entry = quote(d.entry().name);
  const std::string_view raise = "or request a higher limit from the adapter";
  d.point_at_shader(d.entry().range);
  d.values("size", "limit");
  switch (static_cast<WorkgroupStep>(f.step)) {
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
