// A unit test that checks a whole webgpu.h descriptor and its bind groups, on a machine with no GPU.
#include <webgpu.h>

#include <vertexlint/gtest.hpp>
#include <vertexlint/webgpu.hpp>

namespace vl = vertexlint;

struct Vertex {
  float position[3];
};

/// What an engine has already: something that fills in the descriptor, apart from creating the pipeline.
struct FlatPipeline {
  const char* source = R"(
    @group(0) @binding(0) var<uniform> color: vec4f;
    @vertex fn vs(@location(0) position: vec4f) -> @builtin(position) vec4f { return position; }
    @fragment fn fs() -> @location(0) vec4f { return color; })";

  WGPUBindGroupLayoutEntry entry{};
  WGPUBindGroupLayoutDescriptor group{};
  WGPUVertexAttribute attribute{};
  WGPUVertexBufferLayout buffer{};
  WGPUColorTargetState target{};
  WGPUFragmentState fragment{};
  WGPURenderPipelineDescriptor descriptor{};

  FlatPipeline() {
    entry.visibility = WGPUShaderStage_Fragment;
    entry.buffer.type = WGPUBufferBindingType_Uniform;
    group.entryCount = 1;
    group.entries = &entry;

    attribute.format = WGPUVertexFormat_Float32x3;
    buffer.arrayStride = sizeof(Vertex);
    buffer.stepMode = WGPUVertexStepMode_Vertex;
    buffer.attributeCount = 1;
    buffer.attributes = &attribute;
    descriptor.vertex.entryPoint = {"vs", WGPU_STRLEN};
    descriptor.vertex.bufferCount = 1;
    descriptor.vertex.buffers = &buffer;

    target.format = WGPUTextureFormat_BGRA8Unorm;
    target.writeMask = WGPUColorWriteMask_All;
    fragment.entryPoint = {"fs", WGPU_STRLEN};
    fragment.targetCount = 1;
    fragment.targets = &target;
    descriptor.fragment = &fragment;
    descriptor.multisample.count = 1;
    descriptor.multisample.mask = 0xFFFFFFFF;
  }
};

TEST(FlatPipeline, FitsItsShader) {
  const FlatPipeline flat;
  const vl::ShaderModule module = vl::read_wgsl(flat.source, "flat.wgsl");
  const vl::Report report = vl::validate(flat.descriptor, module, VERTEXLINT_STRUCT(Vertex), flat.group);
  EXPECT_TRUE(vl::gtest::IsClean(report));
}

TEST(FlatPipeline, NeedsItsColorInTheFragmentStage) {
  FlatPipeline flat;
  flat.entry.visibility = WGPUShaderStage_Vertex;
  const vl::ShaderModule module = vl::read_wgsl(flat.source, "flat.wgsl");
  EXPECT_TRUE(vl::gtest::Breaks(vl::validate(flat.descriptor, module, flat.group), vl::Rule::resource_visibility));
  EXPECT_TRUE(vl::gtest::Breaks(vl::validate(flat.group, module), vl::Rule::resource_visibility));
  EXPECT_TRUE(vl::gtest::Breaks(vl::validate(flat.group, module.fragment("fs")), vl::Rule::resource_visibility));
}

TEST(FlatPipeline, HasAGroupThatFitsByItself) {
  const FlatPipeline flat;
  const vl::ShaderModule module = vl::read_wgsl(flat.source, "flat.wgsl");
  EXPECT_TRUE(vl::gtest::IsClean(vl::validate(flat.group, module)));
  EXPECT_TRUE(vl::gtest::IsClean(vl::validate(flat.group, module.vertex("vs"))));
}

TEST(FlatPipeline, RunsInCompatibilityMode) {
  const FlatPipeline flat;
  const vl::ShaderModule module = vl::read_wgsl(flat.source, "flat.wgsl");
  const vl::Options options{.device = {.feature_level = vl::FeatureLevel::compatibility},
                            .levels = vl::Levels().warn(vl::Rule::unused_attribute)};
  EXPECT_TRUE(vl::gtest::IsClean(vl::validate(flat.descriptor, module, options)));
}
