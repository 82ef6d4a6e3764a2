#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "../text/source.hpp"
#include "vertexlint/core/input_limits.hpp"
#include "vertexlint/core/report.hpp"

namespace vertexlint::detail {

/// Gathers one file's diagnostics. It applies the levels and the cap, and puts them in source order.
class ReportBuilder {
 public:
  ReportBuilder(std::string path, const Levels& rule_levels) : levels(rule_levels) { report_.path = std::move(path); }

  /// Notes that `rule` is broken, and returns whether a diagnostic for it should be made and passed to `keep`.
  /// So nobody words the findings that are allowed or past the cap.
  bool admit(Rule rule);
  /// Whether a diagnostic for `rule` is worth wording with care.
  bool has_room(Rule rule) { return levels.reported().contains(rule) && kept(severity_of(rule)) < max_diagnostics; }
  /// Drops a repeat of an earlier diagnostic, as when two pipelines share a faulty shader.
  void keep(Diagnostic diagnostic);

  void add(Diagnostic diagnostic);
  void add(Rule rule, Span span, std::string message, std::string help = {}, std::string pointer = {});
  /// Adds what another report found, under this one's levels.
  void merge(const Report& report);
  void omit(std::size_t count) { report_.omitted += count; }
  /// A number for `Diagnostic::mistake` that this report has not used.
  std::size_t new_mistake() { return ++mistakes_; }

  bool is_refused() const { return report_.verdict != Verdict::accepted; }

  /// Whether this is the first time that `source` offers its diagnostics for `rule`.
  bool is_new(const void* source, Rule rule) { return merged_.emplace(source, rule).second; }
  Location locate(Span span) const { return detail::locate(span); }
  Report finish() &&;

  Levels levels;

 private:
  bool make_room_for_limit();
  Severity severity_of(Rule rule) const { return levels.errors().contains(rule) ? Severity::error : Severity::warning; }
  std::size_t& kept(Severity severity) { return severity == Severity::error ? errors_ : warnings_; }

  Report report_;
  std::size_t mistakes_ = 0;
  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
  bool has_unchecked_part_ = false;
  std::set<std::pair<const void*, Rule>> merged_;
};

/// A report of one fault that has no place in the file.
Report single_fault(std::string_view path, Rule rule, std::string message, std::string help = {});

}  // namespace vertexlint::detail
