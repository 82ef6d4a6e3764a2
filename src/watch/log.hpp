#pragma once

#include <functional>
#include <set>
#include <string>

#include "vertexlint/core/report.hpp"

namespace vertexlint::detail::watch {

/// What a watch build says on standard error.
class Log {
 public:
  /// Reads VERTEXLINT_ALLOW and VERTEXLINT_WARN.
  Log();

  /// Tells the diagnostics that have not been told of `subject`, such as `the pipeline "sky"`. `caller` is asked only
  /// then.
  void tell(Report report, const std::string& subject, const std::function<std::string()>& caller);
  /// Tells, once, of something that went wrong in the watching itself. An empty problem is none.
  void fail(const std::string& problem);
  static void say(const std::string& line);

  const Report& report() const { return told_; }
  bool has_failed() const { return has_failed_; }

  Levels levels = Levels::strict();

 private:
  RuleSet rules_in(const char* variable);

  Report told_;
  std::set<std::string> keys_;
  bool has_failed_ = false;
};

}  // namespace vertexlint::detail::watch
