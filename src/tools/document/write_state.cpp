#include "write_state.hpp"

#include <fmt/format.h>

#include <cmath>

#include "../../core/model/state_names.hpp"
#include "vertexlint/detail/rules/blend.hpp"

namespace vertexlint::detail {
namespace {

using json::Json;
using json::set_if_any;

template <class Value>
void set_unless(Json& object, const char* key, Value value, std::type_identity_t<Value> usual) {
  if (value != usual) object[key] = value;
}

template <class Enum, std::size_t N>
void set_name_unless(Json& object, const char* key, const std::string_view (&names)[N], Enum value, Enum usual) {
  if (value != usual) object[key] = name_in(names, value);
}

/// JSON has no infinity and no NaN. As strings they stay faults, where `null` would pass for a default.
template <class Real>
Json write_real(Real value) {
  const std::string shortest = fmt::format("{}", value);
  return std::isfinite(value) ? Json::parse(shortest, nullptr, false) : Json(shortest);
}

Json write_blend_component(BlendComponent component) {
  const BlendComponent usual;
  Json object = Json::object();
  set_name_unless(object, "operation", blend_operation_names, component.operation, usual.operation);
  set_name_unless(object, "srcFactor", blend_factor_names, component.src_factor, usual.src_factor);
  set_name_unless(object, "dstFactor", blend_factor_names, component.dst_factor, usual.dst_factor);
  return object;
}

Json write_stencil_face(StencilFaceState face) {
  Json object;
  set_name_unless(object, "compare", compare_names, face.compare, CompareFunction::always);
  set_name_unless(object, "failOp", stencil_operation_names, face.fail_op, StencilOperation::keep);
  set_name_unless(object, "depthFailOp", stencil_operation_names, face.depth_fail_op, StencilOperation::keep);
  set_name_unless(object, "passOp", stencil_operation_names, face.pass_op, StencilOperation::keep);
  return object;
}

Json write_entry(const BindGroupLayoutEntry& entry) {
  Json object = Json::object();
  if (!entry.unchecked || entry.binding != unknown_binding) object["binding"] = entry.binding;
  if (!entry.unchecked || entry.visibility != 0) object["visibility"] = entry.visibility;
  if (entry.buffer.type != BufferBindingType::unused) {
    Json& buffer = object["buffer"];
    buffer["type"] = binding_type_name(buffer_type_names, entry.buffer.type);
    set_unless(buffer, "hasDynamicOffset", entry.buffer.has_dynamic_offset, false);
    set_unless(buffer, "minBindingSize", entry.buffer.min_binding_size, 0);
  }
  if (entry.sampler.type != SamplerBindingType::unused) {
    object["sampler"]["type"] = binding_type_name(sampler_type_names, entry.sampler.type);
  }
  if (entry.texture.sample_type != TextureSampleType::unused) {
    Json& texture = object["texture"];
    texture["sampleType"] = binding_type_name(sample_type_names, entry.texture.sample_type);
    set_name_unless(texture, "viewDimension", view_dimension_names, entry.texture.view_dimension, ViewDimension::d2);
    set_unless(texture, "multisampled", entry.texture.multisampled, false);
  }
  if (entry.storage_texture.access != StorageTextureAccess::unused) {
    Json& storage = object["storageTexture"];
    storage["access"] = binding_type_name(storage_access_names, entry.storage_texture.access);
    set_if_any(storage, "format", entry.storage_texture.format);
    set_name_unless(storage, "viewDimension", view_dimension_names, entry.storage_texture.view_dimension,
                    ViewDimension::d2);
  }
  if (entry.external_texture) object["externalTexture"] = Json::object();
  return object;
}

Json write_group(const BindGroupLayout& group) {
  if (group.unused) return {};
  Json object = Json::object();
  set_if_any(object, "label", group.label);
  if (group.entries) object["entries"] = list_of(*group.entries, write_entry);
  return object;
}

}  // namespace

Json write_target(const ColorTarget& target) {
  Json object;
  if (target.unused) return object;
  object["format"] = target.format;
  set_unless(object, "writeMask", target.write_mask, 0xF);
  if (const std::optional<BlendState> blend = target.blend) {
    object["blend"]["color"] = write_blend_component(blend->color);
    object["blend"]["alpha"] = write_blend_component(blend->alpha);
  }
  return object;
}

Json write_primitive(const PrimitiveState& state, bool states_topology) {
  Json object;
  if (states_topology || state != PrimitiveState{}) object["topology"] = name(state.topology);
  if (state.strip_index_format) object["stripIndexFormat"] = name(*state.strip_index_format);
  set_name_unless(object, "frontFace", front_face_names, state.front_face, FrontFace::ccw);
  set_name_unless(object, "cullMode", cull_mode_names, state.cull_mode, CullMode::none);
  set_unless(object, "unclippedDepth", state.unclipped_depth, false);
  return object;
}

Json write_depth_stencil(const DepthStencilState& state) {
  Json object = Json::object();
  set_if_any(object, "format", state.format);
  if (state.depth_write_enabled) object["depthWriteEnabled"] = *state.depth_write_enabled;
  if (state.depth_compare) object["depthCompare"] = name_in(compare_names, *state.depth_compare);
  set_if_any(object, "stencilFront", write_stencil_face(state.stencil_front));
  set_if_any(object, "stencilBack", write_stencil_face(state.stencil_back));
  set_unless(object, "stencilReadMask", state.stencil_read_mask, 0xFFFFFFFF);
  set_unless(object, "stencilWriteMask", state.stencil_write_mask, 0xFFFFFFFF);
  set_unless(object, "depthBias", state.depth_bias, 0);
  set_unless(object, "depthBiasSlopeScale", write_real(state.depth_bias_slope_scale), 0);
  set_unless(object, "depthBiasClamp", write_real(state.depth_bias_clamp), 0);
  return object;
}

Json write_multisample(const MultisampleState& state) {
  Json object;
  set_unless(object, "count", state.count, 1);
  set_unless(object, "mask", state.mask, 0xFFFFFFFF);
  set_unless(object, "alphaToCoverageEnabled", state.alpha_to_coverage_enabled, false);
  return object;
}

Json write_constants(View<PipelineConstant> constants) {
  Json object;
  for (const PipelineConstant& constant : constants) object[std::string(constant.key)] = write_real(constant.value);
  return object;
}

Json write_pipeline_layout(const PipelineLayout& layout, bool complete) {
  if (layout.automatic) return "auto";
  Json object;
  object["bindGroupLayouts"] = list_of(layout.bind_group_layouts, write_group);
  if (layout.immediate_size && !(complete && *layout.immediate_size == 0))
    object["immediateSize"] = *layout.immediate_size;
  return object;
}

}  // namespace vertexlint::detail
