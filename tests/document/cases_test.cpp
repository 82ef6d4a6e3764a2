#include <filesystem>
#include <regex>
#include <set>

#include "../support/testing.hpp"

TEST_CASE("pipeline cases get Dawn's verdict and the expected rules") {
  std::size_t count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(SOURCE_FOLDER "/tests/cases/pipelines")) {
    const std::string name = entry.path().filename().string();
    const Json expected = Json::parse(project_file("tests/cases/pipelines/" + name));
    vl::DocumentOptions options;
    for (const Json& rule : expected.value("warn", Json::array()))
      options.levels.warn(*vl::parse_rule(rule.get<std::string>()));
    const vl::Document document = vl::read_document({name, expected["document"].dump(2)}, options);
    const vl::Report& report = document.report;
    INFO(name << '\n' << report);

    std::set<std::string> found;
    for (const vl::Diagnostic& diagnostic : report.diagnostics) {
      found.emplace(vl::name(diagnostic.rule));
      CHECK(diagnostic.location);
      CHECK(expected["document"].contains(Json::json_pointer(diagnostic.pointer)));
    }
    const auto wanted = expected["rules"].get<std::set<std::string>>();
    CHECK((report.verdict == vl::Verdict::accepted) == expected["valid"].get<bool>());
    CHECK((report.verdict == vl::Verdict::accepted
               ? found == wanted
               : std::includes(found.begin(), found.end(), wanted.begin(), wanted.end())));
    if (expected.contains("fixed")) CHECK(rules_in(check_json(expected["fixed"].dump(), options)).empty());

    if (report.has(Rule::unknown_key) || report.has(Rule::unknown_format)) continue;
    const vl::Pipeline& pipeline = document.pipelines.at(0);
    CHECK(check_json(vl::write_document(pipeline), options).diagnostics.size() == report.diagnostics.size());
    CHECK(vl::is_valid(pipeline.buffers, vl::options_of(pipeline, options.levels)) == report.ok());
    ++count;
  }
  CHECK(count > 40);
}

TEST_CASE("faults that draw garbage in silence are named, with their cause") {
  std::istringstream lines(project_file("tests/cases/silent.jsonl"));
  std::size_t count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    const Json expected = Json::parse(line);
    const std::string text = expected["document"].dump(2);
    const vl::Report report = check_json(text);
    INFO(expected["name"] << '\n' << report);
    CHECK((report.verdict == vl::Verdict::accepted) == expected["valid"].get<bool>());
    for (const Json& rule : expected["rules"]) CHECK(report.has(*vl::parse_rule(rule.get<std::string>())));
    CHECK(check_json(expected["fixed"].dump()).clean());

    std::string words;
    for (const vl::Diagnostic& diagnostic : report.diagnostics) {
      words += diagnostic.message + '\n' + diagnostic.help + '\n';
      if (!diagnostic.fixes.empty()) CHECK(check_json(vl::apply_fix(diagnostic.fixes[0], text)).clean());
    }
    CHECK(std::regex_search(words, std::regex(expected.value("says", ""))));
  }
  CHECK(count == 6);
}
