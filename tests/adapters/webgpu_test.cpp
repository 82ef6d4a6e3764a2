// Built once for each webgpu.h that is installed. It needs only the header.
#include <webgpu.h>

#include <cstring>
#include <iostream>
#include <vertexlint/webgpu.hpp>

#include "descriptor.h"

namespace vl = vertexlint;

static int failures = 0;

static void expect(bool holds, std::string_view what) {
  if (!holds) std::cout << "failed: " << what << '\n';
  failures += holds ? 0 : 1;
}

template <class State>
static void name_entry_point(State& state, const char* name) {
  if constexpr (requires { state.entryPoint.length; }) {
    state.entryPoint = {name, ~std::size_t{0}};
  } else {
    state.entryPoint = name;
  }
}

/// Each form of the adapter's calls must compile.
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
  store(&attribute.format, 0xDEADBEEF);
  store(&buffers[0].stepMode, 77);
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
  expect(unused.report().ok() == (WEBGPU_UNUSED_MODES > 0), "only the oldest header cannot mark an unused slot");
  expect(!unused.report().ok() || vl::validate(unused, {.draws = draws}).ok(), "an unused slot needs no buffer");
  expect(!vl::validate(vl::WebGpuLayouts(vl::VertexBufferLayout{}), {.draws = draws}).ok(),
         "an empty layout needs one");
}

static void check_descriptors() {
  const vl::ShaderModule module = vl::read_wgsl(source);
  Pipeline pipeline;
  for (int mistake = 0;; ++mistake) {
    fill(&pipeline);
    const char* const rule = spoil(&pipeline, mistake);
    const vl::Report report =
        vl::validate(pipeline.descriptor, module, VERTEXLINT_STRUCT(Vertex, position, normal, color), pipeline.group);
    expect(rule == nullptr ? report.clean()
                           : report.diagnostics.size() == 1 && vl::name(report.diagnostics[0].rule) == rule,
           std::to_string(mistake) + ": " + vl::to_string(report));
    if (rule == nullptr) break;
  }
  const vl::ShaderModule other = vl::read_wgsl("@fragment fn fs() -> @location(0) vec4u {} override gain = 1;");
  expect(vl::validate(pipeline.descriptor, module, other).has(vl::Rule::target_mismatch), "a module for each stage");
  expect(vl::validate(pipeline.descriptor).clean() && vl::validate(pipeline.buffer, module).clean(),
         "no module, and one layout");
  const std::vector<const WGPUBindGroupLayoutDescriptor*> shifted{nullptr, &pipeline.group};
  expect(vl::validate(pipeline.descriptor, module, shifted).has(vl::Rule::resource_missing), "a group that is null");
  expect(vl::validate(pipeline.descriptor, module, {.layout = vl::auto_layout}).clean(), "the default layout");

  WGPUChainedStruct unknown{};
  store(&unknown.sType, 0x7777);
  pipeline.descriptor.primitive.nextInChain = pipeline.entries[2].nextInChain = &unknown;
  store(&pipeline.entries[2].sampler.type, 0);
  expect(vl::validate(pipeline.descriptor, module, pipeline.group).clean(), "a chained struct that is not known");
#ifdef WGPU_STRLEN
  pipeline.descriptor.primitive.unclippedDepth = 1;
  pipeline.blend = {};
  pipeline.depth.stencilFront = {};
  pipeline.descriptor.primitive.topology = WGPUPrimitiveTopology_Undefined;
#else
  WGPUPrimitiveDepthClipControl control{{nullptr, WGPUSType_PrimitiveDepthClipControl}, true};
  unknown.next = &control.chain;
#endif
  expect(vl::validate(pipeline.descriptor, module).clean(), "undefined values have their defaults");
  expect(vl::validate(pipeline.descriptor, module, {.device = {.features = vl::FeatureSet{}}})
             .has(vl::Rule::primitive_state),
         "unclipped depth");
}

static void check_special_values() {
  WGPULimits limits{};
  expect(vl::limits_of(limits) == vl::Limits{}, "a limit of 0 keeps its default");

  const vl::BufferBinding bound[] = {{.buffer_size = 40, .offset = 4, .size = WGPU_WHOLE_SIZE}};
  for (const std::uint32_t vertices : {3U, 4U}) {
    const vl::Draw draws[] = {{.vertex_buffers = bound, .vertex_count = vertices}};
    expect(vl::validate(vl::pack({vl::VertexFormat::float32x3}), {.draws = draws}).ok() == (vertices == 3),
           "the whole size is the rest of the buffer");
  }

  const vl::WebGpuLayouts converted(vl::unused_slot);
  WGPUVertexBufferLayout unused = *converted.data();
  unused.arrayStride = 6;
  expect(vl::validate(unused).has(vl::Rule::stride_alignment), "an unused slot's stride is validated");

  vl::WebGpuLayouts first(vl::unused_slot);
  const vl::WebGpuLayouts second(std::move(first));           // NOLINT(performance-move-const-arg)
  expect(first.size() == 1 && first.data() == second.data(),  // NOLINT(bugprone-use-after-move)
         "a move leaves a copy");
}

static void check_compute() {
  const vl::ShaderModule module = vl::read_wgsl(R"(
    override width = 8;
    @group(0) @binding(0) var<storage, read_write> cells: array<u32>;
    @compute @workgroup_size(width, 8) fn step() { cells[0] = 1; })");
  WGPUBindGroupLayoutEntry entry{};
  entry.visibility = WGPUShaderStage_Compute;
  entry.buffer.type = WGPUBufferBindingType_Storage;
  WGPUBindGroupLayoutDescriptor group{};
  group.entryCount = 1;
  group.entries = &entry;
  WGPUComputePipelineDescriptor descriptor{};
  name_entry_point(descriptor.compute, "step");
  expect(vl::validate(descriptor, module, group).clean() && vl::validate(group, module).clean(), "a compute pipeline");
  expect(vl::validate(descriptor, module, {.device = {{.max_compute_invocations_per_workgroup = 63}}})
             .has(vl::Rule::workgroup_limit),
         "64 invocations");
  entry.buffer.type = WGPUBufferBindingType_Uniform;
  expect(vl::validate(descriptor, module, group).has(vl::Rule::resource_type) &&
             vl::validate(group, module).has(vl::Rule::resource_type),
         "the group of a compute pipeline");
}

template <class Type = WGPUSType, class Limits = WGPULimits>
static void check_chained_limits() {
  if constexpr (requires { Type::WGPUSType_CompatibilityModeLimits; }) {
    const struct {
      WGPUChainedStruct chain{nullptr, Type::WGPUSType_CompatibilityModeLimits};
      std::uint32_t buffers_and_textures_by_stage[4] = {1, 2, 3, ~0U};
    } chained;
    Limits limits{};
    limits.nextInChain = const_cast<WGPUChainedStruct*>(&chained.chain);
    expect(vl::limits_of(limits) == vl::Limits{.max_storage_buffers_in_vertex_stage = 1,
                                               .max_storage_buffers_in_fragment_stage = 3,
                                               .max_storage_textures_in_vertex_stage = 2},
           "chained limits");
  }
}

int main() {
  check_compute();
  check_chained_limits();
  check_descriptors();
  check_special_values();
  check_reading();
  check_writing();
  return failures;
}
