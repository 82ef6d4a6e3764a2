#include <fmt/format.h>

#include "../core/text/utf8.hpp"
#include "../core/text/words.hpp"
#include "arguments.hpp"
#include "files.hpp"
#include "vertexlint/output.hpp"

namespace vertexlint::command {

Status run_explain(const Arguments& arguments) {
  constexpr std::string_view kinds[] = {"refusal", "refusal", "mismatch", "suspicion", "off", "notice"};
  std::string text;
  for (const std::string& typed : arguments.paths) {
    const std::optional<Rule> rule = parse_rule(typed);
    if (!rule) {
      const std::string hint = detail::did_you_mean(typed, detail::names_of(all_rules));
      throw Failure(fmt::format("{} is not a rule; {}", detail::quote(typed),
                                hint.empty() ? "\"vertexlint explain\" lists them" : hint));
    }
    text += (text.empty() ? "" : "\n") + explain(*rule);
  }
  for (const RuleInfo& rule : all_rules) {
    if (arguments.paths.empty())
      text += fmt::format("{:26}{:11}{}\n", rule.name, detail::name_in(kinds, rule.kind), rule.summary);
  }
  write_to(stdout, text);
  return clean;
}

}  // namespace vertexlint::command
