#include <vertexlint/editor.hpp>
#include <vertexlint/fmt.hpp>
#include <vertexlint/gltf.hpp>
#include <vertexlint/output.hpp>
#include <vertexlint/webgl.hpp>

#include "../support/testing.hpp"

namespace {

/// Checks an example of a rule's page in the way that its language and its rule call for.
vl::Report check_example(Rule rule, std::string_view block) {
  const std::string text(block.substr(block.find('\n') + 1));
  if (vl::name(rule).starts_with("gltf")) return vl::check_gltf({"a.gltf", text});
  if (rule == Rule::webgl_unsupported) return vl::import_webgl(vl::Source{"a.json", text}).report;
  const bool is_shader = block.starts_with("wgsl");
  vl::DocumentOptions options = with_files({{"mesh.wgsl", is_shader ? text : vertex_shader("")}});
  options.levels.warn(rule);
  return check_json(is_shader ? R"({"vertex": {"module": "mesh.wgsl"}, "fragment": {"module": "mesh.wgsl"}})" : text,
                    options);
}

}  // namespace

TEST_CASE("each rule's bad example breaks only that rule and its good example none") {
  for (const vl::RuleInfo& rule : vl::all_rules) {
    const std::string page = vl::explain(rule.rule);
    INFO(page);
    const auto block_after = [&](std::string_view heading) {
      const std::size_t start = page.find(heading) + heading.size();
      return page.substr(start, page.find("```", start) - start);
    };
    // An example that is neither a document nor a shader is run by the test of its subject.
    if (!has_text(page, "```json") && !has_text(page, "```wgsl")) continue;
    CHECK(rules_in(check_example(rule.rule, block_after("Bad:\n\n```"))) == rule.name);
    CHECK(rules_in(check_example(rule.rule, block_after("Good:\n\n```"))).empty());
  }
}

TEST_CASE("text has the compilers' shape and clips a long line") {
  CHECK(vl::to_string(check_json("{\"attributes\": [],\n\t\"arrayStride\": 14}")) ==
        "a.json:2:17: error: buffer 0 has a stride of 14 bytes, which is not a multiple of 4 [stride-alignment]\n"
        "    2 |  \"arrayStride\": 14}\n"
        "      |                 ^~\n"
        "help: pad each element to 16 bytes");
  const std::string blank(500, ' ');
  const vl::Location at =
      *check_json("{" + blank + R"("attributes": [], "arrayStride": 14)" + blank + "}").diagnostics.at(0).location;
  CHECK(at.excerpt.size() < 130);
  CHECK(at.excerpt.substr(at.caret.find('^'), 2) == "14");
}

TEST_CASE("labels stay text in every output") {
  for (const std::string label : {"</text><script>&", "\x1B[2J\r\n\a", "\xFF\xC0\xED\xA0\x80",
                                  "\xC2\x9B\xE2\x80\xAE\xEF\xBF\xBF", "{0} [a](b) \"\\"}) {
    const vl::VertexAttribute attributes[] = {{Format::float32x4, 2, 0, label}};
    const vl::VertexBufferLayout buffers[] = {{.array_stride = 18, .attributes = attributes, .label = label}};
    vl::Report report = vl::validate(buffers);
    report.path = label;
    const std::string svg = vl::to_svg(vl::map_bytes(buffers));
    const std::string files[] = {vl::to_json({&report, 1}), vl::to_sarif({&report, 1}),
                                 vl::write_document(vl::Pipeline{.buffers = vl::Layouts(buffers)})};
    for (const std::string& file : files) CHECK(Json::accept(file));
    const std::string all =
        files[0] + files[1] + files[2] + svg + vl::to_string(report) + vl::to_string(vl::map_bytes(buffers));
    CHECK(std::all_of(all.begin(), all.end(), [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
    CHECK_FALSE(has_text(svg, "<script"));
  }
}

TEST_CASE("fmt formats the public types") {
  const auto layout = vl::pack({{Format::float32x3, "position"}});
  CHECK(fmt::format("{:>10}|{}|{}", Format::uint8, Rule::zero_stride, vl::ShaderType{vl::ScalarType::u32, 3}) ==
        "     uint8|zero-stride|vec3<u32>");
  CHECK(fmt::format("{}", vl::VertexBufferLayout(layout)) ==
        "12 bytes per vertex [position: float32x3 at byte 0 for @location(0)]");
  CHECK(fmt::format("{}", layout) == fmt::format("{}", vl::VertexBufferLayout(layout)));
  CHECK(has_text(fmt::format("{}", vl::validate(layout.at(16))), "[location-limit]"));
}

TEST_CASE("a matcher that fails shows the report") {
  const vl::Report report = vl::validate(vl::pack({Format::float32}).at(16));
  CHECK_THAT(report, !IsValid() && Breaks(Rule::location_limit) && !Breaks(Rule::stride_limit));
  CHECK(has_text(Catch::Detail::stringify(report), "[location-limit]"));
  CHECK(Breaks(Rule::stride_limit).describe() == "breaks stride-limit");
}
