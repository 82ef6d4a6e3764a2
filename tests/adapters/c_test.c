/* The C interface, built as C99 and as older C++ for each webgpu.h that is installed. */
#include <stdio.h>
#include <webgpu.h>
/* After webgpu.h, which it follows. */
#include <vertexlint/vertexlint.h>

#include "descriptor.h"

static int failures = 0;

/* Requires exactly one diagnostic of `rule`, or none if that is NULL. It frees the report. */
static void expect(vertexlint_report* report, const char* rule, const char* text) {
  const vertexlint_diagnostic* first = vertexlint_report_diagnostic(report, 0);
  const bool holds = rule == NULL
                         ? vertexlint_report_clean(report) && vertexlint_report_ok(report) && first == NULL
                         : vertexlint_report_count(report) == 1 && strcmp(first->rule, rule) == 0 &&
                               vertexlint_report_has(report, rule) && first->is_error != vertexlint_report_ok(report) &&
                               strstr(vertexlint_report_text(report), text) != NULL;
  if (!holds) printf("wanted %s, and got:\n%s\n", rule == NULL ? "nothing" : rule, vertexlint_report_text(report));
  failures += holds ? 0 : 1;
  vertexlint_report_free(report);
}

static void check_descriptors(void) {
  const vertexlint_member members[] = {VERTEXLINT_C_MEMBER(Vertex, position), VERTEXLINT_C_MEMBER(Vertex, normal),
                                       VERTEXLINT_C_MEMBER(Vertex, color)};
  const vertexlint_struct vertex = {sizeof(Vertex), members, 3};
  Pipeline pipeline;
  WGPULimits limits;
  vertexlint_options options;
  const char* rule = "";
  memset(&options, 0, sizeof options);
  options.structs = &vertex;
  options.bind_group_layouts = &pipeline.group;
  options.struct_count = options.bind_group_layout_count = 1;
  for (int mistake = 0; rule != NULL; ++mistake) {
    fill(&pipeline);
    rule = spoil(&pipeline, mistake);
    expect(vertexlint_validate_pipeline(&pipeline.descriptor, source, NULL, &options), rule, "");
  }
  expect(vertexlint_validate_pipeline(&pipeline.descriptor, source, "@fragment fn fs() {", NULL), "invalid-shader",
         "fragment shader:1:19");
  expect(vertexlint_validate_pipeline(NULL, source, NULL, NULL), "invalid-value", "null");
  expect(vertexlint_validate_vertex(&pipeline.descriptor.vertex, NULL, NULL), NULL, "");

  memset(&limits, 0, sizeof limits);
  limits.maxVertexBufferArrayStride = 24;
  options.limits = &limits;
  expect(vertexlint_validate_vertex(&pipeline.descriptor.vertex, source, &options), "stride-limit", "24");
  options.limits = NULL;
  spoil(&pipeline, 0);
  options.deny = "zero-stride, name-mismatch";
  expect(vertexlint_validate_vertex(&pipeline.descriptor.vertex, source, &options), "name-mismatch", "error: ");
  options.deny = NULL;
  options.allow = "name-mismatch";
  expect(vertexlint_validate_vertex(&pipeline.descriptor.vertex, source, &options), NULL, "");
  options.warn = "name-mismach";
  expect(vertexlint_validate_vertex(&pipeline.descriptor.vertex, source, &options), "invalid-value", "name-mismach");
  options.warn = NULL;
  options.features = "timestamp-query";
  pipeline.depth.format = WGPUTextureFormat_Depth32FloatStencil8;
  expect(vertexlint_validate_pipeline(&pipeline.descriptor, source, source, &options), "depth-stencil-state",
         "depth32float-stencil8");
  options.features = "timestamp-query,depth32float-stencil8";
  expect(vertexlint_validate_pipeline(&pipeline.descriptor, source, source, &options), NULL, "");
}

typedef struct Uniforms {
  float time;
  bool lit;
  float pad[2];
  float basis[3][3];
} Uniforms;

static void check_structs(void) {
  const vertexlint_member members[] = {VERTEXLINT_C_MEMBER(Uniforms, time), VERTEXLINT_C_MEMBER(Uniforms, lit),
                                       VERTEXLINT_C_MEMBER(Uniforms, basis)};
  const vertexlint_struct head = {sizeof(Uniforms), members, 1};
  const vertexlint_struct flag = {sizeof(Uniforms), members, 2};
  const vertexlint_struct matrix = {sizeof(Uniforms), members + 2, 1};
  expect(vertexlint_validate_struct(&head, "struct U { time: f32 }", "U"), NULL, "");
  expect(vertexlint_validate_struct(&head, "struct U { time: u32 }", "U"), "struct-mismatch", "floats");
  expect(vertexlint_validate_struct(&flag, "struct U { time: f32, lit: u32 }", "U"), "struct-mismatch", "bool");
  expect(vertexlint_validate_struct(&matrix, "struct U { _0: vec4f, basis: mat3x3f }", "U"), "struct-mismatch",
         "12 bytes apart");
  expect(vertexlint_validate_struct(&head, source, "Cameras"), "type-not-found", "Camera");
  expect(vertexlint_validate_struct(&head, NULL, "U"), "invalid-value", "missing");
}

int main(void) {
  check_descriptors();
  check_structs();
  return failures;
}
