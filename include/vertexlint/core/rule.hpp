#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "enum_set.hpp"

namespace vertexlint {

/// `stride_alignment`, `name_mismatch` and so on: each rule's name, with underscores. Enumerators keep their values.
enum class Rule : std::uint8_t {
#define VERTEXLINT_DETAIL_RULE(rule, ...) rule,
#include "../detail/tables/rules.inc"
#undef VERTEXLINT_DETAIL_RULE
};

/// What breaking a rule means, and so what it fails by default.
enum class RuleKind : std::uint8_t {
  refusal,     ///< WebGPU refuses the input. It is always an error.
  unreadable,  ///< A refusal too: the input cannot be read, so WebGPU's answer is unknown.
  mismatch,    ///< It contradicts a struct, a name or other data that was given, or data would be lost. It is an error.
  suspicion,   ///< It is almost always a slip. It is a warning, which fails `clean()` and the command.
  opt_in,      ///< A suspicion that correct programs often earn, so it is off.
  notice,      ///< It tells of a file, or of what was not checked. It is a warning that fails nothing.
};

struct RuleInfo {
  Rule rule{};
  std::string_view name{};
  RuleKind kind{};
  std::string_view summary{};

  /// Every other rule takes a level.
  constexpr bool is_refusal() const { return kind == RuleKind::refusal || kind == RuleKind::unreadable; }
};

/// Every rule, in the order of `Rule`.
inline constexpr RuleInfo all_rules[] = {
#define VERTEXLINT_DETAIL_RULE(rule, name, kind, group, language, summary, ...) \
  {Rule::rule, name, RuleKind::kind, summary},
#include "../detail/tables/rules.inc"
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

inline constexpr RuleSet refusals = rules_of(RuleKind::refusal) | rules_of(RuleKind::unreadable);
inline constexpr RuleSet default_errors = refusals | rules_of(RuleKind::mismatch);
inline constexpr RuleSet suspicions = rules_of(RuleKind::suspicion);
inline constexpr RuleSet notices = rules_of(RuleKind::notice);

}  // namespace detail

/// The level of each rule. The last call that names a rule wins, but a refusal is always an error.
class Levels {
 public:
  /// The levels of the command and of a watch build, where a suspicion is an error too.
  static constexpr Levels strict() { return Levels().deny(detail::suspicions); }

  constexpr Levels& allow(RuleSet rules) { return set(reported_ - rules, errors_ - rules); }
  constexpr Levels& warn(RuleSet rules) { return set(reported_ | rules, errors_ - rules); }
  constexpr Levels& deny(RuleSet rules) { return set(reported_ | rules, errors_ | rules); }

  /// The rules that are reported at all.
  constexpr RuleSet reported() const { return reported_; }
  /// Those among them that fail `clean()`.
  constexpr RuleSet faults() const { return (reported_ - detail::notices) | errors_; }
  /// Those among them that fail `ok()`.
  constexpr RuleSet errors() const { return errors_; }

 private:
  constexpr Levels& set(RuleSet reported, RuleSet errors) {
    reported_ = reported | detail::refusals;
    errors_ = errors | detail::refusals;
    return *this;
  }

  RuleSet reported_ = detail::default_errors | detail::suspicions | detail::notices;
  RuleSet errors_ = detail::default_errors;
};

}  // namespace vertexlint
