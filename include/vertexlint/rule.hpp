#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>

#include "enum_set.hpp"

namespace vertexlint {

/// `stride_alignment`, `name_mismatch` and so on: each rule's name, with underscores. Enumerators keep their values.
enum class Rule : std::uint8_t {
#define VERTEXLINT_DETAIL_RULE(rule, ...) rule,
#include "detail/rules/list.inc"
#undef VERTEXLINT_DETAIL_RULE
};

enum class RuleKind : std::uint8_t {
  error,       ///< WebGPU would refuse the input.
  unreadable,  ///< An error too: the input cannot be read, so WebGPU's answer is unknown.
  warning,     ///< WebGPU accepts the input, but it is probably not what the author meant.
  opt_in,      ///< A warning that is off by default.
};

struct RuleInfo {
  Rule rule{};
  std::string_view name{};
  RuleKind kind{};
  std::string_view summary{};

  /// Only warnings take a level.
  constexpr bool is_warning() const { return kind == RuleKind::warning || kind == RuleKind::opt_in; }
};

/// Every rule, in the order of `Rule`.
inline constexpr RuleInfo all_rules[] = {
#define VERTEXLINT_DETAIL_RULE(rule, name, kind, group, language, summary, ...) \
  {Rule::rule, name, RuleKind::kind, summary},
#include "detail/rules/list.inc"
#undef VERTEXLINT_DETAIL_RULE
};

template <>
inline constexpr std::size_t detail::enum_set_capacity<Rule> = std::size(all_rules);

using RuleSet = EnumSet<Rule>;

constexpr RuleInfo info(Rule rule) {
  const auto index = static_cast<std::size_t>(rule);
  return index < std::size(all_rules) ? all_rules[index] : RuleInfo{};
}

constexpr std::string_view name(Rule rule) { return info(rule).name; }

constexpr std::optional<Rule> parse_rule(std::string_view name) {
  for (const RuleInfo& rule : all_rules) {
    if (rule.name == name) return rule.rule;
  }
  return std::nullopt;
}

namespace detail {

constexpr RuleSet rules_of(RuleKind kind) {
  RuleSet rules;
  for (const RuleInfo& rule : all_rules) {
    if (rule.kind == kind) rules |= rule.rule;
  }
  return rules;
}

inline constexpr RuleSet error_rules = rules_of(RuleKind::error) | rules_of(RuleKind::unreadable);

}  // namespace detail

/// The warnings that are on unless they are allowed.
inline constexpr RuleSet default_warnings = detail::rules_of(RuleKind::warning);

/// The level of each warning rule. The last call that names a rule wins. Error rules are always errors.
class Levels {
 public:
  constexpr Levels& allow(RuleSet rules) { return set(reported_ - rules, errors_ - rules); }
  constexpr Levels& warn(RuleSet rules) { return set(reported_ | rules, errors_ - rules); }
  constexpr Levels& deny(RuleSet rules) { return set(reported_ | rules, errors_ | rules); }

  /// The rules that are reported at all, and those among them that are reported as errors.
  constexpr RuleSet reported() const { return reported_; }
  constexpr RuleSet errors() const { return errors_; }

 private:
  constexpr Levels& set(RuleSet reported, RuleSet errors) {
    reported_ = reported | detail::error_rules;
    errors_ = errors | detail::error_rules;
    return *this;
  }

  RuleSet reported_ = detail::error_rules | default_warnings;
  RuleSet errors_ = detail::error_rules;
};

}  // namespace vertexlint
