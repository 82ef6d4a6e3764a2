#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "../core/text/words.hpp"
#include "batch.hpp"
#include "depfile.hpp"
#include "vertexlint/output.hpp"

namespace vertexlint::command {
namespace {

constexpr std::string_view checked_endings[] = {".pipeline.json", ".gltf", ".glb"};

std::string summary_of(const std::vector<Report>& reports, std::size_t files, std::size_t empty, std::size_t unread) {
  std::size_t errors = 0;
  std::size_t warnings = 0;
  std::size_t omitted = 0;
  for (const Report& report : reports) {
    omitted += report.omitted;
    for (const Diagnostic& diagnostic : report.diagnostics)
      ++(diagnostic.severity == Severity::error ? errors : warnings);
  }
  std::string summary = fmt::format("checked {}: ", detail::counted(files, "file"));
  summary += errors + warnings == 0
                 ? "nothing to report"
                 : fmt::format("{}, {}", detail::counted(errors, "error"), detail::counted(warnings, "warning"));
  if (omitted > 0) summary += fmt::format(", {} more not shown", omitted);
  if (empty > 0) summary += fmt::format("; {} no shader", detail::counted(empty, "file has", "files have"));
  if (unread > 0) summary += fmt::format("; {} could not be read", detail::counted(unread, "path"));
  return summary + '\n';
}

std::string render(const std::vector<Report>& reports, const Arguments& arguments, Color color) {
  if (arguments.format == "json") return to_json(reports);
  if (arguments.format == "sarif") return to_sarif(reports);
  std::string text;
  for (const Report& report : reports) {
    if (!report.diagnostics.empty()) text += to_string(report, color) + '\n';
  }
  return text;
}

}  // namespace

Status run_check(const Arguments& arguments) {
  const Workspace workspace(arguments);
  std::vector<Job> jobs = jobs_for(arguments.paths, checked_endings, workspace);
  std::vector<std::vector<Report>> results(jobs.size());
  run_jobs(jobs, arguments, "check", [&](std::size_t index) { results[index] = workspace.check(jobs[index].path); });

  std::vector<Report> reports;
  reports.reserve(jobs.size() + 1);
  std::size_t unread = 0;
  std::size_t empty = 0;
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    std::move(results[index].begin(), results[index].end(), std::back_inserter(reports));
    if (!jobs[index].failure.empty()) {
      write_to(stderr, fmt::format("vertexlint: error: {}\n", jobs[index].failure));
      ++unread;
    } else if (results[index].empty()) {
      ++empty;
    }
  }
  std::size_t files = jobs.size() - unread;
  if (const std::optional<Report>& report = workspace.pipeline_report(); report && !report->diagnostics.empty()) {
    reports.push_back(*report);
    ++files;
  }
  const bool ok = std::all_of(reports.begin(), reports.end(), [](const Report& report) { return report.ok(); });
  const Status status = unread > 0 ? could_not_run : ok ? clean : has_errors;

  const bool text_on_screen = arguments.format == "text" && arguments.output.empty();
  const std::string summary = arguments.quiet ? "" : summary_of(reports, files, empty, unread);
  std::vector<std::string> paths{workspace.output_path()};
  if (!arguments.depfile.empty()) paths.push_back(arguments.depfile);
  Outputs outputs = workspace.open(paths);
  outputs.write(0, render(reports, arguments, workspace.output_color()) + (text_on_screen ? summary : ""));
  if (!arguments.depfile.empty()) outputs.write(1, depfile(arguments, workspace, status == clean));
  outputs.commit();
  if (status != clean) backdate_depfile(arguments);
  if (!text_on_screen && (!arguments.output.empty() || is_terminal(stderr))) write_to(stderr, summary);
  return status;
}

}  // namespace vertexlint::command
