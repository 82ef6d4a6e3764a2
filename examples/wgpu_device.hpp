#pragma once

#include <webgpu.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

/// The least that it takes to create a pipeline with wgpu-native 27, whose callbacks run before their calls return.
class WgpuDevice {
 public:
  WgpuDevice() {
    WGPUAdapter adapter = nullptr;
    WGPURequestAdapterCallbackInfo on_adapter{};
    on_adapter.userdata1 = &adapter;
    on_adapter.callback = [](WGPURequestAdapterStatus, WGPUAdapter found, WGPUStringView, void* result, void*) {
      *static_cast<WGPUAdapter*>(result) = found;
    };
    // The instance lasts as long as the process, because Mesa's drivers leak when its release unloads them.
    static WGPUInstance instance = wgpuCreateInstance(nullptr);
    wgpuInstanceRequestAdapter(instance, nullptr, on_adapter);

    WGPUDeviceDescriptor descriptor{};
    descriptor.uncapturedErrorCallbackInfo.userdata1 = &failed_;
    descriptor.uncapturedErrorCallbackInfo.callback = [](const WGPUDevice*, WGPUErrorType, WGPUStringView, void* failed,
                                                         void*) { *static_cast<std::atomic<bool>*>(failed) = true; };
    WGPURequestDeviceCallbackInfo on_device{};
    on_device.userdata1 = &device_;
    on_device.callback = [](WGPURequestDeviceStatus, WGPUDevice found, WGPUStringView, void* result, void*) {
      *static_cast<WGPUDevice*>(result) = found;
    };
    if (adapter != nullptr) {
      wgpuAdapterRequestDevice(adapter, &descriptor, on_device);
      wgpuAdapterRelease(adapter);
    }
    if (device_ != nullptr) return;
    std::fputs("no device; Mesa's lavapipe gives one without a GPU\n", stderr);
    std::exit(2);
  }
  WgpuDevice(const WgpuDevice&) = delete;
  WgpuDevice& operator=(const WgpuDevice&) = delete;
  ~WgpuDevice() {
    for (WGPUShaderModule module : modules_) wgpuShaderModuleRelease(module);
    wgpuDeviceRelease(device_);
  }

  WGPUDevice handle() const { return device_; }

  WGPULimits limits() const {
    WGPULimits limits{};
    wgpuDeviceGetLimits(device_, &limits);
    return limits;
  }

  /// The module is released with the device.
  WGPUShaderModule compile(std::string_view code) const {
    const WGPUShaderSourceWGSL source{{nullptr, WGPUSType_ShaderSourceWGSL}, {code.data(), code.size()}};
    WGPUShaderModuleDescriptor descriptor{};
    descriptor.nextInChain = &source.chain;
    return modules_.emplace_back(wgpuDeviceCreateShaderModule(device_, &descriptor));
  }

  static WGPUDepthStencilState depth_only() {
    const WGPUStencilFaceState unused{WGPUCompareFunction_Always, WGPUStencilOperation_Keep, WGPUStencilOperation_Keep,
                                      WGPUStencilOperation_Keep};
    WGPUDepthStencilState depth{};
    depth.format = WGPUTextureFormat_Depth24Plus;
    depth.depthWriteEnabled = WGPUOptionalBool_True;
    depth.depthCompare = WGPUCompareFunction_Less;
    depth.stencilFront = depth.stencilBack = unused;
    return depth;
  }

  /// The pipeline writes depth, so it needs no fragment stage.
  bool creates_pipeline(const WGPUVertexState& vertex, const WGPUFragmentState* fragment = nullptr) const {
    const WGPUDepthStencilState depth = depth_only();
    WGPURenderPipelineDescriptor descriptor{};
    descriptor.vertex = vertex;
    descriptor.fragment = fragment;
    descriptor.primitive.topology = WGPUPrimitiveTopology_TriangleList;
    descriptor.depthStencil = &depth;
    descriptor.multisample.count = 1;
    descriptor.multisample.mask = ~0U;
    return creates(descriptor);
  }

  bool creates(const WGPURenderPipelineDescriptor& descriptor) const {
    failed_ = false;
    wgpuRenderPipelineRelease(wgpuDeviceCreateRenderPipeline(device_, &descriptor));
    return !failed_;
  }

 private:
  WGPUDevice device_ = nullptr;
  mutable std::vector<WGPUShaderModule> modules_;
  mutable std::atomic<bool> failed_ = false;
};
