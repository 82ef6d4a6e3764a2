#pragma once

#include "constants.hpp"

namespace vertexlint::detail::wgsl {

/// Evaluates the condition of a `const_assert`, as far as it is made of comparisons of integers.
class AssertionReader {
 public:
  constexpr explicit AssertionReader(Evaluator& evaluator) : evaluator_(evaluator), module_(evaluator.module) {}

  constexpr Fault read(std::uint32_t offset) {
    Parser parser(module_.text, offset);
    operands_left_ = most_operands;
    const std::optional<bool> holds = condition(parser);
    if (holds == false && parser.token.kind == ';') return {Code::assertion_fails, {offset, parser.previous_end}};
    if (holds) return {};
    Parser number(module_.text, offset);
    const bool is_integer = evaluator_.expression(number).type != Number::Type::not_integer;
    return is_integer && !number.failed() ? Fault{Code::assertion_type, {offset, number.previous_end}} : Fault{};
  }

 private:
  /// A const may be named many times over, so this bounds both the work and the depth.
  static constexpr std::uint32_t most_operands = 64;

  constexpr std::optional<bool> condition(Parser& parser) {
    std::optional<bool> result = operand(parser);
    const char joiner = parser.token.kind;
    while (result && (joiner == '&' || joiner == '|') && parser.is_pair(joiner, joiner)) {
      parser.next();
      parser.next();
      const std::optional<bool> next = operand(parser);
      result = next ? std::optional(joiner == '&' ? *result && *next : *result || *next) : std::nullopt;
    }
    return parser.token.kind == ';' || parser.token.kind == ')' ? result : std::nullopt;
  }

  constexpr std::optional<bool> operand(Parser& parser) {
    if (operands_left_ == 0) return std::nullopt;
    --operands_left_;
    if (Parser tried = parser; comparison(tried).has_value()) return comparison(parser);
    const Token token = parser.token;
    parser.next();
    if (token.word == Word::true_ || token.word == Word::false_) return token.word == Word::true_;
    if (token.kind == '!') {
      const std::optional<bool> inner = operand(parser);
      return inner ? std::optional(!*inner) : std::nullopt;
    }
    if (token.kind == '(') {
      const std::optional<bool> inner = condition(parser);
      return parser.take(')') ? inner : std::nullopt;
    }
    const std::uint32_t index = token.kind == name_token ? module_.names.find(token.range) : no_index;
    if (index == no_index || module_.declarations[index].kind != DeclarationKind::constant) return std::nullopt;
    Parser body(module_.text, module_.declarations[index].name_end);
    if (body.take(':')) body.skip_type();
    return body.take('=') ? condition(body) : std::nullopt;
  }

  constexpr std::optional<bool> comparison(Parser& parser) {
    const Number left = evaluator_.expression(parser, false, true);
    const char sign = parser.token.kind;
    const bool or_equal = parser.is_pair(sign, '=');
    if (sign != '<' && sign != '>' && !(or_equal && (sign == '=' || sign == '!'))) return std::nullopt;
    parser.next();
    if (or_equal) parser.next();
    const Number right = evaluator_.expression(parser, false, true);
    if (parser.failed() || left.type == Number::Type::not_integer || right.type == Number::Type::not_integer)
      return std::nullopt;
    if (left.value == right.value) return or_equal && sign != '!';
    return sign == '!' || sign == (left.value < right.value ? '<' : '>');
  }

  Evaluator& evaluator_;
  Interface& module_;
  std::uint32_t operands_left_ = 0;
};

}  // namespace vertexlint::detail::wgsl
