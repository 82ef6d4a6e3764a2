#include "project.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "../../tools/editor/inspect.hpp"
#include "../../tools/paths/file_names.hpp"
#include "../../tools/paths/uri.hpp"

namespace vertexlint::command::lsp {
namespace {

/// The path of a `file:` URI, with no slash at its end.
std::optional<std::string> trimmed_path_of(const std::string& uri) {
  std::optional<std::string> path = detail::path_of(uri);
  if (path) path->erase(path->find_last_not_of('/') + 1);
  return path;
}

/// The files that these modules are read from. `FILE#NAME` may be a file itself, or a string in one.
std::set<std::string> files_of(const std::vector<ModulePaths>& modules) {
  std::set<std::string> files;
  for (const ModulePaths& paths : modules) {
    for (const std::string& path : paths) {
      files.insert(path);
      if (const auto split = detail::split_string_path(path)) files.emplace(split->file);
    }
  }
  return files;
}

}  // namespace

Project::Project(DocumentOptions options, const System& system)
    : options_(std::move(options)),
      load_from_disk_(options_.load_shader),
      system_(system),
      shaders_([this](const std::string& path) { return load(path); }) {
  options_.load_shader = [this](const std::string& path) { return shaders_.get(path).text; };
}

std::string Project::real_path_of(const std::string& path) const {
  if (!detail::is_absolute(path)) return path;
  const std::filesystem::path native(path);
  const bool can_ask = system_.real_path && native.is_absolute();
  std::string real = can_ask ? system_.real_path(path) : native.lexically_normal().generic_string();
  // Editors give the letter of a drive in either case.
  if (real[0] >= 'a' && real[0] <= 'z') real[0] = static_cast<char>(real[0] - 'a' + 'A');
  return real;
}

ShaderFiles::Loaded Project::load(const std::string& path) const {
  if (!detail::is_absolute(path)) return {path};
  std::string real_path = real_path_of(path);
  const auto open = open_uris_.find(real_path);
  if (open == open_uris_.end()) return {std::move(real_path), load_from_disk_(path)};
  // If the file is open under several names, prefer the text that has this very path.
  const auto own = std::find_if(open->second.begin(), open->second.end(),
                                [&](const std::string& uri) { return files_.at(uri).path == path; });
  return {std::move(real_path), {files_.at(own != open->second.end() ? *own : *open->second.begin()).text}, true};
}

ProjectFile* Project::find_open(const std::string& uri) {
  const auto found = files_.find(uri);
  return found == files_.end() || !found->second.is_open ? nullptr : &found->second;
}

std::string Project::text_of(const ProjectFile& file) const {
  return file.is_open ? file.text : load_from_disk_(file.path).text.value_or("");
}

std::string Project::uri_of(const std::string& path) const {
  const std::string* known = shaders_.real_path_of(path);
  const auto open = open_uris_.find(known != nullptr ? *known : real_path_of(path));
  return open == open_uris_.end() ? detail::uri_of(path) : *open->second.begin();
}

bool Project::is_in(const std::string& path, const ProjectFile& file) const {
  const std::string* known = shaders_.real_path_of(path);
  return path == file.path || (known != nullptr && *known == file.real_path);
}

void Project::add_folder(const std::string& uri) {
  if (const auto path = trimmed_path_of(uri); path && system_.search_folder != nullptr) {
    folders_[*path] = real_path_of(*path);
    changed_on_disk_.insert(*path);
  }
}

void Project::remove_folder(const std::string& uri) {
  if (const auto path = trimmed_path_of(uri); path && folders_.erase(*path) > 0) changed_on_disk_.insert(*path);
}

void Project::note_change_on_disk(const std::string& uri) {
  changed_on_disk_.insert(trimmed_path_of(uri).value_or(""));
}

/// Also lists an open file under that path. An empty one only takes it off the list.
void Project::set_real_path(const std::string& uri, ProjectFile& file, std::string real_path) {
  if (const auto listed = open_uris_.find(file.real_path); listed != open_uris_.end()) {
    edited_.insert(file.real_path);
    listed->second.erase(uri);
    if (listed->second.empty()) open_uris_.erase(listed);
  }
  file.real_path = std::move(real_path);
  if (file.real_path.empty()) return;
  if (const auto closed = closed_uris_.find(file.real_path); closed != closed_uris_.end())
    remove(std::string(closed->second));
  open_uris_[file.real_path].insert(uri);
  note_edit(uri);
}

void Project::open(const std::string& uri, std::string text, bool is_wgsl) {
  if (files_.contains(uri)) remove(uri);
  ProjectFile& file = files_[uri];
  file.path = detail::path_of(uri).value_or(uri.substr(0, uri.find('?')));
  file.text = std::move(text);
  file.kind = is_wgsl ? FileKind::shader : kind_of({file.path});
  file.is_open = true;
  set_real_path(uri, file, detail::is_absolute(file.path) ? real_path_of(file.path) : uri);
}

void Project::close(const std::string& uri) {
  // A document in the workspace goes on as it is on the disk.
  if (const ProjectFile& file = files_.at(uri); !folders_.empty() && detail::is_absolute(file.path))
    changed_on_disk_.insert(file.path);
  remove(uri);
}

void Project::remove(const std::string& uri) {
  ProjectFile& file = files_.at(uri);
  if (!file.diagnostics.empty() || (file.is_open && file.is_ours)) update_.removed.push_back(uri);
  set_named_modules(uri, file, {});
  if (file.is_open) {
    set_real_path(uri, file, {});
  } else {
    closed_uris_.erase(file.real_path);
  }
  shaders_.outdated.erase(uri);
  outdated_shaders_.erase(uri);
  update_.checked.erase(uri);
  files_.erase(uri);
}

void Project::note_edit(const std::string& uri) {
  const ProjectFile& file = files_.at(uri);
  if (file.kind != FileKind::mesh)
    (file.kind == FileKind::document ? shaders_.outdated : outdated_shaders_).insert(uri);
  edited_.insert(file.real_path);
}

void Project::follow_disk() {
  const std::set<std::string> changed = std::exchange(changed_on_disk_, {});
  if (changed.empty()) return;
  for (const auto& [real_path, uris] : std::map(open_uris_)) {
    for (const std::string& uri : uris) {
      ProjectFile& file = files_.at(uri);
      if (!detail::is_absolute(file.path)) continue;
      if (std::string now = real_path_of(file.path); now != real_path) set_real_path(uri, file, std::move(now));
    }
  }
  for (const std::string& path : changed) find_documents(path);
  // The editor's word for what has changed may be a link, a folder or another spelling, so every shader is looked at.
  shaders_.reload_all();
}

/// Brings the closed documents at or under a path in line with the disk, and has them checked again.
void Project::find_documents(const std::string& changed) {
  const std::string real_changed = real_path_of(changed);
  std::set<std::string> lost;
  for (auto known = closed_uris_.lower_bound(real_changed);
       known != closed_uris_.end() && known->first.starts_with(real_changed); ++known) {
    if (is_spelled_under(known->first, real_changed)) lost.insert(known->second);
  }
  for (const auto& [folder, real_folder] : folders_) {
    std::string start = is_spelled_under(changed, folder) ? changed : folder;
    if (is_spelled_under(real_changed, real_folder)) start = folder + real_changed.substr(real_folder.size());
    if (!is_spelled_under(start, changed) && !is_spelled_under(real_path_of(start), real_changed)) continue;
    Search search = system_.search_folder(folder, start);
    update_.is_past_limit = update_.is_past_limit || search.is_cut_short;
    for (std::string& path : search.paths) {
      std::string real_path = real_folder + path.substr(folder.size());
      const auto known = closed_uris_.find(real_path);
      const std::string uri = known != closed_uris_.end() ? known->second : detail::uri_of(path);
      if (open_uris_.contains(real_path) || find_open(uri) != nullptr) continue;
      if (!files_.contains(uri) && closed_uris_.size() == max_documents) {
        update_.is_past_limit = true;
        continue;
      }
      if (files_.try_emplace(uri, ProjectFile{std::move(path), real_path}).second) closed_uris_.emplace(real_path, uri);
      shaders_.outdated.insert(uri);
      lost.erase(uri);
    }
  }
  for (const std::string& uri : lost) remove(uri);
}

/// Several threads may run this at once, each for its own file.
Project::DocumentResult Project::check_document(ProjectFile& file) const {
  if (!file.is_open) {
    std::optional<std::string> text = load_from_disk_(file.path).text;
    if (!text) return {};
    file.text = std::move(*text);
  }
  const bool has_shape = is_pipeline_document({file.path, file.text});
  if (!has_shape && !file.is_ours) return {};
  DocumentResult result;
  DocumentOptions options = options_;
  options.note_module = [&](std::span<const std::string> paths) { result.modules.emplace(paths.begin(), paths.end()); };
  result.report = vertexlint::check_document({file.path, file.text}, options);
  // Halfway through an edit, a document may look like nothing in particular.
  result.is_ours =
      has_shape || (result.report.has(Rule::invalid_document) && result.report.diagnostics[0].pointer.empty());
  return result.is_ours ? std::move(result) : DocumentResult();
}

void Project::keep_result(const std::string& uri, ProjectFile& file, DocumentResult result) {
  if (!result.is_ours && !file.is_open) return remove(uri);
  // A typo may hide a module, or a part of one, and its other parts must not show errors for that.
  const bool has_typo = result.report.has(Rule::invalid_document) || result.report.has(Rule::unknown_key) ||
                        result.report.has(Rule::shader_not_found);
  std::vector<ModulePaths> modules = file.named_modules;
  modules.resize(has_typo ? file.modules_before_typo : 0);
  modules.insert(modules.end(), result.modules.begin(), result.modules.end());
  if (!has_typo) file.modules_before_typo = modules.size();
  set_named_modules(uri, file, std::move(modules));

  // A document that is not on a disk has no folder to find shaders in.
  std::vector<Diagnostic>& found = result.report.diagnostics;
  if (!detail::is_absolute(file.path))
    std::erase_if(found, [](const Diagnostic& diagnostic) { return diagnostic.rule == Rule::shader_not_found; });
  if (file.is_open ? file.is_ours || result.is_ours : !file.diagnostics.empty() || !found.empty())
    update_.checked.insert(uri);
  file.is_ours = result.is_ours;
  file.diagnostics = std::move(found);
  if (!file.is_open && file.diagnostics.empty()) std::string().swap(file.text);
}

/// The open shaders that the document named or now names are checked again, since they show its mismatches.
void Project::set_named_modules(const std::string& uri, ProjectFile& file, std::vector<ModulePaths> modules) {
  const auto outdate = [&](const std::string& path) {
    const auto open = open_uris_.find(*shaders_.real_path_of(path));
    if (open != open_uris_.end()) outdated_shaders_.insert(open->second.begin(), open->second.end());
  };
  for (const std::string& path : files_of(file.named_modules)) {
    outdate(path);
    shaders_.remove_reader(path, uri);
  }
  file.named_modules = std::move(modules);
  for (const std::string& path : files_of(file.named_modules)) {
    shaders_.add_reader(path, uri);
    outdate(path);
  }
}

/// A shader that a document joins with others is read with them, or their types would all be unknown.
void Project::check_shaders(ProjectFile& file) {
  file.shaders.clear();
  std::set<std::string> named;
  for (const std::string& uri : documents_naming(file)) {
    for (const ModulePaths& paths : files_.at(uri).named_modules) {
      bool is_new = false;
      for (const std::string& path : paths) {
        const auto split = detail::split_string_path(path);
        if ((split || paths.size() > 1) && is_in(std::string(split ? split->file : path), file))
          is_new |= named.insert(split ? file.path + '#' + std::string(split->name) : file.path).second;
      }
      if (is_new) file.shaders.push_back(load_wgsl(paths, options_));
    }
  }
  if (!named.contains(file.path)) {
    const Source source{file.path, file.text};
    for (const ShaderModule& module :
         file.kind == FileKind::shader ? std::vector{read_wgsl({source})} : read_shaders(source)) {
      if (!named.contains(module.report().path)) file.shaders.push_back(module);
    }
  }

  file.is_ours = !file.shaders.empty();
  file.diagnostics.clear();
  std::set<std::pair<std::size_t, std::string>> shown;
  for (const ShaderModule& module : file.shaders) {
    for (Diagnostic& found : detail::report_for_editor(module, options_.levels).diagnostics) {
      // The document shows the files that it cannot find.
      const bool is_here = found.location ? is_in(found.location->file, file) : found.rule != Rule::shader_not_found;
      if (is_here && shown.emplace(found.location ? found.location->offset : 0, found.message).second)
        file.diagnostics.push_back(std::move(found));
    }
  }
}

Project::Update Project::refresh() {
  if (edited_.empty() && outdated_shaders_.empty() && changed_on_disk_.empty() && shaders_.outdated.empty())
    return std::exchange(update_, {});
  shaders_.next_round();
  options_.cache.emplace();
  follow_disk();
  for (const std::string& real_path : std::exchange(edited_, {})) shaders_.reload(real_path);

  // A check may find that a shader has changed on the disk, and so leave other documents out of date.
  for (std::set<std::string> checked; !shaders_.outdated.empty();) {
    std::vector<std::string> uris;
    for (const std::string& uri : std::exchange(shaders_.outdated, {})) {
      if (checked.insert(uri).second) uris.push_back(uri);
    }
    std::vector<DocumentResult> results(uris.size());
    system_.for_each(uris.size(), [&](std::size_t index) { results[index] = check_document(files_.at(uris[index])); });
    for (std::size_t index = 0; index < uris.size(); ++index)
      keep_result(uris[index], files_.at(uris[index]), std::move(results[index]));
  }
  for (const std::string& uri : std::exchange(outdated_shaders_, {})) {
    ProjectFile& file = files_.at(uri);
    if (file.kind != FileKind::shader && file.kind != FileKind::source_code) continue;
    const bool was_ours = file.is_ours;
    check_shaders(file);
    if (file.is_ours || was_ours) update_.checked.insert(uri);
  }
  return std::exchange(update_, {});
}

}  // namespace vertexlint::command::lsp
