#include "report.hpp"

#include <string>
#include <vector>

struct vertexlint_report {
  vertexlint::Report report;
  std::string text{};
  std::vector<vertexlint_diagnostic> diagnostics{};
};

vertexlint_report* vertexlint::detail::hand_to_c(Report report) {
  auto* result = new vertexlint_report{std::move(report)};
  result->text = to_string(result->report);
  for (const Diagnostic& diagnostic : result->report.diagnostics) {
    const std::optional<Location>& location = diagnostic.location;
    // The name of a rule is a literal, so a NUL follows it.
    result->diagnostics.push_back({name(diagnostic.rule).data(), diagnostic.severity == Severity::error,
                                   diagnostic.message.c_str(), diagnostic.help.c_str(), diagnostic.pointer.c_str(),
                                   location ? location->line : 0, location ? location->column : 0});
  }
  return result;
}

bool vertexlint_report_ok(const vertexlint_report* report) { return report != nullptr && report->report.ok(); }

bool vertexlint_report_clean(const vertexlint_report* report) { return report != nullptr && report->report.clean(); }

bool vertexlint_report_has(const vertexlint_report* report, const char* rule) {
  const std::optional<vertexlint::Rule> named = vertexlint::parse_rule(rule == nullptr ? "" : rule);
  return report != nullptr && named && report->report.has(*named);
}

size_t vertexlint_report_count(const vertexlint_report* report) {
  return report == nullptr ? 0 : report->diagnostics.size();
}

const vertexlint_diagnostic* vertexlint_report_diagnostic(const vertexlint_report* report, size_t index) {
  return index < vertexlint_report_count(report) ? &report->diagnostics[index] : nullptr;
}

const char* vertexlint_report_text(const vertexlint_report* report) {
  return report == nullptr ? "" : report->text.c_str();
}

void vertexlint_report_free(vertexlint_report* report) { delete report; }
