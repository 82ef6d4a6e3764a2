#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "vertexlint/editor.hpp"

namespace vertexlint::command::lsp {

struct OpenFile {
  std::string path{};
  std::string text{};
  std::optional<std::int32_t> version{};
  bool is_shader = false;
  bool is_document = false;
  Report report{};
  /// The shaders that the last check asked for, as it saw them. Its locations are into these texts.
  std::map<std::string, std::string> shaders{};
  std::vector<std::vector<std::string>> modules{};  ///< The paths of each module that joins several files.
};

/// The editor's unsaved files, by URI, each with its latest report.
class OpenFiles {
 public:
  /// `options.load_shader` is for the shaders that are not open.
  explicit OpenFiles(DocumentOptions options) : options_(std::move(options)) {}

  OpenFile* find(const std::string& uri);
  OpenFile& open(const std::string& uri);
  void close(const std::string& uri) { files_.erase(uri); }

  /// Checks again what a change to this file can affect, open or not, and returns their URIs.
  std::vector<std::string> refresh(const std::string& uri);

  std::optional<AttributeInfo> attribute_at(OpenFile& file, std::size_t offset);
  /// The URI as the editor spells it, if the file is open.
  std::string uri_of(const std::string& path) const;
  bool is_open(const std::string& path) const { return files_.contains(uri_of(path)); }

 private:
  DocumentOptions options_for(OpenFile& file);
  void check_document(OpenFile& file);
  void check_shader(OpenFile& file);

  DocumentOptions options_;
  std::map<std::string, OpenFile> files_;
};

}  // namespace vertexlint::command::lsp
