// Uses the public names for a whole descriptor.
#include "../support/testing.hpp"

namespace pipeline_state_api {

using namespace vertexlint;  // NOLINT(google-build-using-namespace): the list is easier to read without prefixes.

// clang-format off
[[maybe_unused]] void structs(Limits& limits) {
  const auto pin = [](const auto&...) {};
  pin(Limits{.max_color_attachments = 1, .max_buffer_size = std::uint64_t{1} << 40, .max_color_attachment_bytes_per_sample = 1, .max_bind_groups = 1,
             .max_bind_groups_plus_vertex_buffers = 1, .max_bindings_per_bind_group = 1, .max_dynamic_uniform_buffers_per_pipeline_layout = 1,
             .max_dynamic_storage_buffers_per_pipeline_layout = 1, .max_sampled_textures_per_shader_stage = 1, .max_samplers_per_shader_stage = 1,
             .max_storage_buffers_per_shader_stage = 1, .max_storage_buffers_in_vertex_stage = 1, .max_storage_buffers_in_fragment_stage = 1,
             .max_storage_textures_per_shader_stage = 1, .max_storage_textures_in_vertex_stage = 1, .max_storage_textures_in_fragment_stage = 1,
             .max_uniform_buffers_per_shader_stage = 1, .max_immediate_size = 1},
      set_limit(limits, "", 0), limit_names().size(),
      PrimitiveState{.strip_index_format = {}, .front_face = {}, .cull_mode = {}, .unclipped_depth = false},
      BlendComponent{.operation = {}, .src_factor = {}, .dst_factor = {}} == BlendComponent{},
      ColorTarget{.unused = false, .blend = BlendState{.color = {}, .alpha = {}}},
      StencilFaceState{.compare = {}, .fail_op = {}, .depth_fail_op = {}, .pass_op = {}} == StencilFaceState{},
      DepthStencilState{.format = "", .depth_write_enabled = true, .depth_compare = CompareFunction{}, .stencil_front = {}, .stencil_back = {},
                        .stencil_read_mask = 0, .stencil_write_mask = 0, .depth_bias = -1, .depth_bias_slope_scale = 0.5F, .depth_bias_clamp = 0.5F},
      MultisampleState{.count = 4, .mask = 0, .alpha_to_coverage_enabled = false}, PipelineConstant{.key = "", .value = 0.5},
      BufferBindingLayout{.type = {}, .has_dynamic_offset = false, .min_binding_size = 0}, SamplerBindingLayout{.type = {}},
      TextureBindingLayout{.sample_type = {}, .view_dimension = {}, .multisampled = false},
      StorageTextureBindingLayout{.access = {}, .format = "", .view_dimension = {}},
      BindGroupLayoutEntry{.binding = 0, .visibility = 0, .buffer = {}, .sampler = {}, .texture = {}, .storage_texture = {}, .external_texture = false},
      BindGroupLayout{.entries = View<BindGroupLayoutEntry>(), .label = "", .unused = false}, unused_group,
      PipelineLayout{.bind_group_layouts = {}, .immediate_size = 0, .automatic = false}, auto_layout,
      Options{.structs = {}, .depth_stencil = DepthStencilState{}, .multisample = {}, .vertex_constants = {}, .fragment_constants = {}, .layout = auto_layout, .complete = true},
      Stage{.module = {}, .constants = Owned<PipelineConstant>()},
      Pipeline{.allow = {}, .depth_stencil = Owned<DepthStencilState>(), .multisample = {}, .layout = Owned<PipelineLayout>{auto_layout}, .complete = true});
}

#define VALUES(Enum, ...)                                                       \
  static_assert([] {                                                            \
    using enum Enum;                                                            \
    unsigned next = 0;                                                          \
    bool in_order = true;                                                       \
    for (const Enum value : {__VA_ARGS__}) in_order &= static_cast<unsigned>(value) == next++; \
    return in_order;                                                            \
  }())

VALUES(FrontFace, ccw, cw);
VALUES(CullMode, none, front, back);
VALUES(BlendOperation, add, subtract, reverse_subtract, min, max);
VALUES(BlendFactor, zero, one, src, one_minus_src, src_alpha, one_minus_src_alpha, dst, one_minus_dst, dst_alpha, one_minus_dst_alpha,
       src_alpha_saturated, constant, one_minus_constant, src1, one_minus_src1, src1_alpha, one_minus_src1_alpha);
VALUES(CompareFunction, never, less, equal, less_equal, greater, not_equal, greater_equal, always);
VALUES(StencilOperation, keep, zero, replace, invert, increment_clamp, decrement_clamp, increment_wrap, decrement_wrap);
VALUES(BufferBindingType, unused, uniform, storage, read_only_storage);
VALUES(SamplerBindingType, unused, filtering, non_filtering, comparison);
VALUES(TextureSampleType, unused, floating, unfilterable_float, depth, sint, uint);
VALUES(StorageTextureAccess, unused, write_only, read_only, read_write);
#undef VALUES
static_assert(visibility::vertex == 1 && visibility::fragment == 2 && visibility::compute == 4);

static_assert(name(Feature::depth_clip_control) == "depth-clip-control" && name(Feature::depth32float_stencil8) == "depth32float-stencil8" &&
              name(Feature::float32_blendable) == "float32-blendable" && name(Feature::bgra8unorm_storage) == "bgra8unorm-storage");
static_assert(name(Rule::buffer_size_limit) == "buffer-size-limit" && name(Rule::blend_state) == "blend-state" &&
              name(Rule::depth_stencil_state) == "depth-stencil-state" && name(Rule::multisample_state) == "multisample-state" &&
              name(Rule::primitive_state) == "primitive-state" && name(Rule::attachment_state) == "attachment-state" &&
              name(Rule::pipeline_constant) == "pipeline-constant" && name(Rule::resource_missing) == "resource-missing" &&
              name(Rule::resource_visibility) == "resource-visibility" && name(Rule::resource_type) == "resource-type" &&
              name(Rule::resource_size) == "resource-size" && name(Rule::resource_duplicate) == "resource-duplicate" &&
              name(Rule::resource_entry) == "resource-entry" && name(Rule::resource_limit) == "resource-limit");
// clang-format on

}  // namespace pipeline_state_api
