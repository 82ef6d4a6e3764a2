#pragma once

#include <map>

#include "../../json/write.hpp"
#include "../../text/source.hpp"
#include "open_files.hpp"

namespace vertexlint::command::lsp {

using detail::json::Json;

/// Turns the library's results about one file into the protocol's structures.
class Translator {
 public:
  Translator(const OpenFiles& files, const OpenFile& file, detail::ColumnUnit unit)
      : files_(files), file_(file), unit_(unit) {}

  Json range(const Location& location);
  Json location(const Location& place);
  Json diagnostic(const Diagnostic& diagnostic);
  /// The quick fixes of the diagnostics that touch these bytes.
  Json actions(std::size_t begin, std::size_t end);

 private:
  /// Where a diagnostic shows in this file. One that lies in a shader shows where the document names that.
  Location anchor(const Diagnostic& diagnostic) const;

  const OpenFiles& files_;
  const OpenFile& file_;
  detail::ColumnUnit unit_;
  std::map<std::string, detail::LineIndex> indexes_;
};

}  // namespace vertexlint::command::lsp
