#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>

#include "enum_set.hpp"

namespace vertexlint {

/// Enumerators keep their values, so a new rule goes last.
enum class Rule : std::uint8_t {
  stride_alignment,
  stride_limit,
  offset_alignment,
  attribute_out_of_bounds,
  location_limit,
  duplicate_location,
  too_many_buffers,
  too_many_attributes,
  unknown_format,
  missing_attribute,
  type_mismatch,
  entry_point,
  missing_feature,
  interstage_missing,
  interstage_type,
  interstage_interpolation,
  interstage_limit,
  target_mismatch,
  binding_missing,
  binding_alignment,
  binding_out_of_bounds,
  draw_out_of_bounds,
  strip_index_format,
  gltf_format,
  gltf_needs_decoding,
  gltf_index_format,
  gltf_topology,
  webgl_unsupported,
  invalid_value,
  invalid_document,
  invalid_shader,
  shader_not_found,
  unevaluated_location,
  input_limit,
  attribute_overlap,
  zero_stride,
  name_mismatch,
  step_mode_mismatch,
  data_mismatch,
  index_out_of_range,
  unknown_key,
  byte_order_mark,
  partial_element,
  portability,
  unused_attribute,
  component_filled,
};

using RuleSet = EnumSet<Rule>;

enum class RuleKind : std::uint8_t {
  error,       ///< WebGPU would refuse the input.
  unreadable,  ///< An error too: the input cannot be read, so WebGPU's answer is unknown.
  warning,     ///< WebGPU accepts the input, but it is probably not what the author meant.
  opt_in,      ///< A warning that is off by default.
};

struct RuleInfo {
  Rule rule{};
  std::string_view name{};
  RuleKind kind{};
  std::string_view summary{};

  /// Only warnings take a level.
  constexpr bool is_warning() const { return kind == RuleKind::warning || kind == RuleKind::opt_in; }
};

/// Every rule, in the order of `Rule`.
inline constexpr RuleInfo all_rules[] = {
    {Rule::stride_alignment, "stride-alignment", RuleKind::error, "arrayStride is not a multiple of 4"},
    {Rule::stride_limit, "stride-limit", RuleKind::error, "arrayStride exceeds maxVertexBufferArrayStride"},
    {Rule::offset_alignment, "offset-alignment", RuleKind::error,
     "An offset is not a multiple of min(4, size of the format)"},
    {Rule::attribute_out_of_bounds, "attribute-out-of-bounds", RuleKind::error, "An attribute ends past the stride"},
    {Rule::location_limit, "location-limit", RuleKind::error, "shaderLocation is not below maxVertexAttributes"},
    {Rule::duplicate_location, "duplicate-location", RuleKind::error, "Two attributes have the same shaderLocation"},
    {Rule::too_many_buffers, "too-many-buffers", RuleKind::error, "There are more slots than maxVertexBuffers"},
    {Rule::too_many_attributes, "too-many-attributes", RuleKind::error,
     "There are more attributes than maxVertexAttributes"},
    {Rule::unknown_format, "unknown-format", RuleKind::error, "A format is not one of the vertex formats"},
    {Rule::missing_attribute, "missing-attribute", RuleKind::error, "A vertex input has no attribute"},
    {Rule::type_mismatch, "type-mismatch", RuleKind::error,
     "A format is of another family than the input that it feeds"},
    {Rule::entry_point, "entry-point", RuleKind::error, "The entry point is absent, ambiguous or of another stage"},
    {Rule::missing_feature, "missing-feature", RuleKind::error, "The pipeline needs a feature that the device lacks"},
    {Rule::interstage_missing, "interstage-missing", RuleKind::error, "A fragment input has no vertex output"},
    {Rule::interstage_type, "interstage-type", RuleKind::error,
     "A fragment input has another type than its vertex output"},
    {Rule::interstage_interpolation, "interstage-interpolation", RuleKind::error,
     "An interpolation differs between the stages, or is not allowed"},
    {Rule::interstage_limit, "interstage-limit", RuleKind::error,
     "Too many variables, or too high a location, between the stages"},
    {Rule::target_mismatch, "target-mismatch", RuleKind::error, "A colour target does not fit its fragment output"},
    {Rule::binding_missing, "binding-missing", RuleKind::error, "A draw lacks a vertex buffer or its index buffer"},
    {Rule::binding_alignment, "binding-alignment", RuleKind::error, "A buffer is bound at a misaligned offset"},
    {Rule::binding_out_of_bounds, "binding-out-of-bounds", RuleKind::error, "A bound range runs past its buffer"},
    {Rule::draw_out_of_bounds, "draw-out-of-bounds", RuleKind::error, "A draw needs more bytes than are bound"},
    {Rule::strip_index_format, "strip-index-format", RuleKind::error,
     "stripIndexFormat does not fit the topology or the index buffer"},
    {Rule::gltf_format, "gltf-format", RuleKind::error, "A glTF accessor has no vertex format"},
    {Rule::gltf_needs_decoding, "gltf-needs-decoding", RuleKind::error,
     "A glTF accessor is compressed, sparse or not stored"},
    {Rule::gltf_index_format, "gltf-index-format", RuleKind::error, "A glTF primitive has 8-bit indices"},
    {Rule::gltf_topology, "gltf-topology", RuleKind::error, "A glTF primitive is a line loop or a triangle fan"},
    {Rule::webgl_unsupported, "webgl-unsupported", RuleKind::error,
     "A WebGL attribute set-up has no WebGPU equivalent"},
    {Rule::invalid_value, "invalid-value", RuleKind::error, "A caller passed an unknown enum value or a null pointer"},
    {Rule::invalid_document, "invalid-document", RuleKind::unreadable, "A document or a glTF file is malformed"},
    {Rule::invalid_shader, "invalid-shader", RuleKind::unreadable, "The declarations of a shader are not valid WGSL"},
    {Rule::shader_not_found, "shader-not-found", RuleKind::unreadable, "A shader file cannot be opened"},
    {Rule::unevaluated_location, "unevaluated-location", RuleKind::unreadable,
     "A @location is beyond the expressions that vertexlint evaluates"},
    {Rule::input_limit, "input-limit", RuleKind::unreadable, "The input is past one of vertexlint's limits"},
    {Rule::attribute_overlap, "attribute-overlap", RuleKind::warning, "Two attributes share bytes"},
    {Rule::zero_stride, "zero-stride", RuleKind::warning, "A stride of 0 seems to mean packed"},
    {Rule::name_mismatch, "name-mismatch", RuleKind::warning, "A name belongs to something at another location"},
    {Rule::step_mode_mismatch, "step-mode-mismatch", RuleKind::warning,
     "A per-vertex buffer seems to hold per-instance data"},
    {Rule::data_mismatch, "data-mismatch", RuleKind::warning, "The layout differs from the layout of the data"},
    {Rule::index_out_of_range, "index-out-of-range", RuleKind::warning, "An index points past a vertex buffer"},
    {Rule::unknown_key, "unknown-key", RuleKind::warning, "A document has a member that nothing reads"},
    {Rule::byte_order_mark, "byte-order-mark", RuleKind::warning, "A WGSL file starts with a byte order mark"},
    {Rule::partial_element, "partial-element", RuleKind::opt_in, "A bound range ends in the middle of an element"},
    {Rule::portability, "portability", RuleKind::opt_in,
     "A shipping implementation refuses what the specification allows"},
    {Rule::unused_attribute, "unused-attribute", RuleKind::opt_in, "No vertex input reads an attribute"},
    {Rule::component_filled, "component-filled", RuleKind::opt_in, "A vertex input has a y or z that the format lacks"},
};
static_assert(std::size(all_rules) <= 64, "RuleSet needs another word");

constexpr RuleInfo info(Rule rule) {
  const auto index = static_cast<std::size_t>(rule);
  return index < std::size(all_rules) ? all_rules[index] : RuleInfo{};
}

constexpr std::string_view name(Rule rule) { return info(rule).name; }

constexpr std::optional<Rule> parse_rule(std::string_view name) {
  for (const RuleInfo& rule : all_rules) {
    if (rule.name == name) return rule.rule;
  }
  return std::nullopt;
}

namespace detail {

constexpr RuleSet rules_of(RuleKind kind) {
  RuleSet rules;
  for (const RuleInfo& rule : all_rules) {
    if (rule.kind == kind) rules |= rule.rule;
  }
  return rules;
}

inline constexpr RuleSet error_rules = rules_of(RuleKind::error) | rules_of(RuleKind::unreadable);

}  // namespace detail

/// The warnings that are on unless they are allowed.
inline constexpr RuleSet default_warnings = detail::rules_of(RuleKind::warning);

/// The level of each warning rule. The last call that names a rule wins. Error rules are always errors.
class Levels {
 public:
  constexpr Levels& allow(RuleSet rules) { return set(reported_ - rules, errors_ - rules); }
  constexpr Levels& warn(RuleSet rules) { return set(reported_ | rules, errors_ - rules); }
  constexpr Levels& deny(RuleSet rules) { return set(reported_ | rules, errors_ | rules); }

  /// The rules that are reported at all, and those among them that are reported as errors.
  constexpr RuleSet reported() const { return reported_; }
  constexpr RuleSet errors() const { return errors_; }

 private:
  constexpr Levels& set(RuleSet reported, RuleSet errors) {
    reported_ = reported | detail::error_rules;
    errors_ = errors | detail::error_rules;
    return *this;
  }

  RuleSet reported_ = detail::error_rules | default_warnings;
  RuleSet errors_ = detail::error_rules;
};

}  // namespace vertexlint
