#pragma once

#include "types.hpp"

namespace vertexlint::detail::wgsl {

/// Evaluates integer const-expressions on demand, each const once. Beyond those it declines, and never guesses.
class Evaluator : public TypeReader {
 public:
  using TypeReader::TypeReader;

  /// Stops at a comma or a closing bracket.
  constexpr Number expression(Parser& parser, bool in_template = false, bool stops_at_comparison = false) {
    // WGSL gives shifts and bit operators no precedence: their operands are unary expressions, and a mix needs
    // parentheses.
    Number value = unary(parser);
    const Token first = parser.token;
    if (first.kind == ')' || first.kind == ';' || first.kind == ',') return value;
    if (at_shift(parser, in_template)) {
      parser.next();
      parser.next();
      value = accepted(parser, first, apply_binary(first.kind, value, unary(parser)));
    } else if (at_bit_operator(parser)) {
      while (at_bit_operator(parser) && parser.take(first.kind))
        value = accepted(parser, first, apply_binary(first.kind, value, unary(parser)));
    } else {
      // `value` is the product so far, which `sign` will add to `sum`.
      Number sum;
      for (Token sign{};;) {
        const Token operation = parser.token;
        if (is_one_of(operation, "*/%")) {
          parser.next();
          value = accepted(parser, operation, apply_binary(operation.kind, value, unary(parser)));
          continue;
        }
        if (sign.kind != end_token) value = accepted(parser, sign, apply_binary(sign.kind, sum, value));
        if (!is_one_of(parser.token, "+-")) break;
        sum = value;
        sign = operation;
        parser.next();
        value = unary(parser);
      }
    }
    if (at_shift(parser, in_template) || at_bit_operator(parser) || is_one_of(parser.token, "+-*/%")) {
      parser.fail({Code::mixed_operators, parser.token.range});
    } else if (!stops_at_comparison && is_one_of(parser.token, in_template ? "<=!&|" : "<>=!&|")) {
      return decline(parser, parser.token.range);
    }
    return value;
  }

  /// A size that may depend on overrides. Until `give` has said what they are, one that does is declined.
  constexpr Number overridable(Parser& parser, bool in_template) {
    takes_overrides_ = true;
    met_override = false;
    const Number value = expression(parser, in_template);
    takes_overrides_ = false;
    return value;
  }

  /// By declaration, the value that a pipeline gives an override, if it gives one.
  constexpr void give(View<std::optional<double>> values) {
    given_ = values;
    overridden_.reset(module.declarations.size);
  }

  bool met_override = false;  ///< In the last `overridable`.

  /// The one argument of an attribute such as `@location`. A fault goes to `fault`, unless that has one.
  constexpr std::uint32_t unsigned_argument(const Attribute& attribute, Fault& fault) {
    Parser parser(module.text, attribute.arguments);
    const Number number = expression(parser);
    parser.take(',');
    parser.expect(')', Expected::arguments_close);
    const auto value = static_cast<std::uint64_t>(number.value);
    if (number.type == Number::Type::not_integer) {
      parser.fail({Code::not_an_integer, attribute.range()});
    } else if (number.value < 0 || (number.type == Number::Type::abstract && !fits(number.value, Number::Type::i32))) {
      parser.fail({number.value < 0 ? Code::negative : Code::past_i32, attribute.range(), {}, value});
    }
    if (fault.code == Code::none) fault = parser.fault;
    return parser.fault.code == Code::none ? static_cast<std::uint32_t>(value) : 0;
  }

 private:
  static constexpr bool is_one_of(const Token& token, const char* operations) {
    while (*operations != '\0' && *operations != token.kind) ++operations;
    return *operations != '\0';
  }

  static constexpr bool at_shift(const Parser& parser, bool in_template) {
    return parser.is_pair('<', '<') || (!in_template && parser.is_pair('>', '>'));
  }

  static constexpr bool at_bit_operator(const Parser& parser) {
    return is_one_of(parser.token, "&|^") && !parser.is_pair('&', '&') && !parser.is_pair('|', '|');
  }

  static constexpr Number decline(Parser& parser, SourceRange what) {
    parser.fail({Code::unevaluated, what});
    return {};
  }

  /// Turns an arithmetic error into the parser's fault.
  static constexpr Number accepted(Parser& parser, const Token& at, Number number) {
    if (number.error != Number::Error::none)
      parser.fail({Code::arithmetic, at.range, {}, static_cast<std::uint64_t>(number.error)});
    return parser.fault.code == Code::none ? number : Number{};
  }

  constexpr std::optional<Number::Type> number_type(std::uint32_t index) const {
    const Type& type = module.types[index];
    if (type.kind == TypeKind::boolean && type.numeric.components == 1) return Number::Type::not_integer;
    if (type.kind != TypeKind::numeric || type.numeric.components != 1 || type.is_wide) return std::nullopt;
    if (type.numeric.family() == Family::floating) return Number::Type::not_integer;
    return type.numeric.scalar == ScalarType::u32 ? Number::Type::u32 : Number::Type::i32;
  }

  constexpr Number unary(Parser& parser) {
    if (!descend(parser)) return {};
    const Token token = parser.token;
    const bool starts = token.kind == number_token || token.kind == name_token || is_one_of(token, "(-~!");
    starts ? parser.next() : parser.unexpected(Expected::expression);
    Number value;
    if (token.kind == number_token) {
      value = accepted(parser, token,
                       parse_number(module.text.bytes + token.range.begin, module.text.bytes + token.range.end));
    } else if (token.kind == name_token) {
      const std::uint32_t declared = module.names.find(token.range);
      const DeclarationKind kind =
          declared == no_index ? DeclarationKind::function : module.declarations.items[declared].kind;
      if (kind == DeclarationKind::constant) {
        value = constant(parser, token.range, module.declarations.items[declared]);
      } else {
        value = kind == DeclarationKind::override && takes_overrides_ ? overridden(parser, token, declared)
                                                                      : call(parser, token, declared);
      }
    } else if (token.kind == '(') {
      value = expression(parser);
      parser.expect(')', Expected::expression_close);
    } else if (token.kind == '!') {
      decline(parser, token.range);
    } else if (starts) {
      value = accepted(parser, token, apply_unary(token.kind, unary(parser)));
    }
    --depth_;
    return parser.token.kind == '.' || parser.token.kind == '[' ? decline(parser, parser.token.range) : value;
  }

  constexpr Number constant(Parser& parser, SourceRange use, Declaration& declaration) {
    if (declaration.meaning == no_index) {
      declaration.meaning = module.resolved.add({});
      Parser body(module.text, declaration.name_end);
      std::optional<Number::Type> declared;
      Token type_name{};
      if (body.take(':')) {
        type_name = body.token;
        declared = number_type(type(body));
        if (!declared) decline(body, type_name.range);
      }
      body.expect('=', Expected::const_equals);
      const bool took_overrides = takes_overrides_;
      takes_overrides_ = false;
      const Number value = expression(body);
      takes_overrides_ = took_overrides;
      finish(declaration, body, 0, declared ? accepted(body, type_name, coerce(value, *declared)) : value);
    }
    return resolved(parser, use, declaration).number;
  }

  /// Only an integer has a value here.
  constexpr Number overridden(Parser& parser, const Token& name, std::uint32_t index) {
    met_override = true;
    if (given_.empty()) return decline(parser, name.range);
    if (overridden_.items[index].type == 0) {
      overridden_.items[index] = {.type = 1, .fault = {Code::cycle, name.range}};
      Parser body(module.text, module.declarations.items[index].name_end);
      std::optional<Number::Type> declared;
      if (body.take(':')) declared = number_type(type(body));
      Number value;
      if (!declared || !given_[index]) value = body.take('=') ? expression(body) : decline(body, name.range);
      const Number::Type kind =
          declared.value_or(value.type == Number::Type::abstract ? Number::Type::i32 : value.type);
      if (given_[index]) {
        const double given = *given_[index];
        value = given > -0x1p32 && given < 0x1p32 ? checked(static_cast<std::int64_t>(given), kind) : overflow;
        // `pipeline-constant` reports a value that does not fit.
        if (value.error != Number::Error::none) decline(body, name.range);
      }
      value = accepted(body, name, coerce(value, kind));
      overridden_.items[index] = {true, 1, value, body.fault};
    }
    if (overridden_.items[index].fault.code != Code::none) parser.fail(overridden_.items[index].fault);
    return overridden_.items[index].number;
  }

  /// The integer type that `name(...)` converts to, or `abstract` for a builtin that is evaluated. Anything else fails.
  constexpr Number::Type callee(Parser& parser, const Token& name, std::uint32_t declared) {
    if (declared != no_index) {
      const DeclarationKind kind = module.declarations[declared].kind;
      if (kind != DeclarationKind::alias && kind != DeclarationKind::structure)
        parser.fail({Code::not_a_const, name.range});
      const Number::Type target =
          number_type(declared_type(parser, name.range, declared)).value_or(Number::Type::not_integer);
      if (target != Number::Type::not_integer) return target;
    } else if (parser.token.kind != '(') {
      if (parser.token.kind != '<' || parser.is_pair('<', '<')) parser.fail({Code::undeclared_name, name.range});
    } else if (name.word == Word::u32 || name.word == Word::i32) {
      return name.word == Word::u32 ? Number::Type::u32 : Number::Type::i32;
    } else if (name.word >= Word::min && name.word <= Word::clamp) {
      return Number::Type::abstract;
    }
    decline(parser, name.range);
    return Number::Type::abstract;
  }

  /// Any name that is no const.
  constexpr Number call(Parser& parser, const Token& name, std::uint32_t declared) {
    if (name.word == Word::true_ || name.word == Word::false_) return {Number::Type::not_integer};
    const Number::Type target = callee(parser, name, declared);
    parser.expect('(', Expected::call_open);
    Number arguments[4];
    std::uint32_t count = 0;
    while (parser.token.kind != ')' && !parser.failed() && count < 4) {
      arguments[count++] = expression(parser);
      if (!parser.take(',')) break;
    }
    parser.expect(')', Expected::arguments_close);

    Number result{.error = Number::Error::argument_count};
    if (target != Number::Type::abstract) {
      if (arguments[0].type == Number::Type::not_integer) return decline(parser, name.range);
      if (count <= 1) result = convert(arguments[0], target);
    } else if (name.word == Word::abs) {
      if (count == 1) result = arguments[0].value < 0 ? apply_unary('-', arguments[0]) : arguments[0];
    } else if (name.word == Word::clamp) {
      if (count == 3) result = apply_clamp(arguments[0], arguments[1], arguments[2]);
    } else if (count == 2) {
      result = apply_binary(name.word == Word::min ? 'm' : 'M', arguments[0], arguments[1]);
    }
    return accepted(parser, name, result);
  }

  bool takes_overrides_ = false;
  View<std::optional<double>> given_;
  Table<Resolved> overridden_;  ///< By declaration. A `type` of 1 marks one that has been begun.
};

}  // namespace vertexlint::detail::wgsl
