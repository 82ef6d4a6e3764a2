#pragma once

/* What vertexlint reads of webgpu.h, by name. Its generations number their enumerators differently, order their members
 * differently, and each lacks some. So the user's compiler fills in a `vertexlint_detail_header` from these lists, and
 * the library, which was built without webgpu.h, reads the user's structs through that. This file is C and C++.
 *
 * The first column says which generations have the name. C goes by it (see generations.h), and C++ asks the compiler.
 */

#include <stddef.h>
#include <stdint.h>

/* clang-format off */

/* Each enum starts with the enumerators that vertexlint has too, in vertexlint's order, and `Undefined` follows them. */
#define VERTEXLINT_DETAIL_WEBGPU_VALUES(V) \
  V(STRINGS, VertexFormat, Uint8) V(ALL, VertexFormat, Uint8x2) V(ALL, VertexFormat, Uint8x4) \
  V(STRINGS, VertexFormat, Sint8) V(ALL, VertexFormat, Sint8x2) V(ALL, VertexFormat, Sint8x4) \
  V(STRINGS, VertexFormat, Unorm8) V(ALL, VertexFormat, Unorm8x2) V(ALL, VertexFormat, Unorm8x4) \
  V(STRINGS, VertexFormat, Snorm8) V(ALL, VertexFormat, Snorm8x2) V(ALL, VertexFormat, Snorm8x4) \
  V(STRINGS, VertexFormat, Uint16) V(ALL, VertexFormat, Uint16x2) V(ALL, VertexFormat, Uint16x4) \
  V(STRINGS, VertexFormat, Sint16) V(ALL, VertexFormat, Sint16x2) V(ALL, VertexFormat, Sint16x4) \
  V(STRINGS, VertexFormat, Unorm16) V(ALL, VertexFormat, Unorm16x2) V(ALL, VertexFormat, Unorm16x4) \
  V(STRINGS, VertexFormat, Snorm16) V(ALL, VertexFormat, Snorm16x2) V(ALL, VertexFormat, Snorm16x4) \
  V(STRINGS, VertexFormat, Float16) V(ALL, VertexFormat, Float16x2) V(ALL, VertexFormat, Float16x4) \
  V(ALL, VertexFormat, Float32) V(ALL, VertexFormat, Float32x2) V(ALL, VertexFormat, Float32x3) \
  V(ALL, VertexFormat, Float32x4) V(ALL, VertexFormat, Uint32) V(ALL, VertexFormat, Uint32x2) \
  V(ALL, VertexFormat, Uint32x3) V(ALL, VertexFormat, Uint32x4) V(ALL, VertexFormat, Sint32) \
  V(ALL, VertexFormat, Sint32x2) V(ALL, VertexFormat, Sint32x3) V(ALL, VertexFormat, Sint32x4) \
  V(BY_NUMBER, VertexFormat, Unorm10_10_10_2) V(STRINGS, VertexFormat, Unorm8x4BGRA) \
  V(PROBED, VertexFormat, Snorm10_10_10_2) \
  V(ALL, VertexStepMode, Vertex) V(ALL, VertexStepMode, Instance) V(BY_NUMBER, VertexStepMode, Undefined) \
  V(UNUSED_SLOTS, VertexStepMode, VertexBufferNotUsed) \
  V(ALL, PrimitiveTopology, PointList) V(ALL, PrimitiveTopology, LineList) V(ALL, PrimitiveTopology, LineStrip) \
  V(ALL, PrimitiveTopology, TriangleList) V(ALL, PrimitiveTopology, TriangleStrip) \
  V(BY_NUMBER, PrimitiveTopology, Undefined) \
  V(ALL, IndexFormat, Uint16) V(ALL, IndexFormat, Uint32) V(ALL, IndexFormat, Undefined) \
  V(ALL, FrontFace, CCW) V(ALL, FrontFace, CW) V(BY_NUMBER, FrontFace, Undefined) \
  V(ALL, CullMode, None) V(ALL, CullMode, Front) V(ALL, CullMode, Back) V(BY_NUMBER, CullMode, Undefined) \
  V(ALL, CompareFunction, Never) V(ALL, CompareFunction, Less) V(ALL, CompareFunction, Equal) \
  V(ALL, CompareFunction, LessEqual) V(ALL, CompareFunction, Greater) V(ALL, CompareFunction, NotEqual) \
  V(ALL, CompareFunction, GreaterEqual) V(ALL, CompareFunction, Always) V(ALL, CompareFunction, Undefined) \
  V(ALL, StencilOperation, Keep) V(ALL, StencilOperation, Zero) V(ALL, StencilOperation, Replace) \
  V(ALL, StencilOperation, Invert) V(ALL, StencilOperation, IncrementClamp) V(ALL, StencilOperation, DecrementClamp) \
  V(ALL, StencilOperation, IncrementWrap) V(ALL, StencilOperation, DecrementWrap) \
  V(BY_NUMBER, StencilOperation, Undefined) \
  V(ALL, BlendOperation, Add) V(ALL, BlendOperation, Subtract) V(ALL, BlendOperation, ReverseSubtract) \
  V(ALL, BlendOperation, Min) V(ALL, BlendOperation, Max) V(BY_NUMBER, BlendOperation, Undefined) \
  V(ALL, BlendFactor, Zero) V(ALL, BlendFactor, One) V(ALL, BlendFactor, Src) V(ALL, BlendFactor, OneMinusSrc) \
  V(ALL, BlendFactor, SrcAlpha) V(ALL, BlendFactor, OneMinusSrcAlpha) V(ALL, BlendFactor, Dst) \
  V(ALL, BlendFactor, OneMinusDst) V(ALL, BlendFactor, DstAlpha) V(ALL, BlendFactor, OneMinusDstAlpha) \
  V(ALL, BlendFactor, SrcAlphaSaturated) V(ALL, BlendFactor, Constant) V(ALL, BlendFactor, OneMinusConstant) \
  V(STRINGS, BlendFactor, Src1) V(STRINGS, BlendFactor, OneMinusSrc1) V(STRINGS, BlendFactor, Src1Alpha) \
  V(STRINGS, BlendFactor, OneMinusSrc1Alpha) V(BY_NUMBER, BlendFactor, Undefined) \
  V(STRINGS, BufferBindingType, BindingNotUsed) V(ALL, BufferBindingType, Uniform) V(ALL, BufferBindingType, Storage) \
  V(ALL, BufferBindingType, ReadOnlyStorage) V(ALL, BufferBindingType, Undefined) \
  V(STRINGS, SamplerBindingType, BindingNotUsed) V(ALL, SamplerBindingType, Filtering) \
  V(ALL, SamplerBindingType, NonFiltering) V(ALL, SamplerBindingType, Comparison) \
  V(ALL, SamplerBindingType, Undefined) \
  V(STRINGS, TextureSampleType, BindingNotUsed) V(ALL, TextureSampleType, Float) \
  V(ALL, TextureSampleType, UnfilterableFloat) V(ALL, TextureSampleType, Depth) V(ALL, TextureSampleType, Sint) \
  V(ALL, TextureSampleType, Uint) V(ALL, TextureSampleType, Undefined) \
  V(STRINGS, StorageTextureAccess, BindingNotUsed) V(ALL, StorageTextureAccess, WriteOnly) \
  V(LATE_2023, StorageTextureAccess, ReadOnly) V(LATE_2023, StorageTextureAccess, ReadWrite) \
  V(ALL, StorageTextureAccess, Undefined) \
  V(ALL, TextureViewDimension, 1D) V(ALL, TextureViewDimension, 2D) V(ALL, TextureViewDimension, 2DArray) \
  V(ALL, TextureViewDimension, Cube) V(ALL, TextureViewDimension, CubeArray) V(ALL, TextureViewDimension, 3D) \
  V(ALL, TextureViewDimension, Undefined) \
  V(ALL, TextureFormat, R8Unorm) V(ALL, TextureFormat, R8Snorm) V(ALL, TextureFormat, R8Uint) \
  V(ALL, TextureFormat, R8Sint) V(BY_NUMBER, TextureFormat, R16Unorm) V(BY_NUMBER, TextureFormat, R16Snorm) \
  V(ALL, TextureFormat, R16Uint) V(ALL, TextureFormat, R16Sint) V(ALL, TextureFormat, R16Float) \
  V(ALL, TextureFormat, R32Uint) V(ALL, TextureFormat, R32Sint) V(ALL, TextureFormat, R32Float) \
  V(ALL, TextureFormat, RG8Unorm) V(ALL, TextureFormat, RG8Snorm) V(ALL, TextureFormat, RG8Uint) \
  V(ALL, TextureFormat, RG8Sint) V(BY_NUMBER, TextureFormat, RG16Unorm) V(BY_NUMBER, TextureFormat, RG16Snorm) \
  V(ALL, TextureFormat, RG16Uint) V(ALL, TextureFormat, RG16Sint) V(ALL, TextureFormat, RG16Float) \
  V(ALL, TextureFormat, RG32Uint) V(ALL, TextureFormat, RG32Sint) V(ALL, TextureFormat, RG32Float) \
  V(ALL, TextureFormat, RGBA8Unorm) V(ALL, TextureFormat, RGBA8Snorm) V(ALL, TextureFormat, RGBA8Uint) \
  V(ALL, TextureFormat, RGBA8Sint) V(BY_NUMBER, TextureFormat, RGBA16Unorm) V(BY_NUMBER, TextureFormat, RGBA16Snorm) \
  V(ALL, TextureFormat, RGBA16Uint) V(ALL, TextureFormat, RGBA16Sint) V(ALL, TextureFormat, RGBA16Float) \
  V(ALL, TextureFormat, RGBA32Uint) V(ALL, TextureFormat, RGBA32Sint) V(ALL, TextureFormat, RGBA32Float) \
  V(ALL, TextureFormat, RGBA8UnormSrgb) V(ALL, TextureFormat, BGRA8Unorm) V(ALL, TextureFormat, BGRA8UnormSrgb) \
  V(LATE_2023, TextureFormat, RGB10A2Uint) V(ALL, TextureFormat, RGB10A2Unorm) V(ALL, TextureFormat, RG11B10Ufloat) \
  V(ALL, TextureFormat, Stencil8) V(ALL, TextureFormat, Depth16Unorm) V(ALL, TextureFormat, Depth24Plus) \
  V(ALL, TextureFormat, Depth24PlusStencil8) V(ALL, TextureFormat, Depth32Float) \
  V(ALL, TextureFormat, Depth32FloatStencil8) V(ALL, TextureFormat, Undefined) \
  V(ALL, TextureFormat, RGB9E5Ufloat) V(ALL, TextureFormat, BC1RGBAUnorm) \
  V(ALL, TextureFormat, ASTC12x12UnormSrgb) \
  V(BY_NUMBER, SType, PrimitiveDepthClipControl) V(EXTERNAL, SType, ExternalTextureBindingLayout) \
  V(COMPATIBILITY, SType, CompatibilityModeLimits) V(PROBED, SType, ShaderSourceWGSL) \
  V(PROBED, SType, ShaderModuleWGSLDescriptor)

#define VERTEXLINT_DETAIL_WEBGPU_MEMBERS(M) \
  M(ALL, VertexAttribute, format) M(ALL, VertexAttribute, offset) M(ALL, VertexAttribute, shaderLocation) \
  M(ALL, VertexBufferLayout, arrayStride) M(ALL, VertexBufferLayout, stepMode) \
  M(ALL, VertexBufferLayout, attributeCount) M(ALL, VertexBufferLayout, attributes) \
  M(ALL, ConstantEntry, key) M(ALL, ConstantEntry, value) \
  M(ALL, VertexState, entryPoint) M(ALL, VertexState, constantCount) M(ALL, VertexState, constants) \
  M(ALL, VertexState, bufferCount) M(ALL, VertexState, buffers) \
  M(ALL, FragmentState, targetCount) M(ALL, FragmentState, targets) \
  M(ALL, BlendComponent, operation) M(ALL, BlendComponent, srcFactor) M(ALL, BlendComponent, dstFactor) \
  M(ALL, BlendState, color) M(ALL, BlendState, alpha) \
  M(ALL, ColorTargetState, format) M(ALL, ColorTargetState, blend) M(ALL, ColorTargetState, writeMask) \
  M(ALL, PrimitiveState, nextInChain) M(ALL, PrimitiveState, topology) M(ALL, PrimitiveState, stripIndexFormat) \
  M(ALL, PrimitiveState, frontFace) M(ALL, PrimitiveState, cullMode) M(STRINGS, PrimitiveState, unclippedDepth) \
  M(ALL, StencilFaceState, compare) M(ALL, StencilFaceState, failOp) M(ALL, StencilFaceState, depthFailOp) \
  M(ALL, StencilFaceState, passOp) \
  M(ALL, DepthStencilState, format) M(ALL, DepthStencilState, depthWriteEnabled) \
  M(ALL, DepthStencilState, depthCompare) M(ALL, DepthStencilState, stencilFront) \
  M(ALL, DepthStencilState, stencilBack) M(ALL, DepthStencilState, stencilReadMask) \
  M(ALL, DepthStencilState, stencilWriteMask) M(ALL, DepthStencilState, depthBias) \
  M(ALL, DepthStencilState, depthBiasSlopeScale) M(ALL, DepthStencilState, depthBiasClamp) \
  M(ALL, MultisampleState, count) M(ALL, MultisampleState, mask) M(ALL, MultisampleState, alphaToCoverageEnabled) \
  M(ALL, RenderPipelineDescriptor, vertex) M(ALL, RenderPipelineDescriptor, primitive) \
  M(ALL, RenderPipelineDescriptor, depthStencil) M(ALL, RenderPipelineDescriptor, multisample) \
  M(ALL, RenderPipelineDescriptor, fragment) \
  M(ALL, RenderPipelineDescriptor, label) M(ALL, RenderPipelineDescriptor, layout) M(ALL, VertexState, module) \
  M(ALL, ComputePipelineDescriptor, compute) M(ALL, ShaderModuleDescriptor, nextInChain) \
  M(ALL, PipelineLayoutDescriptor, bindGroupLayoutCount) M(ALL, PipelineLayoutDescriptor, bindGroupLayouts) \
  M(PROBED, PipelineLayoutDescriptor, immediateSize) \
  M(ALL, BufferBindingLayout, type) M(ALL, BufferBindingLayout, hasDynamicOffset) \
  M(ALL, BufferBindingLayout, minBindingSize) \
  M(ALL, SamplerBindingLayout, type) \
  M(ALL, TextureBindingLayout, sampleType) M(ALL, TextureBindingLayout, viewDimension) \
  M(ALL, TextureBindingLayout, multisampled) \
  M(ALL, StorageTextureBindingLayout, access) M(ALL, StorageTextureBindingLayout, format) \
  M(ALL, StorageTextureBindingLayout, viewDimension) \
  M(ALL, BindGroupLayoutEntry, nextInChain) M(ALL, BindGroupLayoutEntry, binding) \
  M(ALL, BindGroupLayoutEntry, visibility) M(ALL, BindGroupLayoutEntry, buffer) M(ALL, BindGroupLayoutEntry, sampler) \
  M(ALL, BindGroupLayoutEntry, texture) M(ALL, BindGroupLayoutEntry, storageTexture) \
  M(PROBED, BindGroupLayoutEntry, bindingArraySize) \
  M(ALL, BindGroupLayoutDescriptor, entryCount) M(ALL, BindGroupLayoutDescriptor, entries) \
  M(ALL, ChainedStruct, next) M(ALL, ChainedStruct, sType) \
  M(INITS, Limits, nextInChain)
/* clang-format on */

/* `size` is 0 if the header lacks the member. */
typedef struct vertexlint_detail_member {
  uint16_t offset;
  uint16_t size;
  uint16_t struct_size;
} vertexlint_detail_member;

#define VERTEXLINT_DETAIL_ONE_MORE(generations, type, name) +1 /* NOLINT(bugprone-macro-parentheses) */

enum {
  vertexlint_detail_limit_count = 0
#define VERTEXLINT_DETAIL_LIMIT(...) +1 /* NOLINT(bugprone-macro-parentheses) */
#include "../tables/limits.inc"
#undef VERTEXLINT_DETAIL_LIMIT
};

typedef struct vertexlint_detail_header {
  int64_t values[0 VERTEXLINT_DETAIL_WEBGPU_VALUES(VERTEXLINT_DETAIL_ONE_MORE)]; /* -1 if the header lacks one. */
  vertexlint_detail_member members[0 VERTEXLINT_DETAIL_WEBGPU_MEMBERS(VERTEXLINT_DETAIL_ONE_MORE)];
  vertexlint_detail_member limits[vertexlint_detail_limit_count]; /* In the order of limits.inc. */
  int is_native;                                                  /* wgpu-native's own header was included too. */
} vertexlint_detail_header;

#if defined(WGPU_H_)
#define VERTEXLINT_DETAIL_IS_NATIVE 1
#else
#define VERTEXLINT_DETAIL_IS_NATIVE 0
#endif
