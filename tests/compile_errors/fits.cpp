// Each case is a twin, as in cases.cpp: with no CASE the file compiles. A comment gives each case's number and the
// words that its one error must have, in order. fits.test.js compiles them with GCC and with Clang.
#include <webgpu.h>

#include <vertexlint/static_wgsl.hpp>
#include <vertexlint/webgpu.hpp>

#ifndef CASE
#define CASE 0
#endif

namespace vl = vertexlint;

template <int Case, class T>
constexpr T good_or_bad(T good, T bad) {
  return Case == CASE ? bad : good;
}

// clang-format off
struct Vertex { float position[3]; float normal[3]; unsigned char color[4]; };
struct Uniforms { float time; alignas(good_or_bad<8>(16, 4)) float tint[4]; };

constexpr char common[] = "struct Uniforms { time: f32, tint: vec4f }";
constexpr const char* good_source = R"(
  @vertex fn vs(@location(0) inPos: vec3f, @location(1) inNormal: vec3f, @location(2) inColor: vec4f)
      -> @builtin(position) vec4f { return vec4f(inPos, 1); })";
constexpr const char* source = good_or_bad<7>(good_source, "\n\n@vertex fn vs(@location(0) inPos: vec5f) {}");
constexpr auto& shader = vl::static_wgsl<common, source>;

constexpr WGPUVertexAttribute attribute(WGPUVertexFormat format, unsigned offset, unsigned location) {
  WGPUVertexAttribute result{};
  result.format = format;
  result.offset = offset;
  result.shaderLocation = location;
  return result;
}

constexpr WGPUVertexAttribute attributes[] = {
    attribute(good_or_bad<4>(WGPUVertexFormat_Float32x3, WGPUVertexFormat_Float32x2), 0, good_or_bad<1>(0U, 1U)),
    attribute(WGPUVertexFormat_Float32x3, good_or_bad<3>(12U, 16U), good_or_bad<1>(1U, 0U)),
    attribute(WGPUVertexFormat_Unorm8x4, 24, 2)};
constexpr WGPUVertexBufferLayout buffers[] = {[] {
  WGPUVertexBufferLayout result{};
  result.arrayStride = good_or_bad<2>(28U, 32U);
  result.stepMode = WGPUVertexStepMode_Vertex;
  result.attributeCount = good_or_bad<5>(3U, 2U);
  result.attributes = attributes;
  return result;
}()};

// case 1: name_mismatch position inPos location 0
// case 2: data_mismatch stride 28
// case 3: data_mismatch normal inNormal offset 12
// case 4: data_mismatch position inPos format float32x3
// case 5: missing_attribute color inColor offset 24
// case 6: entry_point main
// case 7: invalid_shader line 3
VERTEXLINT_ASSERT_FITS(buffers, shader.vertex(good_or_bad<6, const char*>("vs", "main")), VERTEXLINT_STRUCT(Vertex, position, normal, color));

#if CASE != 7
// case 8: struct_mismatch tint tint 16
// case 9: type_not_found Uniform
VERTEXLINT_ASSERT_FITS(VERTEXLINT_STRUCT(Uniforms, time, tint), shader.type(good_or_bad<9, const char*>("Uniforms", "Uniform")));

constexpr auto vertex = VERTEXLINT_STRUCT(Vertex, position, normal, color);
constexpr auto layout = vl::layout_by_name(shader.vertex(), vertex);
// case 10: stride_limit 16
// case 11: step_mode_mismatch instance
VERTEXLINT_ASSERT_FITS(layout, shader.vertex(), good_or_bad<11>(vertex, vertex.per_instance()), {.device = {{.max_vertex_buffer_array_stride = good_or_bad<10>(28U, 16U)}}});

struct Rivals { float pos[3]; float position[3]; float normal[3]; signed char color[good_or_bad<14>(4, 3)]; };
constexpr auto rivals = VERTEXLINT_STRUCT(Rivals, pos, position, normal, color);
// case 12: no member
// case 13: two members
// case 14: no format
constexpr auto named = vl::layout_by_name(shader.vertex(), rivals.rename("pos", good_or_bad<13, const char*>("spare", "pos")).rename("normal", good_or_bad<12, const char*>("normal", "up")));
#if CASE == 0
static_assert(named[0].attributes[2].format == vl::VertexFormat::snorm8x4);
#endif
#endif

#if CASE == 15
const char* chosen = good_source;
#else
constexpr const char* chosen = good_source;
#endif
// case 15: declare the shader as `constexpr char
VERTEXLINT_ASSERT_FITS(vl::pack({vl::VertexFormat::float32x3, vl::VertexFormat::float32x3, vl::VertexFormat::float32x4}), vl::static_wgsl<chosen>.vertex());

int main() {}
