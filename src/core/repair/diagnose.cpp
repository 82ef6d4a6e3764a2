#include "diagnose.hpp"

#include <algorithm>
#include <tuple>

#include "judge_repair.hpp"

namespace vertexlint::detail {
namespace {

struct TriedRepair {
  Repair repair;
  Outcome outcome;
  std::size_t cleared;  ///< Without the warnings that right layouts earn.
  int cost;
};

/// The repair that clears most is the best. Of equals, it is the likeliest, and then the smallest.
bool is_better_repair(const TriedRepair& a, const TriedRepair& b) {
  return std::tuple(b.cleared, a.cost, a.repair.changes.size()) <
         std::tuple(a.cleared, b.cost, b.repair.changes.size());
}

/// Chooses among the errors if there is one, so that no error is told as a note under a warning.
Rule cause_among(const std::vector<Finding>& findings, RuleSet errors) {
  NearestFinding error;
  NearestFinding warning;
  for (const Finding& finding : findings) (errors.contains(finding.rule) ? error : warning).add(finding);
  return (error.found() ? error : warning).finding.rule;
}

}  // namespace

bool Explanation::folds(const Finding& finding) const {
  // A few differences from the data may each have a cause of their own. Many mean that it is other data.
  constexpr std::size_t few = 8;
  const bool is_its_own_cause =
      repair.mistake == Mistake::unlike_the_data && finding.rule == Rule::data_mismatch && findings.size() <= few;
  return reported.contains(finding.rule) && !is_its_own_cause;
}

Diagnosis::Diagnosis(BufferLayouts buffers, const Options& options)
    : trial_(buffers, options), explanation_of_(trial_.findings().size(), none) {
  const std::vector<Finding>& findings = trial_.findings();
  const VertexInputs inputs(options);
  std::vector<TriedRepair> tried;
  for (Repair& repair : possible_repairs(buffers, options, findings)) {
    Outcome outcome = trial_.attempt(repair.changes);
    const auto cleared = std::count_if(outcome.cleared.begin(), outcome.cleared.end(), [&](std::size_t index) {
      return info(findings[index].rule).kind != RuleKind::opt_in;
    });
    if (outcome.brings_finding || cleared == 0) continue;
    int price = repair.cost;
    for (const VertexBufferLayout& buffer : outcome.buffers) price += untidiness(buffer, inputs);
    tried.push_back({std::move(repair), std::move(outcome), static_cast<std::size_t>(cleared), price});
  }
  std::stable_sort(tried.begin(), tried.end(), is_better_repair);

  for (TriedRepair& next : tried) {
    const std::vector<std::size_t>& cleared = next.outcome.cleared;
    const auto is_explained = [&](std::size_t index) { return explanation_of_[index] != none; };
    if (std::any_of(cleared.begin(), cleared.end(), is_explained)) continue;
    Explanation explanation{.safe = is_certain(next.repair, next.outcome, buffers, options)};
    explanation.repair = std::move(next.repair);
    for (const std::size_t index : cleared) {
      explanation_of_[index] = explanations_.size();
      explanation.findings.push_back(findings[index]);
    }
    explanation.cause = cause_among(explanation.findings, options.levels.errors());
    explanations_.push_back(std::move(explanation));
  }
}

Explanation* Diagnosis::explain(const Finding& finding) {
  const std::size_t index = trial_.find(finding);
  return index == none || explanation_of_[index] == none ? nullptr : &explanations_[explanation_of_[index]];
}

}  // namespace vertexlint::detail
