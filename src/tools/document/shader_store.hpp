#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "../embedded/source_code.hpp"
#include "vertexlint/document.hpp"

namespace vertexlint::detail {

/// What stands behind a `ShaderCache`. No file is ever removed, so references to them stay good.
class ShaderStore {
 public:
  /// A file, or a string in one.
  struct File {
    std::string path;
    ShaderText loaded{};  ///< Only of a whole file.
    ShaderPart part{};
    bool is_missing = false;  ///< Then the part has the fault that says so.
  };

  static ShaderStore& of(const ShaderCache& cache) { return *cache.store_; }

  /// What `document` calls `name`. With no document, `name` is the path.
  const File& file(std::optional<std::string_view> document, std::string_view name, const DocumentOptions& options);
  ShaderModule module(const std::vector<const File*>& files);
  std::vector<std::string> paths() const;

 private:
  /// One thread makes the value while others that want the same one wait. The rest go on.
  template <class Value>
  struct Lazy {
    std::mutex mutex;
    std::optional<Value> value;
  };
  /// `make` fills in the value where it will stay.
  template <class Value, class Make>
  const Value& get(std::map<std::string, Lazy<Value>>& table, const std::string& key, Make make);

  const File& whole_file(const std::string& path, const DocumentOptions& options);
  const File& string_in(const File& host, std::string_view name);
  const SourceCode& code_of(const File& file);
  void forget_old_joins();

  using Modules = std::map<std::vector<const File*>, std::shared_ptr<Lazy<ShaderModule>>>;

  mutable std::mutex mutex_;
  std::map<std::string, Lazy<const File*>> by_spelling_;
  std::map<std::string, Lazy<File>> by_path_;
  std::map<std::string, Lazy<File>> strings_;
  std::map<std::string, Lazy<SourceCode>> source_code_;
  Modules modules_;
  /// The modules of several files, oldest first. Each has a copy of them all, so only the latest are kept.
  std::deque<Modules::iterator> joins_;
  std::uint64_t joined_size_ = 0;
  std::vector<std::string> loaded_paths_;
};

/// The path of the file that the document at `document` calls `name`.
std::string path_named_in(std::string_view document, std::string_view name, const DocumentOptions& options);

/// The size of the text that these are joined into.
std::uint64_t joined_size(std::span<const ShaderStore::File* const> files);

}  // namespace vertexlint::detail
