#include <benchmark/benchmark.h>

#include "../../examples/wgpu_device.hpp"
#include "files.hpp"

namespace {

/// The stride is the first thing that wgpu looks at, so no refusal is quicker.
void wgpu_refusal(benchmark::State& state) {
  static const WgpuDevice device;
  const WGPUVertexAttribute attributes[] = {
      {WGPUVertexFormat_Float32x3, 0, 0}, {WGPUVertexFormat_Float32x3, 12, 1}, {WGPUVertexFormat_Float32x3, 24, 2}};
  WGPUVertexBufferLayout buffer{WGPUVertexStepMode_Vertex, 36, 3, attributes};
  WGPUVertexState vertex{};
  vertex.module = device.compile(shader_of_size(0));
  vertex.entryPoint = {"vs", WGPU_STRLEN};
  vertex.bufferCount = 1;
  vertex.buffers = &buffer;
  const bool accepts = device.creates_pipeline(vertex);
  buffer.arrayStride = 4096;
  if (!accepts || device.creates_pipeline(vertex)) return state.SkipWithError("wgpu-native gave the wrong verdict");
  for ([[maybe_unused]] const auto turn : state) benchmark::DoNotOptimize(device.creates_pipeline(vertex));
}
BENCHMARK(wgpu_refusal);

}  // namespace
