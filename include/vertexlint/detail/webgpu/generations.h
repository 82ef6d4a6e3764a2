#pragma once

/* Describes the webgpu.h that was included, for C, which cannot ask whether a name exists. The macros of each
 * generation tell it apart. */

#include "names.h"

#define VERTEXLINT_DETAIL_ALL(has, lacks) has
/* No macro comes with these names, so only C++ knows them. */
#define VERTEXLINT_DETAIL_PROBED(has, lacks) lacks

/* From 2023. */
#if defined(WGPU_NULLABLE)
#define VERTEXLINT_DETAIL_NULLABLE(has, lacks) has
#else
#define VERTEXLINT_DETAIL_NULLABLE(has, lacks) lacks
#endif

/* No macro came with these names, so a header from before 2024 is taken to lack them. */
#define VERTEXLINT_DETAIL_LATE_2023 VERTEXLINT_DETAIL_DEFAULTS

/* From early 2024, when every enum gained `Undefined`. */
#if defined(WGPU_DEPTH_SLICE_UNDEFINED)
#define VERTEXLINT_DETAIL_DEFAULTS(has, lacks) has
#else
#define VERTEXLINT_DETAIL_DEFAULTS(has, lacks) lacks
#endif

/* From late 2024, with `WGPUStringView`. */
#if defined(WGPU_STRLEN)
#define VERTEXLINT_DETAIL_STRINGS(has, lacks) has
#else
#define VERTEXLINT_DETAIL_STRINGS(has, lacks) lacks
#endif

#if !defined(WGPU_STRLEN)
#define VERTEXLINT_DETAIL_BEFORE_STRINGS(has, lacks) has
#else
#define VERTEXLINT_DETAIL_BEFORE_STRINGS(has, lacks) lacks
#endif

/* The stable header. */
#if defined(WGPU_STRLEN) && defined(WGPU_VERTEX_BUFFER_LAYOUT_INIT)
#define VERTEXLINT_DETAIL_INITS(has, lacks) has
#else
#define VERTEXLINT_DETAIL_INITS(has, lacks) lacks
#endif

#if defined(WGPU_NULLABLE) && !(defined(WGPU_STRLEN) && defined(WGPU_VERTEX_BUFFER_LAYOUT_INIT))
#define VERTEXLINT_DETAIL_UNUSED_SLOTS(has, lacks) has
#else
#define VERTEXLINT_DETAIL_UNUSED_SLOTS(has, lacks) lacks
#endif

#if defined(WGPU_EXTERNAL_TEXTURE_BINDING_LAYOUT_INIT)
#define VERTEXLINT_DETAIL_EXTERNAL(has, lacks) has
#else
#define VERTEXLINT_DETAIL_EXTERNAL(has, lacks) lacks
#endif

#if defined(WGPU_COMPATIBILITY_MODE_LIMITS_INIT)
#define VERTEXLINT_DETAIL_COMPATIBILITY(has, lacks) has
#define VERTEXLINT_DETAIL_IMMEDIATES(has, lacks) has
#else
#define VERTEXLINT_DETAIL_COMPATIBILITY(has, lacks) lacks
#define VERTEXLINT_DETAIL_IMMEDIATES(has, lacks) lacks
#endif

#define VERTEXLINT_DETAIL_C_VALUE(generations, type, name) VERTEXLINT_DETAIL_##generations(WGPU##type##_##name, -1),
#define VERTEXLINT_DETAIL_C_PLACE(generations, type, name)         \
  {VERTEXLINT_DETAIL_##generations(offsetof(WGPU##type, name), 0), \
   VERTEXLINT_DETAIL_##generations(sizeof(((WGPU##type*)0)->name), 0), sizeof(WGPU##type)},

static inline const vertexlint_detail_header* vertexlint_detail_this_header(void) {
  static const vertexlint_detail_header header = {
      {VERTEXLINT_DETAIL_WEBGPU_VALUES(VERTEXLINT_DETAIL_C_VALUE)},
      {VERTEXLINT_DETAIL_WEBGPU_MEMBERS(VERTEXLINT_DETAIL_C_PLACE)}, /* NOLINT(bugprone-sizeof-expression) */
      {
#define VERTEXLINT_DETAIL_LIMIT(bits, member, name, core, compatibility, generations) VERTEXLINT_DETAIL_C_PLACE(generations, Limits, name)
#include "../tables/limits.inc"
#undef VERTEXLINT_DETAIL_LIMIT
      },
      VERTEXLINT_DETAIL_IS_NATIVE};
  return &header;
}
