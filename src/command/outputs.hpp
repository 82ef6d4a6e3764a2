#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "files.hpp"

namespace vertexlint::command {

struct Draft;

/// Keeps other runs from replacing files in the folder of `path`, so that files which belong together stay so. Where
/// a folder cannot be locked, as on Windows, it does nothing.
class FolderLock {
 public:
  explicit FolderLock(const std::string& path);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_ = -1;
};

/// Files that are written a piece at a time, and then appear together and whole, or not at all. Until `commit` they
/// are drafts beside their targets, which a failure or an interrupt removes. A device, an open descriptor such as
/// `/dev/stdout`, and `-` cannot be replaced, and so take each piece at once.
class Outputs {
 public:
  /// Refuses two paths that name one file.
  explicit Outputs(std::span<const std::string> paths);

  void write(std::size_t index, std::string_view bytes);
  void commit();

 private:
  struct DraftRemover {
    void operator()(Draft* draft) const;
  };
  struct Output {
    std::string path;
    std::string target{};  ///< What the draft replaces.
    std::unique_ptr<Draft, DraftRemover> draft{};
    File file{};
  };
  static Output open(const std::string& path);

  std::vector<Output> outputs_;
};

}  // namespace vertexlint::command
