// The C++ wrappers of webgpu.h need no cast. WRAPPER is Dawn's <webgpu/webgpu_cpp.h> or the tutorial's
// <webgpu/webgpu.hpp>.
#include WRAPPER

#include <array>
#include <vertexlint/webgpu.hpp>

namespace vl = vertexlint;

struct Vertex {
  float position[3];
};

int main() {
  const vl::ShaderModule module = vl::read_wgsl(
      "@group(0) @binding(0) var<uniform> shift: vec4f;"
      "@vertex fn vs(@location(0) position: vec3f) -> @builtin(position) vec4f { return shift; }");
  std::vector<wgpu::VertexAttribute> attributes(1);
  attributes[0].format = wgpu::VertexFormat::Float32x3;
  attributes[0].offset = attributes[0].shaderLocation = 0;
  std::array<wgpu::VertexBufferLayout, 1> buffers{};
  buffers[0].arrayStride = 12;
  buffers[0].stepMode = wgpu::VertexStepMode::Vertex;
  buffers[0].attributeCount = 1;
  buffers[0].attributes = attributes.data();
  wgpu::BindGroupLayoutEntry entry{};
  entry.binding = 0;
  entry.visibility = wgpu::ShaderStage::Vertex;
  entry.buffer.type = wgpu::BufferBindingType::Uniform;
  std::vector<wgpu::BindGroupLayoutDescriptor> groups(1);
  groups[0].entryCount = 1;
  groups[0].entries = &entry;
  wgpu::RenderPipelineDescriptor descriptor{};
  descriptor.multisample.count = 1;
  descriptor.multisample.mask = 0xFFFFFFFF;
  descriptor.vertex.bufferCount = 1;
  descriptor.vertex.buffers = buffers.data();

  constexpr auto vertex = VERTEXLINT_STRUCT(Vertex, position);
  const vl::Options options{.shader = module.vertex(), .device = {vl::limits_of(wgpu::Limits{})}};
  bool holds = vl::validate(buffers, module.vertex(), vertex).clean() && vl::validate(buffers[0], module).clean() &&
               vl::validate(descriptor.vertex, options).clean() &&
               vl::validate(descriptor, module.vertex(), vertex, groups).has(vl::Rule::attachment_state) &&
               !vl::validate(descriptor, module.vertex(), groups).has(vl::Rule::resource_missing);
  entry.binding = 1;
  holds = holds && vl::validate(descriptor, module.vertex(), groups).has(vl::Rule::resource_missing);

  const auto narrow = vl::pack({vl::VertexFormat::float32x2});
  const vl::WebGpuLayouts converted(narrow);
  converted.fill(descriptor.vertex);
  return holds && vl::validate(descriptor.vertex, module.vertex(), vertex).has(vl::Rule::data_mismatch) ? 0 : 1;
}
