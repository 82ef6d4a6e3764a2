#pragma once

#include <string>

#include "../../tools/json/write.hpp"
#include "open_files.hpp"

namespace vertexlint::command::lsp {

using detail::json::Json;

/// What the client has said that it understands.
struct Client {
  ColumnUnit unit = ColumnUnit::utf16;
  bool watches_files = false;
  bool takes_actions = true;  ///< If not, a fix is a command, which has the server send its edit.
  bool takes_preferred = false;
  bool applies_edits = false;
};

inline constexpr std::string_view apply_command = "vertexlint.applyFix";

/// Turns the library's results about one file into the protocol's structures.
class Translator {
 public:
  Translator(OpenFiles& files, const std::string& uri, const Client& client)
      : files_(files),
        uri_(uri),
        file_(*files.find(uri)),
        client_(client),
        lines_(file_.text, client.unit, /*counts_mark=*/true) {}

  Json range(const Location& location);
  Json location(const Location& place);
  Json diagnostic(const Diagnostic& diagnostic);
  /// The quick fixes of the diagnostics that touch these bytes.
  Json actions(std::size_t begin, std::size_t end);

 private:
  bool is_here(const std::optional<Location>& location) const {
    return location && files_.is_in(location->file, file_);
  }
  /// Where a diagnostic shows in this file. One that lies in a shader shows where the document names that.
  Location anchor(const Diagnostic& diagnostic) const;
  Json action(const Diagnostic& found, const Fix& fix);

  OpenFiles& files_;
  const std::string& uri_;
  const OpenFile& file_;
  const Client& client_;
  LineIndex lines_;
};

}  // namespace vertexlint::command::lsp
