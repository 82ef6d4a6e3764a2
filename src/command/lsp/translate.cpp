#include "translate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "../../core/text/words.hpp"
#include "vertexlint/core/input_limits.hpp"

namespace vertexlint::command::lsp {
namespace {

constexpr std::size_t max_documents_listed = 8;

enum SeverityCode : int { error_code = 1, warning_code = 2, information_code = 3 };

SeverityCode severity_of(const Diagnostic& diagnostic) {
  if (diagnostic.severity == Severity::error) return error_code;
  return detail::notices.contains(diagnostic.rule) ? information_code : warning_code;
}

std::string_view file_name_in(std::string_view path) { return path.substr(path.rfind('/') + 1); }

/// Says why a fix is not safe, where that is plain from what it changes.
std::string title_of(const Fix& fix) {
  using Member = LayoutChange::Member;
  const bool moves_bytes = std::any_of(fix.changes.begin(), fix.changes.end(), [](const LayoutChange& change) {
    return change.member == Member::array_stride || change.member == Member::offset || change.member == Member::format;
  });
  return fix.safe || !moves_bytes ? fix.title : fix.title + " (the vertex data must match)";
}

}  // namespace

const Location* Translator::place_here(const Diagnostic& diagnostic) const {
  if (is_here(diagnostic.location)) return &*diagnostic.location;
  for (const Related& related : diagnostic.related) {
    if (is_here(related.location)) return &*related.location;
  }
  return nullptr;
}

std::vector<Translator::Mark> Translator::marks() {
  std::vector<Mark> marks;
  std::map<std::pair<std::size_t, std::string_view>, std::size_t> by_offset_and_message;
  for (const Diagnostic& found : file_.diagnostics) {
    const Location* place = place_here(found);
    marks.push_back({place != nullptr ? *place : Location{file_.path}, {&found}});
    by_offset_and_message.try_emplace({marks.back().place.offset, found.message}, marks.size() - 1);
  }
  if (file_.kind == FileKind::document) return marks;

  // A shader that is only a part is sure to be refused as it stands, and its notice has said so.
  std::set<std::size_t> notice_offsets;
  for (const Mark& mark : marks) {
    if (mark.causes[0]->rule == Rule::partial_shader) notice_offsets.insert(mark.place.offset);
  }
  for (const std::string& uri : project_.documents_naming(file_)) {
    const ProjectFile& document = project_.at(uri);
    for (const Diagnostic& found : document.diagnostics) {
      const Location* place = place_here(found);
      if (place == nullptr || (found.rule == Rule::invalid_shader && !notice_offsets.empty())) continue;
      const auto known = by_offset_and_message.find({place->offset, found.message});
      if (known == by_offset_and_message.end()) {
        if (marks.size() >= detail::max_diagnostics) continue;
        by_offset_and_message.try_emplace({place->offset, found.message}, marks.size());
        marks.push_back({*place, {&found}, &document});
      } else if (Mark& mark = marks[known->second]; mark.document != nullptr) {
        if (mark.causes.size() < max_documents_listed) mark.causes.push_back(&found);
        mark.more_documents += mark.document == &document ? 0 : 1;
      }
      uris_.emplace(document.path, uri);
    }
  }
  return marks;
}

std::string Translator::uri_of(const Location& place) const {
  if (is_here(place)) return uri_;
  const auto known = uris_.find(place.file);
  return known != uris_.end() ? known->second : project_.uri_of(place.file);
}

Json Translator::range(const Location& place) {
  LineIndex* lines = is_here(place) ? nullptr : project_.lines_of(place.file, client_.unit);
  if (lines == nullptr) {
    const std::string& uri = uris_.contains(place.file) ? uris_.at(place.file) : uri_;
    const ProjectFile& file = project_.at(uri);
    lines = &lines_.try_emplace(uri, file.text, client_.unit, /*counts_mark=*/file.is_open).first->second;
  }
  const auto position = [&](std::size_t offset) {
    const TextPosition at = lines->position(offset);
    return Json{{"line", at.line}, {"character", at.column}};
  };
  return {{"start", position(place.offset)}, {"end", position(place.end_offset)}};
}

Json Translator::location(const Location& place) { return {{"uri", uri_of(place)}, {"range", range(place)}}; }

Json Translator::diagnostic(const Mark& mark) {
  const Diagnostic& first = *mark.causes[0];
  std::string message = first.message;
  if (mark.document != nullptr) {
    const std::string others = " and " + detail::counted(mark.more_documents, "other");
    message =
        fmt::format("{}{}: {}", file_name_in(mark.document->path), mark.more_documents > 0 ? others : "", message);
  }
  Json object{{"range", range(mark.place)},
              {"severity", severity_of(first)},
              {"code", name(first.rule)},
              {"source", "vertexlint"},
              {"message", first.help.empty() ? message : message + "\nhelp: " + first.help}};
  const auto relate = [&](const std::optional<Location>& place, std::string_view text) {
    if (!place || (is_here(place) && place->offset == mark.place.offset)) return;
    object["relatedInformation"].push_back(Json{{"location", location(*place)}, {"message", text}});
  };
  for (const Diagnostic* cause : mark.causes) {
    relate(cause->location,
           cause->location && uris_.contains(cause->location->file) ? "in this pipeline" : "in the shader");
    for (const Related& related : cause->related) relate(related.location, related.message);
  }
  return object;
}

Json Translator::diagnostics() {
  Json list = Json::array();
  for (const Mark& mark : marks()) list.push_back(diagnostic(mark));
  return list;
}

Json Translator::edit_of(const Fix& fix) {
  Json edit;
  for (const TextEdit& part : fix.edits)
    edit["changes"][uri_of(part.location)].push_back(
        Json{{"range", range(part.location)}, {"newText", part.replacement}});
  return edit;
}

Json Translator::actions(std::size_t begin, std::size_t end) {
  Json list = Json::array();
  std::map<std::string, std::size_t> by_edit;
  const auto offer = [&](const Mark& mark, const Fix& fix) {
    const Json edit = edit_of(fix);
    const auto [offered, is_new] = by_edit.emplace(detail::json::one_line(edit), list.size());
    const Location& edited = fix.edits[0].location;
    const std::string title = (is_here(edited) ? "" : fmt::format("{}: ", file_name_in(edited.file))) + title_of(fix);
    if (!client_.takes_actions) {
      if (is_new) list.push_back({{"title", title}, {"command", apply_command}, {"arguments", Json::array({edit})}});
      return;
    }
    if (is_new) list.push_back({{"title", title}, {"kind", "quickfix"}, {"edit", edit}});
    if (is_new && client_.takes_preferred) list.back()["isPreferred"] = fix.safe;
    list[offered->second]["diagnostics"].push_back(diagnostic(mark));
  };
  for (const Mark& mark : marks()) {
    if (mark.place.end_offset < begin || end < mark.place.offset) continue;
    for (const Diagnostic* cause : mark.causes) {
      for (const Fix& fix : cause->fixes) {
        if (!fix.edits.empty()) offer(mark, fix);
      }
    }
  }
  return list;
}

/// Markdown only gives a fixed-width font. No line of `text` is a bare fence, so users' names cannot end the block.
Json Translator::hover(const Location& place, const std::string& text) {
  const Json contents{{"kind", client_.takes_markdown ? "markdown" : "plaintext"},
                      {"value", client_.takes_markdown ? "```text\n" + text + "\n```" : text}};
  return {{"contents", contents}, {"range", range(place)}};
}

}  // namespace vertexlint::command::lsp
