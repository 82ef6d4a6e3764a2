#pragma once

// Follows the Catch2 that is already included, and otherwise takes the newest.
#if !defined(TWOBLUECUBES_SINGLE_INCLUDE_CATCH_HPP_INCLUDED) && __has_include(<catch2/matchers/catch_matchers.hpp>)
#include <catch2/catch_tostring.hpp>
#include <catch2/matchers/catch_matchers.hpp>
#elif !defined(TWOBLUECUBES_SINGLE_INCLUDE_CATCH_HPP_INCLUDED)
#include <catch2/catch.hpp>
#endif

#include "detail/assert/expectation.hpp"
#include "vertexlint.hpp"

/// `CHECK_THAT(validate(buffers), IsValid())`. A failure prints the whole report.
namespace vertexlint::catch2 {

#ifdef TWOBLUECUBES_SINGLE_INCLUDE_CATCH_HPP_INCLUDED
class ReportMatcher final : public Catch::MatcherBase<Report> {
#else
class ReportMatcher final : public Catch::Matchers::MatcherBase<Report> {
#endif
 public:
  explicit ReportMatcher(detail::Expectation expectation) : expectation_(expectation) {}

  bool match(const Report& report) const override { return expectation_.holds(report); }
  std::string describe() const override { return expectation_.text(); }

 private:
  detail::Expectation expectation_;
};

inline ReportMatcher IsValid() { return ReportMatcher({}); }
/// Unlike `IsValid`, it fails on a warning, such as the one for swapped locations.
inline ReportMatcher IsClean() { return ReportMatcher({.clean = true}); }
inline ReportMatcher Breaks(Rule rule) { return ReportMatcher({rule}); }

}  // namespace vertexlint::catch2
