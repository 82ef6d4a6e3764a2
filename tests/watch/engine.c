/* An engine in C, which is built as a static library against each webgpu.h. */
#include <webgpu.h>
/* After webgpu.h, which it follows. */
#include <vertexlint/watch.h>

typedef struct vertex_t {
  float position[3];
  float normal[3];
} vertex_t;
VERTEXLINT_C_WATCH(vertex_t, VERTEXLINT_C_MEMBER(vertex_t, position), VERTEXLINT_C_MEMBER(vertex_t, normal));

static const char code[] =
    "@vertex fn vs(@location(0) position: vec3f, @location(1) normal: vec3f) -> @builtin(position) vec4f {}";

static WGPUShaderModule make_module(bool is_wgsl) {
#ifdef WGPU_STRLEN
  const WGPUShaderSourceWGSL source = {{NULL, WGPUSType_ShaderSourceWGSL}, {code, WGPU_STRLEN}};
#else
  const WGPUShaderModuleWGSLDescriptor source = {{NULL, WGPUSType_ShaderModuleWGSLDescriptor}, code};
#endif
  const WGPUShaderModuleDescriptor descriptor = {.nextInChain = is_wgsl ? (WGPUChainedStruct*)&source.chain : NULL};
  return wgpuDeviceCreateShaderModule(NULL, &descriptor);
}

/* With one argument it swaps two locations, and with two its shader is not in WGSL. */
int main(int count, char** arguments) {
  const WGPUVertexAttribute attributes[] = {
      {.format = WGPUVertexFormat_Float32x3, .offset = 0, .shaderLocation = count == 2},
      {.format = WGPUVertexFormat_Float32x3, .offset = 12, .shaderLocation = count != 2}};
  const WGPUVertexBufferLayout buffer = {
      .stepMode = WGPUVertexStepMode_Vertex, .arrayStride = 24, .attributeCount = 2, .attributes = attributes};
  const WGPUStencilFaceState keep = {WGPUCompareFunction_Always, WGPUStencilOperation_Keep, WGPUStencilOperation_Keep,
                                     WGPUStencilOperation_Keep};
  const WGPUDepthStencilState depth = {.format = WGPUTextureFormat_Depth24Plus,
                                       .depthWriteEnabled = 1,
                                       .depthCompare = WGPUCompareFunction_Less,
                                       .stencilFront = keep,
                                       .stencilBack = keep};
  WGPURenderPipelineDescriptor descriptor = {
      .vertex = {.module = make_module(count < 3), .bufferCount = 1, .buffers = &buffer},
      .primitive = {.topology = WGPUPrimitiveTopology_TriangleList},
      .depthStencil = &depth,
      .multisample = {.count = 1, .mask = 1}};
  (void)arguments;
#ifdef WGPU_STRLEN
  descriptor.vertex.entryPoint.length = WGPU_STRLEN;
  const WGPUCreateRenderPipelineAsyncCallbackInfo callback = {0};
  const bool was_passed_on = wgpuDeviceCreateRenderPipelineAsync(NULL, &descriptor, callback).id == 42;
#else
  bool was_passed_on = false;
  wgpuDeviceCreateRenderPipelineAsync(NULL, &descriptor, NULL, &was_passed_on);
#endif
  wgpuShaderModuleRelease(descriptor.vertex.module);
  return was_passed_on ? 0 : 3;
}
