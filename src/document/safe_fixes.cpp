#include "safe_fixes.hpp"

#include <algorithm>
#include <set>

#include "vertexlint/fix.hpp"

namespace vertexlint::detail {
namespace {

/// How much text may be read again, beyond once more through the document.
constexpr std::size_t max_reread_size = std::size_t{4} << 20;

std::multiset<std::pair<Rule, std::string_view>> errors_in(const Report& report) {
  std::multiset<std::pair<Rule, std::string_view>> errors;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    if (!info(diagnostic.rule).is_warning()) errors.emplace(diagnostic.rule, diagnostic.pointer);
  }
  return errors;
}

bool has_new_error(const Report& before, const Report& after) {
  const auto known = errors_in(before);
  const auto found = errors_in(after);
  return after.omitted > before.omitted || !std::includes(known.begin(), known.end(), found.begin(), found.end());
}

}  // namespace

void confirm_safe_fixes(Report& report, std::string_view text, const std::function<Report(std::string_view)>& check) {
  std::size_t reread = 0;
  for (Diagnostic& diagnostic : report.diagnostics) {
    for (Fix& fix : diagnostic.fixes) {
      // The rules have already tried a change to the layouts.
      if (!fix.safe || !fix.changes.empty()) continue;
      fix.safe = reread <= max_reread_size && !has_new_error(report, check(apply_fix(fix, text)));
      reread += text.size();
    }
  }
}

}  // namespace vertexlint::detail
