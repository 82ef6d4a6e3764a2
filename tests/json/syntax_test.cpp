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

TEST_CASE("a file of another kind is told what it is") {
  const std::tuple<const char*, std::string, const char*> cases[] = {
      {"a.wesl", "// lit\nimport package::light;", "a WESL shader"},
      {"a.html", "\xEF\xBB\xBF<!DOCTYPE html><script>`@vertex fn`</script>", "an HTML page"},
      {"a.json", "\n<html>", "an HTML or XML page"},
      {"a.json", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", "a Git LFS pointer"},
      {"a.FBX", std::string("Kaydara\0", 8), "a mesh in a format"},
      {"a.vert", "#version 450", "another language"},
      {"a.txt", vertex_shader(""), "has WGSL in it"}};
  for (const auto& [name, text, cause] : cases) {
    const vl::Report report = vl::check_document({name, text});
    INFO(report);
    REQUIRE(rules_in(report) == "invalid-document");
    CHECK(has_text(report.diagnostics[0].message, cause));
  }
  CHECK(vl::check_document({"a.html", "[]"}).ok());
}
