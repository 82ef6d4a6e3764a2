#include "log.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "../core/text/utf8.hpp"
#include "../core/text/words.hpp"
#include "vertexlint/core/input_limits.hpp"

namespace vertexlint::detail::watch {

Log::Log() { levels.warn(rules_in("VERTEXLINT_WARN")).allow(rules_in("VERTEXLINT_ALLOW")); }

RuleSet Log::rules_in(const char* variable) {
  const char* const value = std::getenv(variable);
  std::istringstream list(value == nullptr ? "" : value);
  RuleSet rules;
  for (std::string name; std::getline(list >> std::ws, name, ',');) {
    name.erase(name.find_last_not_of(' ') + 1);
    const std::optional<Rule> rule = parse_rule(name);
    if (rule && !info(*rule).is_refusal()) {
      rules |= *rule;
    } else if (!name.empty()) {
      const std::string hint = rule ? "" : did_you_mean(name, names_of(all_rules));
      fail(fmt::format("{} has {}, which is not a rule that takes a level{}{}", variable, quote(name),
                       hint.empty() ? "" : "; ", hint));
    }
  }
  return rules;
}

void Log::say(const std::string& line) { std::fputs((line + '\n').c_str(), stderr); }

void Log::fail(const std::string& problem) {
  if (problem.empty() || !keys_.insert(problem).second) return;
  has_failed_ = true;
  say("vertexlint: error: " + problem);
}

void Log::tell(Report report, const std::string& subject, const std::function<std::string()>& caller) {
  std::erase_if(report.diagnostics, [&](const Diagnostic& found) {
    // A mistake in a shader or a struct is the same one, whichever pipeline meets it.
    const bool is_own = found.rule != Rule::invalid_shader && found.rule != Rule::struct_mismatch;
    return !keys_
                .insert(fmt::format("{}\n{}\n{}\n{}", is_own ? subject : "", is_own ? found.pointer : "", found.message,
                                    found.location ? found.location->excerpt : ""))
                .second;
  });
  if (report.diagnostics.empty()) return;
  has_failed_ = has_failed_ || !report.ok();
  const std::string place = caller();
  say(fmt::format("{}: in {}:\n{}", place.empty() ? "vertexlint" : printable(place), subject, to_string(report)));

  if (report.verdict != Verdict::accepted && told_.verdict != Verdict::refused) told_.verdict = report.verdict;
  for (Diagnostic& found : report.diagnostics) {
    // The numbers of mistakes are those of one pipeline's report.
    if (found.mistake != 0) found.mistake += keys_.size() * max_diagnostics;
    found.related.push_back({"in " + subject});
    const bool has_room = told_.diagnostics.size() < max_diagnostics;
    if (has_room) told_.diagnostics.push_back(found);
    if (!has_room && found.severity == Severity::error) told_.diagnostics.back() = std::move(found);
    told_.omitted += has_room ? 0 : 1;
  }
}

}  // namespace vertexlint::detail::watch
