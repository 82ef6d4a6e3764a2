// Validates a layout, and then creates a real pipeline from it with wgpu-native.
#include <webgpu.h>

#include <iostream>
#include <vertexlint/webgpu.hpp>

#include "wgpu_device.hpp"

namespace vl = vertexlint;

struct Vertex {
  float position[3];
  std::uint8_t color[4];
};

constexpr auto layout =
    vl::layout_of(VERTEXLINT_MEMBER(Vertex, position), VERTEXLINT_MEMBER_AS(Vertex, color, vl::VertexFormat::unorm8x4));

constexpr std::string_view source = R"(
@vertex fn vs(@location(0) position: vec3f, @location(1) color: vec4f) -> @builtin(position) vec4f {
  return vec4f(position, color.a);
})";

int main() {
  const WgpuDevice device;
  WGPUVertexState state{};
  state.module = device.compile(source);
  state.entryPoint = {"vs", WGPU_STRLEN};
  const WGPULimits limits = device.limits();

  const vl::WebGpuLayouts buffers(layout);
  buffers.fill(state);
  const vl::Report report = vl::validate(state, vl::read_wgsl(source), {.device = {vl::limits_of(limits)}});

  std::cout << report << '\n';
  if (!report.ok() || !device.creates_pipeline(state)) return 1;
  std::cout << "wgpu-native created the pipeline\n";
}
