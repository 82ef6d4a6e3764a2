/* A C99 engine checks its layout, its structs and its shader string before it has a device. */
#include <stdio.h>
#include <webgpu.h>
/* After webgpu.h, which it follows. */
#include <vertexlint/vertexlint.h>

typedef struct vertex_t {
  float position[3];
  float uv[2];
} vertex_t;

typedef struct uniforms_t {
  float model[4][4];
  float tint[4];
} uniforms_t;

static const char source[] =
    "struct Uniforms { model: mat4x4f, tint: vec4f }\n"
    "@group(0) @binding(0) var<uniform> uniforms: Uniforms;\n"
    "@vertex fn vs(@location(0) position: vec3f, @location(1) uv: vec2f) -> @builtin(position) vec4f {\n"
    "  return uniforms.model * vec4f(position, 1);\n"
    "}";

static bool passes(vertexlint_report* report) {
  const bool clean = vertexlint_report_clean(report);
  if (!clean) puts(vertexlint_report_text(report));
  vertexlint_report_free(report);
  return clean;
}

int main(void) {
  const WGPUVertexAttribute attributes[] = {
      {.format = WGPUVertexFormat_Float32x3, .offset = offsetof(vertex_t, position), .shaderLocation = 0},
      {.format = WGPUVertexFormat_Float32x2, .offset = offsetof(vertex_t, uv), .shaderLocation = 1},
  };
  const WGPUVertexBufferLayout buffer = {.stepMode = WGPUVertexStepMode_Vertex,
                                         .arrayStride = sizeof(vertex_t),
                                         .attributeCount = 2,
                                         .attributes = attributes};
  const WGPUVertexState state = {.entryPoint = {"vs", WGPU_STRLEN}, .bufferCount = 1, .buffers = &buffer};

  const vertexlint_member members[] = {VERTEXLINT_C_MEMBER(vertex_t, position), VERTEXLINT_C_MEMBER(vertex_t, uv)};
  const vertexlint_struct vertex = {sizeof(vertex_t), members, 2};
  const vertexlint_options options = {.structs = &vertex, .struct_count = 1};
  if (!passes(vertexlint_validate_vertex(&state, source, &options))) return 1;

  const vertexlint_member fields[] = {VERTEXLINT_C_MEMBER(uniforms_t, model), VERTEXLINT_C_MEMBER(uniforms_t, tint)};
  const vertexlint_struct uniforms = {sizeof(uniforms_t), fields, 2};
  if (!passes(vertexlint_validate_struct(&uniforms, source, "Uniforms"))) return 1;
  return 0;
}
