#include "batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <filesystem>
#include <mutex>
#include <thread>

#include "../core/text/utf8.hpp"
#include "../core/text/words.hpp"

namespace vertexlint::command {
namespace {

namespace fs = std::filesystem;

/// macOS leaves "._NAME" beside a file on some disks, and Emacs ".#NAME" while it is edited.
bool is_litter(const std::string& name) { return name.starts_with("._") || name.starts_with(".#"); }

/// Does not follow links to folders, which could lead in a circle.
void add_folder(const fs::path& folder, std::span<const std::string_view> endings, const Workspace& workspace,
                bool is_dependency, const PassOver& pass_over, std::vector<Job>& jobs) {
  if (is_dependency) workspace.depend_on(folder.generic_string());
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::string path = entry->path().generic_string();
    const auto is_wanted = [&](std::string_view ending) { return detail::has_ending(path, ending); };
    std::error_code unknown;
    if (entry->is_directory(unknown)) {
      if (!entry->is_symlink(unknown))
        add_folder(entry->path(), endings, workspace, is_dependency && !workspace.is_rewritten_by_build(path),
                   pass_over, jobs);
    } else if (std::any_of(endings.begin(), endings.end(), is_wanted) && !is_litter(path.substr(path.rfind('/') + 1))) {
      Job& job = jobs.emplace_back(Job{std::move(path)});
      if (!entry->is_regular_file(unknown))
        job.failure = fmt::format("cannot read \"{}\": it is not a regular file", detail::printable(job.path));
    } else if (pass_over) {
      pass_over(path);
    }
  }
  if (error) {
    jobs.push_back({folder.generic_string(),
                    fmt::format("cannot list \"{}\": {}", detail::printable(folder.string()), error.message())});
  }
}

/// A count that rewrites itself on a terminal, once a run has lasted long enough to want one.
class Progress {
 public:
  Progress(std::string_view verb, std::size_t total, bool wanted)
      : verb_(verb), total_(total), wanted_(wanted && is_terminal(stderr)) {}

  void advance() {
    if (!wanted_) return;
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (++done_ == total_ && width_ > 0) std::fputs(fmt::format("\r{:{}}\r", "", width_).c_str(), stderr);
    if (done_ == total_ || now - shown_at_ < std::chrono::milliseconds(50)) return;
    const std::string line = fmt::format("{}ed {} of {} files", verb_, done_, total_);
    std::fputs(('\r' + line).c_str(), stderr);
    width_ = line.size();
    shown_at_ = now;
  }

 private:
  std::string_view verb_;
  std::size_t total_;
  bool wanted_;
  std::mutex mutex_;
  std::size_t done_ = 0;
  std::size_t width_ = 0;
  std::chrono::steady_clock::time_point shown_at_ = std::chrono::steady_clock::now();
};

}  // namespace

std::vector<Job> jobs_for(const std::vector<std::string>& paths, std::span<const std::string_view> endings,
                          const Workspace& workspace, const PassOver& pass_over) {
  std::vector<Job> jobs;
  for (const std::string& path : paths) {
    const auto first = static_cast<std::ptrdiff_t>(jobs.size());
    if (std::error_code error; path != "-" && fs::is_directory(path, error)) {
      add_folder(path, endings, workspace, /*is_dependency=*/true, pass_over, jobs);
      std::sort(jobs.begin() + first, jobs.end(), [](const Job& a, const Job& b) { return a.path < b.path; });
      const std::string folder = (fs::path(path) / "").generic_string();
      std::for_each(jobs.begin() + first, jobs.end(), [&](Job& job) { job.folder = folder; });
    } else {
      jobs.push_back({path});
    }
  }
  if (jobs.empty()) {
    throw Failure(fmt::format("there is no file under {} whose name ends in {}; name any other file to have it read",
                              detail::quoted_list(std::vector<std::string_view>(paths.begin(), paths.end()), "or"),
                              detail::quoted_list(endings, "or")));
  }
  return jobs;
}

void run_jobs(std::vector<Job>& jobs, const Arguments& arguments, std::string_view verb,
              const std::function<void(std::size_t)>& work) {
  Progress progress(verb, jobs.size(), !arguments.quiet);
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t index = next++; index < jobs.size(); index = next++) {
      Job& job = jobs[index];
      try {
        if (job.failure.empty()) work(index);
      } catch (const Failure& failure) {
        job.failure = failure.what();
      } catch (const std::exception& error) {
        job.failure = fmt::format("cannot {} \"{}\": {}", verb, detail::printable(job.path), error.what());
      }
      progress.advance();
    }
  };
  std::size_t wanted = arguments.jobs;
  if (wanted == 0 && jobs.size() > 1) wanted = std::thread::hardware_concurrency();
  std::vector<std::thread> threads;
  try {
    while (threads.size() + 1 < std::min(wanted, jobs.size())) threads.emplace_back(take_turns);
  } catch (const std::system_error&) {
    // The threads that did start share the work.
  }
  take_turns();
  for (std::thread& thread : threads) thread.join();
}

}  // namespace vertexlint::command
