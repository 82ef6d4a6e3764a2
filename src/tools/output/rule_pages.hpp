#pragma once

#include <string_view>

namespace vertexlint::detail {

struct RulePage {
  std::string_view reason;
  std::string_view example;  ///< Both examples in one: `<<bad|good>>` marks where they differ.
  std::string_view language;
};

/// In the order of `Rule`.
inline constexpr RulePage rule_pages[] = {
#define VERTEXLINT_DETAIL_RULE(rule, name, kind, group, language, summary, reason, example) \
  {reason, example, #language},
#include "vertexlint/detail/tables/rules.inc"
#undef VERTEXLINT_DETAIL_RULE
};

}  // namespace vertexlint::detail
