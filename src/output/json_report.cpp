#include "../json/write.hpp"
#include "vertexlint/output.hpp"

namespace vertexlint {
namespace {

using detail::json::Json;
using detail::json::set_if_any;

Json write_location(const Location& location) {
  return {{"file", location.file},
          {"line", location.line},
          {"column", location.column},
          {"endLine", location.end_line},
          {"endColumn", location.end_column}};
}

template <class Located>
void add_place(Json& object, const Located& located) {
  set_if_any(object, "pointer", located.pointer);
  if (located.location) object["location"] = write_location(*located.location);
}

Json write_diagnostic(const Diagnostic& diagnostic) {
  Json object{
      {"rule", name(diagnostic.rule)}, {"severity", name(diagnostic.severity)}, {"message", diagnostic.message}};
  set_if_any(object, "help", diagnostic.help);
  add_place(object, diagnostic);
  for (const NamedValue& value : diagnostic.values) object["values"][value.name] = value.value;
  for (const Related& related : diagnostic.related)
    add_place(object["related"].emplace_back(Json{{"message", related.message}}), related);
  for (const Fix& fix : diagnostic.fixes) {
    if (fix.edits.empty()) continue;
    Json& written = object["fixes"].emplace_back(Json{{"title", fix.title}, {"safe", fix.safe}});
    for (const TextEdit& edit : fix.edits) {
      written["edits"].push_back(Json{{"location", write_location(edit.location)}, {"replacement", edit.replacement}});
    }
  }
  return object;
}

Json write_report(const Report& report) {
  Json file{{"path", report.path},
            {"valid", report.ok()},
            {"verdict", name(report.verdict)},
            {"omitted", report.omitted},
            {"diagnostics", Json::array()}};
  for (const Diagnostic& diagnostic : report.diagnostics) file["diagnostics"].push_back(write_diagnostic(diagnostic));
  return file;
}

Json write_variables(View<ShaderVariable> variables) {
  Json list = Json::array();
  for (const ShaderVariable& variable : variables) {
    list.push_back(Json{{"name", variable.name}, {"location", variable.location}, {"type", name(variable.type)}});
  }
  return list;
}

std::string envelope(Json files) {
  Json root{{"version", 1}};
  root["files"] = std::move(files);
  return detail::json::pretty(root);
}

}  // namespace

std::string to_json(std::span<const Report> reports) {
  Json files = Json::array();
  for (const Report& report : reports) files.push_back(write_report(report));
  return envelope(std::move(files));
}

std::string to_json(std::span<const ShaderModule> modules, const Levels& levels) {
  Json files = Json::array();
  for (const ShaderModule& module : modules) {
    Json& entries = files.emplace_back(write_report(module.report(levels)))["entryPoints"] = Json::array();
    for (const EntryPoint& entry : module.entry_points()) {
      entries.push_back(Json{{"name", entry.name},
                             {"stage", name(entry.stage)},
                             {"inputs", write_variables(entry.inputs)},
                             {"outputs", write_variables(entry.outputs)}});
    }
  }
  return envelope(std::move(files));
}

}  // namespace vertexlint
