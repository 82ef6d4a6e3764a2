/* A valid descriptor in whichever webgpu.h was included. This file is C and C++. */
#pragma once

#include <string.h>

#ifdef WGPU_STRLEN
#define SET_TEXT(member, text) ((member).data = (text), (member).length = WGPU_STRLEN)
#define DEPTH_WRITES WGPUOptionalBool_True
#else
#define SET_TEXT(member, text) ((member) = (text))
#define DEPTH_WRITES 1
#endif

typedef struct Vertex {
  float position[3];
  float normal[3];
  unsigned char color[4];
} Vertex;

/* NOLINTBEGIN(modernize-use-nullptr): this is C too. */
static const char source[] =
    "struct Camera { time: f32, view: mat4x4f }\n"
    "@group(0) @binding(0) var<uniform> camera: Camera;\n"
    "@group(0) @binding(1) var image: texture_2d<f32>;\n"
    "@group(0) @binding(2) var smoothly: sampler;\n"
    "override gain: f32;\n"
    "@vertex fn vs(@location(0) inPos: vec3f, @location(1) inNormal: vec3f, @location(2) inColor: vec4f)\n"
    "    -> @builtin(position) vec4f { return camera.view * vec4f(inPos, 1); }\n"
    "@fragment fn fs() -> @location(0) vec4f { return gain * textureSample(image, smoothly, vec2f()); }";

/* It points into itself, so it is filled in where it stands. */
typedef struct Pipeline {
  WGPUVertexAttribute attributes[3];
  WGPUVertexBufferLayout buffer;
  WGPUConstantEntry constant;
  WGPUBlendState blend;
  WGPUColorTargetState target;
  WGPUFragmentState fragment;
  WGPUDepthStencilState depth;
  WGPURenderPipelineDescriptor descriptor;
  WGPUBindGroupLayoutEntry entries[3];
  WGPUBindGroupLayoutDescriptor group;
} Pipeline;

static inline void fill(Pipeline* p) {
  const WGPUStencilFaceState untouched = {WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                          WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
  const WGPUBlendComponent over = {WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha};
  memset(p, 0, sizeof *p);
  for (unsigned index = 0; index < 3; ++index) {
    p->attributes[index].format = index == 2 ? WGPUVertexFormat_Unorm8x4 : WGPUVertexFormat_Float32x3;
    p->attributes[index].offset = 12 * index;
    p->attributes[index].shaderLocation = p->entries[index].binding = index;
    p->entries[index].visibility = index == 0 ? WGPUShaderStage_Vertex : WGPUShaderStage_Fragment;
  }
  p->buffer.arrayStride = sizeof(Vertex);
  p->buffer.stepMode = WGPUVertexStepMode_Vertex;
  p->buffer.attributeCount = 3;
  p->buffer.attributes = p->attributes;
  SET_TEXT(p->constant.key, "gain");
  p->blend.color = p->blend.alpha = over;
  p->target.format = WGPUTextureFormat_BGRA8Unorm;
  p->target.blend = &p->blend;
  p->target.writeMask = WGPUColorWriteMask_All;
  SET_TEXT(p->fragment.entryPoint, "fs");
  p->fragment.constantCount = p->fragment.targetCount = 1;
  p->fragment.constants = &p->constant;
  p->fragment.targets = &p->target;
  p->depth.format = WGPUTextureFormat_Depth24Plus;
  p->depth.depthWriteEnabled = DEPTH_WRITES;
  p->depth.depthCompare = WGPUCompareFunction_Less;
  p->depth.stencilFront = p->depth.stencilBack = untouched;
  SET_TEXT(p->descriptor.vertex.entryPoint, "vs");
  p->descriptor.vertex.bufferCount = 1;
  p->descriptor.vertex.buffers = &p->buffer;
  p->descriptor.primitive.topology = WGPUPrimitiveTopology_TriangleList;
  p->descriptor.depthStencil = &p->depth;
  p->descriptor.multisample.count = 1;
  p->descriptor.multisample.mask = 0xFFFFFFFF;
  p->descriptor.fragment = &p->fragment;
  p->entries[0].buffer.type = WGPUBufferBindingType_Uniform;
  p->entries[0].buffer.minBindingSize = 80;
  p->entries[1].texture.sampleType = WGPUTextureSampleType_Float;
  p->entries[2].sampler.type = WGPUSamplerBindingType_Filtering;
  p->group.entryCount = 3;
  p->group.entries = p->entries;
}

static inline void store(void* member, unsigned number) { memcpy(member, &number, sizeof number); }

/* Makes one mistake, and returns the rule that it breaks. Past the last there is none. */
static inline const char* spoil(Pipeline* p, int mistake) {
  switch (mistake) {
    case 0: return p->attributes[0].shaderLocation = 1, p->attributes[1].shaderLocation = 0, "name-mismatch";
    case 1: return p->buffer.arrayStride = 32, "data-mismatch";
    case 2: return p->attributes[0].format = WGPUVertexFormat_Float32x2, "data-mismatch";
    case 3: return store(&p->attributes[0].format, 0xBEEF), "unknown-format";
    case 4: return p->target.format = WGPUTextureFormat_RGBA32Uint, p->target.blend = NULL, "target-mismatch";
    case 5: return p->target.format = WGPUTextureFormat_BC7RGBAUnorm, "target-mismatch";
    case 6: return p->blend.alpha.operation = WGPUBlendOperation_Max, "blend-state";
    case 7: return p->depth.stencilBack.passOp = WGPUStencilOperation_Invert, "depth-stencil-state";
    case 8:
      return p->depth.depthBiasSlopeScale = 1, p->descriptor.primitive.topology = WGPUPrimitiveTopology_LineList,
             "depth-stencil-state";
    case 9: return p->descriptor.multisample.count = 0, "multisample-state";
    case 10: return p->descriptor.primitive.stripIndexFormat = WGPUIndexFormat_Uint16, "strip-index-format";
    case 11: return p->descriptor.fragment = NULL, p->descriptor.depthStencil = NULL, "attachment-state";
    case 12: return p->fragment.constantCount = 0, "pipeline-constant";
    case 13: return SET_TEXT(p->fragment.entryPoint, "main"), "entry-point";
    case 14: return p->entries[0].buffer.minBindingSize = 68, "resource-size";
    case 15: return p->entries[1].visibility = WGPUShaderStage_Vertex, "resource-visibility";
    case 16: return p->entries[1].texture.viewDimension = WGPUTextureViewDimension_Cube, "resource-type";
    case 17: return p->group.entryCount = 2, "resource-missing";
    case 18: return store(&p->descriptor.primitive.cullMode, 77), "invalid-value";
    case 19: return store(&p->target.format, 7777), "invalid-value";
    case 20: return store(&p->entries[2].sampler.type, 77), "invalid-value";
    case 21: return p->fragment.targets = NULL, "invalid-value";
    case 22: return p->fragment.constants = NULL, "invalid-value";
    case 23: return p->group.entries = NULL, "invalid-value";
    case 24: return p->descriptor.vertex.buffers = NULL, "invalid-value";
    case 25: return p->descriptor.vertex.bufferCount = 0xCDCDCDCD, "invalid-value";
    case 26: return store(&p->depth.format, 7777), "invalid-value";
    case 27: return p->depth.format = WGPUTextureFormat_Undefined, "depth-stencil-state";
    default: return NULL;
  }
}
/* NOLINTEND(modernize-use-nullptr) */
