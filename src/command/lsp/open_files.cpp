#include "open_files.hpp"

#include <algorithm>
#include <utility>

#include "../../text/uri.hpp"

namespace vertexlint::command::lsp {

OpenFile* OpenFiles::find(const std::string& uri) {
  const auto found = files_.find(uri);
  return found == files_.end() ? nullptr : &found->second;
}

OpenFile& OpenFiles::open(const std::string& uri) { return files_[uri] = {.path = detail::path_of(uri).value_or(uri)}; }

std::string OpenFiles::uri_of(const std::string& path) const {
  const auto found =
      std::find_if(files_.begin(), files_.end(), [&](const auto& entry) { return entry.second.path == path; });
  return found == files_.end() ? detail::uri_of(path) : found->first;
}

DocumentOptions OpenFiles::options_for(OpenFile& file) {
  DocumentOptions options = options_;
  options.load_shader = [this, &file](const std::string& path) {
    const OpenFile* unsaved = find(uri_of(path));
    ShaderText loaded = unsaved != nullptr ? ShaderText{unsaved->text} : options_.load_shader(path);
    file.shaders[path] = loaded.text.value_or("");
    return loaded;
  };
  return options;
}

std::optional<AttributeInfo> OpenFiles::attribute_at(OpenFile& file, std::size_t offset) {
  return file.is_document ? vertexlint::attribute_at({file.path, file.text}, offset, options_for(file)) : std::nullopt;
}

void OpenFiles::check_document(OpenFile& file) {
  const bool was_document = file.is_document;
  file.is_document = is_pipeline_document({file.path, file.text});
  file.shaders.clear();
  Document document =
      file.is_document || was_document ? read_document({file.path, file.text}, options_for(file)) : Document();
  // Halfway through an edit, a document may look like nothing in particular.
  const bool unparsed = document.report.has(Rule::invalid_document) && document.report.diagnostics[0].pointer.empty();
  file.is_document = file.is_document || unparsed;
  file.report = file.is_document ? std::move(document.report) : Report();

  if (!unparsed) file.modules.clear();
  const auto note_if_joined = [&](const Stage& stage) {
    if (stage.module && stage.files.size() > 1) file.modules.push_back(stage.module->source_names());
  };
  for (const Pipeline& pipeline : document.pipelines) {
    note_if_joined(pipeline.vertex);
    if (pipeline.fragment) note_if_joined(*pipeline.fragment);
  }
}

/// A file that an open document joins with others is checked with them, or their types would all be unknown.
void OpenFiles::check_shader(OpenFile& file) {
  std::vector<std::string> paths{file.path};
  for (const auto& entry : files_) {
    for (const std::vector<std::string>& module : entry.second.modules) {
      if (std::find(module.begin(), module.end(), file.path) != module.end()) paths = module;
    }
  }
  file.shaders.clear();
  const DocumentOptions options = options_for(file);
  std::vector<Source> sources;
  for (const std::string& path : paths) {
    if (!file.shaders.contains(path)) options.load_shader(path);
    sources.push_back({path, file.shaders[path]});
  }
  file.report = read_wgsl(sources).report(options_.levels);
  std::erase_if(file.report.diagnostics, [&](const Diagnostic& diagnostic) {
    return diagnostic.location && diagnostic.location->file != file.path;
  });
}

std::vector<std::string> OpenFiles::refresh(const std::string& uri) {
  const std::string path = detail::path_of(uri).value_or(uri);
  std::vector<std::string> refreshed;
  std::set<std::string> joined;
  for (auto& [open_uri, file] : files_) {
    if (file.is_shader || (open_uri != uri && !file.shaders.contains(path))) continue;
    const bool was_document = file.is_document;
    const auto modules = file.modules;
    check_document(file);
    if (file.is_document || was_document) refreshed.push_back(open_uri);
    if (modules == file.modules) continue;
    for (const auto* lists : {&modules, &std::as_const(file).modules}) {
      for (const std::vector<std::string>& module : *lists) joined.insert(module.begin(), module.end());
    }
  }
  for (auto& [open_uri, file] : files_) {
    if (!file.is_shader || (open_uri != uri && !file.shaders.contains(path) && !joined.contains(file.path))) continue;
    check_shader(file);
    refreshed.push_back(open_uri);
  }
  return refreshed;
}

}  // namespace vertexlint::command::lsp
