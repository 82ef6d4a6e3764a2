#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

/// Finds the files in a workspace's folder that may be pipeline documents.
namespace vertexlint::command::lsp {

inline constexpr std::size_t max_documents = 100'000;
inline constexpr std::size_t max_entries_searched = 1'000'000;

struct Search {
  std::vector<std::string> paths{};
  bool is_cut_short = false;  ///< It met one of the limits above.
};

/// Searches `start`, which is `folder` itself, or a file or a folder in it. It passes over hidden folders,
/// `node_modules`, build folders and links to folders.
Search search_folder(const std::string& folder, const std::string& start);

/// Whether `path` is `folder`, or is spelled as something in it.
constexpr bool is_spelled_under(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

}  // namespace vertexlint::command::lsp
