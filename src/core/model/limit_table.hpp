#pragma once

#include <string_view>

#include "vertexlint/core/device.hpp"

namespace vertexlint::detail {

/// Calls `visit(name, member)` with WebGPU's name and a pointer to each member of `Limits`, in their order.
template <class Visit>
constexpr void for_each_limit(Visit visit) {
  visit("maxVertexBuffers", &Limits::max_vertex_buffers);
  visit("maxVertexAttributes", &Limits::max_vertex_attributes);
  visit("maxVertexBufferArrayStride", &Limits::max_vertex_buffer_array_stride);
  visit("maxInterStageShaderVariables", &Limits::max_inter_stage_shader_variables);
  visit("maxColorAttachments", &Limits::max_color_attachments);
  visit("maxBufferSize", &Limits::max_buffer_size);
  visit("maxColorAttachmentBytesPerSample", &Limits::max_color_attachment_bytes_per_sample);
  visit("maxBindGroups", &Limits::max_bind_groups);
  visit("maxBindGroupsPlusVertexBuffers", &Limits::max_bind_groups_plus_vertex_buffers);
  visit("maxBindingsPerBindGroup", &Limits::max_bindings_per_bind_group);
  visit("maxDynamicUniformBuffersPerPipelineLayout", &Limits::max_dynamic_uniform_buffers_per_pipeline_layout);
  visit("maxDynamicStorageBuffersPerPipelineLayout", &Limits::max_dynamic_storage_buffers_per_pipeline_layout);
  visit("maxSampledTexturesPerShaderStage", &Limits::max_sampled_textures_per_shader_stage);
  visit("maxSamplersPerShaderStage", &Limits::max_samplers_per_shader_stage);
  visit("maxStorageBuffersPerShaderStage", &Limits::max_storage_buffers_per_shader_stage);
  visit("maxStorageBuffersInVertexStage", &Limits::max_storage_buffers_in_vertex_stage);
  visit("maxStorageBuffersInFragmentStage", &Limits::max_storage_buffers_in_fragment_stage);
  visit("maxStorageTexturesPerShaderStage", &Limits::max_storage_textures_per_shader_stage);
  visit("maxStorageTexturesInVertexStage", &Limits::max_storage_textures_in_vertex_stage);
  visit("maxStorageTexturesInFragmentStage", &Limits::max_storage_textures_in_fragment_stage);
  visit("maxUniformBuffersPerShaderStage", &Limits::max_uniform_buffers_per_shader_stage);
  visit("maxImmediateSize", &Limits::max_immediate_size);
}

}  // namespace vertexlint::detail
