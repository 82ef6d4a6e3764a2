#include <vertexlint/editor.hpp>

#include "../support/testing.hpp"

TEST_CASE("a file is checked by its kind, with the same options for each") {
  vl::FileOptions options{.common = with_files({{"s.wgsl", vertex_shader("@location(0) position: vec3u")}})};
  options.common.shader_paths = {"s.wgsl"};
  const auto rules = [&](std::string_view name, const std::string& text) {
    return rules_in(vl::check_file({name, text}, options).at(0));
  };
  const std::string far = vertex_shader("@location(20) a: f32");
  CHECK(rules("a.json", "[]") == "missing-attribute");
  CHECK(rules("A.GLTF", project_file("examples/assets/meshes/triangle.gltf")) == "type-mismatch");
  CHECK(rules("a.wgsl", far).empty());
  options.common.feature_level = vl::FeatureLevel::core;
  CHECK(rules("a.wgsl", far) == "location-limit");
  CHECK(rules("a.rs", "let a = \"" + far + "\";") == "location-limit");
}

TEST_CASE("offsets become positions in each unit, and back") {
  const std::string_view text = "a\r\n\xC3\xA9\xF0\x9F\x98\x80x";
  const std::pair<vl::ColumnUnit, std::uint32_t> columns[] = {
      {vl::ColumnUnit::utf16, 3}, {vl::ColumnUnit::code_point, 2}, {vl::ColumnUnit::byte, 6}};
  for (const auto& [unit, column] : columns) {
    vl::LineIndex lines(text, unit);
    CHECK(lines.position(text.find('x')) == vl::TextPosition{1, column});
    CHECK(lines.offset({1, column}) == text.find('x'));
    CHECK(lines.offset({0, 9}) == 1);
  }
}

TEST_CASE("a broken file is a document only if it starts as one and has a layout") {
  CHECK(vl::is_pipeline_document({"a.json", R"(/* a */ [{"arrayStride": 4,}])"}));
  CHECK(vl::is_pipeline_document({"A.Pipeline.JSON", "{"}));
  for (const char* text : {R"({"name": "a", "test": {"arrayStride": 4},})", R"({"version": "arrayStride",})",
                           R"(Set "arrayStride": 4)", R"({"$schema": "a", "arrayStride": {"type": "integer"},})"}) {
    CHECK_FALSE(vl::is_pipeline_document({"a.json", text}));
  }
  CHECK_FALSE(vl::is_pipeline_document({"a.js", R"([{"arrayStride": 4,}])"}));
}

TEST_CASE("a document's modules are noted, found or not") {
  std::vector<std::string> noted;
  vl::DocumentOptions options;
  options.note_module = [&](std::span<const std::string> paths) { noted.assign(paths.begin(), paths.end()); };
  CHECK_FALSE(vl::check_document({"p/a.json", R"({"module": ["a.wgsl", "../b.c#lit"], "buffers": 1})"}, options).ok());
  CHECK(noted == std::vector<std::string>{"p/a.wgsl", "b.c#lit"});
}
