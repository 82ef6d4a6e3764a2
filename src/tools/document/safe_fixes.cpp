#include "safe_fixes.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "vertexlint/core/fix.hpp"
#include "vertexlint/core/input_limits.hpp"

namespace vertexlint::detail {
namespace {

/// How much text may be read again, beyond once more through the document.
constexpr std::size_t max_reread_size = std::size_t{2} << 20;

std::multiset<std::pair<Rule, std::string_view>> errors_in(const Report& report) {
  std::multiset<std::pair<Rule, std::string_view>> errors;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    if (info(diagnostic.rule).is_refusal()) errors.emplace(diagnostic.rule, diagnostic.pointer);
  }
  return errors;
}

/// A report with no room for more errors may hide a new one.
bool may_have_new_error(const Report& before, const Report& after) {
  const auto known = errors_in(before);
  const auto found = errors_in(after);
  const auto is_error = [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; };
  const auto kept =
      static_cast<std::size_t>(std::count_if(after.diagnostics.begin(), after.diagnostics.end(), is_error));
  return kept >= max_diagnostics || !std::includes(known.begin(), known.end(), found.begin(), found.end());
}

/// The fixes to try, in batches. The pipelines of a list do not affect each other, so a batch may have one for each.
std::vector<std::vector<Fix*>> batches_of(Report& report) {
  constexpr std::string_view list = "/pipelines/";
  std::vector<std::vector<Fix*>> batches;
  std::vector<std::vector<Fix*>> alone;
  std::map<std::string_view, std::size_t> counts;
  for (Diagnostic& diagnostic : report.diagnostics) {
    const std::string_view pointer = diagnostic.pointer;
    for (Fix& fix : diagnostic.fixes) {
      // The rules have already tried a change to the layouts.
      if (!fix.safe || !fix.changes.empty()) continue;
      if (!pointer.starts_with(list)) {
        alone.push_back({&fix});
        continue;
      }
      const std::size_t rank = counts[pointer.substr(0, pointer.find('/', list.size()))]++;
      if (rank == batches.size()) batches.emplace_back();
      batches[rank].push_back(&fix);
    }
  }
  batches.insert(batches.end(), alone.begin(), alone.end());
  return batches;
}

}  // namespace

void confirm_safe_fixes(Report& report, std::string_view text, const std::function<Report(std::string_view)>& check) {
  std::size_t reread = 0;
  std::vector<std::vector<Fix*>> batches = batches_of(report);
  while (!batches.empty()) {
    const std::vector<Fix*> batch = std::move(batches.back());
    batches.pop_back();
    Fix together;
    for (const Fix* fix : batch) together.edits.insert(together.edits.end(), fix->edits.begin(), fix->edits.end());
    const bool has_time = reread <= max_reread_size;
    reread += text.size();
    if (has_time && !may_have_new_error(report, check(apply_fix(together, text)))) continue;
    if (has_time && batch.size() > 1) {
      const auto middle = batch.begin() + static_cast<std::ptrdiff_t>(batch.size() / 2);
      batches.emplace_back(batch.begin(), middle);
      batches.emplace_back(middle, batch.end());
    } else {
      for (Fix* fix : batch) fix->safe = false;
    }
  }
}

}  // namespace vertexlint::detail
