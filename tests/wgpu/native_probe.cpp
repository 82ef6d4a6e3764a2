// Usage: native_probe WGSL [FORMAT|null]...
// The status says whether wgpu-native creates the pipeline that has one slot for each argument.
// With --zeroed MEMBER, it prints what vertexlint says of leaving that member 0, and then gives that to wgpu-native.
#include <webgpu.h>

#include <iostream>
#include <vertexlint/webgpu.hpp>

#include "../../examples/wgpu_device.hpp"

namespace vl = vertexlint;

static int create_with_zeroed(std::string_view member) {
  const char* const code = "@vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }";
  WGPUBindGroupLayoutEntry entry{};
  entry.visibility = WGPUShaderStage_Vertex;
  entry.texture.sampleType = WGPUTextureSampleType_Float;
  if (member != "viewDimension") entry.texture.viewDimension = WGPUTextureViewDimension_2D;
  const WGPUBindGroupLayoutDescriptor group{nullptr, {}, 1, &entry};
  const WGPUVertexAttribute attribute{WGPUVertexFormat_Float32, 0, 0};
  const WGPUVertexBufferLayout buffer{member == "stepMode" ? WGPUVertexStepMode_Undefined : WGPUVertexStepMode_Vertex,
                                      4, 1, &attribute};
  const vl::Options options{.levels = vl::Levels().warn(vl::Rule::portability)};
  const vl::ShaderModule shader = vl::read_wgsl(code);
  std::cout << vl::validate(group, shader, options) << vl::validate(buffer, options) << std::endl;

  const WgpuDevice device;
  wgpuBindGroupLayoutRelease(wgpuDeviceCreateBindGroupLayout(device.handle(), &group));
  WGPUShaderModule module = device.compile(code);
  return device.creates_pipeline({nullptr, module, {nullptr, WGPU_STRLEN}, 0, nullptr, 1, &buffer}) ? 0 : 1;
}

int main(int argc, char** argv) {
  if (argv[1] == std::string_view("--zeroed")) return create_with_zeroed(argv[2]);
  std::vector<vl::StaticLayout<1>> layouts;
  for (int index = 2; index < argc; ++index)
    layouts.push_back(vl::pack({vl::parse_format(argv[index]).value_or(vl::VertexFormat::undefined)}));
  std::vector<vl::VertexBufferLayout> buffers(layouts.begin(), layouts.end());
  for (vl::VertexBufferLayout& buffer : buffers) buffer.unused = buffer.array_stride == 0;

  const WgpuDevice device;
  const vl::WebGpuLayouts converted(buffers);
  WGPUVertexState vertex{};
  WGPUFragmentState fragment{};
  vertex.module = fragment.module = device.compile(argv[1]);
  vertex.entryPoint = fragment.entryPoint = {nullptr, WGPU_STRLEN};
  converted.fill(vertex);
  return device.creates_pipeline(vertex, &fragment) ? 0 : 1;
}
