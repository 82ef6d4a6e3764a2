#pragma once

#include "../tables/texture_formats.hpp"
#include "interface.hpp"

namespace vertexlint::detail::wgsl {

struct HandleName {
  std::string_view name;
  ResourceKind kind;
  ViewDimension dimension = ViewDimension::d2;
  bool multisampled = false;
};

inline constexpr HandleName handle_names[] = {
    {"sampler", ResourceKind::sampler},
    {"texture_2d", ResourceKind::texture},
    {"sampler_comparison", ResourceKind::comparison_sampler},
    {"texture_1d", ResourceKind::texture, ViewDimension::d1},
    {"texture_2d_array", ResourceKind::texture, ViewDimension::d2_array},
    {"texture_3d", ResourceKind::texture, ViewDimension::d3},
    {"texture_cube", ResourceKind::texture, ViewDimension::cube},
    {"texture_cube_array", ResourceKind::texture, ViewDimension::cube_array},
    {"texture_multisampled_2d", ResourceKind::texture, ViewDimension::d2, true},
    {"texture_depth_2d", ResourceKind::depth_texture},
    {"texture_depth_2d_array", ResourceKind::depth_texture, ViewDimension::d2_array},
    {"texture_depth_cube", ResourceKind::depth_texture, ViewDimension::cube},
    {"texture_depth_cube_array", ResourceKind::depth_texture, ViewDimension::cube_array},
    {"texture_depth_multisampled_2d", ResourceKind::depth_texture, ViewDimension::d2, true},
    {"texture_storage_1d", ResourceKind::storage_texture, ViewDimension::d1},
    {"texture_storage_2d", ResourceKind::storage_texture},
    {"texture_storage_2d_array", ResourceKind::storage_texture, ViewDimension::d2_array},
    {"texture_storage_3d", ResourceKind::storage_texture, ViewDimension::d3},
    {"texture_external", ResourceKind::external_texture},
};

/// In the order of `Access`.
inline constexpr std::string_view access_mode_names[] = {"read", "write", "read_write"};

/// Reads one of `names`, which are in the order of `Enum`.
template <class Enum, std::size_t N>
constexpr Enum enumerant_in(const std::string_view (&names)[N], const Text& text, Parser& parser, SourceRange name,
                            Expected what) {
  const std::optional<Enum> value = value_in<Enum>(names, text[name]);
  if (!value) parser.fail({Code::unknown_enumerant, name, {}, static_cast<std::uint64_t>(what)});
  return value.value_or(Enum{});
}

constexpr Access read_access_mode(const Text& text, Parser& parser) {
  return enumerant_in<Access>(access_mode_names, text, parser, parser.enumerant_argument(Expected::access_mode).range,
                              Expected::access_mode);
}

/// In the order of `AddressSpace`. `handle` cannot be written, and `push_constant` is wgpu's.
inline constexpr std::string_view address_space_names[] = {"",          "uniform", "storage",  "immediate",
                                                           "workgroup", "private", "function", "push_constant"};

constexpr AddressSpace read_address_space(Interface& module, Parser& parser) {
  const SourceRange name = parser.enumerant_argument(Expected::address_space).range;
  const auto space =
      enumerant_in<AddressSpace>(address_space_names, module.text, parser, name, Expected::address_space);
  if (space == AddressSpace::native) module.note_native({Code::native_only, name});
  return space;
}

/// Reads what is left of the arguments of a `var` or a `ptr`: an access mode, if there is one, and the `>`.
constexpr Access read_access_in(AddressSpace space, const Text& text, Parser& parser) {
  Access access = Access::read;
  if (parser.take(',') && parser.token.kind != '>') {
    const SourceRange mode = parser.token.range;
    access = read_access_mode(text, parser);
    if (space != AddressSpace::storage) parser.fail({Code::access_outside_storage, mode});
    if (access == Access::write) parser.fail({Code::write_only_storage, mode});
    parser.take(',');
  }
  parser.expect('>', Expected::template_close);
  return access;
}

constexpr std::uint64_t scalar_size(const Type& type) {
  return type.is_wide ? 8 : type.numeric.scalar == ScalarType::f16 ? 2 : 4;
}

/// Reads types into the module's table, each alias once. A failure is left in the parser, and gives an `other`.
class TypeReader {
 public:
  constexpr explicit TypeReader(Interface& read) : module(read) {}

  constexpr std::uint32_t type(Parser& parser) {
    if (!descend(parser)) return module.types.add({});
    const Token name = parser.expect_name(Expected::type);
    const std::uint32_t declared = module.names.find(name.range);
    const std::uint32_t result =
        declared == no_index ? predeclared(parser, name) : declared_type(parser, name.range, declared);
    --depth_;
    if (parser.token.kind == '<') parser.fail({Code::not_a_template, name.range});
    return parser.fault.code == Code::none ? result : module.types.add({});
  }

  /// The type that a struct or an alias declares.
  constexpr std::uint32_t declared_type(Parser& parser, SourceRange use, std::uint32_t index) {
    Declaration& declaration = module.declarations.items[index];
    if (declaration.kind == DeclarationKind::structure) {
      if (declaration.meaning == no_index)
        declaration.meaning = module.types.add({.kind = TypeKind::structure, .inner = index});
      return declaration.meaning;
    }
    if (declaration.kind != DeclarationKind::alias) {
      parser.fail({Code::not_a_type, use});
      return module.types.add({});
    }
    if (declaration.meaning == no_index) {
      declaration.meaning = module.resolved.add({.type = module.types.add({})});
      Parser body(module.text, declaration.name_end);
      body.expect('=', Expected::alias_equals);
      const std::uint32_t meant = type(body);
      finish(declaration, body, meant, {});
    }
    return resolved(parser, use, declaration).type;
  }

  Interface& module;

 protected:
  /// A level takes at most four frames, so that `max_nesting` of them fit in the 512 that compilers allow.
  constexpr bool descend(Parser& parser) {
    if (depth_ >= max_nesting) parser.fail_too_deep(parser.token.range, Nesting::definitions);
    if (parser.fault.code != Code::none) return false;
    ++depth_;
    return true;
  }

  constexpr void finish(const Declaration& declaration, Parser& body, std::uint32_t type, Number number) {
    if (body.token.kind != ';') body.unexpected(Expected::semicolon);
    module.resolved.items[declaration.meaning] = {true, type, number, body.fault};
  }

  constexpr const Resolved& resolved(Parser& parser, SourceRange use, const Declaration& declaration) const {
    const Resolved& known = module.resolved.items[declaration.meaning];
    if (!known.finished) parser.fail({Code::cycle, use});
    if (known.fault.code != Code::none) parser.fail(known.fault);
    return known;
  }

  std::uint32_t depth_ = 0;

 private:
  static constexpr bool is_size(char c) { return c >= '2' && c <= '4'; }

  constexpr std::uint32_t predeclared(Parser& parser, const Token& name) {
    const char* const text = module.text.bytes + name.range.begin;
    const std::uint32_t size = name.range.end - name.range.begin;
    Type result{TypeKind::numeric};
    std::uint32_t stem = 0;
    if (name.word >= Word::f32 && name.word <= Word::i32) {
      result.numeric.scalar = static_cast<ScalarType>(static_cast<int>(name.word) - static_cast<int>(Word::f32));
    } else if (size >= 4 && text[0] == 'v' && text[1] == 'e' && text[2] == 'c' && is_size(text[3])) {
      stem = 4;
    } else if (size >= 6 && text[0] == 'm' && text[1] == 'a' && text[2] == 't' && is_size(text[3]) && text[4] == 'x' &&
               is_size(text[5])) {
      stem = 6;
      result = {.kind = TypeKind::matrix, .columns = static_cast<std::uint8_t>(text[3] - '0')};
    } else if (name.word == Word::array) {
      result = {.kind = TypeKind::array, .inner = first_argument(parser, name)};
      if (parser.take(',') && parser.token.kind != '>') result.length_at = parser.token.range.begin;
      parser.close_template();
    } else if (name.word == Word::atomic) {
      result.kind = TypeKind::atomic;
      take_component(parser, name, Component::atomic, result);
    } else {
      return opaque(parser, name);
    }

    if (stem != 0) {
      result.numeric.components = static_cast<std::uint8_t>(text[stem - 1] - '0');
      size == stem ? take_component(parser, name, stem == 4 ? Component::scalar : Component::floating, result)
                   : take_suffix(parser, name, stem, result);
    }
    if (result.numeric.scalar == ScalarType::f16 && !module.summary.features.contains(Feature::shader_f16)) {
      parser.fail({Code::needs_enable, name.range, {}, static_cast<std::uint64_t>(Feature::shader_f16)});
    }
    return module.types.add(result);
  }

  /// A template's argument may be in parentheses like any expression.
  constexpr std::uint32_t first_argument(Parser& parser, const Token& name) {
    parser.expect('<', Expected::template_open, name.range);
    return argument(parser);
  }

  constexpr std::uint32_t argument(Parser& parser) {
    std::uint32_t parentheses = 0;
    while (parser.take('(')) ++parentheses;
    const std::uint32_t result = type(parser);
    for (; parentheses > 0; --parentheses) parser.expect(')', Expected::expression_close);
    return result;
  }

  constexpr bool is_component(const Type& type, Component wanted) const {
    const bool is_scalar = type.numeric.components == 1;
    if (type.kind == TypeKind::boolean) return is_scalar && wanted == Component::scalar;
    if (type.kind != TypeKind::numeric) return false;
    const bool is_float = type.numeric.family() == Family::floating;
    switch (wanted) {
      case Component::scalar: return is_scalar;
      case Component::floating: return is_scalar && is_float;
      case Component::sampled: return is_scalar && type.numeric.scalar != ScalarType::f16;
      case Component::atomic:
        return is_scalar ? !is_float
                         : type.numeric == ShaderType{ScalarType::u32, 2} &&
                               module.summary.features.contains(Feature::atomic_vec2u_min_max);
    }
    return false;
  }

  constexpr void take_component(Parser& parser, const Token& name, Component wanted, Type& result) {
    const std::uint32_t index = first_argument(parser, name);
    const Type& component = module.types.items[index];
    const Fault fault{Code::component_type,
                      {name.range.begin, parser.token.range.end},
                      name.range,
                      static_cast<std::uint64_t>(wanted)};
    if (wanted == Component::atomic && component.kind == TypeKind::numeric && component.numeric == ShaderType{}) {
      module.note_native(fault);
    } else if (!is_component(component, wanted)) {
      parser.fail(fault);
    }
    result.numeric.scalar = component.numeric.scalar;
    result.is_wide = component.is_wide;
    if (wanted == Component::atomic) result.numeric = component.numeric;
    if (component.kind == TypeKind::boolean) result.kind = TypeKind::boolean;
    parser.take(',');
    parser.expect('>', Expected::component_close);
  }

  constexpr void take_suffix(Parser& parser, const Token& name, std::uint32_t stem, Type& result) const {
    // In the order of `ScalarType`. A matrix has only the first two.
    const std::uint32_t choices = name.range.begin + stem + 1 != name.range.end ? 0
                                  : result.kind == TypeKind::matrix             ? 2
                                                                                : 4;
    std::uint32_t index = 0;
    while (index < choices && "fhui"[index] != module.text.bytes[name.range.end - 1]) ++index;
    if (index == choices) return parser.fail({Code::undeclared_type, name.range});
    result.numeric.scalar = static_cast<ScalarType>(index);
  }

  /// The predeclared types that hold no numbers.
  constexpr std::uint32_t opaque(Parser& parser, const Token& name) {
    if (name.word == Word::bool_) return module.types.add({TypeKind::boolean});
    const std::string_view text = module.text[name.range];
    for (const HandleName& known : handle_names) {
      if (known.name == text) return handle(parser, name, known);
    }
    if (text == "ptr") return pointer(parser, name);
    if (name.word != Word::buffer) return native(parser, name);
    Type result{TypeKind::buffer};
    if (parser.take('<')) {
      result.length_at = parser.token.range.begin;
      parser.close_template();
    }
    return module.types.add(result);
  }

  constexpr std::uint32_t pointer(Parser& parser, const Token& name) {
    parser.expect('<', Expected::template_open, name.range);
    Type result{.kind = TypeKind::pointer, .space = read_address_space(module, parser)};
    parser.expect(',', Expected::type);
    result.inner = argument(parser);
    result.access = read_access_in(result.space, module.text, parser);
    return module.types.add(result);
  }

  /// wgpu's own types. An array of bindings stands for its element.
  constexpr std::uint32_t native(Parser& parser, const Token& name) {
    const std::string_view text = module.text[name.range];
    std::uint32_t result = 0;
    if (text == "f64" || text == "u64" || text == "i64") {
      const ScalarType scalar = text == "f64" ? ScalarType::f32 : text == "u64" ? ScalarType::u32 : ScalarType::i32;
      result = module.types.add({.kind = TypeKind::numeric, .numeric = {scalar}, .is_wide = true});
    } else if (text == "binding_array") {
      result = first_argument(parser, name);
      parser.close_template();
    } else {
      if (text != "acceleration_structure" && text != "ray_query") parser.fail({Code::undeclared_type, name.range});
      if (parser.take('<')) parser.close_template();
      result = module.types.add({});
    }
    if (!parser.failed()) module.note_native({Code::native_only, name.range});
    return result;
  }

  /// WGSL spells a texel format as WebGPU spells the texture's.
  static constexpr bool is_texel_format(std::string_view name) {
    return textures::format_named(name).write_only != textures::never;
  }

  constexpr std::uint32_t handle(Parser& parser, const Token& name, const HandleName& known) {
    Type result{TypeKind::handle};
    Handle details{known.kind, known.dimension, known.multisampled, Access::read, name.range};
    if (known.kind == ResourceKind::texture) {
      take_component(parser, name, Component::sampled, result);
    } else if (known.kind == ResourceKind::storage_texture) {
      parser.expect('<', Expected::template_open, name.range);
      details.texel_format = parser.enumerant_argument(Expected::texel_format).range;
      const Fault unknown{
          Code::unknown_enumerant, details.texel_format, {}, static_cast<std::uint64_t>(Expected::texel_format)};
      if (!is_texel_format(module.text[details.texel_format]))
        module.text[details.texel_format] == "r64uint" ? module.note_native(unknown) : parser.fail(unknown);
      parser.expect(',', Expected::access_mode);
      if (module.text[parser.token.range] == "atomic") {
        module.note_native({Code::native_only, parser.expect_name(Expected::access_mode).range});
        details.access = Access::read_write;
      } else {
        details.access = read_access_mode(module.text, parser);
      }
      parser.take(',');
      parser.expect('>', Expected::template_close);
    }
    result.inner = module.handles.add(details);
    return module.types.add(result);
  }
};

}  // namespace vertexlint::detail::wgsl
