#include "../json/write.hpp"
#include "../paths/uri.hpp"
#include "rule_pages.hpp"
#include "vertexlint/core/version.hpp"
#include "vertexlint/output.hpp"

namespace vertexlint {
namespace {

using detail::json::Json;

/// In a SARIF message, brackets can make a link and braces a placeholder.
Json message_of(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '[' || c == ']' || c == '\\') escaped += '\\';
    if (c == '{' || c == '}') escaped += c;
    escaped += c;
  }
  return {{"text", escaped}};
}

Json artifact_of(std::string_view path) { return {{"uri", detail::uri_of(path)}}; }

Json region_of(const Location& location) {
  return {{"startLine", location.line},
          {"startColumn", location.column},
          {"endLine", location.end_line},
          {"endColumn", location.end_column}};
}

Json place_of(const std::optional<Location>& location, std::string_view path) {
  Json place;
  place["physicalLocation"]["artifactLocation"] = artifact_of(location ? location->file : path);
  if (location) place["physicalLocation"]["region"] = region_of(*location);
  return place;
}

Json write_fix(const Fix& fix) {
  Json change{{"artifactLocation", artifact_of(fix.edits[0].location.file)}};
  for (const TextEdit& edit : fix.edits) {
    change["replacements"].push_back(
        Json{{"deletedRegion", region_of(edit.location)}, {"insertedContent", Json{{"text", edit.replacement}}}});
  }
  return {{"description", message_of(fix.title)},
          {"artifactChanges", Json::array({change})},
          {"properties", Json{{"safe", fix.safe}}}};
}

Json write_result(const Diagnostic& diagnostic, std::string_view path) {
  Json result{{"ruleId", name(diagnostic.rule)},
              {"ruleIndex", static_cast<int>(diagnostic.rule)},
              {"level", name(diagnostic.severity)},
              {"message", message_of(diagnostic.help.empty() ? diagnostic.message
                                                             : diagnostic.message + "\nhelp: " + diagnostic.help)}};
  if (diagnostic.location || !path.empty()) result["locations"].push_back(place_of(diagnostic.location, path));
  for (const Related& related : diagnostic.related) {
    if (!related.location) continue;
    Json place = place_of(related.location, path);
    place["id"] = result["relatedLocations"].size();
    place["message"] = message_of(related.message);
    result["relatedLocations"].push_back(std::move(place));
  }
  for (const Fix& fix : diagnostic.fixes) {
    if (!fix.edits.empty()) result["fixes"].push_back(write_fix(fix));
  }
  if (!diagnostic.pointer.empty()) result["properties"]["pointer"] = diagnostic.pointer;
  return result;
}

Json write_driver() {
  Json driver{{"name", "vertexlint"}, {"semanticVersion", version}};
  for (const RuleInfo& rule : all_rules) {
    const std::string_view reason = detail::rule_pages[static_cast<std::size_t>(rule.rule)].reason;
    const std::string page = explain(rule.rule);
    driver["rules"].push_back(
        Json{{"id", rule.name},
             {"shortDescription", Json{{"text", rule.summary}}},
             {"fullDescription", Json{{"text", reason}}},
             {"help", Json{{"text", reason}, {"markdown", page}}},
             {"defaultConfiguration", Json{{"enabled", rule.kind != RuleKind::opt_in},
                                           {"level", rule.kind == RuleKind::notice ? "warning" : "error"}}}});
  }
  return driver;
}

}  // namespace

std::string to_sarif(std::span<const Report> reports) {
  Json run{{"tool", Json{{"driver", write_driver()}}}, {"columnKind", "unicodeCodePoints"}, {"results", Json::array()}};
  std::size_t omitted = 0;
  for (const Report& report : reports) {
    omitted += report.omitted;
    for (const Diagnostic& diagnostic : report.diagnostics)
      run["results"].push_back(write_result(diagnostic, report.path));
  }
  if (omitted > 0) run["properties"]["omitted"] = omitted;
  Json log{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
           {"version", "2.1.0"}};
  log["runs"].push_back(std::move(run));
  return detail::json::pretty(log);
}

}  // namespace vertexlint
