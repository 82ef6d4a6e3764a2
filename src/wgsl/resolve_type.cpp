#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "resolver.hpp"
#include "vertexlint/input_limits.hpp"

namespace vertexlint::detail::wgsl {
namespace {

bool is_size(char c) { return c >= '2' && c <= '4'; }
std::uint8_t size_of(char c) { return static_cast<std::uint8_t>(c - '0'); }

std::optional<ScalarType> scalar_of_suffix(std::string_view suffix) {
  constexpr std::string_view suffixes[] = {"f", "h", "u", "i"};
  return value_in<ScalarType>(suffixes, suffix);
}

bool is_vector(std::string_view name) { return name.size() >= 4 && name.starts_with("vec") && is_size(name[3]); }
bool is_matrix(std::string_view name) {
  return name.size() >= 6 && name.starts_with("mat") && is_size(name[3]) && name[4] == 'x' && is_size(name[5]);
}

}  // namespace

Fault undeclared(const Token& name, std::string_view what) {
  return {Rule::invalid_shader, name.range, fmt::format("the {} {} is not declared", what, quote(name.text)),
          "is it in another file? List every file of the module", true};
}

bool Resolver::descend(Parser& parser) {
  if (depth_ >= max_nesting) parser.fail(too_deep(parser.peek().range, "expressions, consts and aliases"));
  return !parser.fault();
}

const Resolver::Resolved& Resolver::resolve(Parser& parser, const Token& use, const Declaration& declaration) {
  const auto [entry, is_new] = resolved_.try_emplace(&declaration);
  Resolved& resolved = entry->second;
  if (is_new) {
    Parser body(module_, declaration.name.range.end);
    if (declaration.kind == Declaration::Kind::alias) {
      body.expect('=', "after the name of the alias");
      resolved.type = type(body);
    } else {
      resolved.number = constant(body);
    }
    if (!body.peek().is(';')) body.unexpected("\";\"");
    resolved.fault = body.fault();
    resolved.finished = true;
  }
  if (!resolved.finished)
    parser.fail({Rule::invalid_shader, use.range, fmt::format("{} is defined in terms of itself", quote(use.text))});
  if (resolved.fault) parser.fail(*resolved.fault);
  return resolved;
}

Type Resolver::type(Parser& parser) {
  if (!descend(parser)) return {};
  const Token name = parser.expect_name("a type");
  const Declaration* declaration = declarations_.find(name.text);
  Type result;
  ++depth_;
  if (declaration == nullptr) {
    result = predeclared_type(parser, name);
  } else if (declaration->kind == Declaration::Kind::alias) {
    result = resolve(parser, name, *declaration).type;
  } else if (declaration->kind == Declaration::Kind::structure) {
    result = {.kind = Type::Kind::structure, .structure = declaration};
  } else {
    parser.fail({Rule::invalid_shader, name.range,
                 fmt::format("{} is declared in this module, and not as a type", quote(name.text))});
  }
  --depth_;
  if (parser.peek().is('<'))
    parser.fail({Rule::invalid_shader, name.range, fmt::format("{} takes no template arguments", quote(name.text))});
  return parser.fault() ? Type{} : result;
}

void Resolver::need_f16(Parser& parser, const Token& name) const {
  if (declarations_.features.contains(Feature::shader_f16)) return;
  Fault fault = needs_enable(name.range, "f16");
  fault.help = "or use f32, which float16 formats can feed too";
  parser.fail(std::move(fault));
}

Type Resolver::predeclared_type(Parser& parser, const Token& name) {
  const std::string_view text = name.text;
  if (text == "bool") return {Type::Kind::boolean};
  std::optional<ScalarType> scalar = value_in<ScalarType>(scalar_names, text);
  Type result{Type::Kind::numeric};
  if (is_vector(text)) {
    scalar = scalar_of_suffix(text.substr(4));
    result.numeric.components = size_of(text[3]);
  } else if (is_matrix(text)) {
    scalar = scalar_of_suffix(text.substr(6));
    result = {Type::Kind::matrix, {.components = size_of(text[5])}};
  }
  if (!scalar) return template_type(parser, name);
  if (scalar == ScalarType::f16) need_f16(parser, name);
  result.numeric.scalar = *scalar;
  return result;
}

Type Resolver::template_type(Parser& parser, const Token& name) {
  const std::string_view text = name.text;
  const bool vector = is_vector(text) && text.size() == 4;
  const bool matrix = is_matrix(text) && text.size() == 6;
  if (!vector && !matrix && text != "array") {
    const bool known = text == "atomic" || text == "ptr" || text.starts_with("texture_") || text.starts_with("sampler");
    if (!known) parser.fail(undeclared(name, "type"));
    parser.rewind(name.range.begin);
    parser.skip_type();
    return {};
  }

  parser.expect('<', fmt::format("after {}", text));
  const Type element = type(parser);
  const bool is_scalar = element.kind == Type::Kind::numeric && element.numeric.components == 1;
  Type result;
  if (text == "array") {
    result = {Type::Kind::array, element.numeric};
    if (parser.take(',') && element.kind == Type::Kind::numeric) result.length_at = parser.peek().range.begin;
    parser.rewind(name.range.begin);
    parser.skip_type();
    return result;
  }
  if (is_scalar)
    result = {vector ? Type::Kind::numeric : Type::Kind::matrix, {element.numeric.scalar, size_of(text.back())}};
  parser.take(',');
  parser.expect('>', "after the component type");
  return result;
}

}  // namespace vertexlint::detail::wgsl
