#pragma once

#ifndef WEBGPU_H_
#error "include webgpu.h before vertexlint/webgpu.hpp"
#endif

#include <concepts>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "detail/tables/webgpu_values.hpp"
#include "vertexlint.hpp"

/// Checks and makes the structs of whichever webgpu.h was included before this header.
namespace vertexlint {

/// Limits that are undefined, or that the header lacks, keep WebGPU's defaults.
template <std::same_as<WGPULimits> WebGpuLimits>
constexpr Limits limits_of(const WebGpuLimits& limits) {
  const auto given = [](std::uint32_t limit) {
    return limit == ~std::uint32_t{0} ? std::nullopt : std::optional(limit);
  };
  Limits result{given(limits.maxVertexBuffers), given(limits.maxVertexAttributes),
                given(limits.maxVertexBufferArrayStride)};
  if constexpr (requires { limits.maxInterStageShaderVariables; }) {
    result.max_inter_stage_shader_variables = given(limits.maxInterStageShaderVariables);
  }
  if constexpr (requires { limits.maxColorAttachments; })
    result.max_color_attachments = given(limits.maxColorAttachments);
  return result;
}

namespace detail::webgpu {

inline constexpr auto unknown_step_mode = static_cast<VertexStepMode>(~std::uint32_t{0});

inline void refuse(Report& report, Diagnostic diagnostic) {
  if (report.verdict == Verdict::accepted) report.verdict = Verdict::refused;
  report.diagnostics.push_back(std::move(diagnostic));
}

inline VertexBufferLayout read_buffer(const WGPUVertexBufferLayout& buffer, std::vector<VertexAttribute>& attributes) {
  const std::uint32_t mode = number_of(buffer.stepMode);
  if (mode == unused_mode<WGPUVertexStepMode>() && buffer.attributeCount == 0) return unused_slot;
  VertexBufferLayout layout{buffer.arrayStride, unknown_step_mode, {nullptr, buffer.attributeCount}};
  if (mode == WGPUVertexStepMode_Vertex || mode == undefined_mode<WGPUVertexStepMode>())
    layout.step_mode = VertexStepMode::vertex;
  if (mode == WGPUVertexStepMode_Instance) layout.step_mode = VertexStepMode::instance;
  if (buffer.attributes == nullptr) return layout;
  for (const WGPUVertexAttribute& attribute : std::span(buffer.attributes, buffer.attributeCount)) {
    attributes.push_back({format_of(attribute.format), attribute.offset, attribute.shaderLocation});
  }
  layout.attributes = attributes;
  return layout;
}

/// The rules saw a stand-in for each number that has no name, so this puts the caller's own in the message.
inline void reword(Diagnostic& diagnostic, const WGPUVertexBufferLayout& buffer) {
  const std::string slot = "buffer " + std::to_string(*diagnostic.buffer);
  if (diagnostic.rule == Rule::unknown_format) {
    diagnostic.values = {{"format", number_of(buffer.attributes[*diagnostic.attribute].format)}};
    diagnostic.message = "attribute " + std::to_string(*diagnostic.attribute) + " of " + slot +
                         " has the format value " + std::to_string(diagnostic.values[0].value) +
                         ", which is no vertex format in this webgpu.h";
  } else if (diagnostic.rule == Rule::invalid_value && diagnostic.pointer.ends_with("/stepMode")) {
    const std::uint32_t mode = number_of(buffer.stepMode);
    diagnostic.values = {{"stepMode", mode}};
    diagnostic.message =
        mode == unused_mode<WGPUVertexStepMode>()
            ? slot + " is marked as not used, but has attributes"
            : slot + " has the step mode value " + std::to_string(mode) + ", which this webgpu.h does not have";
  }
}

inline Report validate(const WGPUVertexBufferLayout* buffers, std::size_t count, const Options& options) {
  if (buffers == nullptr && count != 0) {
    return {.diagnostics = {{.rule = Rule::invalid_value,
                             .message = "there are buffers, but the pointer to them is null",
                             .help = "set the pointer, or set the count to 0",
                             .pointer = "/vertex/buffers"}},
            .verdict = Verdict::refused};
  }
  std::vector<std::vector<VertexAttribute>> attributes(count);
  std::vector<VertexBufferLayout> layouts(count);
  for (std::size_t slot = 0; slot < count; ++slot) layouts[slot] = read_buffer(buffers[slot], attributes[slot]);
  Report report = vertexlint::validate(layouts, options);
  for (Diagnostic& diagnostic : report.diagnostics) {
    if (diagnostic.buffer && *diagnostic.buffer < count) reword(diagnostic, buffers[*diagnostic.buffer]);
  }
  return report;
}

}  // namespace detail::webgpu

/// Takes an array, a vector or a span of `WGPUVertexBufferLayout`.
template <class Range>
requires std::convertible_to<const Range&, std::span<const WGPUVertexBufferLayout>>
[[nodiscard]] Report validate(const Range& buffers, const Options& options = {}) {
  const std::span<const WGPUVertexBufferLayout> list(buffers);
  return detail::webgpu::validate(list.data(), list.size(), options);
}

template <std::same_as<WGPUVertexState> State>
[[nodiscard]] Report validate(const State& state, const Options& options = {}) {
  return detail::webgpu::validate(state.buffers, state.bufferCount, options);
}

/// Checks the state against the entry point that it names in `module`.
template <std::same_as<WGPUVertexState> State>
[[nodiscard]] Report validate(const State& state, const ShaderModule& module, Options options = {}) {
  const std::optional<std::string_view> entry_point = detail::webgpu::text_of(state.entryPoint);
  options.shader = module.vertex(entry_point.value_or(""));
  Report report = validate(state, options);
  if (entry_point == "") {
    detail::webgpu::refuse(
        report, {.rule = Rule::entry_point,
                 .message = "the name of the entry point is empty",
                 .help = "give the name; to leave it out, a WGPUStringView is {NULL, WGPU_STRLEN}, not zeros",
                 .pointer = "/vertex/entryPoint"});
  }
  return report;
}

/// Layouts as webgpu.h's structs. Copies share the storage, and pointers into it stay good while any copy lives.
class WebGpuLayouts {
 public:
  explicit WebGpuLayouts(BufferLayouts buffers) {
    storage_->attributes.resize(buffers.size());
    for (std::size_t slot = 0; slot < buffers.size(); ++slot) storage_->buffers.push_back(convert(buffers[slot], slot));
  }
  explicit WebGpuLayouts(const VertexBufferLayout& buffer) : WebGpuLayouts(BufferLayouts(&buffer, 1)) {}

  const WGPUVertexBufferLayout* data() const { return storage_->buffers.data(); }
  std::size_t size() const { return storage_->buffers.size(); }
  const WGPUVertexBufferLayout* begin() const { return data(); }
  const WGPUVertexBufferLayout* end() const { return data() + size(); }

  /// Says what this webgpu.h has no way to express. If it has an error, do not use the structs.
  const Report& report() const { return storage_->report; }

  void fill(WGPUVertexState& state) const& {
    state.buffers = data();
    state.bufferCount = static_cast<decltype(state.bufferCount)>(size());
  }
  void fill(WGPUVertexState& temporary_would_dangle) const&& = delete;

 private:
  struct Storage {
    std::vector<WGPUVertexBufferLayout> buffers;
    std::vector<std::vector<WGPUVertexAttribute>> attributes;
    Report report;
  };

  void refuse(Rule rule, std::size_t slot, const std::string& what) {
    detail::webgpu::refuse(storage_->report, {.rule = rule,
                                              .message = "buffer " + std::to_string(slot) + " has " + what +
                                                         ", which this webgpu.h cannot express",
                                              .pointer = "/vertex/buffers/" + std::to_string(slot),
                                              .buffer = slot});
  }

  WGPUVertexBufferLayout convert(const VertexBufferLayout& buffer, std::size_t slot) {
    WGPUVertexBufferLayout result{};
    if (buffer.unused) {
      constexpr std::optional<std::uint32_t> marker = detail::webgpu::unused_mode<WGPUVertexStepMode>();
      if (!marker) refuse(Rule::invalid_value, slot, "no layout");
      result.stepMode = static_cast<WGPUVertexStepMode>(marker.value_or(0));
      return result;
    }
    if (name(buffer.step_mode).empty()) refuse(Rule::invalid_value, slot, "an unknown step mode");
    if (detail::is_null(buffer.attributes)) refuse(Rule::invalid_value, slot, "attributes behind a null pointer");

    std::vector<WGPUVertexAttribute>& attributes = storage_->attributes[slot];
    for (const VertexAttribute& attribute : detail::attributes_of(buffer)) {
      const FormatInfo format = info(attribute.format);
      const std::optional<std::uint32_t> number =
          detail::webgpu::format_table<WGPUVertexFormat>[static_cast<std::size_t>(format.format)];
      if (!number)
        refuse(Rule::unknown_format, slot,
               format.size == 0 ? "an unknown format" : "the format " + std::string(format.name));
      WGPUVertexAttribute& converted = attributes.emplace_back();
      converted.format = static_cast<WGPUVertexFormat>(number.value_or(0));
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
