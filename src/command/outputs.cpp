#include "outputs.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <mutex>
#include <optional>
#include <random>
#include <thread>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

namespace vertexlint::command {

/// A signal's handler may walk the list of these at any moment, so none is ever freed.
struct Draft {
  std::string path;
  std::atomic<bool> exists = true;
  Draft* next = nullptr;
};

namespace {

namespace fs = std::filesystem;

std::atomic<Draft*> drafts = nullptr;
/// While drafts are renamed, a signal waits, so that it cannot part files that belong together.
std::atomic<int> commits_under_way = 0;
std::atomic<int> waiting_signal = 0;

void remove_drafts_and_stop(int signal) {
  waiting_signal = signal;
  if (commits_under_way > 0) return;
  for (const Draft* draft = drafts; draft != nullptr; draft = draft->next) {
    if (draft->exists) unlink(draft->path.c_str());
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void watch_for_interrupts() {
#ifdef _WIN32
  constexpr int signals[] = {SIGINT, SIGTERM};
#else
  constexpr int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
#endif
  for (const int signal : signals) {
    if (std::signal(signal, remove_drafts_and_stop) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

Draft* new_draft(const fs::path& target) {
  static std::once_flag watching;
  std::call_once(watching, watch_for_interrupts);
  const fs::path path = target.parent_path() / fmt::format(".vertexlint-{:08x}.tmp", std::random_device()());
  auto* draft = new Draft{path.string(), true, drafts};
  while (!drafts.compare_exchange_weak(draft->next, draft)) continue;
  return draft;
}

std::optional<int> descriptor_named(const fs::path& path) {
  std::error_code error;
  const std::string name = path.filename().string();
  int descriptor = 0;
  const bool is_number = std::from_chars(name.data(), name.data() + name.size(), descriptor).ec == std::errc();
  return is_number && fs::equivalent(path.parent_path(), "/dev/fd", error) ? std::optional(descriptor) : std::nullopt;
}

/// Follows links, so that they go on pointing where they did, but not those that stand for open descriptors.
fs::path target_of(const std::string& name) {
  constexpr int most_links = 40;
  fs::path path = name;
  std::error_code error;
  for (int links = 0; links < most_links && fs::is_symlink(path, error) && !descriptor_named(path); ++links)
    path = path.parent_path() / fs::read_symlink(path, error);
  return path;
}

bool is_same_place(const fs::path& a, const fs::path& b) {
  std::error_code error;
  return fs::equivalent(a, b, error) ||
         (a.filename() == b.filename() &&
          fs::equivalent(fs::absolute(a).parent_path(), fs::absolute(b).parent_path(), error));
}

}  // namespace

FolderLock::FolderLock([[maybe_unused]] const std::string& path) {
#ifndef _WIN32
  descriptor_ = open((fs::path(path).parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
  // Our own runs hold the lock for a moment. A longer hold is another program's, which may be waiting for this one.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  while (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
#endif
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

void Outputs::DraftRemover::operator()(Draft* draft) const {
  if (draft->exists) unlink(draft->path.c_str());
  draft->exists = false;
}

Outputs::Output Outputs::open(const std::string& path) {
  if (path == "-") return {.path = path, .target = "/dev/stdout", .file = File(stdout)};
  Output output{path, target_of(path).string()};
  std::error_code error;
  const fs::file_status status = fs::symlink_status(output.target, error);
  if (const std::optional<int> descriptor = descriptor_named(output.target)) {
    if (const int copy = dup(*descriptor); copy >= 0) output.file.reset(fdopen(copy, "wb"));
  } else if (fs::exists(status) && !fs::is_regular_file(status)) {
    output.file.reset(std::fopen(path.c_str(), "wb"));
  } else {
    output.draft.reset(new_draft(output.target));
    output.file.reset(std::fopen(output.draft->path.c_str(), "wb"));
    if (output.file && fs::exists(status)) fs::permissions(output.draft->path, status.permissions(), error);
  }
  if (!output.file) fail_on("write", path, last_error());
  return output;
}

Outputs::Outputs(std::span<const std::string> paths) {
  for (const std::string& path : paths) {
    Output output = open(path);
    for (const Output& other : outputs_) {
      if ((output.draft || other.draft) && is_same_place(output.target, other.target))
        fail_on("write", path, "another output goes to the same file");
    }
    outputs_.push_back(std::move(output));
  }
}

void Outputs::write(std::size_t index, std::string_view bytes) {
  const Output& output = outputs_[index];
  if (output.path == "-") return write_to(stdout, bytes);
  if (!write_all(output.file.get(), bytes)) fail_on("write", output.path, last_error());
}

void Outputs::commit() {
  for (Output& output : outputs_) {
    if (output.path != "-" && std::fclose(output.file.release()) != 0) fail_on("write", output.path, last_error());
  }
  std::error_code error;
  const Output* last = nullptr;
  std::optional<FolderLock> lock;
  if (outputs_.size() > 1 && outputs_[0].draft) lock.emplace(outputs_[0].target);
  ++commits_under_way;
  for (const Output& output : outputs_) {
    if (!output.draft || error) continue;
    fs::rename(output.draft->path, output.target, error);
    output.draft->exists = static_cast<bool>(error);
    last = &output;
  }
  if (--commits_under_way == 0 && waiting_signal != 0) remove_drafts_and_stop(waiting_signal);
  if (error) fail_on("write", last->path, error.message());

  // The renaming has changed each file's folder, which a build may hold the file against.
  for (const Output& output : outputs_) {
    if (output.draft) fs::last_write_time(output.target, fs::file_time_type::clock::now(), error);
  }
}

}  // namespace vertexlint::command
