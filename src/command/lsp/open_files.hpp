#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server.hpp"
#include "shader_files.hpp"

namespace vertexlint::command::lsp {

/// The paths that a module is joined from.
using Join = std::vector<std::string>;

struct OpenFile {
  std::string path{};  ///< For a file that is not on a disk, its URI.
  std::string key{};
  std::string text{};
  std::optional<std::int32_t> version{};
  FileKind kind = FileKind::document;
  bool is_ours = false;  ///< Whether it is a pipeline document, or has a shader. Nothing is said of other files.
  Report report{};
  std::set<std::string> reads{};  ///< The paths that its latest check asked for.
  std::set<Join> joins{};         ///< Of a document: the modules that it names.
  std::set<Join> sound_joins{};   ///< Those that it named when it last had no typo.
  /// For each file or string that is in `joins`: its key, and the string's name.
  std::set<std::pair<std::string, std::string>> parts{};
};

/// The editor's unsaved files, by URI, each with its latest report. Changes are only noted until `refresh`.
class OpenFiles {
 public:
  /// `options.load_shader` is for the shaders that are not open.
  OpenFiles(DocumentOptions options, const System& system);
  OpenFiles(const OpenFiles&) = delete;
  OpenFiles& operator=(const OpenFiles&) = delete;
  ~OpenFiles() = default;

  OpenFile* find(const std::string& uri);
  void open(const std::string& uri, std::string text, bool is_wgsl);
  void close(const std::string& uri);
  void note_edit(const std::string& uri);
  /// The editor's word for what has changed may be a link, a folder or another spelling, so every file is looked at.
  void note_change_on_disk() { disk_changed_ = true; }

  /// Checks what the changes since the last call can affect, and returns the URIs that have something to publish.
  std::set<std::string> refresh();

  std::optional<AttributeInfo> attribute_at(const OpenFile& file, std::size_t offset) const;
  /// The URI as the editor spells it, if the file is open.
  std::string uri_of(const std::string& path) const;
  /// Whether a report's `path` means this file.
  bool is_in(const std::string& path, const OpenFile& file) const;
  LineIndex* lines_of(const std::string& path, ColumnUnit unit) { return shaders_.lines_of(path, unit); }

 private:
  std::string key_of(const std::string& path) const;
  void set_key(const std::string& uri, OpenFile& file, std::string key);
  ShaderFiles::Loaded load(const std::string& path) const;
  void set_reads(const std::string& uri, OpenFile& file, const std::set<Join>& joins);
  void set_joins(const std::string& uri, OpenFile& file, std::set<Join> joins);
  void check_document(const std::string& uri, OpenFile& file);
  void check_shaders(const std::string& uri, OpenFile& file);

  DocumentOptions options_;
  std::function<ShaderText(const std::string&)> load_from_disk_;
  const System& system_;
  ShaderFiles shaders_;
  std::map<std::string, OpenFile> files_;
  std::map<std::string, std::set<std::string>> uris_by_key_;
  /// By a file's key, then the name of a string in it or none, then the URI of a document: the module that it is in.
  std::map<std::string, std::map<std::string, std::map<std::string, Join>>> joins_;
  std::set<std::string> edited_keys_;
  bool disk_changed_ = false;
};

}  // namespace vertexlint::command::lsp
