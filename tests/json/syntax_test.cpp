#include "../support/testing.hpp"

TEST_CASE("each kind of malformed JSON gets its own place and cause") {
  const std::tuple<std::string, std::uint32_t, std::string> cases[] = {
      {R"({"a" 1})", 6, "colon is missing"},
      {R"({"a", 1})", 5, "colon must follow"},
      {R"({"a": 1: 2})", 8, "a comma or }"},
      {R"([1})", 3, "a comma or ]"},
      {R"([1 "\q"])", 4, "comma is missing"},
      {R"({"a": })", 7, "a value must come"},
      {R"([1,,2])", 4, "a value must come"},
      {R"([,1])", 2, "a value must come"},
      {R"({1: 2})", 2, "a key in double quotes"},
      {R"([] [])", 4, "has ended"},
      {R"([1e999])", 2, "too large"},
      {R"([1.])", 2, "not a JSON number"},
      {R"([-])", 2, "not a JSON number"},
      {"[\"a\tb\"]", 4, "U+0009"},
      {"[\"a\nb\"]", 2, "no closing quote"},
      {R"(["a)", 2, "no closing quote"},
      {R"(["\u12G4"])", 7, "hexadecimal"},
      {R"(["\uD800"])", 9, "surrogate"},
      {"[\"caf\xE9\"]", 6, "the file is not UTF-8"},
      {std::string("\xFE\xFF\0[\0]", 6), 1, "the file is not UTF-8"},
      {std::string("[\0]\0", 4), 2, "NUL"}};
  for (const auto& [text, column, cause] : cases) {
    const vl::Report report = check_json(text);
    INFO(report);
    REQUIRE(rules_in(report) == "invalid-document");
    CHECK(report.diagnostics[0].location->column == column);
    CHECK(has_text(report.diagnostics[0].message, cause));
  }
  CHECK(check_json("[\"\xE9\"]").diagnostics[0].help == "save it as UTF-8");
}
