#include "open_files.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "../../tools/paths/file_names.hpp"
#include "../../tools/paths/uri.hpp"

namespace vertexlint::command::lsp {
namespace {

/// Erases a set's or a map's last element together with the set or the map.
template <class Table>
void erase_from(Table& table, const std::string& key, const std::string& element) {
  const auto found = table.find(key);
  if (found == table.end()) return;
  found->second.erase(element);
  if (found->second.empty()) table.erase(found);
}

}  // namespace

OpenFiles::OpenFiles(DocumentOptions options, const System& system)
    : options_(std::move(options)),
      load_from_disk_(options_.load_shader),
      system_(system),
      shaders_([this](const std::string& path) { return load(path); }) {
  options_.load_shader = [this](const std::string& path) { return shaders_.get(path).text; };
}

std::string OpenFiles::key_of(const std::string& path) const {
  if (!detail::is_absolute(path)) return path;
  const std::filesystem::path native(path);
  const bool can_ask = system_.real_path && native.is_absolute();
  std::string key = can_ask ? system_.real_path(path) : native.lexically_normal().generic_string();
  // Editors give the letter of a drive in either case.
  if (key[0] >= 'a' && key[0] <= 'z') key[0] = static_cast<char>(key[0] - 'a' + 'A');
  return key;
}

ShaderFiles::Loaded OpenFiles::load(const std::string& path) const {
  if (!detail::is_absolute(path)) return {path};
  std::string key = key_of(path);
  const auto open = uris_by_key_.find(key);
  if (open == uris_by_key_.end()) return {std::move(key), load_from_disk_(path)};
  // If the file is open under several names, this path's own has the first say.
  const auto own = std::find_if(open->second.begin(), open->second.end(),
                                [&](const std::string& uri) { return files_.at(uri).path == path; });
  return {std::move(key), {files_.at(own != open->second.end() ? *own : *open->second.begin()).text}, true};
}

OpenFile* OpenFiles::find(const std::string& uri) {
  const auto found = files_.find(uri);
  return found == files_.end() ? nullptr : &found->second;
}

void OpenFiles::set_key(const std::string& uri, OpenFile& file, std::string key) {
  erase_from(uris_by_key_, file.key, uri);
  file.key = std::move(key);
  uris_by_key_[file.key].insert(uri);
  note_edit(uri);
}

void OpenFiles::open(const std::string& uri, std::string text, bool is_wgsl) {
  OpenFile& file = files_[uri];
  file.path = detail::path_of(uri).value_or(uri.substr(0, uri.find('?')));
  file.text = std::move(text);
  file.kind = is_wgsl ? FileKind::shader : kind_of({file.path});
  set_key(uri, file, detail::is_absolute(file.path) ? key_of(file.path) : uri);
}

void OpenFiles::close(const std::string& uri) {
  OpenFile& file = files_.at(uri);
  set_joins(uri, file, {});
  set_reads(uri, file, {});
  edited_keys_.insert(file.key);
  erase_from(uris_by_key_, file.key, uri);
  shaders_.outdated.erase(uri);
  files_.erase(uri);
}

void OpenFiles::note_edit(const std::string& uri) {
  shaders_.outdated.insert(uri);
  edited_keys_.insert(files_.at(uri).key);
}

std::string OpenFiles::uri_of(const std::string& path) const {
  const std::string* key = shaders_.key_of(path);
  const auto open = uris_by_key_.find(key != nullptr ? *key : key_of(path));
  return open == uris_by_key_.end() ? detail::uri_of(path) : *open->second.begin();
}

bool OpenFiles::is_in(const std::string& path, const OpenFile& file) const {
  const std::string* key = shaders_.key_of(path);
  return path == file.path || (key != nullptr && *key == file.key);
}

std::optional<AttributeInfo> OpenFiles::attribute_at(const OpenFile& file, std::size_t offset) const {
  if (!file.is_ours || file.kind != FileKind::document) return std::nullopt;
  return vertexlint::attribute_at({file.path, file.text}, offset, options_);
}

void OpenFiles::set_reads(const std::string& uri, OpenFile& file, const std::set<Join>& joins) {
  for (const std::string& path : std::exchange(file.reads, {})) shaders_.remove_reader(path, uri);
  for (const Join& join : joins) {
    for (const std::string& path : join) {
      file.reads.insert(path);
      if (const auto split = detail::split_string_path(path)) file.reads.emplace(split->file);
    }
  }
  for (const std::string& path : file.reads) shaders_.add_reader(path, uri);
}

void OpenFiles::set_joins(const std::string& uri, OpenFile& file, std::set<Join> joins) {
  const auto before = std::exchange(file.parts, {});
  for (const auto& [key, name] : before) {
    erase_from(joins_[key], name, uri);
    if (joins_[key].empty()) joins_.erase(key);
  }
  for (const Join& join : joins) {
    for (const std::string& path : join) {
      const auto split = detail::split_string_path(path);
      if (!split && join.size() == 1) continue;
      const auto& [key, name] =
          *file.parts.emplace(shaders_.get(std::string(split ? split->file : path)).key, split ? split->name : "")
               .first;
      const auto [place, is_new] = joins_[key][name].emplace(uri, join);
      if (!is_new && file.sound_joins.contains(join)) place->second = join;
    }
  }
  if (joins == file.joins && before == file.parts) return;
  file.joins = std::move(joins);
  for (const auto* parts : {&before, &std::as_const(file).parts}) {
    for (const auto& part : *parts) {
      if (const auto open = uris_by_key_.find(part.first); open != uris_by_key_.end())
        shaders_.outdated.insert(open->second.begin(), open->second.end());
    }
  }
}

void OpenFiles::check_document(const std::string& uri, OpenFile& file) {
  const bool has_shape = is_pipeline_document({file.path, file.text});
  std::set<Join> joins;
  DocumentOptions options = options_;
  options.note_module = [&](std::span<const std::string> paths) { joins.emplace(paths.begin(), paths.end()); };
  Report report = has_shape || file.is_ours ? vertexlint::check_document({file.path, file.text}, options) : Report();
  // Halfway through an edit, a document may look like nothing in particular.
  const bool unparsed = report.has(Rule::invalid_document) && report.diagnostics[0].pointer.empty();
  file.is_ours = has_shape || unparsed;
  if (!file.is_ours) joins.clear();
  set_reads(uri, file, joins);

  // A typo may hide a module, or a file of one, and its other files must not show errors for that.
  if (file.is_ours && (report.verdict == Verdict::unknown || report.has(Rule::unknown_key))) {
    joins.insert(file.sound_joins.begin(), file.sound_joins.end());
  } else {
    file.sound_joins = joins;
  }
  set_joins(uri, file, std::move(joins));

  // A document that is not on a disk has no folder to find shaders in.
  if (!detail::is_absolute(file.path))
    std::erase_if(report.diagnostics, [](const Diagnostic& found) { return found.rule == Rule::shader_not_found; });
  file.report = file.is_ours ? std::move(report) : Report();
}

/// A shader that an open document joins with others is checked with them, or their types would all be unknown.
void OpenFiles::check_shaders(const std::string& uri, OpenFile& file) {
  std::set<Join> joins;
  std::set<std::string> named;
  if (const auto parts = joins_.find(file.key); parts != joins_.end()) {
    for (const auto& [name, by_document] : parts->second) {
      joins.insert(by_document.begin()->second);
      named.insert(name.empty() ? file.path : file.path + '#' + name);
    }
  }
  set_reads(uri, file, joins);

  std::vector<Report> reports;
  reports.reserve(joins.size());
  for (const Join& join : joins) reports.push_back(load_wgsl(join, options_).report(options_.levels));
  if (!named.contains(file.path)) {
    const Source source{file.path, file.text};
    for (const ShaderModule& module :
         file.kind == FileKind::shader ? std::vector{read_wgsl({source})} : read_shaders(source)) {
      Report report = module.report(options_.levels);
      if (!named.contains(report.path)) reports.push_back(std::move(report));
    }
  }

  file.is_ours = !reports.empty();
  file.report = {};
  std::set<std::pair<std::size_t, std::string>> shown;
  for (Report& report : reports) {
    for (Diagnostic& found : report.diagnostics) {
      // The document shows the files that it cannot find.
      const bool is_here = found.location ? is_in(found.location->file, file) : found.rule != Rule::shader_not_found;
      if (is_here && shown.emplace(found.location ? found.location->offset : 0, found.message).second)
        file.report.diagnostics.push_back(std::move(found));
    }
  }
}

std::set<std::string> OpenFiles::refresh() {
  if (shaders_.outdated.empty() && edited_keys_.empty() && !disk_changed_) return {};
  shaders_.next_round();
  options_.cache.emplace();
  if (std::exchange(disk_changed_, false)) {
    for (auto& [uri, file] : files_) {
      if (!detail::is_absolute(file.path)) continue;
      if (std::string key = key_of(file.path); key != file.key) set_key(uri, file, std::move(key));
    }
    shaders_.look_again_at_all();
  }
  for (const std::string& key : std::exchange(edited_keys_, {})) shaders_.look_again_at(key);

  // Each check sees the files as they are in this round, so none is needed twice, but that shaders follow documents.
  std::set<std::string> checked;
  std::set<std::string> waiting_shaders;
  std::set<std::string> to_publish;
  while (!shaders_.outdated.empty() || !waiting_shaders.empty()) {
    const bool is_shaders_turn = shaders_.outdated.empty();
    std::set<std::string>& queue = is_shaders_turn ? waiting_shaders : shaders_.outdated;
    const std::string uri = std::move(queue.extract(queue.begin()).value());
    OpenFile& file = files_.at(uri);
    const bool was_ours = file.is_ours;
    if (is_shaders_turn) {
      check_shaders(uri, file);
    } else if (file.kind == FileKind::document) {
      if (checked.insert(uri).second) check_document(uri, file);
    } else if (file.kind != FileKind::mesh) {
      waiting_shaders.insert(uri);
    }
    if (file.is_ours || was_ours) to_publish.insert(uri);
  }
  return to_publish;
}

}  // namespace vertexlint::command::lsp
