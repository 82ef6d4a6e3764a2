#include "translate.hpp"

namespace vertexlint::command::lsp {

Json Translator::range(const Location& location) {
  const auto shader = file_.shaders.find(location.file);
  const std::string& text = shader == file_.shaders.end() ? file_.text : shader->second;
  detail::LineIndex& index =
      indexes_.try_emplace(location.file, text, unit_, /*counts_mark=*/files_.is_open(location.file)).first->second;
  const auto position = [&](std::size_t offset) {
    const detail::Position at = index.position(offset);
    return Json{{"line", at.line}, {"character", at.column}};
  };
  return {{"start", position(location.offset)}, {"end", position(location.end_offset)}};
}

Json Translator::location(const Location& place) {
  return {{"uri", files_.uri_of(place.file)}, {"range", range(place)}};
}

Location Translator::anchor(const Diagnostic& diagnostic) const {
  if (diagnostic.location && diagnostic.location->file == file_.path) return *diagnostic.location;
  for (const Related& related : diagnostic.related) {
    if (related.location && related.location->file == file_.path) return *related.location;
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
  const bool elsewhere = diagnostic.location && diagnostic.location->file != file_.path;
  if (elsewhere)
    object["relatedInformation"].push_back(
        Json{{"location", location(*diagnostic.location)}, {"message", "in the shader"}});
  for (const Related& related : diagnostic.related) {
    if (!related.location || (elsewhere && related.location->file == file_.path)) continue;
    object["relatedInformation"].push_back(
        Json{{"location", location(*related.location)}, {"message", related.message}});
  }
  return object;
}

Json Translator::actions(std::size_t begin, std::size_t end) {
  Json list = Json::array();
  for (const Diagnostic& found : file_.report.diagnostics) {
    const Location shown = anchor(found);
    if (shown.end_offset < begin || end < shown.offset) continue;
    for (const Fix& fix : found.fixes) {
      Json action{{"title", fix.safe ? fix.title : fix.title + " (the vertex data must match)"},
                  {"kind", "quickfix"},
                  {"diagnostics", Json::array({diagnostic(found)})},
                  {"isPreferred", fix.safe}};
      for (const TextEdit& edit : fix.edits) {
        action["edit"]["changes"][files_.uri_of(file_.path)].push_back(
            Json{{"range", range(edit.location)}, {"newText", edit.replacement}});
      }
      list.push_back(std::move(action));
    }
  }
  return list;
}

}  // namespace vertexlint::command::lsp
