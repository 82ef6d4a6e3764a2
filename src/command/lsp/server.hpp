#pragma once

#include <functional>
#include <string>

#include "folders.hpp"
#include "vertexlint/document.hpp"

namespace vertexlint::command::lsp {

/// What the server may ask of the system, if there is one to ask.
struct System {
  /// Whether the next byte would have to be waited for. Until then, changes are only noted, and so they merge.
  std::function<bool()> is_idle{};
  /// One spelling for all the absolute paths that lead to a file, whether or not it exists yet.
  std::function<std::string(const std::string& path)> real_path{};
  /// Without this, the server knows only the open files.
  Search (*search_folder)(const std::string& folder, const std::string& start) = nullptr;
  /// Calls `work` with each index below `count`, on any threads.
  std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)> for_each =
      [](std::size_t count, const std::function<void(std::size_t)>& work) {
        for (std::size_t index = 0; index < count; ++index) work(index);
      };
};

/// Serves one client until it says `exit` or its input ends, and returns whether it asked to shut down first.
/// It touches no file but through `options` and `system`.
bool serve(const std::function<int()>& next_byte, const std::function<void(const std::string&)>& write,
           const DocumentOptions& options, const System& system = {});

}  // namespace vertexlint::command::lsp
