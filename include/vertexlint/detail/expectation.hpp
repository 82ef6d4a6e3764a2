#pragma once

#include <optional>
#include <string>

#include "../report.hpp"

namespace vertexlint::detail {

/// What the test frameworks' matchers ask of a report: no error, or a diagnostic of one rule.
struct Expectation {
  std::optional<Rule> broken{};

  bool holds(const Report& report) const { return broken ? report.has(*broken) : report.ok(); }
  std::string text(bool negated = false) const {
    if (!broken) return negated ? "is not valid" : "is valid";
    return std::string(negated ? "does not break " : "breaks ").append(name(*broken));
  }
};

}  // namespace vertexlint::detail
