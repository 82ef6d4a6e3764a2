#include "../../core/model/state_names.hpp"
#include "keys.hpp"
#include "parsed_pipeline.hpp"
#include "vertexlint/detail/rules/blend.hpp"
#include "vertexlint/detail/rules/state.hpp"

namespace vertexlint::detail {
namespace {

using json::Value;

BlendComponent read_blend_component(StateFields& state, Value value) {
  value = state.dictionary(value, "a blend component", keys::blend_component);
  const BlendComponent usual;
  return {state.choice<BlendOperation>(value["operation"], blend_operation_names).value_or(usual.operation),
          state.choice<BlendFactor>(value["srcFactor"], blend_factor_names).value_or(usual.src_factor),
          state.choice<BlendFactor>(value["dstFactor"], blend_factor_names).value_or(usual.dst_factor)};
}

StencilFaceState read_stencil_face(StateFields& state, Value value) {
  value = state.dictionary(value, "a stencil face", keys::stencil_face);
  const auto operation = [&](std::string_view key) {
    return state.choice<StencilOperation>(value[key], stencil_operation_names).value_or(StencilOperation::keep);
  };
  return {state.choice<CompareFunction>(value["compare"], compare_names).value_or(CompareFunction::always),
          operation("failOp"), operation("depthFailOp"), operation("passOp")};
}

/// A number that no `float` can hold becomes infinite, which the rules refuse.
float read_bias(StateFields& state, Value value) {
  const double number = state.real(value).value_or(0);
  return is_below(number, float_overflow) ? static_cast<float>(number) : std::numeric_limits<float>::infinity();
}

}  // namespace

ColorTarget read_target(StateFields& state, Value value) {
  json::Fields& fields = state.fields;
  if (!state.dictionary(value, "a colour target", keys::target)) return unused_target;
  ColorTarget target{.format = fields.string(fields.required(value, "format", "a colour target")),
                     .write_mask = fields.integer<std::uint32_t>(value["writeMask"]).value_or(0xF)};
  const Value blend = state.dictionary(value["blend"], "a blend state", keys::blend);
  if (!blend) return target;
  const auto component = [&](std::string_view key) {
    return read_blend_component(state, state.complete ? fields.required(blend, key, "a blend state") : blend[key]);
  };
  target.blend = {component("color"), component("alpha")};
  return target;
}

PrimitiveState read_primitive(StateFields& state, Value value) {
  value = state.dictionary(value, "the primitive state", keys::primitive);
  return {
      .topology = state.fields.choice<Topology>(value["topology"], topology_names).value_or(Topology::triangle_list),
      .strip_index_format = state.fields.choice<IndexFormat>(value["stripIndexFormat"], index_format_names),
      .front_face = state.choice<FrontFace>(value["frontFace"], front_face_names).value_or(FrontFace::ccw),
      .cull_mode = state.choice<CullMode>(value["cullMode"], cull_mode_names).value_or(CullMode::none),
      .unclipped_depth = state.flag(value["unclippedDepth"]).value_or(false)};
}

std::optional<DepthStencilState> read_depth_stencil(StateFields& state, Value value) {
  value = state.dictionary(value, "the depth-stencil state", keys::depth_stencil);
  if (!value) return std::nullopt;
  return DepthStencilState{
      .format = state.format(value["format"]),
      .depth_write_enabled = state.flag(value["depthWriteEnabled"]),
      .depth_compare = state.choice<CompareFunction>(value["depthCompare"], compare_names),
      .stencil_front = read_stencil_face(state, value["stencilFront"]),
      .stencil_back = read_stencil_face(state, value["stencilBack"]),
      .stencil_read_mask = state.integer<std::uint32_t>(value["stencilReadMask"]).value_or(0xFFFFFFFF),
      .stencil_write_mask = state.integer<std::uint32_t>(value["stencilWriteMask"]).value_or(0xFFFFFFFF),
      .depth_bias = state.integer<std::int32_t>(value["depthBias"]).value_or(0),
      .depth_bias_slope_scale = read_bias(state, value["depthBiasSlopeScale"]),
      .depth_bias_clamp = read_bias(state, value["depthBiasClamp"])};
}

MultisampleState read_multisample(StateFields& state, Value value) {
  value = state.dictionary(value, "the multisample state", keys::multisample);
  return {.count = state.integer<std::uint32_t>(value["count"]).value_or(1),
          .mask = state.integer<std::uint32_t>(value["mask"]).value_or(0xFFFFFFFF),
          .alpha_to_coverage_enabled = state.flag(value["alphaToCoverageEnabled"]).value_or(false)};
}

Owned<PipelineConstant> read_constants(StateFields& state, Value value) {
  value = unless_null(value);
  // Some languages write an empty map as an empty list, and WebGPU takes that.
  if (value.is(json::Type::array) && !value.at(0)) return {};
  Owned<PipelineConstant> constants;
  for (const Value member : state.fields.object(value)) {
    // One too many is enough for the rules to refuse the list.
    if (constants.size() > max_listed) break;
    // The specification's own example gives a boolean.
    const std::optional<double> number =
        member.is(json::Type::boolean) ? static_cast<double>(member.boolean()) : state.real(member);
    if (number) constants.push_back({member.key().string(), *number});
  }
  return constants;
}

}  // namespace vertexlint::detail
