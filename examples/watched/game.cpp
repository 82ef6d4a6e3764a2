// An engine that builds its layout in a helper and its shader at run time. It calls nothing of vertexlint.
#include <string>
#include <vertexlint/watch.hpp>

#include "../wgpu_device.hpp"

struct Vertex {
  float position[3];
  float normal[3];
};
struct Camera {
  float view_projection[16];
  float eye[3];
  float exposure;
};
VERTEXLINT_WATCH(VERTEXLINT_STRUCT(Vertex), VERTEXLINT_STRUCT(Camera));

/// Places three floats for each location, in the order given.
std::vector<WGPUVertexAttribute> vectors_at(std::initializer_list<std::uint32_t> locations) {
  std::vector<WGPUVertexAttribute> attributes;
  for (const std::uint32_t location : locations) {
    WGPUVertexAttribute attribute{};
    attribute.format = WGPUVertexFormat_Float32x3;
    attribute.offset = 12 * attributes.size();
    attribute.shaderLocation = location;
    attributes.push_back(attribute);
  }
  return attributes;
}

/// With any argument, it swaps the two locations, which WebGPU accepts.
int main(int argument_count, char** /*arguments*/) {
  const std::string common = R"(
struct Camera { view_projection: mat4x4f, eye: vec3f, exposure: f32 }
@group(0) @binding(0) var<uniform> camera: Camera;)";
  const WgpuDevice device;
  const auto attributes = argument_count > 1 ? vectors_at({1, 0}) : vectors_at({0, 1});
  WGPUVertexBufferLayout buffer{};
  buffer.stepMode = WGPUVertexStepMode_Vertex;
  buffer.arrayStride = sizeof(Vertex);
  buffer.attributeCount = attributes.size();
  buffer.attributes = attributes.data();

  const WGPUDepthStencilState depth = WgpuDevice::depth_only();
  WGPURenderPipelineDescriptor descriptor{};
  descriptor.label = {"shadow", WGPU_STRLEN};
  descriptor.vertex.module = device.compile(common + R"(
@vertex fn vs(@location(0) position: vec3f, @location(1) normal: vec3f) -> @builtin(position) vec4f {
  return camera.view_projection * vec4f(position - 0.01 * normal, 1);
})");
  descriptor.vertex.entryPoint = {"vs", WGPU_STRLEN};
  descriptor.vertex.bufferCount = 1;
  descriptor.vertex.buffers = &buffer;
  descriptor.primitive.topology = WGPUPrimitiveTopology_TriangleList;
  descriptor.depthStencil = &depth;
  descriptor.multisample = {nullptr, 1, ~0U, 0};
  return device.creates(descriptor) ? 0 : 3;
}
