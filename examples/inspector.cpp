// An inspector's part: it holds structs rather than text, and gets the same fixes as values.
#include <iostream>
#include <vertexlint/byte_map.hpp>
#include <vertexlint/vertexlint.hpp>

namespace vl = vertexlint;

int main() {
  const vl::VertexAttribute attributes[] = {{vl::VertexFormat::float32x3, 0, 0, "position"},
                                            {vl::VertexFormat::float32x2, 0, 1, "uv"}};
  const vl::VertexBufferLayout buffers[] = {{.array_stride = 20, .attributes = attributes}};

  const vl::Report report = vl::validate(buffers);
  const vl::Fix& fix = report.diagnostics.at(0).fixes.at(0);
  std::cout << fix.title << (fix.safe ? "\n" : " (the vertex data must change too)\n");
  const vl::Layouts fixed = vl::apply_fix(fix, buffers);

  const vl::ByteMap map = vl::map_bytes(fixed);
  for (const vl::ByteRun& run : map.buffers[0].runs) {
    std::cout << run.begin << '-' << run.end << ": " << (run.attributes.empty() ? "padding" : run.components) << '\n';
  }
  return vl::validate(fixed).diagnostics.empty() ? 0 : 1;
}
