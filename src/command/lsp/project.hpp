#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server.hpp"
#include "shader_files.hpp"

namespace vertexlint::command::lsp {

/// The paths of the files or strings that one module is joined from.
using ModulePaths = std::vector<std::string>;

/// A file that the editor has open, or a pipeline document in the workspace.
struct ProjectFile {
  std::string path{};       ///< For a file that is not on a disk, its URI.
  std::string real_path{};  ///< The same for every path that leads to the file.
  std::string text{};       ///< A closed document keeps it only if it has diagnostics.
  std::optional<std::int32_t> version{};
  FileKind kind = FileKind::document;
  bool is_open = false;
  bool is_ours = false;  ///< Whether it is a pipeline document, or has a shader. Nothing is said of other files.
  std::vector<Diagnostic> diagnostics{};

  /// Only for a document: the modules that it names. After a typo, those that it last named without one come first.
  std::vector<ModulePaths> named_modules{};
  std::size_t modules_before_typo = 0;

  std::vector<ShaderModule> shaders{};  ///< Only for a shader or a source file.
};

/// Every file that the server knows, by URI, with its latest diagnostics. Changes are only noted until `refresh`.
class Project {
 public:
  /// `options.load_shader` reads the files that are not open.
  Project(DocumentOptions options, const System& system);
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;
  ~Project() = default;

  void add_folder(const std::string& uri);
  void remove_folder(const std::string& uri);
  void open(const std::string& uri, std::string text, bool is_wgsl);
  /// Requires an open file, as `note_edit` does.
  void close(const std::string& uri);
  void note_edit(const std::string& uri);
  /// `uri` may be a file or a folder. An empty one means that anything may have changed.
  void note_change_on_disk(const std::string& uri);

  struct Update {
    std::vector<std::string> removed{};  ///< URIs whose diagnostics must be cleared first.
    std::set<std::string> checked{};     ///< URIs that have, or had, something to show.
    bool is_past_limit = false;          ///< The workspace has documents that were left out.
  };
  /// Checks what the changes since the last call can affect.
  Update refresh();

  /// Null unless the file is open.
  ProjectFile* find_open(const std::string& uri);
  const ProjectFile& at(const std::string& uri) const { return files_.at(uri); }
  /// The URIs of the documents that name a shader, or a string in a source file.
  std::set<std::string> documents_naming(const ProjectFile& file) const { return shaders_.readers_of(file.real_path); }
  /// A file's unsaved text, or else what is on the disk.
  std::string text_of(const ProjectFile& file) const;
  /// The options that documents are checked with.
  const DocumentOptions& options() const { return options_; }

  /// Whether the `path` in a location means this file.
  bool is_in(const std::string& path, const ProjectFile& file) const;
  /// The URI as the editor spells it, if the file is open.
  std::string uri_of(const std::string& path) const;
  /// The lines of a shader that a document names, or null.
  LineIndex* lines_of(const std::string& path, ColumnUnit unit) { return shaders_.lines_of(path, unit); }

 private:
  struct DocumentResult {
    bool is_ours = false;
    Report report{};
    std::set<ModulePaths> modules{};
  };

  std::string real_path_of(const std::string& path) const;
  void set_real_path(const std::string& uri, ProjectFile& file, std::string real_path);
  ShaderFiles::Loaded load(const std::string& path) const;
  void remove(const std::string& uri);
  void follow_disk();
  void find_documents(const std::string& changed);
  DocumentResult check_document(ProjectFile& file) const;
  void keep_result(const std::string& uri, ProjectFile& file, DocumentResult result);
  void set_named_modules(const std::string& uri, ProjectFile& file, std::vector<ModulePaths> modules);
  void check_shaders(ProjectFile& file);

  DocumentOptions options_;
  std::function<ShaderText(const std::string&)> load_from_disk_;
  const System& system_;
  ShaderFiles shaders_;
  std::map<std::string, ProjectFile> files_;
  std::map<std::string, std::string> folders_;              ///< The real path of each, by its path.
  std::map<std::string, std::set<std::string>> open_uris_;  ///< By real path.
  std::map<std::string, std::string> closed_uris_;          ///< By real path.

  /// What the next `refresh` must look at: paths, real paths and URIs.
  std::set<std::string> changed_on_disk_;
  std::set<std::string> edited_;
  std::set<std::string> outdated_shaders_;
  Update update_;
};

}  // namespace vertexlint::command::lsp
