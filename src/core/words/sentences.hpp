#pragma once

#include <utility>

#include "describe.hpp"

/// Ties each rule in the table to its sentence. The file of a group has `void word(Description&, For<Rule::...>)` for
/// each rule of that group, and a `describe_<group>` that calls `word_group`, which does not compile if one is
/// missing.
namespace vertexlint::detail {

/// Ends the help of `attribute-overlap`, whichever repair that help offers.
inline constexpr char if_overlap_is_meant[] = "; if the overlap is deliberate, allow \"attribute-overlap\"";

enum class RuleGroup : std::uint8_t {
  reader,
  arguments,
  shader,
  layout,
  layout_warnings,
  data,
  stage,
  target,
  state,
  resources,
  draw,
  structs
};

inline constexpr RuleGroup rule_groups[] = {
#define VERTEXLINT_DETAIL_RULE(rule, name, kind, group, ...) RuleGroup::group,
#include "vertexlint/detail/tables/rules.inc"
#undef VERTEXLINT_DETAIL_RULE
};

template <Rule>
struct For {};

template <RuleGroup Group, std::size_t Index>
void word_if_broken(Description& d) {
  if constexpr (rule_groups[Index] == Group) {
    if (d.finding.rule == all_rules[Index].rule) word(d, For<all_rules[Index].rule>());
  }
}

template <RuleGroup Group>
void word_group(Description& d) {
  [&]<std::size_t... Index>(std::index_sequence<Index...>) { (word_if_broken<Group, Index>(d), ...); }
  (std::make_index_sequence<std::size(all_rules)>());
}

}  // namespace vertexlint::detail
