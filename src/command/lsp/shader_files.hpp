#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "vertexlint/editor.hpp"

namespace vertexlint::command::lsp {

/// The files that the open files' latest checks have asked for, as those checks saw them. A path may have many
/// spellings, so each has a `real_path`, which is the same for all of them.
class ShaderFiles {
 public:
  struct Loaded {
    std::string real_path{};
    ShaderText text{};
    bool is_open = false;
  };
  explicit ShaderFiles(std::function<Loaded(const std::string& path)> load) : load_(std::move(load)) {}

  /// Starts a round of checks, in which each file is looked at once more.
  void next_round();
  /// If the file has changed since its readers were checked, they are added to `outdated`. Several threads may call
  /// this at once, but nothing else meanwhile.
  const Loaded& get(const std::string& path);
  void reload(const std::string& real_path);
  void reload_all();

  void add_reader(const std::string& path, const std::string& uri);
  void remove_reader(const std::string& path, const std::string& uri);

  /// The lines of a file, and its real path, if a check has read it.
  LineIndex* lines_of(const std::string& path, ColumnUnit unit);
  const std::string* real_path_of(const std::string& path) const;
  std::set<std::string> readers_of(const std::string& real_path) const;

  std::set<std::string> outdated;  ///< The URIs of the documents that must be checked again.

 private:
  struct File {
    Loaded loaded{};
    std::uint64_t round = 0;
    std::set<std::string> readers{};
    std::optional<LineIndex> lines{};
  };
  void unlist(const std::string& path, const std::string& real_path);

  std::function<Loaded(const std::string& path)> load_;
  std::map<std::string, File> files_;
  std::map<std::string, std::set<std::string>> paths_by_real_path_;
  std::set<std::string> maybe_unread_;
  std::uint64_t round_ = 1;
  std::mutex mutex_;
};

}  // namespace vertexlint::command::lsp
