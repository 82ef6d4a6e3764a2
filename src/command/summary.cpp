#include "summary.hpp"

#include <fmt/format.h>

#include "../core/text/words.hpp"

namespace vertexlint::command {

using detail::counted;

void Summary::add(const Checked& file) {
  switch (file.kind) {
    case FileKind::document: ++documents_; break;
    case FileKind::mesh: ++meshes_; break;
    case FileKind::shader: ++shaders_; break;
    case FileKind::source_code: ++source_files_; shader_strings_ += file.reports.size();
  }
  for (const Report& report : file.reports) {
    omitted_ += report.omitted;
    for (const Diagnostic& diagnostic : report.diagnostics) {
      ++(diagnostic.severity == Severity::error ? errors_ : warnings_);
      if (diagnostic.rule == Rule::partial_shader) ++partial_shaders_;
      if (diagnostic.rule == Rule::not_checked) ++unchecked_parts_;
    }
  }
}

void Summary::pass_over(const std::string& path) {
  if (detail::has_ending(path, ".json") || detail::language_of(path)) ++passed_over_;
}

std::string Summary::what_was_checked() const {
  std::string kinds;
  const auto add_kind = [&](std::size_t count, const std::string& text) {
    if (count != 0) kinds.append(kinds.empty() ? " (" : ", ").append(text);
  };
  add_kind(documents_, counted(documents_, "document"));
  add_kind(meshes_, counted(meshes_, "mesh", "meshes"));
  add_kind(shaders_, counted(shaders_, "shader"));
  add_kind(source_files_,
           fmt::format("{} in {}", counted(shader_strings_, "shader"), counted(source_files_, "source file")));
  if (!kinds.empty()) kinds += ')';

  std::string found = fmt::format("{}, {}", counted(errors_, "error"), counted(warnings_, "warning"));
  if (errors_ + warnings_ == 0 && source_files_ + unreadable_ == 0) found = "nothing to report";
  if (omitted_ > 0) found += fmt::format(", {} more not shown", omitted_);
  return fmt::format("checked {}{}: {}\n", counted(documents_ + meshes_ + shaders_ + source_files_, "file"), kinds,
                     found);
}

std::string Summary::what_was_not() const {
  std::string lines;
  const auto add_line = [&](std::size_t count, const std::string& text) {
    if (count != 0) lines += fmt::format("not checked: {}\n", text);
  };
  add_line(source_files_, fmt::format("any layout in {}; write it as a document, or check it in the program with "
                                      "VERTEXLINT_ASSERT_FITS or validate",
                                      counted(source_files_, "source file")));
  add_line(partial_shaders_, counted(partial_shaders_, "partial shader"));
  add_line(unchecked_parts_, counted(unchecked_parts_, "part that is", "parts that are") + " beyond vertexlint");
  add_line(passed_over_,
           counted(passed_over_, "other JSON or source file") + " under the folders; name one to check it");
  add_line(unreadable_, counted(unreadable_, "path") + " that could not be read");
  return lines;
}

}  // namespace vertexlint::command
