#include "shader_store.hpp"

#include <algorithm>
#include <filesystem>

namespace vertexlint {

ShaderCache::ShaderCache() : store_(std::make_shared<detail::ShaderStore>()) {}
std::vector<std::string> ShaderCache::paths() const { return store_->paths(); }

namespace detail {

template <class Key, class Value, class Make>
const Value& ShaderStore::get(std::map<Key, Lazy<Value>>& table, const Key& key, Make make) {
  std::unique_lock table_lock(mutex_);
  Lazy<Value>& entry = table[key];
  table_lock.unlock();
  const std::lock_guard entry_lock(entry.mutex);
  if (!entry.value) entry.value.emplace(make());
  return *entry.value;
}

const ShaderStore::File& ShaderStore::file(std::optional<std::string_view> document, std::string_view name,
                                           const DocumentOptions& options) {
  const auto load = [&](const std::string& path) {
    return &get(by_path_, path, [&] {
      File file{path, options.load_shader ? options.load_shader(path) : ShaderText{.problem = "no loader was given"}};
      const std::lock_guard lock(mutex_);
      if (file.loaded.text) loaded_paths_.push_back(path);
      return file;
    });
  };
  if (!document) return *load(std::string(name));

  const std::string_view folder = document->substr(0, document->find_last_of("/\\") + 1);
  return *get(by_spelling_, std::string(folder).append(1, '\0').append(name), [&] {
    const std::filesystem::path joined = std::filesystem::path(*document).parent_path() / name;
    return load(options.normalize_path ? options.normalize_path(joined.generic_string())
                                       : joined.lexically_normal().generic_string());
  });
}

const ShaderModule& ShaderStore::module(const std::vector<const File*>& files) {
  return get(modules_, files, [&] {
    std::vector<Source> sources;
    sources.reserve(files.size());
    for (const File* file : files) sources.push_back({file->path, *file->loaded.text});
    return read_wgsl(sources);
  });
}

std::vector<std::string> ShaderStore::paths() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> sorted = loaded_paths_;
  std::sort(sorted.begin(), sorted.end());
  return sorted;
}

}  // namespace detail
}  // namespace vertexlint
