// Validates a whole descriptor, and then hands the same struct to wgpu-native.
#include <webgpu.h>

#include <iostream>
#include <vertexlint/static_wgsl.hpp>
#include <vertexlint/webgpu.hpp>

#include "wgpu_device.hpp"

namespace vl = vertexlint;

struct Vertex {
  float position[3];
  std::uint8_t color[4];
};

constexpr char source[] = R"(
  struct Varyings { @builtin(position) position: vec4f, @location(0) color: vec4f }
  @vertex fn vs(@location(0) position: vec3f, @location(1) color: vec4f) -> Varyings {
    return Varyings(vec4f(position, 1), color);
  }
  @fragment fn fs(in: Varyings) -> @location(0) vec4f { return in.color; })";

constexpr auto layout = vl::layout_by_name(vl::static_wgsl<source>.vertex(), VERTEXLINT_STRUCT(Vertex));

int main() {
  const WgpuDevice device;
  WGPUShaderModule compiled = device.compile(source);
  const vl::WebGpuLayouts buffers(layout);

  const WGPUBlendComponent over{WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha};
  const WGPUBlendState blend{over, over};
  WGPUColorTargetState target{};
  target.format = WGPUTextureFormat_RGBA8Unorm;
  target.blend = &blend;
  target.writeMask = WGPUColorWriteMask_All;
  WGPUFragmentState fragment{};
  fragment.module = compiled;
  fragment.entryPoint = {"fs", WGPU_STRLEN};
  fragment.targetCount = 1;
  fragment.targets = &target;

  WGPURenderPipelineDescriptor descriptor{};
  descriptor.vertex.module = compiled;
  descriptor.vertex.entryPoint = {"vs", WGPU_STRLEN};
  buffers.fill(descriptor.vertex);
  descriptor.primitive.topology = WGPUPrimitiveTopology_TriangleList;
  descriptor.multisample.count = 4;
  descriptor.multisample.mask = ~0U;
  descriptor.fragment = &fragment;

  const vl::ShaderModule module = vl::read_wgsl(source);
  const vl::Report report = vl::validate(descriptor, module, {.device = {vl::limits_of(device.limits())}});
  std::cout << report << '\n';

  if (!report.clean() || !device.creates(descriptor)) return 1;
  std::cout << "wgpu-native created the pipeline\n";
}
