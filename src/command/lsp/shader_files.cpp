#include "shader_files.hpp"

#include <utility>

namespace vertexlint::command::lsp {

void ShaderFiles::unlist(const std::string& path, const std::string& real_path) {
  std::set<std::string>& paths = paths_by_real_path_[real_path];
  paths.erase(path);
  if (paths.empty()) paths_by_real_path_.erase(real_path);
}

void ShaderFiles::next_round() {
  ++round_;
  for (const std::string& path : std::exchange(maybe_unread_, {})) {
    const auto file = files_.find(path);
    if (!file->second.readers.empty()) continue;
    unlist(path, file->second.loaded.real_path);
    files_.erase(file);
  }
}

const ShaderFiles::Loaded& ShaderFiles::get(const std::string& path) {
  const std::lock_guard lock(mutex_);
  const auto [place, is_new] = files_.try_emplace(path);
  File& file = place->second;
  if (std::exchange(file.round, round_) == round_) return file.loaded;
  if (is_new) maybe_unread_.insert(path);
  Loaded now = load_(path);
  const Loaded& before = file.loaded;
  if (!is_new && now.real_path == before.real_path && now.text.text == before.text.text &&
      now.is_open == before.is_open)
    return file.loaded;
  outdated.insert(file.readers.begin(), file.readers.end());
  unlist(path, before.real_path);
  paths_by_real_path_[now.real_path].insert(path);
  file.lines.reset();
  return file.loaded = std::move(now);
}

void ShaderFiles::reload(const std::string& real_path) {
  const auto paths = paths_by_real_path_.find(real_path);
  if (paths == paths_by_real_path_.end()) return;
  for (const std::string& path : std::set(paths->second)) get(path);
}

void ShaderFiles::reload_all() {
  for (const auto& [path, file] : files_) get(path);
}

void ShaderFiles::add_reader(const std::string& path, const std::string& uri) {
  get(path);
  files_.at(path).readers.insert(uri);
}

void ShaderFiles::remove_reader(const std::string& path, const std::string& uri) {
  files_.at(path).readers.erase(uri);
  maybe_unread_.insert(path);
}

LineIndex* ShaderFiles::lines_of(const std::string& path, ColumnUnit unit) {
  const auto found = files_.find(path);
  if (found == files_.end() || !found->second.loaded.text.text) return nullptr;
  File& file = found->second;
  if (!file.lines) file.lines.emplace(*file.loaded.text.text, unit, /*counts_mark=*/file.loaded.is_open);
  return &*file.lines;
}

const std::string* ShaderFiles::real_path_of(const std::string& path) const {
  const auto found = files_.find(path);
  return found == files_.end() ? nullptr : &found->second.loaded.real_path;
}

std::set<std::string> ShaderFiles::readers_of(const std::string& real_path) const {
  std::set<std::string> readers;
  const auto paths = paths_by_real_path_.find(real_path);
  if (paths == paths_by_real_path_.end()) return readers;
  for (const std::string& path : paths->second)
    readers.insert(files_.at(path).readers.begin(), files_.at(path).readers.end());
  return readers;
}

}  // namespace vertexlint::command::lsp
