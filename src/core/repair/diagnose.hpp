#pragma once

#include <cstddef>
#include <vector>

#include "repair.hpp"

/// Finds the mistakes behind a layout's findings, so that each is reported once, with the change that undoes it.
namespace vertexlint::detail {

/// A repair that the rules have tried, and that was chosen over the others.
struct Explanation {
  Repair repair{};
  bool safe = false;
  std::vector<Finding> findings{};  ///< Those that it clears.
  Rule cause{};                     ///< The rule among them that best names the mistake.
  std::size_t number = 0;           ///< For `Diagnostic::mistake`, once one has been made.
  RuleSet reported{};

  /// Whether a finding needs no diagnostic, because one for its rule already tells of this mistake.
  bool folds(const Finding& finding) const;
};

class Diagnosis {
 public:
  /// Requires a layout that is not `is_past_any_device`.
  Diagnosis(BufferLayouts buffers, const Options& options);

  /// Null if no one change clears the finding without bringing another.
  Explanation* explain(const Finding& finding);

 private:
  Trial trial_;
  std::vector<Explanation> explanations_;
  std::vector<std::size_t> explanation_of_;  ///< By finding of the trial.
};

}  // namespace vertexlint::detail
