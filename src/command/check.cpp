#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <filesystem>
#include <mutex>
#include <thread>

#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "depfile.hpp"
#include "vertexlint/output.hpp"
#include "vertexlint/validate.hpp"
#include "workspace.hpp"

namespace vertexlint::command {
namespace {

namespace fs = std::filesystem;

/// One file, and then either its report or why it has none.
struct Job {
  std::string path;
  Report report{};
  std::string failure{};
};

/// Does not follow links to folders, which could lead in a circle.
void add_folder(const fs::path& folder, Workspace& workspace, std::vector<Job>& jobs) {
  workspace.depend_on(folder.generic_string());
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::string path = entry->path().generic_string();
    std::error_code unknown;
    if (entry->is_directory(unknown)) {
      if (!entry->is_symlink(unknown)) add_folder(entry->path(), workspace, jobs);
    } else if (path.ends_with(".pipeline.json") || kind_of(path) == FileKind::mesh) {
      workspace.depend_on(path);
      Job& job = jobs.emplace_back(Job{std::move(path)});
      if (!entry->is_regular_file(unknown))
        job.failure = fmt::format("cannot read \"{}\": it is not a regular file", detail::printable(job.path));
    }
  }
  if (error)
    jobs.push_back({folder.generic_string(),
                    {},
                    fmt::format("cannot list \"{}\": {}", detail::printable(folder.string()), error.message())});
}

std::vector<Job> jobs_for(const Arguments& arguments, Workspace& workspace) {
  std::vector<Job> jobs;
  for (const std::string& path : arguments.paths) {
    const auto first = static_cast<std::ptrdiff_t>(jobs.size());
    if (std::error_code error; path != "-" && fs::is_directory(path, error)) {
      add_folder(path, workspace, jobs);
      std::sort(jobs.begin() + first, jobs.end(), [](const Job& a, const Job& b) { return a.path < b.path; });
    } else {
      jobs.push_back({path});
    }
  }
  return jobs;
}

bool has_vertex_stage(const ShaderModule& module) {
  const std::span<const EntryPoint> entries = module.entry_points();
  return std::any_of(entries.begin(), entries.end(),
                     [](const EntryPoint& entry) { return entry.stage == ShaderStage::vertex; });
}

Report check_file(const std::string& path, const Arguments& arguments, const Workspace& workspace) {
  if (kind_of(arguments.name_of(path)) == FileKind::shader) {
    const ShaderModule module = workspace.read_module(path);
    const bool has_device = arguments.feature_level || arguments.limits != Limits{};
    Report report = has_device ? module.report(arguments.levels, arguments.device()) : module.report(arguments.levels);
    if (!report.ok() || arguments.entry_point.empty() || !has_vertex_stage(module)) return report;
    Report named = validate({}, {.shader = module.vertex(arguments.entry_point)});
    named.path = report.path;
    return named.has(Rule::entry_point) ? named : report;
  }
  const Input input = workspace.read(path);
  return input.kind == FileKind::mesh ? check_gltf(input.source(), workspace.mesh_options())
                                      : check_document(input.source(), workspace.document_options());
}

/// A count that rewrites itself on a terminal, once a run has lasted long enough to want one.
class Progress {
 public:
  Progress(std::size_t total, bool wanted) : total_(total), wanted_(wanted && is_terminal(stderr)) {}

  void advance() {
    if (!wanted_) return;
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (++done_ == total_ && width_ > 0) std::fputs(fmt::format("\r{:{}}\r", "", width_).c_str(), stderr);
    if (done_ == total_ || now - shown_at_ < std::chrono::milliseconds(50)) return;
    const std::string line = fmt::format("checked {} of {} files", done_, total_);
    std::fputs(('\r' + line).c_str(), stderr);
    width_ = line.size();
    shown_at_ = now;
  }

 private:
  std::size_t total_;
  bool wanted_;
  std::mutex mutex_;
  std::size_t done_ = 0;
  std::size_t width_ = 0;
  std::chrono::steady_clock::time_point shown_at_ = std::chrono::steady_clock::now();
};

void run_jobs(std::vector<Job>& jobs, const Arguments& arguments, const Workspace& workspace) {
  Progress progress(jobs.size(), !arguments.quiet);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < jobs.size(); index = next++) {
      Job& job = jobs[index];
      try {
        if (job.failure.empty()) job.report = check_file(job.path, arguments, workspace);
      } catch (const Failure& failure) {
        job.failure = failure.what();
      } catch (const std::exception& error) {
        job.failure = fmt::format("cannot check \"{}\": {}", detail::printable(job.path), error.what());
      }
      progress.advance();
    }
  };
  std::size_t wanted = arguments.jobs;
  if (wanted == 0 && jobs.size() > 1) wanted = std::thread::hardware_concurrency();
  std::vector<std::thread> threads;
  try {
    while (threads.size() + 1 < std::min(wanted, jobs.size())) threads.emplace_back(work);
  } catch (const std::system_error&) {
    // The threads that did start share the work.
  }
  work();
  for (std::thread& thread : threads) thread.join();
}

std::string summary_of(const std::vector<Report>& reports, std::size_t unread) {
  std::size_t errors = 0;
  std::size_t warnings = 0;
  std::size_t omitted = 0;
  for (const Report& report : reports) {
    omitted += report.omitted;
    for (const Diagnostic& diagnostic : report.diagnostics)
      ++(diagnostic.severity == Severity::error ? errors : warnings);
  }
  std::string summary = fmt::format("checked {}: ", detail::counted(reports.size(), "file"));
  summary += errors + warnings == 0
                 ? "nothing to report"
                 : fmt::format("{}, {}", detail::counted(errors, "error"), detail::counted(warnings, "warning"));
  if (omitted > 0) summary += fmt::format(", {} more not shown", omitted);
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
  Workspace workspace(arguments);
  std::vector<Job> jobs = jobs_for(arguments, workspace);
  run_jobs(jobs, arguments, workspace);

  std::vector<Report> reports;
  reports.reserve(jobs.size() + 1);
  std::size_t unread = 0;
  for (Job& job : jobs) {
    if (job.failure.empty()) {
      reports.push_back(std::move(job.report));
    } else {
      write_to(stderr, fmt::format("vertexlint: error: {}\n", job.failure));
      ++unread;
    }
  }
  if (const std::optional<Report>& report = workspace.pipeline_report(); report && !report->diagnostics.empty())
    reports.push_back(*report);

  const bool text_on_screen = arguments.format == "text" && arguments.output.empty();
  const std::string summary = arguments.quiet ? "" : summary_of(reports, unread);
  workspace.emit(render(reports, arguments, workspace.output_color()) + (text_on_screen ? summary : ""));
  if (!arguments.depfile.empty()) {
    const std::string& usual_target = arguments.output.empty() ? arguments.depfile : arguments.output;
    workspace.write(
        arguments.depfile,
        depfile(arguments.depfile_target.empty() ? usual_target : arguments.depfile_target, workspace.dependencies()));
  }
  if (!text_on_screen && (!arguments.output.empty() || is_terminal(stderr))) write_to(stderr, summary);
  if (unread > 0) return could_not_run;
  return std::all_of(reports.begin(), reports.end(), [](const Report& report) { return report.ok(); }) ? clean
                                                                                                       : has_errors;
}

}  // namespace vertexlint::command
