#pragma once

#include "detail/base/language.hpp"

#ifndef WEBGPU_H_
#error "include webgpu.h before vertexlint/webgpu.hpp"
#endif

#include <concepts>
#include <memory>
#include <string>
#include <vector>

#include "vertexlint.hpp"

VERTEXLINT_DETAIL_BEGIN_TEMPLATES
#include "detail/webgpu/foreign.hpp"

/// Checks and makes the structs of whichever webgpu.h was included before this header, and of its C++ wrappers.
///
/// `validate` and `VERTEXLINT_ASSERT_FITS` then take one `WGPUVertexBufferLayout`, or an array, a vector or a span of
/// them. `validate` also takes a `WGPUVertexState` or the descriptor of a render or a compute pipeline, which name
/// their own entry points:
///
///     validate(descriptor, module, [fragment_module,] [structs...,] [bind_group_layouts,] [options])
///
/// The bind group layouts are `WGPUBindGroupLayoutDescriptor`s by group: one, or a list of them or of pointers to them.
/// To check them with no pipeline, put them first, and then one entry point, or the modules whose stages they serve.
namespace vertexlint {

/// Limits that are undefined or 0, or that the header lacks, keep WebGPU's defaults. A chained
/// `WGPUCompatibilityModeLimits` is read too.
template <class WebGpuLimits>
requires(sizeof(WebGpuLimits) == sizeof(WGPULimits) && requires(WebGpuLimits limits) {
  limits.maxVertexBuffers;
}) constexpr Limits limits_of(const WebGpuLimits& limits) {
  Limits result;
#define VERTEXLINT_DETAIL_LIMIT(bits, ours, theirs, ...)                                             \
  if constexpr (requires { limits.theirs; }) {                                                       \
    if (detail::webgpu::is_given(limits.theirs, sizeof(limits.theirs))) result.ours = limits.theirs; \
  }
#include "detail/tables/limits.inc"
#undef VERTEXLINT_DETAIL_LIMIT
  if constexpr (requires { limits.nextInChain; }) {
    if (!std::is_constant_evaluated())
      detail::webgpu::add_chained_limits(detail::webgpu::this_header<std::void_t<WebGpuLimits>>, limits.nextInChain,
                                         result);
  }
  return result;
}

/// Without a module, the entry points are those in the options.
template <detail::webgpu::IsSubject Subject>
[[nodiscard]] Report validate(const Subject& subject, const Options& options = {}) {
  return detail::webgpu::Call(subject).run(options);
}

/// Layouts as webgpu.h's structs. Copies share the storage, and pointers into it stay good while any copy lives.
class WebGpuLayouts {
 public:
  explicit WebGpuLayouts(BufferLayouts buffers) {
    storage_->attributes.resize(buffers.size());
    for (std::size_t slot = 0; slot < buffers.size(); ++slot) storage_->buffers.push_back(convert(buffers[slot], slot));
  }
  explicit WebGpuLayouts(const VertexBufferLayout& buffer) : WebGpuLayouts(BufferLayouts(&buffer, 1)) {}
  template <detail::HoldsSlots Layouts>
  explicit WebGpuLayouts(const Layouts& layouts) : WebGpuLayouts(BufferLayouts(detail::list_of(layouts))) {}

  /// There is no move, so that no object is left empty. A copy only shares the storage.
  WebGpuLayouts(const WebGpuLayouts&) = default;
  WebGpuLayouts& operator=(const WebGpuLayouts&) = default;

  const WGPUVertexBufferLayout* data() const VERTEXLINT_DETAIL_LIFETIMEBOUND { return storage_->buffers.data(); }
  std::size_t size() const { return storage_->buffers.size(); }
  const WGPUVertexBufferLayout* begin() const VERTEXLINT_DETAIL_LIFETIMEBOUND { return data(); }
  const WGPUVertexBufferLayout* end() const VERTEXLINT_DETAIL_LIFETIMEBOUND { return data() + size(); }

  /// Says what this webgpu.h has no way to express. If it has an error, do not use the structs.
  const Report& report() const VERTEXLINT_DETAIL_LIFETIMEBOUND { return storage_->report; }

  void fill(WGPUVertexState& state) const& {
    state.buffers = data();
    state.bufferCount = static_cast<decltype(state.bufferCount)>(size());
  }
  void fill(WGPUVertexState& temporary_would_dangle) const&& = delete;

  /// The same for the `wgpu::VertexState` of Dawn's `webgpu_cpp.h`, whose layouts are these under another name.
  template <detail::webgpu::IsVertexState State>
  requires(!std::derived_from<State, WGPUVertexState>) void fill(State& state) const& {
    state.buffers = reinterpret_cast<decltype(state.buffers)>(data());
    state.bufferCount = static_cast<decltype(state.bufferCount)>(size());
  }
  template <detail::webgpu::IsVertexState State>
  void fill(State& temporary_would_dangle) const&& = delete;

 private:
  struct Storage {
    std::vector<WGPUVertexBufferLayout> buffers;
    std::vector<std::vector<WGPUVertexAttribute>> attributes;
    Report report;
  };

  void refuse(Rule rule, std::size_t slot, const std::string& what) {
    storage_->report.verdict = Verdict::refused;
    storage_->report.diagnostics.push_back(
        {.rule = rule,
         .message = "buffer " + std::to_string(slot) + " has " + what + ", which this webgpu.h cannot express",
         .pointer = "/vertex/buffers/" + std::to_string(slot),
         .buffer = slot});
  }

  WGPUVertexBufferLayout convert(const VertexBufferLayout& buffer, std::size_t slot) {
    const detail::webgpu::Header& header = detail::webgpu::this_header<>;
    WGPUVertexBufferLayout result{};
    if (buffer.unused) {
      const std::int64_t marker = detail::webgpu::unused_mode(header);
      if (marker < 0) refuse(Rule::invalid_value, slot, "no layout");
      result.stepMode = static_cast<WGPUVertexStepMode>(marker < 0 ? 0 : marker);
      return result;
    }
    if (name(buffer.step_mode).empty()) refuse(Rule::invalid_value, slot, "an unknown step mode");
    if (detail::is_null(buffer.attributes)) refuse(Rule::invalid_value, slot, "attributes behind a null pointer");

    std::vector<WGPUVertexAttribute>& attributes = storage_->attributes[slot];
    for (const VertexAttribute& attribute : detail::attributes_of(buffer)) {
      const FormatInfo format = info(attribute.format);
      const std::int64_t number = format.size == 0 ? -1 : header.values[static_cast<std::size_t>(format.format) - 1];
      if (number < 0)
        refuse(Rule::unknown_format, slot,
               format.size == 0 ? "an unknown format" : "the format " + std::string(format.name));
      WGPUVertexAttribute& converted = attributes.emplace_back();
      converted.format = static_cast<WGPUVertexFormat>(number < 0 ? 0 : number);
      converted.offset = attribute.offset;
      converted.shaderLocation = attribute.shader_location;
    }
    result.arrayStride = buffer.array_stride;
    result.stepMode =
        buffer.step_mode == VertexStepMode::instance ? WGPUVertexStepMode_Instance : WGPUVertexStepMode_Vertex;
    result.attributeCount = static_cast<decltype(result.attributeCount)>(attributes.size());
    result.attributes = attributes.data();
    return result;
  }

  std::shared_ptr<Storage> storage_ = std::make_shared<Storage>();
};

}  // namespace vertexlint
VERTEXLINT_DETAIL_END_TEMPLATES
