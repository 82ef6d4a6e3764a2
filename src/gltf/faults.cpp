#include "faults.hpp"

#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "vertexlint/detail/rules/finding.hpp"

namespace vertexlint::detail::gltf {

void SharedFaults::add(const Subject& subject, Diagnostic diagnostic, json::Value place, json::Value cause) {
  if (!info(diagnostic.rule).is_warning()) ++refusals_;
  if (!fields_.builder.levels.reported().contains(diagnostic.rule)) return;
  const auto [entry, is_new] = by_message_.emplace(std::string(name(diagnostic.rule)) + diagnostic.message, none);
  const std::size_t primitive = subject.value.span().begin;
  if (!is_new) {
    Group* group = entry->second == none ? nullptr : &groups_[entry->second];
    if (group != nullptr && std::exchange(group->last_primitive, primitive) != primitive) ++group->primitives;
  } else if (++groups_by_rule_[diagnostic.rule] > max_diagnostics) {
    fields_.builder.omit(1);
  } else {
    entry->second = groups_.size();
    groups_.push_back({std::move(diagnostic), subject, place, cause, primitive, 1});
  }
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
    if (group.cause) fields_.place(diagnostic.related.emplace_back(Related{"the accessor is here"}), group.cause);
    fields_.builder.keep(std::move(diagnostic));
  }
}

}  // namespace vertexlint::detail::gltf
