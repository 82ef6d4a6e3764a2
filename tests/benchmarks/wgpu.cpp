#include <benchmark/benchmark.h>

#include <webgpu.h>

#include <vertexlint/webgpu.hpp>

#include "../../examples/wgpu_device.hpp"
#include "files.hpp"
#include "processes.hpp"

namespace {

const WgpuDevice& the_device() {
  static const WgpuDevice device;
  return device;
}

/// Calls `work` with a valid descriptor for the example's shader, with blending and depth, until the time is up.
template <class Work>
void on_descriptor(benchmark::State& state, Work work) {
  const WGPUVertexAttribute attributes[] = {
      {WGPUVertexFormat_Float32x3, 0, 0}, {WGPUVertexFormat_Float32x3, 12, 1}, {WGPUVertexFormat_Float32x2, 24, 2}};
  const WGPUVertexBufferLayout buffer{WGPUVertexStepMode_Vertex, 32, 3, attributes};
  const WGPUBlendComponent over{WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha};
  const WGPUBlendState blend{over, over};
  const WGPUColorTargetState target{nullptr, WGPUTextureFormat_RGBA8Unorm, &blend, WGPUColorWriteMask_All};
  WGPUShaderModule compiled = the_device().compile(shader_of_size(0));
  const WGPUFragmentState fragment{nullptr, compiled, {"fs", WGPU_STRLEN}, 0, nullptr, 1, &target};
  const WGPUDepthStencilState depth = WgpuDevice::depth_only();

  WGPURenderPipelineDescriptor descriptor{};
  descriptor.vertex = {nullptr, compiled, {"vs", WGPU_STRLEN}, 0, nullptr, 1, &buffer};
  descriptor.primitive.topology = WGPUPrimitiveTopology_TriangleList;
  descriptor.depthStencil = &depth;
  descriptor.multisample = {nullptr, 1, ~0U, 0};
  descriptor.fragment = &fragment;
  if (!work(descriptor)) return state.SkipWithError("the descriptor is not valid");
  for ([[maybe_unused]] const auto turn : state) benchmark::DoNotOptimize(work(descriptor));
}

void wgpu_creation(benchmark::State& state) {
  on_descriptor(state, [](const WGPURenderPipelineDescriptor& descriptor) { return the_device().creates(descriptor); });
}
BENCHMARK(wgpu_creation);

/// Each side has read the shader before.
void validate_descriptor(benchmark::State& state) {
  const vertexlint::ShaderModule module = vertexlint::read_wgsl(shader_of_size(0));
  on_descriptor(state, [&](const WGPURenderPipelineDescriptor& descriptor) {
    return vertexlint::validate(descriptor, module).clean();
  });
}
BENCHMARK(validate_descriptor);

/// The stride is the first thing that wgpu looks at, so no refusal is quicker.
void wgpu_refusal(benchmark::State& state) {
  const WgpuDevice& device = the_device();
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

/// The program prints the seconds that it took to create its shaders and pipelines.
void measure_pipelines(benchmark::State& state, const char* program) {
  const std::string answer = write_file("answer", "");
  for ([[maybe_unused]] const auto turn : state) {
    if (!spawn({"sh", "-c", R"("$0" 2>/dev/null)", std::string(PROGRAM_FOLDER "/") + program}, answer))
      return state.SkipWithError("the program failed");
    state.SetIterationTime(std::stod(read_file(answer)));
  }
}

void pipelines_plain(benchmark::State& state) { measure_pipelines(state, "pipelines_plain"); }
BENCHMARK(pipelines_plain)->UseManualTime()->Unit(benchmark::kMillisecond);

void pipelines_watched(benchmark::State& state) { measure_pipelines(state, "pipelines_watched"); }
BENCHMARK(pipelines_watched)->UseManualTime()->Unit(benchmark::kMillisecond);

}  // namespace
