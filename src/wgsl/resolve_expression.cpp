#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "resolver.hpp"

namespace vertexlint::detail::wgsl {
namespace {

Number decline(Parser& parser, const Token& token) {
  parser.fail({Rule::unevaluated_location, token.range,
               fmt::format("a shader interface depends on {}, which vertexlint does not evaluate", quote(token.text)),
               "use integers, consts, arithmetic and bit operators, u32(), i32(), min, max, clamp and abs"});
  return {};
}

/// Turns an arithmetic error into the parser's fault.
Number checked(Parser& parser, const Token& at, Number number) {
  if (!number.error.empty()) parser.fail({Rule::invalid_shader, at.range, std::string(number.error)});
  return parser.fault() ? Number{} : number;
}

bool is_one_of(const Token& token, std::string_view operations) {
  return token.kind == Token::Kind::punctuation && operations.find(token.text[0]) != std::string_view::npos;
}

bool at_shift(const Parser& parser, bool in_template) {
  return parser.is_pair("<<") || (!in_template && parser.is_pair(">>"));
}

bool at_bit_operator(const Parser& parser) {
  return is_one_of(parser.peek(), "&|^") && !parser.is_pair("&&") && !parser.is_pair("||");
}

std::optional<Number::Type> number_type(const Type& type) {
  if (type.kind == Type::Kind::boolean) return Number::Type::not_integer;
  if (type.kind != Type::Kind::numeric || type.numeric.components != 1) return std::nullopt;
  if (type.numeric.family() == Family::floating) return Number::Type::not_integer;
  return type.numeric.scalar == ScalarType::u32 ? Number::Type::u32 : Number::Type::i32;
}

std::optional<Number> apply_builtin(std::string_view name, const std::vector<Number>& arguments) {
  if (arguments.size() == 2 && (name == "min" || name == "max"))
    return apply_binary(name == "min" ? 'm' : 'M', arguments[0], arguments[1]);
  if (arguments.size() == 1 && name == "abs")
    return arguments[0].value < 0 ? apply_unary('-', arguments[0]) : arguments[0];
  if (arguments.size() != 3 || name != "clamp") return std::nullopt;
  const Number raised = apply_binary('M', arguments[0], arguments[1]);
  const Number result = raised.error.empty() ? apply_binary('m', raised, arguments[2]) : raised;
  if (result.type != Number::Type::not_integer && arguments[1].value > arguments[2].value) {
    return Number{.error = "the low bound is above the high one"};
  }
  return result;
}

}  // namespace

// WGSL gives shifts and bit operators no precedence: their operands are unary expressions, and a mix needs parentheses.
Number Resolver::expression(Parser& parser, bool in_template) {
  Number value = unary(parser);
  const Token first = parser.peek();
  if (at_shift(parser, in_template)) {
    parser.take();
    parser.take();
    value = checked(parser, first, apply_binary(first.text[0], value, unary(parser)));
  } else if (at_bit_operator(parser)) {
    while (at_bit_operator(parser) && parser.take(first.text[0])) {
      value = checked(parser, first, apply_binary(first.text[0], value, unary(parser)));
    }
  } else {
    value = product(parser, value);
    while (is_one_of(parser.peek(), "+-")) {
      const Token operation = parser.take();
      value = checked(parser, operation, apply_binary(operation.text[0], value, product(parser, unary(parser))));
    }
  }

  const Token next = parser.peek();
  if (at_shift(parser, in_template) || at_bit_operator(parser) || is_one_of(next, "+-*/%")) {
    parser.fail({Rule::invalid_shader, next.range, "WGSL needs parentheses to mix these operators"});
  } else if (is_one_of(next, in_template ? "<=!&|" : "<>=!&|")) {
    return decline(parser, next);
  }
  return value;
}

Number Resolver::product(Parser& parser, Number left) {
  while (is_one_of(parser.peek(), "*/%")) {
    const Token operation = parser.take();
    left = checked(parser, operation, apply_binary(operation.text[0], left, unary(parser)));
  }
  return left;
}

Number Resolver::unary(Parser& parser) {
  if (!descend(parser)) return {};
  ++depth_;
  Number value;
  if (is_one_of(parser.peek(), "-~")) {
    const Token operation = parser.take();
    value = checked(parser, operation, apply_unary(operation.text[0], unary(parser)));
  } else {
    value = primary(parser);
  }
  --depth_;
  return is_one_of(parser.peek(), ".[") ? decline(parser, parser.peek()) : value;
}

Number Resolver::primary(Parser& parser) {
  const Token token = parser.peek();
  if (token.kind == Token::Kind::number) return checked(parser, token, parse_number(parser.take().text));
  if (token.kind == Token::Kind::name) return named(parser, parser.take());
  if (token.is('!')) return decline(parser, token);
  if (!parser.take('(')) parser.unexpected("an expression");
  const Number value = expression(parser);
  parser.expect(')', "after the expression");
  return value;
}

Number Resolver::named(Parser& parser, const Token& name) {
  if (name.text == "true" || name.text == "false") return {Number::Type::not_integer};
  const Declaration* declaration = declarations_.find(name.text);
  if (declaration == nullptr) {
    if (parser.peek().is('(')) return call(parser, name, nullptr);
    if (parser.peek().is('<') && !parser.is_pair("<<")) return decline(parser, name);
    parser.fail(undeclared(name, "name"));
    return {};
  }
  if (declaration->kind == Declaration::Kind::constant) return resolve(parser, name, *declaration).number;
  if (declaration->kind == Declaration::Kind::alias) return call(parser, name, declaration);
  if (declaration->kind == Declaration::Kind::structure) return decline(parser, name);
  parser.fail({Rule::invalid_shader, name.range,
               fmt::format("{} is not a const, so an interface cannot depend on it", quote(name.text)),
               "declare it with const"});
  return {};
}

Number Resolver::call(Parser& parser, const Token& name, const Declaration* declaration) {
  const std::string_view text = name.text;
  std::optional<Number::Type> target;
  if (declaration != nullptr) {
    target = number_type(resolve(parser, name, *declaration).type);
  } else if (text == "u32" || text == "i32") {
    target = text == "u32" ? Number::Type::u32 : Number::Type::i32;
  }
  const bool is_builtin =
      declaration == nullptr && (text == "min" || text == "max" || text == "abs" || text == "clamp");
  if (!is_builtin && (!target || target == Number::Type::not_integer)) return decline(parser, name);

  std::vector<Number> arguments;
  parser.expect('(', "after the type");
  while (!parser.peek().is(')') && !parser.fault() && arguments.size() <= 3) {
    arguments.push_back(expression(parser));
    if (!parser.take(',')) break;
  }
  parser.expect(')', "after the arguments");

  constexpr Number miscounted{.error = "this call has the wrong number of arguments"};
  if (!target) return checked(parser, name, apply_builtin(text, arguments).value_or(miscounted));
  if (arguments.empty()) return {*target};
  if (arguments[0].type == Number::Type::not_integer) return decline(parser, name);
  return checked(parser, name, arguments.size() == 1 ? convert(arguments[0], *target) : miscounted);
}

Number Resolver::constant(Parser& parser) {
  std::optional<Number::Type> declared;
  Token type_name;
  if (parser.take(':')) {
    type_name = parser.peek();
    declared = number_type(type(parser));
    if (!declared) return decline(parser, type_name);
  }
  parser.expect('=', "and the value of the const");
  const Number value = expression(parser);
  return declared ? checked(parser, type_name, coerce(value, *declared)) : value;
}

}  // namespace vertexlint::detail::wgsl
