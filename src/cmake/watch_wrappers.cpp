// `vertexlint_watch` compiles this into the program, with the program's own webgpu.h. The linker sends each call of a
// wrapped function here, and calls of `__real_NAME` on to the implementation.
#include VERTEXLINT_WATCH_HEADER
// webgpu.h comes first.
#include <unistd.h>

#include <cstdlib>
#include <tuple>
#include <vertexlint/detail/webgpu/watch_calls.hpp>
#include <vertexlint/webgpu.hpp>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming, bugprone-macro-parentheses)

// An implementation may lack any of these.
#pragma weak wgpuDeviceGetFeatures
#pragma weak wgpuDeviceEnumerateFeatures
#pragma weak wgpuSupportedFeaturesFreeMembers

#if defined(VERTEXLINT_HAS_BACKTRACE)
// GCC installs libbacktrace for every compiler, but its header only for itself.
extern "C" {
using BacktraceError = void (*)(void*, const char*, int);
void* backtrace_create_state(const char* program, int threaded, BacktraceError on_error, void* data);
int backtrace_full(void* state, int skip, int (*on_frame)(void*, std::uintptr_t, const char*, int, const char*),
                   BacktraceError on_error, void* data);
}
#endif

namespace {

namespace vl = vertexlint;
namespace watch = vertexlint::detail::watch;
using Kind = vl::detail::webgpu::Request::Kind;

/// The result, and then the parameters. One that a generation of the header lacks is a pointer that is never used.
template <class Result, class... Parameters>
std::tuple<Result*, Parameters..., void*> signature_of(Result (*)(Parameters...));
template <class Function, std::size_t Index>
using Parameter = std::tuple_element_t<Index + 1, decltype(signature_of(static_cast<Function*>(nullptr)))>;
template <class Function>
using ResultOf =
    std::remove_pointer_t<std::tuple_element_t<0, decltype(signature_of(static_cast<Function*>(nullptr)))>>;

template <class Handle>
void read_limits(Handle device, vl::Limits& limits) {
  std::remove_pointer_t<Parameter<std::conditional_t<true, decltype(wgpuDeviceGetLimits), Handle>, 1>> given{};
  wgpuDeviceGetLimits(device, &given);
  if constexpr (requires { given.limits; }) {
    limits = vl::limits_of(given.limits);
  } else {
    limits = vl::limits_of(given);
  }
}

template <class Name, class Handle>
vl::FeatureSet features_of(Handle device) {
  vl::FeatureSet features;
#define VERTEXLINT_FEATURE(theirs, ours)                                                             \
  if constexpr (requires { Name::WGPUFeatureName_##theirs; }) {                                      \
    if (wgpuDeviceHasFeature(device, Name::WGPUFeatureName_##theirs)) features |= vl::Feature::ours; \
  }
  VERTEXLINT_FEATURE(ShaderF16, shader_f16)
  VERTEXLINT_FEATURE(ClipDistances, clip_distances)
  VERTEXLINT_FEATURE(DualSourceBlending, dual_source_blending)
  VERTEXLINT_FEATURE(Subgroups, subgroups)
  VERTEXLINT_FEATURE(PrimitiveIndex, primitive_index)
  VERTEXLINT_FEATURE(SubgroupSizeControl, subgroup_size_control)
  VERTEXLINT_FEATURE(AtomicVec2uMinMax, atomic_vec2u_min_max)
  VERTEXLINT_FEATURE(RG11B10UfloatRenderable, rg11b10ufloat_renderable)
  VERTEXLINT_FEATURE(TextureFormatsTier1, texture_formats_tier1)
  VERTEXLINT_FEATURE(TextureFormatsTier2, texture_formats_tier2)
  VERTEXLINT_FEATURE(DepthClipControl, depth_clip_control)
  VERTEXLINT_FEATURE(Depth32FloatStencil8, depth32float_stencil8)
  VERTEXLINT_FEATURE(Float32Blendable, float32_blendable)
  VERTEXLINT_FEATURE(BGRA8UnormStorage, bgra8unorm_storage)
#undef VERTEXLINT_FEATURE
  return features;
}

template <class Result, class List>
List list_in(Result (*)(WGPUDevice, List*));

/// Whether the device has a feature from outside the block of numbers that WebGPU's own have.
template <class Handle>
bool has_own_features(Handle device) {
  bool found = false;
  const auto look_at = [&](const auto* features, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index)
      found = found || static_cast<std::uint32_t>(features[index]) >= 1000;
  };
#if defined(WGPU_STRLEN)
  decltype(list_in(wgpuDeviceGetFeatures)) list{};
  if (&wgpuDeviceGetFeatures != nullptr) wgpuDeviceGetFeatures(device, &list);
  look_at(list.features, list.featureCount);
  if (list.featureCount != 0 && &wgpuSupportedFeaturesFreeMembers != nullptr) wgpuSupportedFeaturesFreeMembers(list);
#else
  if constexpr (requires { wgpuDeviceEnumerateFeatures(device, nullptr); }) {
    std::vector<WGPUFeatureName> list(wgpuDeviceEnumerateFeatures(device, nullptr));
    if (!list.empty()) look_at(list.data(), wgpuDeviceEnumerateFeatures(device, list.data()));
  }
#endif
  return found;
}

template <class Handle>
vl::Device describe_device(const void* address) {
  auto* const device = static_cast<Handle>(const_cast<void*>(address));
  vl::Device result;
  read_limits(device, result.limits);
  result.native = has_own_features(device);
  // A device's own features may stand in for any of WebGPU's.
  if constexpr (requires { wgpuDeviceHasFeature(device, WGPUFeatureName()); }) {
    if (!result.native) result.features = features_of<WGPUFeatureName>(device);
  }
  return result;
}

std::string find_caller([[maybe_unused]] const void* return_address) {
  struct Search {
    std::uintptr_t address;
    bool is_reached = false;
    std::string place{};
  } search{reinterpret_cast<std::uintptr_t>(return_address)};
#if defined(VERTEXLINT_HAS_BACKTRACE)
  const BacktraceError ignore = [](void*, const char*, int) {};
  static void* const state = backtrace_create_state(nullptr, 1, ignore, nullptr);
  const auto on_frame = [](void* data, std::uintptr_t address, const char* file, int line, const char* /*function*/) {
    Search& found = *static_cast<Search*>(data);
    found.is_reached = found.is_reached || found.address - address <= 1;
    if (!found.is_reached) return 0;
    if (file == nullptr) return 1;
    const std::string_view name = std::string_view(file).substr(std::string_view(file).rfind('/') + 1);
    for (const std::string_view wrapper : {"webgpu.hpp", "webgpu-raii.hpp", "webgpu_cpp.h", "webgpu_cpp.cpp"}) {
      if (name == wrapper) return 0;
    }
    found.place = std::string(file) + ':' + std::to_string(line);
    return 1;
  };
  if (state != nullptr) backtrace_full(state, 0, on_frame, ignore, &search);
#endif
  return search.place;
}

/// Registered before any static object of the program, this runs after all their destructors. glibc lets it call `exit`
/// again, which keeps whatever else is due at the end, such as a sanitizer's report.
__attribute__((constructor(101))) void start_watching() {
  static const pid_t watched_process = getpid();
  const auto at_the_end = [](int status, void* /*argument*/) {
    if (getpid() == watched_process && watch::finish() && status == 0) std::exit(1);
  };
  if (watch::start()) on_exit(at_the_end, nullptr);
}

template <class Function, class... First>
auto call_async(Function* function, void* user_data, First... first) {
  if constexpr (std::is_invocable_v<Function, First...>) {
    return function(first...);
  } else {
    return function(first..., user_data);
  }
}

}  // namespace

#define VERTEXLINT_CALL                                                                                              \
  watch::Call {                                                                                                      \
    vl::detail::webgpu::this_header<>, device, describe_device<WGPUDevice>, find_caller, __builtin_return_address(0) \
  }

#define VERTEXLINT_REAL(name) decltype(name) __real_##name;

#define VERTEXLINT_WRAP_PIPELINE(Type, kind)                                                              \
  VERTEXLINT_REAL(wgpuDeviceCreate##Type)                                                                 \
  WGPU##Type __wrap_wgpuDeviceCreate##Type(WGPUDevice device, const WGPU##Type##Descriptor* descriptor) { \
    watch::check_pipeline(VERTEXLINT_CALL, kind, descriptor);                                             \
    return __real_wgpuDeviceCreate##Type(device, descriptor);                                             \
  }                                                                                                       \
  VERTEXLINT_REAL(wgpuDeviceCreate##Type##Async)                                                          \
  ResultOf<decltype(wgpuDeviceCreate##Type##Async)> __wrap_wgpuDeviceCreate##Type##Async(                 \
      WGPUDevice device, const WGPU##Type##Descriptor* descriptor,                                        \
      Parameter<decltype(wgpuDeviceCreate##Type##Async), 2> callback, void* user_data) {                  \
    watch::check_pipeline(VERTEXLINT_CALL, kind, descriptor);                                             \
    return call_async(__real_wgpuDeviceCreate##Type##Async, user_data, device, descriptor, callback);     \
  }

// `AddRef` was once `Reference`, and `Release` was `Drop`. A function that the header lacks is reached by a weak name,
// which is no error if it is absent. The others are not, since a weak name takes nothing from a static library.
#define VERTEXLINT_WRAP_COUNT(Type, verb, told)                                                  \
  void __real_wgpu##Type##verb(WGPU##Type);                                                      \
  static void weak_##Type##verb(WGPU##Type) __attribute__((weakref("__real_wgpu" #Type #verb))); \
  void __wrap_wgpu##Type##verb(WGPU##Type handle) {                                              \
    watch::told(handle);                                                                         \
    [](auto same) {                                                                              \
      if constexpr (requires { wgpu##Type##verb(same); }) {                                      \
        __real_wgpu##Type##verb(same);                                                           \
      } else {                                                                                   \
        weak_##Type##verb(same);                                                                 \
      }                                                                                          \
    }(handle);                                                                                   \
  }
#define VERTEXLINT_WRAP_HANDLE(Type)                    \
  VERTEXLINT_WRAP_COUNT(Type, AddRef, add_reference)    \
  VERTEXLINT_WRAP_COUNT(Type, Reference, add_reference) \
  VERTEXLINT_WRAP_COUNT(Type, Release, release)         \
  VERTEXLINT_WRAP_COUNT(Type, Drop, release)

extern "C" {

VERTEXLINT_REAL(wgpuDeviceCreateShaderModule)
WGPUShaderModule __wrap_wgpuDeviceCreateShaderModule(WGPUDevice device, const WGPUShaderModuleDescriptor* descriptor) {
  WGPUShaderModule module = __real_wgpuDeviceCreateShaderModule(device, descriptor);
  watch::remember_module(VERTEXLINT_CALL, descriptor, module);
  return module;
}

VERTEXLINT_REAL(wgpuDeviceCreateBindGroupLayout)
WGPUBindGroupLayout __wrap_wgpuDeviceCreateBindGroupLayout(WGPUDevice device,
                                                           const WGPUBindGroupLayoutDescriptor* descriptor) {
  const auto create = [](const void* owner, const void* given) -> const void* {
    return __real_wgpuDeviceCreateBindGroupLayout(static_cast<WGPUDevice>(const_cast<void*>(owner)),
                                                  static_cast<const WGPUBindGroupLayoutDescriptor*>(given));
  };
  return static_cast<WGPUBindGroupLayout>(
      const_cast<void*>(watch::check_and_create_group(VERTEXLINT_CALL, descriptor, create)));
}

VERTEXLINT_REAL(wgpuDeviceCreatePipelineLayout)
WGPUPipelineLayout __wrap_wgpuDeviceCreatePipelineLayout(WGPUDevice device,
                                                         const WGPUPipelineLayoutDescriptor* descriptor) {
  WGPUPipelineLayout layout = __real_wgpuDeviceCreatePipelineLayout(device, descriptor);
  watch::remember_pipeline_layout(VERTEXLINT_CALL, descriptor, layout);
  return layout;
}

VERTEXLINT_WRAP_PIPELINE(RenderPipeline, Kind::descriptor)
VERTEXLINT_WRAP_PIPELINE(ComputePipeline, Kind::compute)
VERTEXLINT_WRAP_HANDLE(ShaderModule)
VERTEXLINT_WRAP_HANDLE(BindGroupLayout)
VERTEXLINT_WRAP_HANDLE(PipelineLayout)
VERTEXLINT_WRAP_HANDLE(Device)
}

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming, bugprone-macro-parentheses)
