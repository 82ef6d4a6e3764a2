#include "integer.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

namespace vertexlint::detail::wgsl {
namespace {

using NumberType = Number::Type;

constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t least = std::numeric_limits<std::int64_t>::min();
constexpr Number overflow{.error = "the value does not fit its type"};

bool fits(std::int64_t value, NumberType type) {
  if (type == NumberType::i32) return value == static_cast<std::int32_t>(value);
  return type != NumberType::u32 || value == static_cast<std::uint32_t>(value);
}

Number checked(std::int64_t value, NumberType type) { return fits(value, type) ? Number{type, value} : overflow; }

/// Keeps the bits that a concrete type has.
Number wrapped(std::uint64_t bits, NumberType type) {
  if (type == NumberType::i32) return {type, static_cast<std::int32_t>(bits)};
  return {type, type == NumberType::u32 ? static_cast<std::uint32_t>(bits) : static_cast<std::int64_t>(bits)};
}

bool abstract_overflows(char operation, std::int64_t a, std::int64_t b) {
  if (operation == '+') return b > 0 ? a > most - b : a < least - b;
  if (operation == '-') return b < 0 ? a > most + b : a < least + b;
  if (operation != '*' || a == 0 || b == 0) return false;
  if (a == -1 || b == -1) return a == least || b == least;
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b)) / b != a;
}

Number shift(char direction, Number left, Number right) {
  const Number amount = coerce(right, NumberType::u32);
  if (!amount.error.empty()) return amount;
  if (left.type != NumberType::abstract && amount.value >= 32)
    return {.error = "the shift is as wide as the type, or wider"};
  if (direction == '>') return {left.type, left.value >> std::min<std::int64_t>(amount.value, 63)};
  if (left.value == 0) return left;
  if (amount.value >= 64) return overflow;
  const auto result = static_cast<std::int64_t>(static_cast<std::uint64_t>(left.value) << amount.value);
  return result >> amount.value == left.value ? checked(result, left.type) : overflow;
}

Number divide(char operation, Number left, Number right) {
  if (right.value == 0) return {.error = "this divides by zero"};
  if (right.value == -1 && (left.value == least || !fits(-left.value, left.type))) return overflow;
  return {left.type, operation == '/' ? left.value / right.value : left.value % right.value};
}

}  // namespace

Number parse_number(std::string_view literal) {
  const bool hexadecimal = literal.starts_with("0x") || literal.starts_with("0X");
  if (literal.find_first_of(hexadecimal ? ".pP" : ".eEfh") != std::string_view::npos) return {NumberType::not_integer};
  NumberType type = NumberType::abstract;
  if (literal.ends_with('i') || literal.ends_with('u')) {
    type = literal.back() == 'i' ? NumberType::i32 : NumberType::u32;
    literal.remove_suffix(1);
  }
  if (hexadecimal) {
    literal.remove_prefix(2);
  } else if (literal.size() > 1 && literal[0] == '0') {
    return {.error = "an integer cannot start with 0"};
  }
  std::int64_t value = 0;
  const auto [end, error] =
      std::from_chars(literal.data(), literal.data() + literal.size(), value, hexadecimal ? 16 : 10);
  if (error == std::errc::result_out_of_range) return overflow;
  if (error != std::errc{} || end != literal.data() + literal.size()) return {.error = "this is not a number"};
  return checked(value, type);
}

Number coerce(Number number, NumberType type) {
  if (number.type == type || !number.error.empty()) return number;
  if (number.type == NumberType::abstract) return checked(number.value, type);
  return {.error = "these types differ, and WGSL converts only with u32() or i32()"};
}

Number convert(Number number, NumberType type) {
  return number.type == NumberType::abstract ? coerce(number, type)
                                             : wrapped(static_cast<std::uint64_t>(number.value), type);
}

Number apply_unary(char operation, Number operand) {
  if (operand.type == NumberType::not_integer) return operand;
  if (operation == '~') return wrapped(~static_cast<std::uint64_t>(operand.value), operand.type);
  if (operand.type == NumberType::u32) return {.error = "a u32 cannot be negated"};
  return wrapped(0 - static_cast<std::uint64_t>(operand.value), operand.type);
}

Number apply_binary(char operation, Number left, Number right) {
  if (left.type == NumberType::not_integer || right.type == NumberType::not_integer) return {NumberType::not_integer};
  if (operation == '<' || operation == '>') return shift(operation, left, right);
  const NumberType type = left.type == NumberType::abstract ? right.type : left.type;
  left = coerce(left, type);
  right = coerce(right, type);
  if (!left.error.empty()) return left;
  if (!right.error.empty()) return right;
  if (type == NumberType::abstract && abstract_overflows(operation, left.value, right.value)) return overflow;

  const auto a = static_cast<std::uint64_t>(left.value);
  const auto b = static_cast<std::uint64_t>(right.value);
  switch (operation) {
    case '+': return wrapped(a + b, type);
    case '-': return wrapped(a - b, type);
    case '*': return wrapped(a * b, type);
    case '&': return wrapped(a & b, type);
    case '|': return wrapped(a | b, type);
    case '^': return wrapped(a ^ b, type);
    case 'm': return {type, std::min(left.value, right.value)};
    case 'M': return {type, std::max(left.value, right.value)};
    default: return divide(operation, left, right);
  }
}

}  // namespace vertexlint::detail::wgsl
