// An engine's own struct, layout and shader string, checked while they compile. It needs webgpu.h and no device.
#include <webgpu.h>

#include <cstddef>
#include <cstdint>
#include <iostream>
#include <vertexlint/static_wgsl.hpp>
#include <vertexlint/webgpu.hpp>

namespace vl = vertexlint;

constexpr char source[] = R"(
  struct Uniforms { model: mat4x4f, time: f32, tint: vec4f }
  @group(0) @binding(0) var<uniform> uniforms: Uniforms;

  @vertex fn vs(@location(0) inPos: vec3f, @location(1) inColor: vec4f, @location(2) inUV: vec2f)
      -> @builtin(position) vec4f {
    return uniforms.model * vec4f(inPos, 1);
  })";
constexpr auto& shader = vl::static_wgsl<source>;

struct Vertex {
  float position[3];
  std::uint8_t color[4];
  std::uint16_t uv[2];
};

constexpr WGPUVertexAttribute attributes[] = {
    {.format = WGPUVertexFormat_Float32x3, .offset = offsetof(Vertex, position), .shaderLocation = 0},
    {.format = WGPUVertexFormat_Unorm8x4, .offset = offsetof(Vertex, color), .shaderLocation = 1},
    {.format = WGPUVertexFormat_Float16x2, .offset = offsetof(Vertex, uv), .shaderLocation = 2},
};
constexpr WGPUVertexBufferLayout buffers[] = {
    {.stepMode = WGPUVertexStepMode_Vertex,
     .arrayStride = sizeof(Vertex),
     .attributeCount = 3,
     .attributes = attributes},
};

VERTEXLINT_ASSERT_FITS(buffers, shader.vertex("vs"), VERTEXLINT_STRUCT(Vertex));

struct Uniforms {
  float model[16];
  float time;
  alignas(16) float tint[4];
};

VERTEXLINT_ASSERT_FITS(VERTEXLINT_STRUCT(Uniforms), shader.type("Uniforms"));

// The compiler cannot find the members of a class that has a constructor, so they are listed.
struct Particle {
  explicit Particle(float height) : position{0, height, 0} {}
  float position[3];
  float age = 0;
};
constexpr auto particle = VERTEXLINT_STRUCT(Particle, position, age);
static_assert(particle.members[1].offset == 12);

// With this there is no layout to write. Two 16-bit integers could mean several things, so the format is stated.
constexpr auto layout =
    vl::layout_by_name(shader.vertex("vs"), VERTEXLINT_STRUCT(Vertex).as("uv", vl::VertexFormat::float16x2));

struct Instance {
  float model[4][4];
};
constexpr char instanced_source[] = R"(
  @vertex fn vs(@location(0) position: vec4f, @location(1) model0: vec4f, @location(2) model1: vec4f,
                @location(3) model2: vec4f, @location(4) model3: vec4f) -> @builtin(position) vec4f {
    return mat4x4f(model0, model1, model2, model3) * position;
  })";

constexpr auto instanced = vl::layout_by_name(vl::static_wgsl<instanced_source>.vertex(), VERTEXLINT_STRUCT(Vertex),
                                              VERTEXLINT_STRUCT(Instance).per_instance());
static_assert(instanced[1].attributes.size() == 4);

int main() {
  WGPUVertexState state{};
  const vl::WebGpuLayouts converted(layout);
  converted.fill(state);

  // The same check at run time, for a shader that is loaded or put together then.
  const vl::ShaderModule module = vl::read_wgsl(source, "mesh.wgsl");
  const vl::Report report = vl::validate(buffers, module.vertex("vs"), VERTEXLINT_STRUCT(Vertex));
  if (!report.clean()) std::cerr << report << '\n';

  return report.clean() && vl::validate(converted, module).clean() ? 0 : 1;
}
