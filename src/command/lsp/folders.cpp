#include "folders.hpp"

#include <filesystem>

#include "../../tools/paths/file_names.hpp"

namespace vertexlint::command::lsp {
namespace {

namespace fs = std::filesystem;

/// Other JSON is read to see if it has a layout's shape, but a large file is most likely data.
constexpr std::uintmax_t max_other_json_size = 256 << 10;

/// A build folder has copies of documents, which would be out of date whenever a shader is edited.
bool is_passed_over(const fs::path& folder) {
  const std::string name = folder.filename().string();
  std::error_code error;
  return name.starts_with('.') || name == "node_modules" || fs::is_symlink(folder, error) ||
         fs::exists(folder / "CMakeCache.txt", error) || fs::exists(folder / "CACHEDIR.TAG", error);
}

void add_if_document(const fs::directory_entry& entry, Search& search) {
  std::string path = entry.path().generic_string();
  std::error_code error;
  if (!detail::has_ending(path, ".json") || path[path.rfind('/') + 1] == '.') return;
  if (detail::has_ending(path, ".pipeline.json") || entry.file_size(error) <= max_other_json_size)
    search.paths.push_back(std::move(path));
}

}  // namespace

Search search_folder(const std::string& folder, const std::string& start) {
  Search search;
  std::error_code error;
  const fs::directory_entry first(start + (start == folder ? "/" : ""), error);
  const bool is_folder = first.is_directory(error);
  for (std::string above = is_folder ? start : start.substr(0, start.rfind('/')); above.size() > folder.size();
       above.resize(above.rfind('/'))) {
    if (is_passed_over(above)) return search;
  }
  if (!is_folder) add_if_document(first, search);

  std::vector<fs::path> waiting(is_folder ? 1 : 0, first.path());
  for (std::size_t entries = 0; !waiting.empty();) {
    fs::directory_iterator entry(waiting.back(), error);
    for (waiting.pop_back(); entry != fs::directory_iterator(); entry.increment(error)) {
      search.is_cut_short = ++entries > max_entries_searched || search.paths.size() == max_documents;
      if (search.is_cut_short) return search;
      if (!entry->is_directory(error)) {
        add_if_document(*entry, search);
      } else if (!is_passed_over(entry->path())) {
        waiting.push_back(entry->path());
      }
    }
  }
  return search;
}

}  // namespace vertexlint::command::lsp
