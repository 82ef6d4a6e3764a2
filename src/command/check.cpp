#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "batch.hpp"
#include "depfile.hpp"
#include "summary.hpp"
#include "vertexlint/output.hpp"

namespace vertexlint::command {
namespace {

constexpr std::string_view checked_endings[] = {".pipeline.json", ".gltf", ".glb", ".wgsl"};

/// By job, what it gave. A job has nothing if it failed, or if it is a shader that a document joins with others.
std::vector<std::optional<Checked>> check_all(std::vector<Job>& jobs, const Arguments& arguments,
                                              const Workspace& workspace) {
  std::vector<std::optional<Checked>> results(jobs.size());
  const auto waits = [](const Job& job) { return !job.folder.empty() && detail::has_ending(job.path, ".wgsl"); };
  run_jobs(jobs, arguments, "check", [&](std::size_t index) {
    if (!waits(jobs[index])) results[index] = workspace.check(jobs[index].path, jobs[index].folder);
  });
  // Only now is it known which shaders the documents join.
  if (std::none_of(jobs.begin(), jobs.end(), waits)) return results;
  run_jobs(jobs, arguments, "check", [&](std::size_t index) {
    if (waits(jobs[index]) && !workspace.is_joined(jobs[index].path))
      results[index] = workspace.check(jobs[index].path, jobs[index].folder);
  });
  return results;
}

/// A shader's fault is in its own report, and in that of each document that names it. A person needs it once.
void drop_repeated_faults(std::vector<Checked>& files) {
  std::set<std::tuple<std::string, std::size_t, std::string>> seen;
  for (Checked& file : files) {
    for (Report& report : file.reports) {
      std::erase_if(report.diagnostics, [&](const Diagnostic& diagnostic) {
        if (!diagnostic.location || diagnostic.rule != Rule::invalid_shader) return false;
        return !seen.emplace(identity_of(diagnostic.location->file), diagnostic.location->offset, diagnostic.message)
                    .second;
      });
    }
  }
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
  Summary summary;
  std::vector<Job> jobs =
      jobs_for(arguments.paths, checked_endings, workspace, [&](const std::string& path) { summary.pass_over(path); });
  std::vector<std::optional<Checked>> results = check_all(jobs, arguments, workspace);

  Status status = clean;
  FileKinds kinds;
  bool has_repacked = false;
  std::vector<Checked> files;
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    if (!jobs[index].failure.empty()) {
      write_to(stderr, fmt::format("vertexlint: error: {}\n", jobs[index].failure));
      summary.add_unreadable();
      status = could_not_run;
    } else if (results[index]) {
      kinds |= files.emplace_back(std::move(*results[index])).kind;
      if (files.back().is_repacked) has_repacked = true;
    }
  }
  if (status == clean) arguments.require_flags_apply_to(kinds, has_repacked ? "--pipeline" : "");
  for (const Report& report : workspace.pipeline_reports()) {
    if (!report.diagnostics.empty()) files.push_back({FileKind::document, {report}});
  }
  if (arguments.format == "text") drop_repeated_faults(files);
  std::vector<Report> reports;
  reports.reserve(files.size());
  for (Checked& file : files) {
    summary.add(file);
    for (Report& report : file.reports) {
      if (!report.ok()) status = std::max(status, has_errors);
      reports.push_back(std::move(report));
    }
  }

  const bool text_on_screen = arguments.format == "text" && arguments.output.empty();
  const std::string checked = arguments.quiet ? "" : summary.what_was_checked();
  const std::string unchecked = arguments.quiet ? "" : summary.what_was_not();
  std::vector<std::string> paths{workspace.output_path()};
  if (!arguments.depfile.empty()) paths.push_back(arguments.depfile);
  Outputs outputs = workspace.open(paths);
  outputs.write(0, render(reports, arguments, workspace.output_color()) + (text_on_screen ? checked + unchecked : ""));
  if (!arguments.depfile.empty()) outputs.write(1, depfile(arguments, workspace, status == clean));
  outputs.commit();
  if (status != clean) backdate_depfile(arguments);
  if (!text_on_screen) write_to(stderr, (!arguments.output.empty() || is_terminal(stderr) ? checked : "") + unchecked);
  return status;
}

}  // namespace vertexlint::command
