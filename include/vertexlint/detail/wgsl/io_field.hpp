#pragma once

#include "constants.hpp"

namespace vertexlint::detail::wgsl {

struct BuiltinInfo {
  EnumSet<ShaderStage> input_of{};
  EnumSet<ShaderStage> output_of{};
  ShaderType type{ScalarType::u32};  ///< But for `front_facing` and `clip_distances`, which have no `ShaderType`.
  std::optional<Feature> feature{};
};

constexpr BuiltinInfo builtin_info(Builtin builtin) {
  using enum ShaderStage;
  switch (builtin) {
    case Builtin::vertex_index:
    case Builtin::instance_index: return {vertex};
    case Builtin::position: return {fragment, vertex, {ScalarType::f32, 4}};
    case Builtin::clip_distances: return {.output_of = vertex, .feature = Feature::clip_distances};
    case Builtin::front_facing:
    case Builtin::sample_index: return {fragment};
    case Builtin::frag_depth: return {{}, fragment, {ScalarType::f32}};
    case Builtin::primitive_index: return {.input_of = fragment, .feature = Feature::primitive_index};
    case Builtin::sample_mask: return {fragment, fragment};
    case Builtin::subgroup_invocation_id:
    case Builtin::subgroup_size: return {.input_of = {fragment, compute}, .feature = Feature::subgroups};
    case Builtin::subgroup_id:
    case Builtin::num_subgroups: return {.input_of = compute, .feature = Feature::subgroups};
    case Builtin::local_invocation_index:
    case Builtin::global_invocation_index:
    case Builtin::workgroup_index: return {compute};
    case Builtin::local_invocation_id:
    case Builtin::global_invocation_id:
    case Builtin::workgroup_id:
    case Builtin::num_workgroups: return {compute, {}, {ScalarType::u32, 3}};
  }
  return {};
}

/// What a parameter, return value or struct member means, whichever entry point uses it.
struct IoField {
  enum class Kind : std::uint8_t { located, builtin, structure };

  ShaderVariable variable{};  ///< Only the name and the range are set, unless it is `located`.
  SourceRange name{};
  Kind kind{};
  Builtin builtin{};
  bool has_blend_source = false;
  bool has_interpolation = false;
  std::uint32_t number = 0;  ///< The length of `clip_distances`, or the declaration of a struct.
  Fault fault{};
};

/// Reads the attributes of one field. Only the first fault is kept, since the rest tend to follow from it.
class IoFieldReader {
 public:
  constexpr IoFieldReader(Evaluator& evaluator, const Field& field, IoField& result)
      : evaluator_(evaluator), module_(evaluator.module), field_(field), result_(result) {}

  constexpr void read(bool is_member) {
    const Attributes& attributes = field_.attributes;
    const bool has_location = attributes.has(Word::location);
    const bool has_builtin = attributes.has(Word::builtin);
    std::uint32_t begin = field_.name.end == 0 ? field_.type.begin : field_.name.begin;
    if (has_location || has_builtin) begin = attributes[has_location ? Word::location : Word::builtin].begin;
    result_.name = field_.name;
    result_.variable.name = module_.text[field_.name];
    result_.variable.range = {begin, field_.type.end};

    Parser parser(module_.text, field_.type.begin);
    const std::uint32_t index = evaluator_.type(parser);
    const Type type = module_.types.items[index];
    result_.fault = parser.fault;
    if (has_location && has_builtin) {
      fail(Code::location_and_builtin, attributes[Word::builtin].range());
    } else if (has_location) {
      read_located(type);
    } else if (has_builtin) {
      read_builtin(attributes[Word::builtin], type);
    } else if (type.kind != TypeKind::structure || is_member) {
      fail(type.kind == TypeKind::structure ? Code::nested_struct : Code::no_location, result_.variable.range);
    } else {
      result_.kind = IoField::Kind::structure;
      result_.number = type.inner;
    }
  }

 private:
  constexpr void adopt(const Fault& fault) {
    if (result_.fault.code == Code::none) result_.fault = fault;
  }

  constexpr void fail(Code code, SourceRange range, std::uint64_t number = 0) {
    adopt({code, range, field_.name, number});
  }

  constexpr void close_arguments(Parser& parser) {
    parser.take(',');
    parser.expect(')', Expected::arguments_close);
    adopt(parser.fault);
  }

  constexpr void need(Feature feature, const Attribute& attribute) {
    if (module_.summary.features.contains(feature)) return;
    const Fault lack{Code::needs_enable, attribute.range(), field_.name, static_cast<std::uint64_t>(feature)};
    // wgpu has these with no directive.
    feature == Feature::subgroups || feature == Feature::primitive_index ? module_.note_native(lack) : adopt(lack);
  }

  template <class Enum, std::size_t N>
  constexpr Enum enumerant(Parser& parser, const std::string_view (&names)[N], Expected what) const {
    return enumerant_in<Enum>(names, module_.text, parser, parser.expect_name(what).range, what);
  }

  constexpr void read_located(const Type& type) {
    if (type.kind == TypeKind::matrix) {
      fail(Code::matrix_location, field_.type,
           static_cast<std::uint64_t>(type.numeric.scalar) * 8 + type.numeric.components);
    } else if (type.kind != TypeKind::numeric) {
      fail(type.kind == TypeKind::structure ? Code::struct_location : Code::other_location, field_.type);
    }
    const Attributes& attributes = field_.attributes;
    ShaderVariable& variable = result_.variable;
    variable.type = type.numeric;
    variable.location = evaluator_.unsigned_argument(attributes[Word::location], result_.fault);
    variable.sampling = Sampling::center;
    if (attributes.has(Word::interpolate)) read_interpolation(attributes[Word::interpolate]);
    if (!attributes.has(Word::blend_src)) return;
    need(Feature::dual_source_blending, attributes[Word::blend_src]);
    const std::uint32_t source = evaluator_.unsigned_argument(attributes[Word::blend_src], result_.fault);
    if (source > 1 || variable.location != 0) fail(Code::blend_source, attributes[Word::blend_src].range());
    variable.blend_source = source == 0 ? 0 : 1;
    result_.has_blend_source = true;
  }

  constexpr void read_interpolation(const Attribute& attribute) {
    ShaderVariable& variable = result_.variable;
    Parser parser(module_.text, attribute.arguments);
    result_.has_interpolation = true;
    variable.interpolation = enumerant<Interpolation>(parser, interpolation_names, Expected::interpolation);
    variable.sampling = Sampling::unspecified;
    if (parser.take(',') && parser.token.kind != ')') {
      variable.sampling = enumerant<Sampling>(parser, sampling_names, Expected::sampling);
      const bool picks_vertex = variable.sampling == Sampling::first || variable.sampling == Sampling::either;
      if (variable.sampling == Sampling::unspecified ||
          picks_vertex != (variable.interpolation == Interpolation::flat)) {
        parser.fail({Code::sampling, attribute.range()});
      }
    }
    close_arguments(parser);
  }

  constexpr void read_builtin(const Attribute& attribute, const Type& type) {
    Parser parser(module_.text, attribute.arguments);
    const auto builtin = enumerant<Builtin>(parser, builtin_names, Expected::builtin);
    if (builtin == Builtin::frag_depth && parser.take(',')) {
      const std::string_view mode = module_.text[parser.token.range];
      if (mode == "less" || mode == "greater") parser.next();
    }
    close_arguments(parser);
    result_.kind = IoField::Kind::builtin;
    result_.builtin = builtin;

    const BuiltinInfo info = builtin_info(builtin);
    if (info.feature) need(*info.feature, attribute);
    bool fits = type.kind == TypeKind::numeric && type.numeric == info.type;
    if (builtin == Builtin::front_facing) fits = type.kind == TypeKind::boolean && type.numeric.components == 1;
    if (builtin == Builtin::clip_distances) fits = read_clip_distances(type);
    if (!fits) fail(Code::builtin_type, field_.type, static_cast<std::uint64_t>(builtin));
    if (builtin != Builtin::position && field_.attributes.has(Word::invariant))
      adopt(misplaced_on(field_, attribute_set({Word::invariant})));
  }

  constexpr bool read_clip_distances(const Type& type) {
    if (type.kind != TypeKind::array || type.length_at == 0) return false;
    if (module_.types[type.inner].kind != TypeKind::numeric || module_.types[type.inner].numeric != ShaderType{})
      return false;
    Parser parser(module_.text, type.length_at);
    const Number length = evaluator_.expression(parser, true);
    adopt(parser.fault);
    result_.number = static_cast<std::uint32_t>(length.value);
    return length.type != Number::Type::not_integer && length.value >= 1 && length.value <= 8;
  }

  Evaluator& evaluator_;
  Interface& module_;
  const Field& field_;
  IoField& result_;
};

}  // namespace vertexlint::detail::wgsl
