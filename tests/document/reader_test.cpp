#include <atomic>
#include <thread>

#include "../support/testing.hpp"

namespace {

std::string buffer_with(std::string_view stride) {
  return fmt::format(
      R"({{"arrayStride": {}, "attributes": [{{"shaderLocation": 0, "offset": 0, "format": "float32"}}]}})", stride);
}

std::string place_of(const vl::Location& at) {
  return fmt::format("{}:{}:{}-{}:{}", at.file, at.line, at.column, at.end_line, at.end_column);
}

}  // namespace

TEST_CASE("every form of root is read and gets its own pointers") {
  const std::string buffer = buffer_with("6");
  const std::pair<std::string, std::string> forms[] = {
      {buffer, "/arrayStride"},
      {"[null, " + buffer + "]", "/1/arrayStride"},
      {R"({"buffers": [)" + buffer + "]}", "/buffers/0/arrayStride"},
      {R"({"vertex": {"buffers": [)" + buffer + R"(]}, "layout": "auto", "depthStencil": {}})",
       "/vertex/buffers/0/arrayStride"},
      {R"({"pipelines": [{"vertex": {}}, {"vertex": {"buffers": [)" + buffer + "]}}]}",
       "/pipelines/1/vertex/buffers/0/arrayStride"}};
  for (const auto& [text, pointer] : forms) {
    const vl::Report report = check_json(text);
    REQUIRE(rules_in(report) == "stride-alignment");
    CHECK(report.diagnostics[0].pointer == pointer);
    CHECK(text.substr(report.diagnostics[0].location->offset, 2) == "6,");
    CHECK(report.verdict == vl::Verdict::refused);
  }
}

TEST_CASE("numbers are read exactly") {
  for (const char* spelling : {"32", "32.0", "3.2e1", "320E-1", "0.032e+3"}) {
    CHECK(vl::read_document({"a", buffer_with(spelling)}).pipelines.at(0).buffers[0].array_stride == 32);
  }
  for (const char* spelling :
       {"-4", "32.5", "32.00000000000000000001", "\"32\"", "null", "1e30", "18446744073709551616"}) {
    CAPTURE(spelling);
    const vl::Report report = check_json(buffer_with(spelling));
    REQUIRE(rules_in(report) == "invalid-document");
    CHECK(report.diagnostics[0].pointer == "/arrayStride");
    CHECK(report.verdict == vl::Verdict::unknown);
  }
}

TEST_CASE("places count code points and ignore a byte order mark and CR") {
  const vl::Report report = check_json(
      "\xEF\xBB\xBF{ // \xC3\xA9\r\n/* \xF0\x9F\x98\x80 */ \"stepmode\": 1, \"arrayStride\": 10, \"attributes\": []}");
  REQUIRE(rules_in(report) == "unknown-key stride-alignment");
  CHECK(place_of(*report.diagnostics[0].location) == "a.json:2:9-2:19");
  CHECK(place_of(*report.diagnostics[1].location) == "a.json:2:39-2:41");
  CHECK(has_text(report.diagnostics[0].help, "stepMode"));
}

TEST_CASE("malformed documents get the place and the cause") {
  const std::tuple<std::string, std::uint32_t, std::string> cases[] = {
      {R"({"buffers": [null,]})", 18, "trailing comma"},
      {R"({"buffers": [], /* */ })", 15, "trailing comma"},
      {R"({arrayStride: 4})", 2, "JavaScript object literal"},
      {R"({"format": 'float32'})", 12, "double quotes"},
      {R"({"arrayStride": 4 * 3})", 19, "arithmetic"},
      {R"({"arrayStride": 0x10})", 18, "plain decimal"},
      {R"({"arrayStride": size})", 17, "size is a name"},
      {R"({"a": 1 "b": 2})", 9, "comma is missing"},
      {R"({"buffers": [], "buffers": []})", 17, "repeated"},
      {R"({"module": "a\q"})", 15, "backslash"},
      {R"({"buffers": [)", 14, "ends before"},
      {std::string("[]\0[", 4), 3, "NUL"},
      {"[\"\xE9\"]", 3, "UTF-8"},
      {std::string("\xFF\xFE[\0]\0", 6), 1, "the file is not UTF-8"},
      {"```json\n[]\n```", 1, "Markdown"},
      {"", 1, "no JSON"},
      {R"({"attributes": []})", 1, "\"arrayStride\""},
      {R"({"vertx": {}})", 1, "none of"},
      {R"({"version": 2, "vertex": {}})", 13, "version 2"},
      {R"({"vertex": {}, "draws": [{}]})", 26, "vertexCount"}};
  for (const auto& [text, column, cause] : cases) {
    const vl::Report report = check_json(text);
    INFO(report);
    REQUIRE(rules_in(report) == "invalid-document");
    CHECK(report.diagnostics[0].location->column == column);
    CHECK(has_text(report.diagnostics[0].message, cause));
  }
}

TEST_CASE("an unknown format in the data is no refusal by WebGPU") {
  const vl::Report report = check_json(
      R"({"buffers": [], "data": [{"arrayStride": 3, "attributes": [{"label": "c", "offset": 0, "format": "unorm8x3"}]}]})");
  CHECK(rules_in(report) == "invalid-document");
  CHECK(report.verdict == vl::Verdict::unknown);
}

TEST_CASE("a document past a limit is refused and one below it is read") {
  const auto nested = [](std::size_t depth) {
    return R"({"vertex": {}, "layout": )" + repeat("[", depth - 1) + repeat("]", depth - 1) + "}";
  };
  CHECK(rules_in(check_json(nested(128))) == "not-checked");
  CHECK(rules_in(check_json(nested(129))) == "input-limit");
  CHECK(rules_in(check_json(std::string((16 << 20) + 1, ' '))) == "input-limit");
  CHECK(rules_in(check_json(R"({"vertex": {}, "device": {"limits": {"maxVertexBuffers": 4294967304}}})")) ==
        "input-limit");
}

TEST_CASE("a document's allow beats the options and takes only warnings") {
  const vl::DocumentOptions denied{.levels = vl::Levels().deny(Rule::zero_stride)};
  const auto allowing = [](std::string_view rule) {
    return fmt::format(R"({{"allow": ["{}"], "buffers": [{}]}})", rule, buffer_with("0"));
  };
  CHECK(rules_in(check_json(allowing("zero-stride"), denied)).empty());
  CHECK(rules_in(check_json(allowing("zero-strid"), denied)) == "unknown-key zero-stride");
  CHECK(rules_in(check_json(allowing("stride-limit"))) == "unknown-key zero-stride");
  CHECK(rules_in(check_json(R"({"pipelines": [)" + allowing("zero-stride") + "," + buffer_with("0") + "]}")) ==
        "zero-stride");
}

TEST_CASE("a pipeline's device adds to the common one") {
  const vl::Document document = vl::read_document(
      {"a.json", R"({"device": {"featureLevel": "compatibility", "limits": {"maxVertexAttributes": 32}},
      "pipelines": [{"vertex": {}, "device": {"limits": {"maxVertexBuffers": 4}}}]})"});
  CHECK(document.pipelines.at(0).device.feature_level == vl::FeatureLevel::compatibility);
  CHECK(document.pipelines.at(0).device.limits == vl::Limits{.max_vertex_buffers = 4, .max_vertex_attributes = 32});
}

TEST_CASE("shaders are found beside the document and a mismatch points into both") {
  vl::DocumentOptions options =
      with_files({{"shaders/a.wgsl", "\n" + vertex_shader("@location(0) id: u32")}, {"b.wgsl", vertex_shader("")}});
  const std::string text = R"({"module": "../shaders/a.wgsl", "buffers": [)" + buffer_with("4") + "]}";
  const vl::Report report = vl::check_document({"pipelines/a.json", text}, options);
  REQUIRE(rules_in(report) == "type-mismatch");
  CHECK(report.diagnostics[0].location->file == "pipelines/a.json");
  CHECK(place_of(*report.diagnostics[0].related.at(0).location) == "shaders/a.wgsl:2:15-2:35");
  CHECK(rules_in(check_json(text, options)) == "shader-not-found");
  options.shader_paths = {"b.wgsl"};
  CHECK(rules_in(check_json(text, options)).empty());
}

TEST_CASE("a fault in inline code is placed in the document through its escapes") {
  const std::string text = R"({"vertex": {"module": {"code": "// \ud83d\ude00 \u00e9 \"\n?"}}})";
  const vl::Report report = check_json(text);
  REQUIRE(rules_in(report) == "invalid-shader");
  CHECK(report.diagnostics[0].location->offset == text.find('?'));
}

#ifndef __EMSCRIPTEN__
TEST_CASE("threads that share a cache load a shader once") {
  std::atomic<int> loads = 0;
  std::atomic<int> mismatches = 0;
  const vl::DocumentOptions options{.load_shader =
                                        [&](const std::string& /*path*/) {
                                          ++loads;
                                          return vl::ShaderText{vertex_shader("@location(0) id: u32")};
                                        },
                                    .cache = vl::ShaderCache()};
  const std::string text = R"({"module": "../a.wgsl", "buffers": [)" + buffer_with("4") + "]}";
  std::array<std::thread, 4> threads;
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      for (int folder = 0; folder < 50; ++folder) {
        if (vl::check_document({fmt::format("{}/a.json", folder), text}, options).has(Rule::type_mismatch))
          ++mismatches;
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(loads == 1);
  CHECK(mismatches == 200);
  CHECK(options.cache->paths() == std::vector<std::string>{"a.wgsl"});
}
#endif
