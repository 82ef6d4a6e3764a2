// A layout written by hand, checked alone at compile time and against a shader at run time.
#include <cstdio>
#include <vertexlint/vertexlint.hpp>

namespace vl = vertexlint;

static constexpr vl::VertexAttribute attributes[] = {
    {.format = vl::VertexFormat::float32x3, .offset = 0, .shader_location = 0, .label = "position"},
    {.format = vl::VertexFormat::unorm8x4, .offset = 12, .shader_location = 1, .label = "color"},
};
static constexpr vl::VertexBufferLayout buffers[] = {{.array_stride = 16, .attributes = attributes}};
static_assert(vl::is_valid(buffers));

constexpr auto packed = vl::pack({vl::VertexFormat::unorm8x2, {vl::VertexFormat::float32x3, "position"}});
static_assert(packed.attributes[1].offset == 4 && packed.array_stride == 16);

constexpr std::string_view source = R"(
@vertex fn vs(@location(0) position: vec4f, @location(1) color: vec4u) -> @builtin(position) vec4f {
  return position;
})";

int main() {
  const vl::ShaderModule module = vl::read_wgsl(source, "sprite.wgsl");
  const vl::Report report = vl::validate(buffers, {.shader = module.vertex("vs")});
  if (!report.ok()) std::puts(vl::to_string(report).c_str());

  // The mistake is deliberate: unorm8x4 gives floats, and the shader asks for integers.
  return report.has(vl::Rule::type_mismatch) ? 0 : 1;
}
