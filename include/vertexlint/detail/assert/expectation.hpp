#pragma once

#include <optional>
#include <string>

#include "../../core/report.hpp"

namespace vertexlint::detail {

/// What the test frameworks' matchers ask of a report: no error, no warning either, or a diagnostic of one rule.
struct Expectation {
  std::optional<Rule> broken{};
  bool clean = false;

  bool holds(const Report& report) const { return broken ? report.has(*broken) : clean ? report.clean() : report.ok(); }
  std::string text(bool negated = false) const {
    if (!broken) return std::string(negated ? "is not " : "is ").append(clean ? "clean" : "valid");
    return std::string(negated ? "does not break " : "breaks ").append(name(*broken));
  }
};

}  // namespace vertexlint::detail
