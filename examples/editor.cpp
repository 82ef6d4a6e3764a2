// A text editor's part: check unsaved text, mark the ranges, and apply the safe fixes.
#include <iostream>
#include <map>
#include <vertexlint/editor.hpp>

namespace vl = vertexlint;

int main() {
  const std::map<std::string, std::string> unsaved{
      {"shaders/flat.wgsl",
       "@vertex fn vs(@location(0) position: vec4f) -> @builtin(position) vec4f { return position; }"}};
  std::string text = R"({
    "module": "../shaders/flat.wgsl",
    "buffers": [{ "arrayStride": 0, // packed, surely?
                  "attributes": [{ "shaderLocation": 0, "offset": 0, "format": "float32x3" }] }]
  })";

  const vl::DocumentOptions options{.load_shader = [&](const std::string& path) {
    const auto found = unsaved.find(path);
    return found == unsaved.end() ? vl::ShaderText{} : vl::ShaderText{found->second};
  }};
  const vl::Report report = vl::check_document({"pipelines/flat.json", text}, options);
  for (const vl::Diagnostic& diagnostic : report.diagnostics) {
    if (diagnostic.fixes.empty() || !diagnostic.fixes[0].safe) continue;
    text = vl::apply_fix(diagnostic.fixes[0], text);
    break;  // The other ranges have moved, so check again before the next fix.
  }

  std::cout << report << "\n\n" << text << '\n';
  const bool fixed = vl::check_document({"pipelines/flat.json", text}, options).diagnostics.empty();
  return report.has(vl::Rule::zero_stride) && fixed ? 0 : 1;
}
