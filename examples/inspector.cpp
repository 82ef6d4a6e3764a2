// An inspector's part: it edits a pipeline with plain C++, takes the fixes that are offered, and saves.
#include <iostream>
#include <vertexlint/editor.hpp>
#include <vertexlint/vertexlint.hpp>

namespace vl = vertexlint;

constexpr std::string_view text = R"({
  "vertex": {"buffers": [{
    "arrayStride": 12, // The exporter writes these.
    "attributes": [
      {"shaderLocation": 0, "offset": 0, "format": "float32x3", "label": "position"}
    ]
  }]},
  "multisample": {"count": 2}
})";

int main() {
  const vl::Source source{"sprite.pipeline.json", text};
  vl::Document document = vl::read_document(source);
  vl::Pipeline& pipeline = document.pipelines.at(0);

  pipeline.label = "sprite";
  pipeline.buffers.add_attribute(0, {vl::VertexFormat::float32x2, 12, 1, "uv"});

  // One fix may settle several diagnostics, so check again after each.
  for (int round = 0; round < 10; ++round) {
    const vl::Report report = vl::validate(pipeline.buffers, vl::options_of(pipeline));
    if (report.clean() || report.diagnostics[0].fixes.empty()) break;
    const vl::Fix& fix = report.diagnostics[0].fixes[0];
    std::cout << fix.title << '\n';
    pipeline = vl::apply_fix(fix, pipeline);
  }
  std::cout << vl::to_string(vl::map_bytes(pipeline.buffers));

  const std::string saved = vl::apply_fix(vl::edits_for(document.pipelines, source), text);
  std::cout << saved << '\n';
  return vl::check_document({source.name, saved}).clean() && saved.find("// The exporter") != std::string::npos ? 0 : 1;
}
