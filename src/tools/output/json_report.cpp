#include "../json/write.hpp"
#include "../model/reflection.hpp"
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

void set_if_known(Json& object, const char* key, std::optional<std::uint64_t> number) {
  if (number) object[key] = *number;
}

Json write_struct(const detail::ReflectedStruct& reflected) {
  Json object{{"name", reflected.name}};
  set_if_known(object, "size", reflected.size);
  set_if_known(object, "align", reflected.align);
  for (const detail::ReflectedMember& member : reflected.members) {
    Json& written = object["members"].emplace_back(Json{{"name", member.name}, {"type", member.type}});
    set_if_known(written, "offset", member.offset);
    set_if_known(written, "size", member.size);
    set_if_known(written, "align", member.align);
  }
  return object;
}

Json write_resource(const detail::ReflectedResource& resource) {
  Json object{{"name", resource.name}};
  set_if_known(object, "group", resource.group);
  set_if_known(object, "binding", resource.binding);
  object["type"] = resource.type;
  set_if_known(object, "minBindingSize", resource.min_binding_size);
  return object;
}

Json write_module(const ShaderModule& module, const Levels& levels) {
  const detail::ModuleData& data = detail::data_of(module);
  Json file = write_report(module.report(levels));
  for (const char* list : {"entryPoints", "structs", "resources"}) file[list] = Json::array();
  for (const EntryPoint& entry : module.entry_points()) {
    Json& written = file["entryPoints"].emplace_back(Json{{"name", entry.name},
                                                          {"stage", name(entry.stage)},
                                                          {"inputs", write_variables(entry.inputs)},
                                                          {"outputs", write_variables(entry.outputs)}});
    if (const auto uses = detail::reflect_uses(data, entry)) written["uses"] = *uses;
  }
  for (const detail::ReflectedStruct& reflected : detail::reflect_structs(data))
    file["structs"].push_back(write_struct(reflected));
  for (const detail::ReflectedResource& resource : detail::reflect_resources(data))
    file["resources"].push_back(write_resource(resource));
  return file;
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
  for (const ShaderModule& module : modules) files.push_back(write_module(module, levels));
  return envelope(std::move(files));
}

}  // namespace vertexlint
