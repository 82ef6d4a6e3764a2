// Built once for each webgpu.h that is installed. It needs only the header.
#include <webgpu.h>

#include <iostream>
#include <vertexlint/webgpu.hpp>

namespace vl = vertexlint;

static int failures = 0;

static void expect(bool holds, std::string_view what) {
  if (!holds) std::cout << "failed: " << what << '\n';
  failures += holds ? 0 : 1;
}

template <class Enum>
static void store(Enum& value, std::uint32_t number) {
  std::memcpy(&value, &number, sizeof(value));
}

template <class State>
static void name_entry_point(State& state, const char* name) {
  if constexpr (requires { state.entryPoint.length; }) {
    state.entryPoint = {name, ~std::size_t{0}};
  } else {
    state.entryPoint = name;
  }
}

/// The adapter's part of the public API, as in api/api_test.cpp: lines are added and never changed.
[[maybe_unused]] static void pin_api(WGPUVertexState& state, const WGPULimits& limits, vl::BufferLayouts buffers,
                                     const vl::ShaderModule& module, const vl::Options& options) {
  const auto pin = [](const auto&...) {};
  const vl::WebGpuLayouts converted(buffers);
  converted.fill(state);
  pin(vl::WebGpuLayouts(buffers[0]).size(), converted.data(), converted.begin(), converted.end(), converted.report(),
      vl::limits_of(limits), vl::validate(converted), vl::validate(std::span(state.buffers, 1), options),
      vl::validate(state), vl::validate(state, options), vl::validate(state, module),
      vl::validate(state, module, options));
}

static void check_reading() {
  WGPUVertexAttribute attribute{};
  attribute.format = WGPUVertexFormat_Float32x3;
  WGPUVertexBufferLayout buffers[1] = {};
  buffers[0].arrayStride = 12;
  buffers[0].stepMode = WGPUVertexStepMode_Instance;
  buffers[0].attributeCount = 1;
  buffers[0].attributes = &attribute;
  expect(vl::validate(buffers).ok(), "Float32x3 fits 12 bytes");

  WGPUVertexState state{};
  state.bufferCount = 1;
  expect(vl::validate(state).has(vl::Rule::invalid_value), "null buffers");
  state.buffers = buffers;
  const vl::ShaderModule module = vl::read_wgsl("@vertex fn vs(@location(0) a: f32) -> @builtin(position) vec4f {}");
  name_entry_point(state, "");
  expect(vl::validate(state, module).has(vl::Rule::entry_point), "an empty name");
  name_entry_point(state, nullptr);
  expect(vl::validate(state, module).ok(), "the only entry point");
  name_entry_point(state, "main");
  expect(vl::validate(state, module).has(vl::Rule::entry_point), "another entry point");

  WGPULimits limits{};
  std::memset(&limits, 0xFF, sizeof(limits));
  limits.maxVertexBufferArrayStride = 8;
  expect(vl::limits_of(limits) == vl::Limits{.max_vertex_buffer_array_stride = 8},
         "undefined limits keep their defaults");

  attribute.format = WGPUVertexFormat_Sint32x4;
  expect(vl::validate(buffers).has(vl::Rule::attribute_out_of_bounds), "Sint32x4 does not fit 12 bytes");
  store(attribute.format, 0xDEADBEEF);
  store(buffers[0].stepMode, 77);
  const std::string text = vl::to_string(vl::validate(buffers));
  expect(text.find("format value 3735928559") != std::string::npos && text.find("mode value 77") != std::string::npos,
         text);
  buffers[0].stepMode = WGPUVertexStepMode_Vertex;
  buffers[0].attributes = nullptr;
  expect(vl::validate(buffers).has(vl::Rule::invalid_value), "null attributes");
}

static void check_writing() {
  int formats = 0;
  for (const vl::FormatInfo& format : vl::all_formats) {
    const auto layout = vl::pack({format.format}).per_instance();
    const vl::WebGpuLayouts converted(layout);
    if (!converted.report().ok()) continue;
    ++formats;
    const vl::VertexBufferLayout data[] = {layout};
    expect(vl::validate(converted, {.data = data}).diagnostics.empty(), format.name);
    expect(converted.data()->stepMode == WGPUVertexStepMode_Instance, "the step mode");
  }
  expect(formats == WEBGPU_FORMATS, "every format of the header is mapped");

  const vl::WebGpuLayouts unused(vl::unused_slot);
  const vl::Draw draws[] = {{.vertex_count = 3}};
  expect(unused.report().ok() == (WEBGPU_FORMATS > 30), "only the oldest header cannot mark an unused slot");
  expect(!unused.report().ok() || vl::validate(unused, {.draws = draws}).ok(), "an unused slot needs no buffer");
  expect(!vl::validate(vl::WebGpuLayouts(vl::VertexBufferLayout{}), {.draws = draws}).ok(),
         "an empty layout needs one");
}

int main() {
  check_reading();
  check_writing();
  return failures;
}
