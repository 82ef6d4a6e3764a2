#pragma once

/* vertexlint for C99, and for C++11 and later. Include webgpu.h first: the calls that take its structs then follow that
 * header. Every string ends with a NUL. Any call may be made from any thread, and bad input gives a diagnostic. */

#include <stdbool.h>
#include <stddef.h>

#include "detail/structs/c_member_type.h"
#include "detail/webgpu/names.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Make one with VERTEXLINT_C_MEMBER. */
typedef struct vertexlint_member {
  const char* name;
  size_t offset;
  size_t size;
  unsigned type; /* What the macro could tell of the type, or 0. */
} vertexlint_member;

#define VERTEXLINT_C_MEMBER(Struct, member) \
  { #member, offsetof(Struct, member), sizeof(((Struct*)0)->member), VERTEXLINT_DETAIL_C_TYPE_OF(Struct, member) }

typedef enum vertexlint_step { VERTEXLINT_STEP_ANY, VERTEXLINT_PER_VERTEX, VERTEXLINT_PER_INSTANCE } vertexlint_step;

/* Padding may be left out of the members. A size of 0 stands for a slot that has no struct. */
typedef struct vertexlint_struct {
  size_t size;
  const vertexlint_member* members;
  size_t member_count;
} vertexlint_struct;

struct WGPULimits;
struct WGPUBindGroupLayoutDescriptor;

/* Whatever is left 0 is not checked, or has its default. A list of names has commas between them. */
typedef struct vertexlint_options {
  const vertexlint_struct* structs; /* By slot. */
  size_t struct_count;
  const struct WGPUBindGroupLayoutDescriptor* bind_group_layouts; /* By group. */
  size_t bind_group_layout_count;
  const struct WGPULimits* limits;
  const char* features; /* Such as "shader-f16", and "native" for a device with features of its own. If NULL, the device
                           has whatever the pipeline needs. */
  bool compatibility;   /* The device is in compatibility mode. */
  const char* allow;    /* Rules to silence, such as "attribute-overlap". */
  const char* warn;     /* Rules to report as warnings. */
  const char* deny;     /* Rules to report as errors. */
  const vertexlint_step* steps; /* How each of `structs` is stepped through. */
} vertexlint_options;

typedef struct vertexlint_diagnostic {
  const char* rule;
  bool is_error;
  const char* message;
  const char* help;    /* This and `pointer` may be empty. */
  const char* pointer; /* The member of the descriptor, as a JSON pointer such as "/vertex/buffers/0/arrayStride". */
  unsigned line;       /* In the shader, from 1. It is 0 if the diagnostic is not about a place there. */
  unsigned column;
} vertexlint_diagnostic;

/* Each check returns one. It owns its text, which lasts until it is freed. */
typedef struct vertexlint_report vertexlint_report;

bool vertexlint_report_ok(const vertexlint_report* report);    /* There is no error. */
bool vertexlint_report_clean(const vertexlint_report* report); /* There is nothing but notices. */
bool vertexlint_report_has(const vertexlint_report* report, const char* rule);
size_t vertexlint_report_count(const vertexlint_report* report);
/* NULL past the last. */
const vertexlint_diagnostic* vertexlint_report_diagnostic(const vertexlint_report* report, size_t index);
/* Every diagnostic in the compilers' shape, with no final newline. */
const char* vertexlint_report_text(const vertexlint_report* report);
void vertexlint_report_free(vertexlint_report* report);

/* Checks a struct against the struct, alias or buffer variable that the WGSL `source` calls `name`. */
vertexlint_report* vertexlint_validate_struct(const vertexlint_struct* host, const char* source, const char* name);

enum { vertexlint_detail_vertex_state = 1, vertexlint_detail_render, vertexlint_detail_compute };
vertexlint_report* vertexlint_detail_validate(const vertexlint_detail_header* header, int kind, const void* subject,
                                              const char* vertex_source, const char* fragment_source,
                                              const vertexlint_options* options);

#ifdef __cplusplus
}
#endif

#ifdef WEBGPU_H_
#include "detail/webgpu/generations.h"

/* Checks the layouts, against the entry point that `state` names if there is a `source`. `options` may be NULL. */
static inline vertexlint_report* vertexlint_validate_vertex(const WGPUVertexState* state, const char* source,
                                                            const vertexlint_options* options) {
  return vertexlint_detail_validate(vertexlint_detail_this_header(), vertexlint_detail_vertex_state, state, source,
                                    source, options);
}

/* Checks the whole descriptor, whose handles may be NULL. If `fragment_source` is NULL, both stages are in
 * `vertex_source`. */
static inline vertexlint_report* vertexlint_validate_pipeline(const WGPURenderPipelineDescriptor* descriptor,
                                                              const char* vertex_source, const char* fragment_source,
                                                              const vertexlint_options* options) {
  return vertexlint_detail_validate(vertexlint_detail_this_header(), vertexlint_detail_render, descriptor,
                                    vertex_source, fragment_source, options);
}

/* Checks a compute pipeline, whose handles may be NULL. */
static inline vertexlint_report* vertexlint_validate_compute(const WGPUComputePipelineDescriptor* descriptor,
                                                             const char* source, const vertexlint_options* options) {
  return vertexlint_detail_validate(vertexlint_detail_this_header(), vertexlint_detail_compute, descriptor, source,
                                    NULL, options);
}
#endif
