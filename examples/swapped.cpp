// The README's example. It does not compile until the two locations are put right.
#include <webgpu.h>

#include <vertexlint/static_wgsl.hpp>
#include <vertexlint/webgpu.hpp>

// clang-format off
struct Vertex { float position[3], normal[3]; };

constexpr char source[] = R"(
  @vertex fn vs(@location(0) inPos: vec3f, @location(1) inNormal: vec3f) -> @builtin(position) vec4f {
    return vec4f(inPos + 0.01 * inNormal, 1);
  })";

constexpr WGPUVertexAttribute attributes[] = {
    {.format = WGPUVertexFormat_Float32x3, .offset = offsetof(Vertex, position), .shaderLocation = 1},
    {.format = WGPUVertexFormat_Float32x3, .offset = offsetof(Vertex, normal), .shaderLocation = 0}};
constexpr WGPUVertexBufferLayout layout = {
    .stepMode = WGPUVertexStepMode_Vertex, .arrayStride = sizeof(Vertex), .attributeCount = 2, .attributes = attributes};

VERTEXLINT_ASSERT_FITS(layout, vertexlint::static_wgsl<source>, VERTEXLINT_STRUCT(Vertex));
// clang-format on

int main() {}
