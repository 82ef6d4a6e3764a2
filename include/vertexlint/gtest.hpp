#pragma once

#include <gtest/gtest.h>

#include <ostream>

#include "detail/assert/expectation.hpp"
#include "vertexlint.hpp"

/// `EXPECT_TRUE(IsValid(validate(buffers)))`, or with GoogleMock `EXPECT_THAT(validate(buffers), IsValid())`. A
/// failure prints the whole report.
namespace vertexlint::gtest {

class ReportMatcher {
 public:
  using is_gtest_matcher = void;

  explicit ReportMatcher(detail::Expectation expectation) : expectation_(expectation) {}

  bool MatchAndExplain(const Report& report, std::ostream* /*listener*/) const { return expectation_.holds(report); }
  void DescribeTo(std::ostream* stream) const { *stream << expectation_.text(); }
  void DescribeNegationTo(std::ostream* stream) const { *stream << expectation_.text(true); }

  testing::AssertionResult operator()(const Report& report) const {
    const bool holds = expectation_.holds(report);
    return testing::AssertionResult(holds) << "the layout " << expectation_.text(!holds) << ":\n" << report;
  }

 private:
  detail::Expectation expectation_;
};

inline ReportMatcher IsValid() { return ReportMatcher({}); }
/// Unlike `IsValid`, it fails on a warning, such as the one for swapped locations.
inline ReportMatcher IsClean() { return ReportMatcher({.clean = true}); }
inline ReportMatcher Breaks(Rule rule) { return ReportMatcher({rule}); }
inline testing::AssertionResult IsValid(const Report& report) { return IsValid()(report); }
inline testing::AssertionResult IsClean(const Report& report) { return IsClean()(report); }
inline testing::AssertionResult Breaks(const Report& report, Rule rule) { return Breaks(rule)(report); }

}  // namespace vertexlint::gtest
