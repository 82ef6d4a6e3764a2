#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "vertexlint/document.hpp"

namespace vertexlint::detail {

/// What stands behind a `ShaderCache`. Nothing is ever removed, so the references that it gives stay good.
class ShaderStore {
 public:
  struct File {
    std::string path;
    ShaderText loaded;
  };

  static ShaderStore& of(const ShaderCache& cache) { return *cache.store_; }

  /// The file that `document` calls `name`. With no document, `name` is the path.
  const File& file(std::optional<std::string_view> document, std::string_view name, const DocumentOptions& options);
  /// Requires that every file has a text.
  const ShaderModule& module(const std::vector<const File*>& files);
  std::vector<std::string> paths() const;

 private:
  /// One thread makes the value while others that want the same one wait. The rest go on.
  template <class Value>
  struct Lazy {
    std::mutex mutex;
    std::optional<Value> value;
  };
  template <class Key, class Value, class Make>
  const Value& get(std::map<Key, Lazy<Value>>& table, const Key& key, Make make);

  mutable std::mutex mutex_;
  std::map<std::string, Lazy<const File*>> by_spelling_;
  std::map<std::string, Lazy<File>> by_path_;
  std::map<std::vector<const File*>, Lazy<ShaderModule>> modules_;
  std::vector<std::string> loaded_paths_;
};

}  // namespace vertexlint::detail
