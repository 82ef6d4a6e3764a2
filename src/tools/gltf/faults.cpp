#include "faults.hpp"

#include <fmt/format.h>

#include <utility>

#include "../../core/text/utf8.hpp"
#include "../../core/text/words.hpp"

namespace vertexlint::detail::gltf {

Fault fault_of(const Finding& finding, BufferLayouts buffers, json::Value place, json::Value accessor) {
  Fault fault{finding.rule, Flaw::found_by_rules, place, accessor};
  // An attribute is known by its label, whichever slot it is in.
  const bool by_label = finding.buffer != none && finding.attribute != none;
  VertexAttribute attribute;
  if (finding.buffer < buffers.size()) {
    attribute = buffers[finding.buffer].attributes[by_label ? finding.attribute : 0];
    fault.names.emplace_back(attribute.label);
  }
  fault.numbers = {static_cast<std::uint64_t>(finding.cause),
                   finding.step,
                   by_label ? static_cast<std::uint64_t>(attribute.format) : finding.buffer,
                   finding.input,
                   finding.output,
                   finding.actual,
                   finding.expected};
  return fault;
}

Diagnostic* SharedFaults::add(const Subject& subject, Fault fault) {
  if (info(fault.rule).is_refusal()) ++refusals_;
  if (!fields_.builder.levels.reported().contains(fault.rule)) return nullptr;
  const auto [entry, is_new] =
      by_fault_.try_emplace({fault.rule, fault.flaw, fault.numbers, std::move(fault.names)}, none);
  const std::size_t primitive = subject.value.span().begin;
  if (!is_new) {
    Group* group = entry->second == none ? nullptr : &groups_[entry->second];
    if (group != nullptr && std::exchange(group->last_primitive, primitive) != primitive) ++group->primitives;
  } else if (++groups_by_rule_[fault.rule] > max_diagnostics) {
    fields_.builder.omit(1);
  } else {
    entry->second = groups_.size();
    groups_.push_back(
        {{.rule = fault.rule}, subject, fault.place ? fault.place : subject.value, fault.accessor, primitive, 1});
    return &groups_.back().diagnostic;
  }
  return nullptr;
}

void SharedFaults::report() {
  for (Group& group : groups_) {
    Diagnostic& diagnostic = group.diagnostic;
    if (!fields_.builder.admit(diagnostic.rule)) continue;
    const Subject& first = group.first;
    diagnostic.message.insert(
        0, fmt::format("mesh {}{}, primitive {}{}: ", first.mesh,
                       first.mesh_name.empty() ? "" : " (" + quote(first.mesh_name) + ")", first.primitive,
                       group.primitives == 1 ? "" : fmt::format(" (the first of {} primitives)", group.primitives)));
    diagnostic.values.push_back({"primitives", group.primitives});
    // The rules' own pointers and fixes are for a document, which does not exist.
    diagnostic.fixes.clear();
    std::erase_if(diagnostic.related, [](const Related& related) { return !related.location; });
    if (diagnostic.location)
      diagnostic.related.push_back({.message = "in the shader", .location = diagnostic.location});
    fields_.place(diagnostic, group.place);
    if (group.accessor) fields_.place(diagnostic.related.emplace_back(Related{"the accessor is here"}), group.accessor);
    fields_.builder.keep(std::move(diagnostic));
  }
}

}  // namespace vertexlint::detail::gltf
