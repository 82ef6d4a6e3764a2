#include "value_faults.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "../../../core/text/utf8.hpp"
#include "../../../core/text/words.hpp"

namespace vertexlint::detail::gltf {

void ValueFaults::check(const VertexBlock& block, const Subject& subject) {
  const VertexBufferLayout& buffer = block.layouts[block.slot];
  for (const Feed& feed : block.feeds) {
    const VertexAttribute& attribute = buffer.attributes[feed.attribute];
    const Observed& observed = block.observed[feed.attribute];
    const RuleSet allowed = buffer.allow | attribute.allow;
    const auto fault = [&](Rule rule, Flaw flaw) {
      return Fault{rule,
                   flaw,
                   subject.value["attributes"][attribute.label],
                   feed.source != none ? block.sources[feed.source].accessor->value : json::Value(),
                   {std::string(attribute.label)},
                   {static_cast<std::uint64_t>(attribute.format)}};
    };
    if (observed.not_finite && !allowed.contains(Rule::mesh_value)) {
      file_.faults.add(subject, fault(Rule::mesh_value, Flaw::not_finite), [&] {
        return Words{fmt::format("{} of vertex {} is not finite", quote(attribute.label), *observed.not_finite),
                     "mend the mesh, and export it again"};
      });
    }
    if (observed.dropped && !allowed.contains(Rule::repack_loss)) {
      file_.faults.add(subject, fault(Rule::repack_loss, Flaw::dropped_component), [&] {
        const std::uint32_t taken = block.cares[feed.attribute].taken;
        return Words{fmt::format("{} has the value ({:g}), and its input takes {} components, but {} keeps only {}",
                                 quote(attribute.label), fmt::join(std::span(*observed.dropped).first(taken), ", "),
                                 taken, name(attribute.format), info(attribute.format).components),
                     "choose a format with as many components as the input has"};
      });
    }
    if (!are_losses_told(observed.losses, buffer, attribute)) continue;
    // An attribute has one diagnostic, which is worded again as its totals grow.
    Total& total = totals_[{std::string(attribute.label), attribute.format}];
    total.losses.add(observed.losses);
    if (Diagnostic* first = file_.faults.add(subject, fault(Rule::repack_range, Flaw::out_of_range)))
      total.diagnostic = first;
    if (total.diagnostic != nullptr) word_losses(*total.diagnostic, total.losses, attribute);
  }
}

ValueFaults::Influence ValueFaults::find(const InfluenceSet& set, std::size_t least_joint) {
  const auto [entry, is_new] = found_.try_emplace({set.joints.accessor, set.weights.accessor, least_joint});
  if (is_new || set.joints.draco) entry->second = find_influence(file_, views_, set, least_joint);
  return entry->second;
}

void ValueFaults::check_influences(const Job& job) {
  std::uint32_t highest_joint = 0;
  RuleSet allowed;
  for (const VertexBlock* block : job.slots) {
    for (std::size_t index = 0; block != nullptr && index < block->observed.size(); ++index) {
      const VertexBufferLayout& buffer = block->layouts[block->slot];
      const Meaning meaning = block->cares[index].meaning;
      if (meaning == Meaning::joints) highest_joint = std::max(highest_joint, block->observed[index].highest_joint);
      if (meaning == Meaning::joints || meaning == Meaning::weights)
        allowed |= buffer.allow | buffer.attributes[index].allow;
    }
  }
  const RuleSet wanted = file_.options.levels.reported() - allowed;
  const std::optional<std::size_t> joints = scene_.joint_count(job.subject.mesh);
  for (std::size_t set = 0; set < job.influences.size(); ++set) {
    const std::string label = fmt::format("JOINTS_{}", set);
    const json::Value place = job.subject.value["attributes"][label];
    const bool is_dropped = set >= job.kept_sets && wanted.contains(Rule::repack_loss);
    if (const Influence found = is_dropped ? find(job.influences[set], 0) : std::nullopt) {
      file_.faults.add(job.subject, {Rule::repack_loss, Flaw::dropped_influences, place, {}, {label}}, [&] {
        return Words{
            fmt::format("{} has weight at vertex {}, but the output has only {} for each vertex", quote(label),
                        found->first, counted(4 * job.kept_sets, "influence")),
            "read that set too, export with fewer influences, or pass --allow repack-loss to keep the largest"};
      });
    }
    const bool may_be_past = joints && highest_joint >= *joints && wanted.contains(Rule::mesh_value);
    if (const Influence found = may_be_past ? find(job.influences[set], *joints) : std::nullopt) {
      file_.faults.add(job.subject, {Rule::mesh_value, Flaw::joint_past_skin, place, {}, {label}}, [&] {
        return Words{fmt::format("{} gives weight to joint {:g} at vertex {}, but the skin has {}", quote(label),
                                 found->second, found->first, counted(*joints, "joint")),
                     "export the mesh with its whole skeleton"};
      });
    }
  }
}

}  // namespace vertexlint::detail::gltf
