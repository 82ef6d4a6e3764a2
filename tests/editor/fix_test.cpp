#include <vertexlint/editor.hpp>

#include "../support/testing.hpp"

namespace {

/// A document with several mistakes, and a comment that must survive.
std::string muddled_document(Dice& dice) {
  const char* types[] = {"f32", "vec4f", "vec2u", "i32"};
  std::string inputs;
  for (std::uint32_t location = dice.below(5); location-- > 0;)
    inputs += fmt::format("@location({0}) n{0}: {1}, ", location, types[dice.below(4)]);
  std::string buffers;
  std::string data;
  std::string bound;
  for (std::uint32_t slot = 1 + dice.below(2); slot-- > 0;) {
    std::string attributes;
    for (std::uint32_t count = 1 + dice.below(3); count-- > 0;) {
      std::string format(vl::name(dice.format()));
      if (dice.below(12) == 0) format[0] = static_cast<char>(format[0] - 32);
      const std::uint32_t location = dice.below(9) == 0 ? 16 : dice.below(5);
      const std::uint32_t offset = dice.below(20) * 2;
      attributes += fmt::format(R"({{"shaderLocation": {}, /* é */ "offset": {}.0, "format": "{}", "label": "n{}"}}{})",
                                location, offset, format, dice.below(7), count > 0 ? ",\r\n" : "");
    }
    const char* comma = slot > 0 ? "," : "";
    const std::uint32_t stride = dice.below(10) == 0 ? 4096 : dice.below(16) * 2;
    buffers += fmt::format(R"({{"arrayStride": {}, {}"attributes": [{}]}}{})", stride,
                           dice.below(9) == 0 ? R"("stepmode": "instance", )" : "", attributes, comma);
    data +=
        fmt::format(R"({{"arrayStride": 48, "attributes": [{{"label": "n1", "offset": {}, "format": "float32"}}]}}{})",
                    dice.below(8) * 4, comma);
    bound += fmt::format(R"({{"bufferSize": {}}}{})", stride * 10, comma);
  }
  const std::string extras[] = {
      "", "", R"(, "data": [)" + data + "]",
      R"(, "draws": [{"vertexCount": 3, "instanceCount": 10, "vertexBuffers": [)" + bound + "]}]"};
  return fmt::format("// keep me\n{{\"module\": {{\"code\": \"{}\"}}, \"buffers\": [{}]{}}}", vertex_shader(inputs),
                     buffers, extras[dice.below(4)]);
}

bool has_same(const vl::Report& report, const vl::Diagnostic& diagnostic) {
  return std::any_of(report.diagnostics.begin(), report.diagnostics.end(), [&](const vl::Diagnostic& other) {
    return other.rule == diagnostic.rule && other.pointer == diagnostic.pointer && other.message == diagnostic.message;
  });
}

}  // namespace

TEST_CASE("fixes give text that parses and remove their diagnostic and converge") {
  std::map<Rule, int> applied;
  for (std::uint32_t seed = 0; seed < 1000; ++seed) {
    Dice dice(seed);
    std::string text = muddled_document(dice);
    vl::Document document = vl::read_document({"a.json", text});
    for (int step = 0;; ++step) {
      std::vector<vl::Diagnostic> fixable = document.report.diagnostics;
      std::erase_if(fixable, [](const vl::Diagnostic& diagnostic) { return diagnostic.fixes.empty(); });
      if (fixable.empty()) break;
      const vl::Diagnostic& chosen = fixable[dice.below(fixable.size())];
      INFO("seed " << seed << '\n' << text << '\n' << vl::to_string(chosen));
      REQUIRE(step < 60);

      const vl::Layouts as_values = vl::apply_fix(chosen.fixes[0], document.pipelines.at(0).buffers);
      const vl::Report before = document.report;
      text = vl::apply_fix(chosen.fixes[0], text);
      document = vl::read_document({"a.json", text});
      REQUIRE(document.report.verdict != vl::Verdict::unknown);
      REQUIRE_FALSE(has_same(document.report, chosen));
      if (chosen.fixes[0].safe && !chosen.fixes[0].changes.empty()) {
        for (const vl::Diagnostic& left : document.report.diagnostics)
          REQUIRE((left.severity == vl::Severity::warning || before.has(left.rule)));
      }
      REQUIRE((text.starts_with("// keep me\n") && has_text(text, "/* é */")));
      if (!chosen.fixes[0].changes.empty()) REQUIRE(vl::LayoutEqual()(as_values, document.pipelines.at(0).buffers));
      ++applied[chosen.rule];
    }
  }
  CHECK(applied.size() == 15);
}

TEST_CASE("a fix says whether the data must change too") {
  const auto is_safe = [](std::string_view stride, std::string_view format) {
    const vl::Report report = check_json(
        fmt::format(R"({{"arrayStride": {}, "attributes": [{{"shaderLocation": 0, "offset": 0, "format": "{}"}}]}})",
                    stride, format));
    return report.diagnostics.at(0).fixes.at(0).safe;
  };
  CHECK(is_safe("4", "Unorm8x4"));
  CHECK_FALSE(is_safe("4", "unorm8x3"));
  CHECK_FALSE(is_safe("6", "unorm8x4"));
}

TEST_CASE("a location is safe to apply only if a label confirms it") {
  const vl::ShaderModule module = vl::read_wgsl(vertex_shader("@location(0) position: vec3f"));
  for (const std::uint32_t location : {1U, 16U}) {
    for (const std::string_view label : {"", "position"}) {
      const vl::Report report =
          vl::validate(vl::pack({{Format::float32x3, label}}).at(location), {.shader = module.vertex()});
      CHECK(report.diagnostics.at(0).fixes.at(0).safe == !label.empty());
    }
  }
  CHECK_FALSE(check_json(R"({"arrayStride": 4, "step": 1, "attributes": []})").diagnostics.at(0).fixes.at(0).safe);
}

TEST_CASE("a fix is not safe if a bound buffer is then too short") {
  const vl::VertexAttribute attributes[] = {{Format::float32x4}};
  const vl::BufferBinding sixteen_elements[] = {{.buffer_size = 256}};
  for (const std::uint32_t vertices : {16U, 17U}) {
    const vl::Draw draws[] = {{.vertex_buffers = sixteen_elements, .vertex_count = vertices}};
    const vl::Report report = vl::validate(vl::VertexBufferLayout{.attributes = attributes}, {.draws = draws});
    REQUIRE(rules_in(report) == "zero-stride");
    CHECK(report.diagnostics[0].fixes.at(0).safe == (vertices == 16));
  }
}

TEST_CASE("one fix mends offsets that count floats or were never set") {
  const auto right = vl::pack({Format::float32x3, Format::float32x3, Format::float32x2});
  const std::array<std::uint64_t, 3> mistakes[] = {{8, 3, 6}, {32, 3, 6}, {32, 0, 0}};
  for (const auto& [stride, second, third] : mistakes) {
    auto wrong = right;
    wrong.array_stride = stride;
    wrong.attributes[1].offset = second;
    wrong.attributes[2].offset = third;
    const vl::VertexBufferLayout buffers[] = {wrong, right};
    const vl::Report report = vl::validate(wrong);
    REQUIRE_FALSE(report.diagnostics.empty());
    for (const vl::Diagnostic& diagnostic : report.diagnostics) {
      CHECK(vl::LayoutEqual()(vl::apply_fix(diagnostic.fixes.at(0), {buffers, 1}), {buffers + 1, 1}));
    }
  }
}

TEST_CASE("a format from another language finds its own") {
  const std::pair<const char*, const char*> spellings[] = {
      {"int32", "sint32"},       {"int16x2", "sint16x2"},    {"float4", "float32x4"},
      {"half3", "float16x4"},    {"uint4", "uint32x4"},      {"vec3f", "float32x3"},
      {"vec2<i32>", "sint32x2"}, {"Float32x3", "float32x3"}, {"float32x5", ""}};
  for (const auto& [typed, meant] : spellings) {
    const vl::Report report = check_json(fmt::format(
        R"({{"arrayStride": 16, "attributes": [{{"shaderLocation": 0, "offset": 0, "format": "{}"}}]}})", typed));
    const std::vector<vl::Fix>& fixes = report.diagnostics.at(0).fixes;
    CHECK((fixes.empty() ? "\"\"" : fixes[0].edits.at(0).replacement) == fmt::format("\"{}\"", meant));
  }
}

TEST_CASE("only pipeline documents are taken for one") {
  for (const char* text : {R"({"vertex": {"buffers": []}})", R"([{"arrayStride": 4}])",
                           R"({"pipelines": [{"vertex": {"module": "a"}}]})", R"({"arrayStride": )"}) {
    CHECK(vl::is_pipeline_document({"a.json", text}));
  }
  for (const char* text : {"{}", "[1,", R"({"buffers": [{"byteLength": 4}]})", R"({"vertex": "a.vert"})",
                           R"({"pipelines": [{"steps": []}]})", R"({"note": "arrayStride"})"}) {
    CHECK_FALSE(vl::is_pipeline_document({"a.json", text}));
  }
  CHECK(vl::is_pipeline_document({"a.pipeline.json", ""}));
}
