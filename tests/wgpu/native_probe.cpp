// Usage: native_probe WGSL [FORMAT|null]...
// The status says whether wgpu-native creates the pipeline that has one slot for each argument.
#include <webgpu.h>

#include <vertexlint/webgpu.hpp>

#include "../../examples/wgpu_device.hpp"

namespace vl = vertexlint;

int main(int argc, char** argv) {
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
