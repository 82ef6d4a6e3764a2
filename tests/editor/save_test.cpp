#include <random>

#include "../support/testing.hpp"
#include "vertexlint/editor.hpp"

namespace save {

constexpr std::string_view first =
    R"({"shaderLocation": 0, "offset": 0, "format": "Float32x3", "note": [1]} /* first */)";
const std::string attributes = fmt::format(
    "\"attributes\": [\n  {},\n  {{\"shaderLocation\": 1, \"offset\": 12, \"format\": \"unorm8x4\"}}\n]", first);
const std::string buffer = fmt::format("\"arrayStride\": 16.0, // stride\n{}", attributes);

/// Each form that a document may have.
const std::string forms[] = {
    fmt::format(R"({{"$schema": "s.json", "vertex": {{"buffers": [{{{}}}]}}, "primitive": {{"topolgy": 1}}}})", buffer),
    fmt::format(R"({{"buffers": [{{{}}}]}})", buffer), fmt::format("[{{{}}}]", buffer),
    fmt::format(R"({{"$schema": "s.json", {}}})", buffer),
    fmt::format(R"({{"pipelines": [{{"vertex": {{"buffers": 1}}}}, {{"vertex": {{"buffers": [{{{}}}]}}}}]}})", buffer)};

void edit_at_random(vl::Pipeline& pipeline, std::mt19937& random) {
  vl::Layouts& buffers = pipeline.buffers;
  const auto number = static_cast<std::uint32_t>(random() % 64);
  switch (random() % 9) {
    case 0: buffers[0].array_stride = number; break;
    case 1: buffers[0].step_mode = vl::VertexStepMode::instance; break;
    case 2: buffers.add_attribute(0, {Format::sint16x2, 100 + number, 100 + number, "added"}); break;
    case 3: buffers.push_back({.array_stride = 200 + number}); break;
    case 4: pipeline.primitive.topology = vl::Topology::line_list; break;
    case 5: pipeline.multisample.count = 4; break;
    case 6: pipeline.vertex.entry_point = "vs"; break;
    case 7: pipeline.depth_stencil = vl::Owned<vl::DepthStencilState>{{.format = "depth24plus"}}; break;
    default:
      if (buffers[0].attributes.size() > 1) buffers.remove_attribute(0, 1);
  }
}

TEST_CASE("saved edits read back as the edited pipeline, and keep all the rest of the text") {
  std::mt19937 random(7);
  for (int round = 0; round < 500; ++round) {
    const vl::Source source{"a.json", forms[random() % std::size(forms)]};
    vl::Document document = vl::read_document(source);
    REQUIRE(document.pipelines.size() == 1);
    CHECK(vl::edits_for(document.pipelines, source).edits.empty());
    for (auto count = 1 + random() % 4; count > 0; --count) edit_at_random(document.pipelines[0], random);
    const std::string saved = vl::apply_fix(vl::edits_for(document.pipelines, source), source.text);
    CAPTURE(saved);
    REQUIRE(vl::write_document(vl::read_document({"a.json", saved}).pipelines) ==
            vl::write_document(document.pipelines));
    REQUIRE((has_text(saved, "// stride") && has_text(saved, "/* first */") &&
             has_text(saved, first.substr(0, first.find('}')))));
  }
}

TEST_CASE("writing a pipeline loses nothing that was read") {
  vl::Pipeline pipeline = vl::read_document({"a.json", forms[0]}).pipelines.at(0);
  pipeline.buffers.remove_attribute(0, 1);
  for (const char* kept : {R"("$schema": "s.json")", R"("format": "Float32x3")", R"("note": [1])", R"("topolgy": 1)"})
    CHECK(has_text(vl::write_document(pipeline), kept));
  pipeline.buffers.attributes(0)[0].format = Format::float32x3;
  CHECK(!has_text(vl::write_document(pipeline), "Float32x3"));
}

TEST_CASE("a fix changes the state of a pipeline") {
  const vl::Document document =
      vl::read_document({"a.json", R"({"vertex": {"buffers": []}, "multisample": {"count": 2}})"});
  const vl::Pipeline fixed = vl::apply_fix(document.report.diagnostics.at(0).fixes.at(0), document.pipelines.at(0));
  CHECK(vl::validate(fixed.buffers, vl::options_of(fixed)).clean());
}

}  // namespace save
