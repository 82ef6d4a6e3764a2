#pragma once

#include <map>
#include <string>
#include <vector>

#include "../../tools/json/write.hpp"
#include "project.hpp"

namespace vertexlint::command::lsp {

using detail::json::Json;

/// What the client has said that it understands.
struct Client {
  ColumnUnit unit = ColumnUnit::utf16;
  bool watches_files = false;
  bool takes_markdown = false;
  bool takes_actions = true;  ///< If not, a fix is a command, which has the server send its edit.
  bool takes_preferred = false;
  bool applies_edits = false;
};

inline constexpr std::string_view apply_command = "vertexlint.applyFix";

/// Turns what is known of one file into the protocol's structures. It is good until the project next changes.
class Translator {
 public:
  Translator(Project& project, const std::string& uri, const Client& client)
      : project_(project), uri_(uri), file_(project.at(uri)), client_(client), uris_{{file_.path, uri}} {}

  /// The file's own, and in a shader, the mismatches that documents have with it.
  Json diagnostics();
  /// The quick fixes of the diagnostics that touch these bytes, each once.
  Json actions(std::size_t begin, std::size_t end);
  Json hover(const Location& place, const std::string& text);
  Json location(const Location& place);

 private:
  /// One underline. Many documents may have the same mismatch with a shader, and then share one.
  struct Mark {
    Location place;
    std::vector<const Diagnostic*> causes;  ///< The first few.
    const ProjectFile* document = nullptr;  ///< Where the first is from, if not from this file.
    std::size_t more_documents = 0;
  };

  std::vector<Mark> marks();
  bool is_here(const std::optional<Location>& location) const {
    return location && project_.is_in(location->file, file_);
  }
  /// The diagnostic's own place, or else the first related one, that is in this file.
  const Location* place_here(const Diagnostic& diagnostic) const;
  std::string uri_of(const Location& place) const;
  Json range(const Location& place);
  Json diagnostic(const Mark& mark);
  Json edit_of(const Fix& fix);

  Project& project_;
  const std::string& uri_;
  const ProjectFile& file_;
  const Client& client_;
  std::map<std::string, std::string> uris_;  ///< By path, for this file and the documents that mark it.
  std::map<std::string, LineIndex> lines_;   ///< By URI, for the same.
};

}  // namespace vertexlint::command::lsp
