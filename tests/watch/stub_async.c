/* The one function of the stand-in implementation whose arguments and result the engine looks at. */
#include <webgpu.h>

/* NOLINTBEGIN(misc-unused-parameters) */
#ifdef WGPU_STRLEN
WGPUFuture wgpuDeviceCreateRenderPipelineAsync(WGPUDevice device, const WGPURenderPipelineDescriptor* descriptor,
                                               WGPUCreateRenderPipelineAsyncCallbackInfo callbackInfo) {
  const WGPUFuture future = {42};
  return future;
}
#else
void wgpuDeviceCreateRenderPipelineAsync(WGPUDevice device, const WGPURenderPipelineDescriptor* descriptor,
                                         WGPUCreateRenderPipelineAsyncCallback callback, void* userdata) {
  *(bool*)userdata = true;
}
#endif
/* NOLINTEND(misc-unused-parameters) */
