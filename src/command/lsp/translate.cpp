#include "translate.hpp"

#include <algorithm>

namespace vertexlint::command::lsp {
namespace {

/// Says why a fix is not safe, where that is plain from what it changes.
std::string title_of(const Fix& fix) {
  using Member = LayoutChange::Member;
  const bool moves_bytes = std::any_of(fix.changes.begin(), fix.changes.end(), [](const LayoutChange& change) {
    return change.member == Member::array_stride || change.member == Member::offset || change.member == Member::format;
  });
  return fix.safe || !moves_bytes ? fix.title : fix.title + " (the vertex data must match)";
}

}  // namespace

Json Translator::range(const Location& location) {
  LineIndex* other = is_here(location) ? nullptr : files_.lines_of(location.file, client_.unit);
  LineIndex& index = other != nullptr ? *other : lines_;
  const auto position = [&](std::size_t offset) {
    const TextPosition at = index.position(offset);
    return Json{{"line", at.line}, {"character", at.column}};
  };
  return {{"start", position(location.offset)}, {"end", position(location.end_offset)}};
}

Json Translator::location(const Location& place) {
  return {{"uri", is_here(place) ? uri_ : files_.uri_of(place.file)}, {"range", range(place)}};
}

Location Translator::anchor(const Diagnostic& diagnostic) const {
  if (is_here(diagnostic.location)) return *diagnostic.location;
  for (const Related& related : diagnostic.related) {
    if (is_here(related.location)) return *related.location;
  }
  return {.file = file_.path};
}

Json Translator::diagnostic(const Diagnostic& diagnostic) {
  Json object{
      {"range", range(anchor(diagnostic))},
      {"severity", diagnostic.severity == Severity::error ? 1 : 2},
      {"code", name(diagnostic.rule)},
      {"source", "vertexlint"},
      {"message", diagnostic.help.empty() ? diagnostic.message : diagnostic.message + "\nhelp: " + diagnostic.help}};
  const bool elsewhere = diagnostic.location && !is_here(diagnostic.location);
  if (elsewhere)
    object["relatedInformation"].push_back(
        Json{{"location", location(*diagnostic.location)}, {"message", "in the shader"}});
  for (const Related& related : diagnostic.related) {
    if (!related.location || (elsewhere && is_here(related.location))) continue;
    object["relatedInformation"].push_back(
        Json{{"location", location(*related.location)}, {"message", related.message}});
  }
  return object;
}

Json Translator::action(const Diagnostic& found, const Fix& fix) {
  Json edit;
  for (const TextEdit& part : fix.edits)
    edit["changes"][uri_].push_back(Json{{"range", range(part.location)}, {"newText", part.replacement}});
  if (!client_.takes_actions)
    return {{"title", title_of(fix)}, {"command", apply_command}, {"arguments", Json::array({edit})}};
  Json action{{"title", title_of(fix)},
              {"kind", "quickfix"},
              {"diagnostics", Json::array({diagnostic(found)})},
              {"edit", edit}};
  if (client_.takes_preferred) action["isPreferred"] = fix.safe;
  return action;
}

Json Translator::actions(std::size_t begin, std::size_t end) {
  Json list = Json::array();
  for (const Diagnostic& found : file_.report.diagnostics) {
    const Location shown = anchor(found);
    if (shown.end_offset < begin || end < shown.offset) continue;
    for (const Fix& fix : found.fixes) {
      if (!fix.edits.empty()) list.push_back(action(found, fix));
    }
  }
  return list;
}

}  // namespace vertexlint::command::lsp
