#include "shader_files.hpp"

#include <utility>

namespace vertexlint::command::lsp {

void ShaderFiles::unlist(const std::string& path, const std::string& key) {
  std::set<std::string>& paths = paths_by_key_[key];
  paths.erase(path);
  if (paths.empty()) paths_by_key_.erase(key);
}

void ShaderFiles::next_round() {
  ++round_;
  for (const std::string& path : std::exchange(maybe_unread_, {})) {
    const auto file = files_.find(path);
    if (!file->second.readers.empty()) continue;
    unlist(path, file->second.loaded.key);
    files_.erase(file);
  }
}

const ShaderFiles::Loaded& ShaderFiles::get(const std::string& path) {
  const auto [place, is_new] = files_.try_emplace(path);
  File& file = place->second;
  if (std::exchange(file.round, round_) == round_) return file.loaded;
  if (is_new) maybe_unread_.insert(path);
  Loaded now = load_(path);
  const Loaded& before = file.loaded;
  if (!is_new && now.key == before.key && now.text.text == before.text.text && now.is_open == before.is_open)
    return file.loaded;
  outdated.insert(file.readers.begin(), file.readers.end());
  unlist(path, before.key);
  paths_by_key_[now.key].insert(path);
  file.lines.reset();
  return file.loaded = std::move(now);
}

void ShaderFiles::look_again_at(const std::string& key) {
  const auto paths = paths_by_key_.find(key);
  if (paths == paths_by_key_.end()) return;
  for (const std::string& path : std::set(paths->second)) get(path);
}

void ShaderFiles::look_again_at_all() {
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

const std::string* ShaderFiles::key_of(const std::string& path) const {
  const auto found = files_.find(path);
  return found == files_.end() ? nullptr : &found->second.loaded.key;
}

}  // namespace vertexlint::command::lsp
