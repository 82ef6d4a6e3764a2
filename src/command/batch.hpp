#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "workspace.hpp"

/// Running a command on many files at once.
namespace vertexlint::command {

struct Job {
  std::string path;
  std::string failure{};  ///< Why it has no result.
  std::string folder{};   ///< The folder on the command line that it was found under, with a final slash, if any.
};

using PassOver = std::function<void(const std::string& path)>;

/// A job for each of these paths, with each folder replaced by the files under it whose names have one of `endings`,
/// in sorted order. `pass_over` is told of the other files there. It fails if there is no job at all.
std::vector<Job> jobs_for(const std::vector<std::string>& paths, std::span<const std::string_view> endings,
                          const Workspace& workspace, const PassOver& pass_over = {});

/// Calls `work` with the index of each job that has not failed, on `--jobs` threads. What it throws becomes the job's
/// failure. `verb` is a regular one, such as "check".
void run_jobs(std::vector<Job>& jobs, const Arguments& arguments, std::string_view verb,
              const std::function<void(std::size_t)>& work);

}  // namespace vertexlint::command
