// Creates 1,000 pipelines from ten shaders of 10 KB, and prints the seconds that it took.
#include <chrono>

#include "../../examples/wgpu_device.hpp"
#include "files.hpp"

#ifdef WATCHED
#include <vertexlint/watch.hpp>

struct Vertex {
  float position[3], normal[3], uv[2];
};
VERTEXLINT_WATCH(VERTEXLINT_STRUCT(Vertex));
#endif

int main() {
  const std::string code = shader_of_size(10'000);
  const WgpuDevice device;
  const WGPUVertexAttribute attributes[] = {
      {WGPUVertexFormat_Float32x3, 0, 0}, {WGPUVertexFormat_Float32x3, 12, 1}, {WGPUVertexFormat_Float32x2, 24, 2}};
  const WGPUVertexBufferLayout buffer{WGPUVertexStepMode_Vertex, 32, 3, attributes};
  const auto start = std::chrono::steady_clock::now();
  for (int shader = 0; shader < 10; ++shader) {
    const WGPUVertexState vertex{
        nullptr, device.compile(code + "// " + std::to_string(shader)), {"vs", WGPU_STRLEN}, 0, nullptr, 1, &buffer};
    for (int pipeline = 0; pipeline < 100; ++pipeline) {
      if (!device.creates_pipeline(vertex)) return 1;
    }
  }
  std::printf("%f\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}
