#include "shader_store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "../../core/text/utf8.hpp"

namespace vertexlint {

ShaderCache::ShaderCache() : store_(std::make_shared<detail::ShaderStore>()) {}
std::vector<std::string> ShaderCache::paths() const { return store_->paths(); }

ShaderModule load_wgsl(std::span<const std::string> paths, const DocumentOptions& options) {
  const ShaderCache cache = options.cache ? *options.cache : ShaderCache();
  detail::ShaderStore& store = detail::ShaderStore::of(cache);
  std::vector<const detail::ShaderStore::File*> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) files.push_back(&store.file(std::nullopt, path, options));
  return store.module(files);
}

namespace detail {
namespace {

constexpr std::size_t joins_always_kept = 4;
constexpr std::uint64_t joined_size_kept = std::uint64_t{4} << 20;

Diagnostic cannot_read(const std::string& path, const ShaderText& loaded) {
  return {.rule = loaded.past_limit ? Rule::input_limit : Rule::shader_not_found,
          .message = fmt::format("cannot read the shader \"{}\"{}{}", printable(path, 400),
                                 loaded.problem.empty() ? "" : ": ", printable(loaded.problem))};
}

}  // namespace

std::string path_named_in(std::string_view document, std::string_view name, const DocumentOptions& options) {
  const std::filesystem::path joined = std::filesystem::path(document).parent_path() / name;
  return options.normalize_path ? options.normalize_path(joined.generic_string())
                                : joined.lexically_normal().generic_string();
}

std::uint64_t joined_size(std::span<const ShaderStore::File* const> files) {
  std::uint64_t size = 0;
  for (const ShaderStore::File* file : files) size += file->part.file.text.size();
  return size;
}

template <class Value, class Make>
const Value& ShaderStore::get(std::map<std::string, Lazy<Value>>& table, const std::string& key, Make make) {
  std::unique_lock table_lock(mutex_);
  Lazy<Value>& entry = table[key];
  table_lock.unlock();
  const std::lock_guard entry_lock(entry.mutex);
  if (!entry.value) make(entry.value);
  return *entry.value;
}

const ShaderStore::File& ShaderStore::whole_file(const std::string& path, const DocumentOptions& options) {
  return get(by_path_, path, [&](std::optional<File>& made) {
    File& file = made.emplace(
        File{path, options.load_shader ? options.load_shader(path) : ShaderText{.problem = "no loader was given"}});
    file.is_missing = !file.loaded.text;
    if (file.is_missing) {
      file.part = {{path}, cannot_read(path, file.loaded)};
      return;
    }
    const std::optional<ShaderPart> string = language_of(path) ? code_of(file).only_shader() : std::nullopt;
    file.part = string ? *string : ShaderPart{{path, *file.loaded.text}};
    const std::lock_guard lock(mutex_);
    loaded_paths_.push_back(path);
  });
}

const SourceCode& ShaderStore::code_of(const File& file) {
  return get(source_code_, file.path, [&](std::optional<SourceCode>& made) {
    made.emplace(Source{file.path, *file.loaded.text}, *language_of(file.path));
  });
}

const ShaderStore::File& ShaderStore::string_in(const File& host, std::string_view name) {
  const std::string path = fmt::format("{}#{}", host.path, name);
  return get(strings_, path, [&](std::optional<File>& made) {
    ShaderPart part = host.is_missing ? host.part : code_of(host).part(name);
    made.emplace(File{.path = path, .part = std::move(part), .is_missing = host.is_missing});
  });
}

const ShaderStore::File& ShaderStore::file(std::optional<std::string_view> document, std::string_view name,
                                           const DocumentOptions& options) {
  const auto load = [&](std::string_view spelled) -> const File& {
    return whole_file(document ? path_named_in(*document, spelled, options) : std::string(spelled), options);
  };
  const auto find = [&] {
    const File& whole = load(name);
    const std::optional<StringPath> split = whole.is_missing ? split_string_path(name) : std::nullopt;
    const File& host = split ? load(split->file) : whole;
    return split && language_of(host.path) ? &string_in(host, split->name) : &whole;
  };
  if (!document) return *find();
  const std::string_view folder = document->substr(0, document->find_last_of("/\\") + 1);
  return *get(by_spelling_, std::string(folder).append(1, '\0').append(name),
              [&](std::optional<const File*>& made) { made = find(); });
}

ShaderModule ShaderStore::module(const std::vector<const File*>& files) {
  std::unique_lock table_lock(mutex_);
  const auto [place, is_new] = modules_.try_emplace(files);
  if (is_new) place->second = std::make_shared<Lazy<ShaderModule>>();
  const std::shared_ptr<Lazy<ShaderModule>> entry = place->second;
  if (is_new && files.size() > 1) {
    joins_.push_back(place);
    joined_size_ += joined_size(files);
    forget_old_joins();
  }
  table_lock.unlock();

  const std::lock_guard entry_lock(entry->mutex);
  if (!entry->value) {
    std::vector<ShaderPart> parts;
    parts.reserve(files.size());
    for (const File* file : files) parts.push_back(file->part);
    entry->value = read_parts(parts);
  }
  return *entry->value;
}

void ShaderStore::forget_old_joins() {
  for (; joins_.size() > joins_always_kept && joined_size_ > joined_size_kept; joins_.pop_front()) {
    joined_size_ -= joined_size(joins_.front()->first);
    modules_.erase(joins_.front());
  }
}

std::vector<std::string> ShaderStore::paths() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> sorted = loaded_paths_;
  std::sort(sorted.begin(), sorted.end());
  return sorted;
}

}  // namespace detail
}  // namespace vertexlint
