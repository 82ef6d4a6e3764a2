#include "io_field.hpp"

#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "../text/words.hpp"

namespace vertexlint::detail::wgsl {
namespace {

/// Reads the attributes of one field. Only the first fault is kept, since the rest tend to follow from it.
class IoFieldReader {
 public:
  IoFieldReader(const ModuleData& module, const Declarations& declarations, Resolver& resolver, const Field& field)
      : module_(module), declarations_(declarations), resolver_(resolver), field_(field) {}

  IoField read(bool is_member) && {
    const Attribute* location = field_.find("location");
    const Attribute* builtin = field_.find("builtin");
    std::uint32_t begin = field_.name.text.empty() ? field_.type.begin : field_.name.range.begin;
    if (location != nullptr || builtin != nullptr) begin = (location != nullptr ? location : builtin)->range.begin;
    result_.variable = {.name = field_.name.text, .range = {begin, field_.type.end}};

    Parser parser(module_, field_.type.begin);
    const Type type = resolver_.type(parser);
    adopt_fault(parser);
    if (location != nullptr && builtin != nullptr) {
      fail(builtin->range, "a value cannot have both @location and @builtin");
    } else if (location != nullptr) {
      read_located(*location, type);
    } else if (builtin != nullptr) {
      read_builtin(*builtin, type);
    } else if (type.kind != Type::Kind::structure) {
      fail(result_.variable.range, fmt::format("{} needs a @location or a @builtin", subject()));
    } else if (is_member) {
      fail(result_.variable.range, "a struct of inputs or outputs cannot contain a struct",
           "move its members up, or make it a parameter");
    } else {
      result_.structure = type.structure;
    }
    for (const Attribute& attribute : field_.attributes) check_placement(attribute, location != nullptr, is_member);
    return std::move(result_);
  }

 private:
  std::string subject() const { return field_.name.text.empty() ? "the return value" : quote(field_.name.text); }

  void fail(SourceRange range, std::string message, std::string help = {}) {
    if (!result_.fault) result_.fault = {Rule::invalid_shader, range, std::move(message), std::move(help)};
  }

  void adopt_fault(const Parser& parser) {
    if (!result_.fault) result_.fault = parser.fault();
  }

  void close_arguments(Parser& parser) {
    parser.take(',');
    parser.expect(')', "after the arguments");
    adopt_fault(parser);
  }

  void need(Feature feature, const Attribute& attribute) {
    if (declarations_.features.contains(feature)) return;
    if (!result_.fault) result_.fault = needs_enable(attribute.range, extension_name(feature));
  }

  void check_placement(const Attribute& attribute, bool has_location, bool is_member) {
    const std::string_view name = attribute.name;
    const bool fits = name == "location" || name == "builtin" || (name == "interpolate" && has_location) ||
                      (name == "invariant" && result_.builtin == Builtin::position) ||
                      (is_member && (name == "align" || name == "size" || (name == "blend_src" && has_location)));
    if (!fits) fail(attribute.range, fmt::format("@{} cannot be applied to {}", name, subject()));
  }

  std::uint32_t unsigned_argument(const Attribute& attribute) {
    Parser parser(module_, attribute.arguments);
    const Number number = resolver_.expression(parser);
    close_arguments(parser);
    if (number.type == Number::Type::not_integer) {
      fail(attribute.range, fmt::format("@{} must be an integer", attribute.name));
    } else if (number.value < 0) {
      fail(attribute.range, fmt::format("@{} is {}, but it cannot be negative", attribute.name, number.value));
    } else if (number.type == Number::Type::abstract && !coerce(number, Number::Type::i32).error.empty()) {
      fail(attribute.range, fmt::format("@{} is {}, which does not fit an i32", attribute.name, number.value));
    }
    return static_cast<std::uint32_t>(number.value);
  }

  template <class Enum, std::size_t N>
  Enum enumerant(Parser& parser, const std::string_view (&names)[N], std::string_view what) {
    const Token token = parser.expect_name(what);
    adopt_fault(parser);
    const std::optional<Enum> value = value_in<Enum>(names, token.text);
    if (!value)
      fail(token.range, fmt::format("{} is not {}", quote(token.text), what), did_you_mean(token.text, names));
    return value.value_or(Enum{});
  }

  void read_located(const Attribute& location, const Type& type) {
    if (type.kind == Type::Kind::matrix) {
      fail(field_.type, fmt::format("{} is a matrix, but a @location holds one scalar or vector", subject()),
           fmt::format("declare a {} for each column, at a location of its own, and build the matrix in the shader",
                       name(type.numeric)));
    } else if (type.kind != Type::Kind::numeric) {
      fail(field_.type,
           fmt::format("{} has a @location, so it must be a scalar or a vector of f32, f16, u32 or i32", subject()),
           type.kind == Type::Kind::structure ? "the members of a struct have the locations, not the struct" : "");
    }
    ShaderVariable& variable = result_.variable;
    variable.type = type.numeric;
    variable.location = unsigned_argument(location);
    variable.sampling = Sampling::center;
    if (const Attribute* interpolate = field_.find("interpolate")) read_interpolation(*interpolate);
    if (const Attribute* blend_source = field_.find("blend_src")) {
      need(Feature::dual_source_blending, *blend_source);
      const std::uint32_t source = unsigned_argument(*blend_source);
      if (source > 1 || variable.location != 0) fail(blend_source->range, "@blend_src must be 0 or 1, at @location(0)");
      variable.blend_source = source == 0 ? 0 : 1;
      result_.has_blend_source = true;
    }
  }

  void read_interpolation(const Attribute& attribute) {
    ShaderVariable& variable = result_.variable;
    Parser parser(module_, attribute.arguments);
    variable.interpolation = enumerant<Interpolation>(parser, interpolation_names, "an interpolation type");
    variable.sampling = Sampling::unspecified;
    if (parser.take(',') && !parser.peek().is(')')) {
      variable.sampling = enumerant<Sampling>(parser, sampling_names, "a sampling");
      const bool picks_vertex = variable.sampling == Sampling::first || variable.sampling == Sampling::either;
      if (variable.sampling == Sampling::unspecified ||
          picks_vertex != (variable.interpolation == Interpolation::flat)) {
        fail(attribute.range,
             "flat goes with first or either; perspective and linear go with center, centroid or sample");
      }
    }
    close_arguments(parser);
  }

  void read_builtin(const Attribute& attribute, const Type& type) {
    Parser parser(module_, attribute.arguments);
    const auto builtin = enumerant<Builtin>(parser, builtin_names, "a builtin");
    if (builtin == Builtin::frag_depth && parser.take(',') &&
        (parser.peek().text == "less" || parser.peek().text == "greater"))
      parser.take();
    close_arguments(parser);
    result_.builtin = builtin;
    const BuiltinInfo info = builtin_info(builtin);
    if (info.feature) need(*info.feature, attribute);

    bool fits = type.kind == Type::Kind::numeric && name(type.numeric) == info.type;
    if (builtin == Builtin::front_facing) fits = type.kind == Type::Kind::boolean;
    if (builtin == Builtin::clip_distances) fits = read_clip_distances(type);
    if (!fits) fail(field_.type, fmt::format("@builtin({}) must be {}", name(builtin), info.type));
  }

  bool read_clip_distances(const Type& type) {
    if (type.length_at == 0 || type.numeric != ShaderType{}) return false;
    Parser parser(module_, type.length_at);
    const Number length = resolver_.expression(parser, true);
    adopt_fault(parser);
    result_.clip_distances = static_cast<std::uint32_t>(length.value);
    return length.type != Number::Type::not_integer && length.value >= 1 && length.value <= 8;
  }

  const ModuleData& module_;
  const Declarations& declarations_;
  Resolver& resolver_;
  const Field& field_;
  IoField result_;
};

}  // namespace

BuiltinInfo builtin_info(Builtin builtin) {
  using enum ShaderStage;
  switch (builtin) {
    case Builtin::vertex_index:
    case Builtin::instance_index: return {vertex, {}, "u32"};
    case Builtin::position: return {fragment, vertex, "vec4<f32>"};
    case Builtin::clip_distances: return {{}, vertex, "array<f32, N>, with N from 1 to 8", Feature::clip_distances};
    case Builtin::front_facing: return {fragment, {}, "bool"};
    case Builtin::frag_depth: return {{}, fragment, "f32"};
    case Builtin::primitive_index: return {fragment, {}, "u32", Feature::primitive_index};
    case Builtin::sample_index: return {fragment, {}, "u32"};
    case Builtin::sample_mask: return {fragment, fragment, "u32"};
    case Builtin::subgroup_invocation_id:
    case Builtin::subgroup_size: return {{fragment, compute}, {}, "u32", Feature::subgroups};
    case Builtin::subgroup_id:
    case Builtin::num_subgroups: return {compute, {}, "u32", Feature::subgroups};
    case Builtin::local_invocation_index:
    case Builtin::global_invocation_index:
    case Builtin::workgroup_index: return {compute, {}, "u32"};
    case Builtin::local_invocation_id:
    case Builtin::global_invocation_id:
    case Builtin::workgroup_id:
    case Builtin::num_workgroups: return {compute, {}, "vec3<u32>"};
  }
  return {};
}

IoField read_io_field(const ModuleData& module, const Declarations& declarations, Resolver& resolver,
                      const Field& field, bool is_member) {
  return IoFieldReader(module, declarations, resolver, field).read(is_member);
}

}  // namespace vertexlint::detail::wgsl
