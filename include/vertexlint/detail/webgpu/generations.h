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
#if defined(WGPU_DEPTH_SLICE_UNDEFINED)
#define VERTEXLINT_DETAIL_LATE_2023(has, lacks) has
#else
#define VERTEXLINT_DETAIL_LATE_2023(has, lacks) lacks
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

/* Each maker of a header added these at another time, with no macro. The numbers of their neighbours show whether they
 * are there. */
#define VERTEXLINT_DETAIL_BY_NUMBER(name, lacks) VERTEXLINT_DETAIL_##name
#define VERTEXLINT_DETAIL_BELOW(first) ((int)(first)-1)
#define VERTEXLINT_DETAIL_WGPUPrimitiveTopology_Undefined VERTEXLINT_DETAIL_BELOW(WGPUPrimitiveTopology_PointList)
#define VERTEXLINT_DETAIL_WGPUFrontFace_Undefined VERTEXLINT_DETAIL_BELOW(WGPUFrontFace_CCW)
#define VERTEXLINT_DETAIL_WGPUCullMode_Undefined VERTEXLINT_DETAIL_BELOW(WGPUCullMode_None)
#define VERTEXLINT_DETAIL_WGPUStencilOperation_Undefined VERTEXLINT_DETAIL_BELOW(WGPUStencilOperation_Keep)
#define VERTEXLINT_DETAIL_WGPUBlendOperation_Undefined VERTEXLINT_DETAIL_BELOW(WGPUBlendOperation_Add)
#define VERTEXLINT_DETAIL_WGPUBlendFactor_Undefined VERTEXLINT_DETAIL_BELOW(WGPUBlendFactor_Zero)
#define VERTEXLINT_DETAIL_WGPUVertexStepMode_Undefined \
  VERTEXLINT_DETAIL_STRINGS(WGPUVertexStepMode_Undefined, (WGPUVertexStepMode_Vertex == 0 ? -1 : 0))
#define VERTEXLINT_DETAIL_WGPUVertexFormat_Unorm10_10_10_2 \
  VERTEXLINT_DETAIL_LATE_2023(WGPUVertexFormat_Sint32x4 + 1, -1)
#define VERTEXLINT_DETAIL_WGPUSType_PrimitiveDepthClipControl VERTEXLINT_DETAIL_BEFORE_STRINGS(7, -1)
/* Dawn has always had these, and is the one with external textures. */
#define VERTEXLINT_DETAIL_NORM16(name, neighbour, below) \
  VERTEXLINT_DETAIL_EXTERNAL(name,                       \
                             (WGPUTextureFormat_R16Uint - WGPUTextureFormat_R8Sint == 3 ? (neighbour) - (below) : -1))
#define VERTEXLINT_DETAIL_WGPUTextureFormat_R16Unorm \
  VERTEXLINT_DETAIL_NORM16(WGPUTextureFormat_R16Unorm, WGPUTextureFormat_R16Uint, 2)
#define VERTEXLINT_DETAIL_WGPUTextureFormat_R16Snorm \
  VERTEXLINT_DETAIL_NORM16(WGPUTextureFormat_R16Snorm, WGPUTextureFormat_R16Uint, 1)
#define VERTEXLINT_DETAIL_WGPUTextureFormat_RG16Unorm \
  VERTEXLINT_DETAIL_NORM16(WGPUTextureFormat_RG16Unorm, WGPUTextureFormat_RG16Uint, 2)
#define VERTEXLINT_DETAIL_WGPUTextureFormat_RG16Snorm \
  VERTEXLINT_DETAIL_NORM16(WGPUTextureFormat_RG16Snorm, WGPUTextureFormat_RG16Uint, 1)
#define VERTEXLINT_DETAIL_WGPUTextureFormat_RGBA16Unorm \
  VERTEXLINT_DETAIL_NORM16(WGPUTextureFormat_RGBA16Unorm, WGPUTextureFormat_RGBA16Uint, 2)
#define VERTEXLINT_DETAIL_WGPUTextureFormat_RGBA16Snorm \
  VERTEXLINT_DETAIL_NORM16(WGPUTextureFormat_RGBA16Snorm, WGPUTextureFormat_RGBA16Uint, 1)

#define VERTEXLINT_DETAIL_C_VALUE(generations, type, name) VERTEXLINT_DETAIL_##generations(WGPU##type##_##name, -1),
#define VERTEXLINT_DETAIL_C_PLACE(generations, type, name)         \
  {VERTEXLINT_DETAIL_##generations(offsetof(WGPU##type, name), 0), \
   VERTEXLINT_DETAIL_##generations(sizeof(((WGPU##type*)0)->name), 0), sizeof(WGPU##type)},

static inline const vertexlint_detail_header* vertexlint_detail_this_header(void) {
  static const vertexlint_detail_header header = {
      {VERTEXLINT_DETAIL_WEBGPU_VALUES(VERTEXLINT_DETAIL_C_VALUE)},
      {VERTEXLINT_DETAIL_WEBGPU_MEMBERS(VERTEXLINT_DETAIL_C_PLACE)}, /* NOLINT(bugprone-sizeof-expression) */
      {
#define VERTEXLINT_DETAIL_LIMIT(bits, member, name, core, compatibility, generations) \
  VERTEXLINT_DETAIL_C_PLACE(generations, Limits, name)
#include "../tables/limits.inc"
#undef VERTEXLINT_DETAIL_LIMIT
      },
      VERTEXLINT_DETAIL_IS_NATIVE};
  return &header;
}
