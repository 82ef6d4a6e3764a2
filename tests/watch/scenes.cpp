// A watched program on wgpu-native. Its first argument chooses what it does, and watch.test.js reads what it says.
#include <map>
#include <string>
#include <thread>
#include <vertexlint/watch.hpp>

#include "../../examples/wgpu_device.hpp"

struct Vertex {
  float position[3];
  float normal[3];
};
struct Light {
  float color[3];
  float power;
  float direction[3];
};
struct NeverDrawn {
  int ticks[7];
};
struct Lens {
  float view_projection[16];
};
struct Body {
  float tint[4];
  float model[16];
};
VERTEXLINT_WATCH(VERTEXLINT_STRUCT(Vertex), VERTEXLINT_STRUCT(Light), VERTEXLINT_STRUCT(Lens), VERTEXLINT_STRUCT(Body),
                 VERTEXLINT_STRUCT(NeverDrawn));

namespace {

struct Choices {
  std::string label = "lit";
  std::string light = "color: vec3f, power: f32, direction: vec3f";
  std::uint32_t first_location = 0;
  std::uint64_t stride = sizeof(Vertex);
  WGPUShaderStage visibility = WGPUShaderStage_Vertex;
  std::string body = "tint: vec4f, model: mat4x4f";
  std::string second_input = "normal";
};

/// The group is released before the pipeline is made, and its address is free to be used again.
WGPUPipelineLayout make_layout(WGPUDevice device, WGPUShaderStage visibility) {
  WGPUBindGroupLayoutEntry entry{};
  entry.visibility = visibility;
  entry.buffer.type = WGPUBufferBindingType_Uniform;
  const WGPUBindGroupLayoutDescriptor described{nullptr, {}, 1, &entry};
  WGPUBindGroupLayout group = wgpuDeviceCreateBindGroupLayout(device, &described);
  const WGPUPipelineLayoutDescriptor descriptor{nullptr, {}, 1, &group};
  WGPUPipelineLayout layout = wgpuDeviceCreatePipelineLayout(device, &descriptor);
  wgpuBindGroupLayoutRelease(group);
  return layout;
}

WGPUShaderModule make_module(WGPUDevice device, const std::string& code) {
  const WGPUShaderSourceWGSL source{{nullptr, WGPUSType_ShaderSourceWGSL}, {code.data(), code.size()}};
  const WGPUShaderModuleDescriptor descriptor{&source.chain, {}};
  return wgpuDeviceCreateShaderModule(device, &descriptor);
}

void make_pipeline(WGPUDevice device, const Choices& choices = {}) {
  const WGPUVertexAttribute attributes[] = {
      {WGPUVertexFormat_Float32x3, 0, choices.first_location},
      {WGPUVertexFormat_Float32x3, offsetof(Vertex, normal), 1 - choices.first_location}};
  const WGPUVertexBufferLayout buffer{WGPUVertexStepMode_Vertex, choices.stride, 2, attributes};
  const WGPUDepthStencilState depth = WgpuDevice::depth_only();
  WGPURenderPipelineDescriptor descriptor{};
  descriptor.label = {choices.label.data(), choices.label.size()};
  descriptor.layout = make_layout(device, choices.visibility);
  descriptor.vertex.module =
      make_module(device, "struct Light { " + choices.light + " } struct Body { " + choices.body + R"( }
    @group(0) @binding(0) var<uniform> light: Light;
    @group(1) @binding(0) var<uniform> body: Body;
    @vertex fn vs(@location(0) position: vec3f, @location(1) )" +
                              choices.second_input + R"(: vec3f) -> @builtin(position) vec4f {
      return vec4f(position, light.power);
    })");
  descriptor.vertex.entryPoint = {"vs", WGPU_STRLEN};
  descriptor.vertex.bufferCount = 1;
  descriptor.vertex.buffers = &buffer;
  descriptor.primitive.topology = WGPUPrimitiveTopology_TriangleList;
  descriptor.depthStencil = &depth;
  descriptor.multisample = {nullptr, 1, ~0U, 0};
  wgpuRenderPipelineRelease(wgpuDeviceCreateRenderPipeline(device, &descriptor));  // The call that is reported.
  wgpuShaderModuleRelease(descriptor.vertex.module);
  wgpuPipelineLayoutRelease(descriptor.layout);
}

void make_compute(WGPUDevice device, const std::string& size) {
  WGPUComputePipelineDescriptor descriptor{};
  descriptor.compute.module = make_module(device, "@compute @workgroup_size(" + size + ") fn blur() {}");
  descriptor.compute.entryPoint = {nullptr, WGPU_STRLEN};
  wgpuComputePipelineRelease(wgpuDeviceCreateComputePipeline(device, &descriptor));
  wgpuShaderModuleRelease(descriptor.compute.module);
}

void make_from_threads(WGPUDevice device) {
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int thread = 0; thread < 4; ++thread) {
    threads.emplace_back([=] {
      for (int round = 0; round < 10; ++round) make_pipeline(device, {.label = "lit " + std::to_string(round % 2)});
    });
  }
}

}  // namespace

int main(int count, char** arguments) {
  const std::map<std::string, Choices> scenes{
      {"right", {}},
      {"swap", {.first_location = 1}},
      {"stride", {.stride = 32}},
      {"shifted", {.light = "power: f32, color: vec3f, direction: vec3f"}},
      {"forgotten", {.light = "color: vec3f, power: f32, range: vec4f, direction: vec3f"}},
      {"hidden", {.visibility = WGPUShaderStage_Fragment}},
      {"namesake", {.body = "model: mat4x4f"}},
      {"lookalike", {.body = "camera: mat4x4f"}},
      {"stranger", {.stride = 32, .second_input = "wind"}},
      {"label", {.label = "../../\x1b[2J/etc"}}};
  const WgpuDevice device;
  for (const std::string name : std::span(arguments + 1, arguments + count)) {
    if (scenes.contains(name)) make_pipeline(device.handle(), scenes.at(name));
    if (name == "threads") make_from_threads(device.handle());
    if (name.starts_with("compute")) make_compute(device.handle(), name.substr(7));
    if (name == "ask") std::puts(vertexlint::watch_report().clean() ? "clean" : "not clean");
    if (name == "fail") return 7;
  }
}
