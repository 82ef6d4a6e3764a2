// The GPUSupportedLimits that a rule depends on. Each row has the bits of the type, the member of `Limits`, WebGPU's
// name, and the specification's defaults in core and in compatibility mode, and the generations of webgpu.h that have it.
// C includes this too.

// clang-format off
VERTEXLINT_DETAIL_LIMIT(32, max_vertex_buffers, maxVertexBuffers, 8, 8, ALL)
VERTEXLINT_DETAIL_LIMIT(32, max_vertex_attributes, maxVertexAttributes, 16, 16, ALL)
VERTEXLINT_DETAIL_LIMIT(32, max_vertex_buffer_array_stride, maxVertexBufferArrayStride, 2048, 2048, ALL)
VERTEXLINT_DETAIL_LIMIT(32, max_inter_stage_shader_variables, maxInterStageShaderVariables, 16, 15, NULLABLE)
VERTEXLINT_DETAIL_LIMIT(32, max_color_attachments, maxColorAttachments, 8, 4, NULLABLE)
VERTEXLINT_DETAIL_LIMIT(64, max_buffer_size, maxBufferSize, 268435456, 268435456, NULLABLE)
VERTEXLINT_DETAIL_LIMIT(32, max_color_attachment_bytes_per_sample, maxColorAttachmentBytesPerSample, 32, 32, NULLABLE)
VERTEXLINT_DETAIL_LIMIT(32, max_bind_groups, maxBindGroups, 4, 4, ALL)
VERTEXLINT_DETAIL_LIMIT(32, max_bind_groups_plus_vertex_buffers, maxBindGroupsPlusVertexBuffers, 24, 24, LATE_2023)
VERTEXLINT_DETAIL_LIMIT(32, max_bindings_per_bind_group, maxBindingsPerBindGroup, 1000, 1000, NULLABLE)
VERTEXLINT_DETAIL_LIMIT(32, max_dynamic_uniform_buffers_per_pipeline_layout, maxDynamicUniformBuffersPerPipelineLayout, 8, 8, ALL)
VERTEXLINT_DETAIL_LIMIT(32, max_dynamic_storage_buffers_per_pipeline_layout, maxDynamicStorageBuffersPerPipelineLayout, 4, 4, ALL)
VERTEXLINT_DETAIL_LIMIT(32, max_sampled_textures_per_shader_stage, maxSampledTexturesPerShaderStage, 16, 16, ALL)
VERTEXLINT_DETAIL_LIMIT(32, max_samplers_per_shader_stage, maxSamplersPerShaderStage, 16, 16, ALL)
VERTEXLINT_DETAIL_LIMIT(32, max_storage_buffers_per_shader_stage, maxStorageBuffersPerShaderStage, 8, 8, ALL)
VERTEXLINT_DETAIL_LIMIT(32, max_storage_buffers_in_vertex_stage, maxStorageBuffersInVertexStage, 8, 0, PROBED)
VERTEXLINT_DETAIL_LIMIT(32, max_storage_buffers_in_fragment_stage, maxStorageBuffersInFragmentStage, 8, 4, PROBED)
VERTEXLINT_DETAIL_LIMIT(32, max_storage_textures_per_shader_stage, maxStorageTexturesPerShaderStage, 4, 4, ALL)
VERTEXLINT_DETAIL_LIMIT(32, max_storage_textures_in_vertex_stage, maxStorageTexturesInVertexStage, 4, 0, PROBED)
VERTEXLINT_DETAIL_LIMIT(32, max_storage_textures_in_fragment_stage, maxStorageTexturesInFragmentStage, 4, 4, PROBED)
VERTEXLINT_DETAIL_LIMIT(32, max_uniform_buffers_per_shader_stage, maxUniformBuffersPerShaderStage, 12, 12, ALL)
VERTEXLINT_DETAIL_LIMIT(32, max_immediate_size, maxImmediateSize, 64, 64, IMMEDIATES)
VERTEXLINT_DETAIL_LIMIT(32, max_compute_workgroup_storage_size, maxComputeWorkgroupStorageSize, 16384, 16384, ALL)
VERTEXLINT_DETAIL_LIMIT(32, max_compute_invocations_per_workgroup, maxComputeInvocationsPerWorkgroup, 256, 128, ALL)
VERTEXLINT_DETAIL_LIMIT(32, max_compute_workgroup_size_x, maxComputeWorkgroupSizeX, 256, 128, ALL)
VERTEXLINT_DETAIL_LIMIT(32, max_compute_workgroup_size_y, maxComputeWorkgroupSizeY, 256, 128, ALL)
VERTEXLINT_DETAIL_LIMIT(32, max_compute_workgroup_size_z, maxComputeWorkgroupSizeZ, 64, 64, ALL)
// clang-format on
