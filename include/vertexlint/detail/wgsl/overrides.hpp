#pragma once

#include "constants.hpp"

namespace vertexlint::detail::wgsl {

/// Reads overrides. One with no stated type has that of its default, which is inferred where literals, other
/// constants, conversions and operators settle it.
class OverrideReader : Evaluator {
 public:
  using Evaluator::Evaluator;

  /// A fault goes to `fault`, unless that has one.
  constexpr ShaderOverride read(std::uint32_t index, Fault& fault) {
    const Declaration& declaration = module.declarations[index];
    ShaderOverride result{
        .name = module.text[declaration.name()], .type = concrete(type_of(index)), .range = declaration.name()};
    Parser parser(module.text, declaration.begin);
    Attributes attributes;
    parser.attributes(attributes);
    if (attributes.has(Word::id)) result.id = unsigned_argument(attributes[Word::id], fault);
    while (parser.token.kind != '=' && parser.token.kind != ';' && parser.token.kind != end_token) parser.next();
    result.has_default = parser.token.kind == '=';
    return result;
  }

  /// Whether an initializer cannot have the scalar type that is declared for it. What is not known fits.
  constexpr bool contradicts(std::uint32_t type_at, std::uint32_t initializer_at) {
    Parser spelling(module.text, type_at);
    Parser initializer(module.text, initializer_at);
    const Inferred declared = scalar_type(spelling);
    const Inferred given = infer(initializer);
    if (declared == Inferred::unknown || given == Inferred::unknown || declared == given) return false;
    return given > Inferred::unknown || declared < (given == Inferred::abstract_int ? Inferred::i32 : Inferred::f32);
  }

  constexpr OverrideType type_of_override(std::uint32_t index) { return concrete(type_of(index)); }

 private:
  /// An arithmetic operator's result has the later of its operands' types.
  enum class Inferred : std::uint8_t { unread, abstract_int, abstract_float, unknown, boolean, i32, u32, f32, f16 };

  static constexpr OverrideType concrete(Inferred type) {
    using enum OverrideType;
    constexpr OverrideType types[] = {unknown, i32, f32, unknown, boolean, i32, u32, f32, f16};
    return types[static_cast<int>(type)];
  }

  constexpr Inferred scalar_type(Parser& parser) {
    const std::uint32_t index = type(parser);
    const Type& named = module.types[index];
    if (named.kind == TypeKind::boolean && named.numeric.components == 1) return Inferred::boolean;
    constexpr Inferred scalars[] = {Inferred::f32, Inferred::f16, Inferred::u32, Inferred::i32};
    return named.kind == TypeKind::numeric && named.numeric.components == 1 && !named.is_wide
               ? scalars[static_cast<int>(named.numeric.scalar)]
               : Inferred::unknown;
  }

  /// Of an override or a const.
  constexpr Inferred type_of(std::uint32_t index) {
    if (known_.size == 0) known_.reset(module.declarations.size);
    if (known_[index] != Inferred::unread) return known_[index];
    known_[index] = Inferred::unknown;
    Parser parser(module.text, module.declarations[index].name_end);
    Inferred result = Inferred::unknown;
    if (parser.take(':')) {
      result = scalar_type(parser);
    } else if (parser.take('=')) {
      result = infer(parser);
    }
    if (module.declarations[index].kind == DeclarationKind::override && result < Inferred::unknown) {
      result = result == Inferred::abstract_int ? Inferred::i32 : Inferred::f32;
    }
    return known_[index] = result;
  }

  constexpr Inferred literal(SourceRange range) const {
    const char* const text = module.text.bytes + range.begin;
    const char suffix = module.text.bytes[range.end - 1];
    if (parse_number(text, module.text.bytes + range.end).type != Number::Type::not_integer) {
      return suffix == 'u' ? Inferred::u32 : suffix == 'i' ? Inferred::i32 : Inferred::abstract_int;
    }
    // In a hexadecimal float, f is a digit until the exponent.
    bool takes_suffix = (text[1] | 0x20) != 'x';
    for (const char c : module.text[range]) takes_suffix = takes_suffix || (c | 0x20) == 'p';
    return suffix == 'h' ? Inferred::f16 : suffix == 'f' && takes_suffix ? Inferred::f32 : Inferred::abstract_float;
  }

  constexpr Inferred operand(Parser& parser) {
    const Token token = parser.token;
    const std::uint32_t declared = token.kind == name_token ? module.names.find(token.range) : no_index;
    const DeclarationKind kind = declared == no_index ? DeclarationKind::function : module.declarations[declared].kind;
    Inferred result = Inferred::unknown;
    if (kind == DeclarationKind::alias ||
        (declared == no_index && token.word >= Word::f32 && token.word <= Word::bool_)) {
      result = scalar_type(parser);
    } else {
      parser.next();
      if (token.kind == number_token) result = literal(token.range);
      if (token.word == Word::true_ || token.word == Word::false_) result = Inferred::boolean;
      if (kind == DeclarationKind::constant || kind == DeclarationKind::override) result = type_of(declared);
    }
    if (token.kind == '(') {
      result = infer(parser);
      parser.take(')');
    } else if (parser.token.kind == '(') {
      parser.skip_parentheses();
    } else if (token.kind == name_token && declared == no_index && parser.token.kind == '<') {
      // A template, whose brackets must not pass for comparisons.
      parser.next();
      parser.close_template();
      if (parser.token.kind == '(') parser.skip_parentheses();
    }
    return result;
  }

  /// Reads to the `)` or `;` that ends the expression.
  constexpr Inferred infer(Parser& parser) {
    if (!descend(parser)) return Inferred::unknown;
    Inferred result = Inferred::abstract_int;
    bool settled = false;
    for (char kind = 0; (kind = parser.token.kind) != ')' && kind != ';' && kind != end_token;) {
      if (kind == name_token || kind == number_token || kind == '(') {
        const Inferred part = operand(parser);
        if (!settled && part > result) result = part;
        continue;
      }
      // What follows a shift is its amount, and what follows a bracket is an index.
      const bool is_shift = parser.is_pair('<', '<') || parser.is_pair('>', '>');
      const bool compares = !is_shift && (kind == '<' || kind == '>' || kind == '=' || kind == '!');
      if (compares) result = Inferred::boolean;
      settled = settled || is_shift || compares || kind == '[' || kind == '.';
      if (is_shift) parser.next();
      parser.next();
    }
    --depth_;
    return parser.failed() ? Inferred::unknown : result;
  }

  Table<Inferred> known_;  ///< By declaration.
};

}  // namespace vertexlint::detail::wgsl
