#pragma once

#include <cstdint>

/// WGSL's integer arithmetic in const-expressions.
namespace vertexlint::detail::wgsl {

/// A value, or why there is none.
struct Number {
  /// Only the type of a `not_integer` is known: it is a float or a bool.
  enum class Type : std::uint8_t { abstract, i32, u32, not_integer };
  enum class Error : std::uint8_t {
    none,
    overflow,
    wide_shift,
    division_by_zero,
    leading_zero,
    not_a_number,
    types_differ,
    negated_u32,
    bounds_crossed,
    argument_count,
  };

  Type type = Type::abstract;
  std::int64_t value = 0;
  Error error = Error::none;
};

inline constexpr std::int64_t most_abstract = INT64_MAX;
inline constexpr std::int64_t least_abstract = INT64_MIN;
inline constexpr Number overflow{.error = Number::Error::overflow};

constexpr bool fits(std::int64_t value, Number::Type type) {
  if (type == Number::Type::i32) return value == static_cast<std::int32_t>(value);
  return type != Number::Type::u32 || value == static_cast<std::uint32_t>(value);
}

constexpr Number checked(std::int64_t value, Number::Type type) {
  return fits(value, type) ? Number{type, value} : overflow;
}

/// Keeps the bits that a concrete type has.
constexpr Number wrapped(std::uint64_t bits, Number::Type type) {
  if (type == Number::Type::i32) return {type, static_cast<std::int32_t>(bits)};
  return {type, type == Number::Type::u32 ? static_cast<std::uint32_t>(bits) : static_cast<std::int64_t>(bits)};
}

constexpr Number parse_number(const char* digits, const char* end) {
  const bool hexadecimal = digits[0] == '0' && (digits[1] | 0x20) == 'x';
  for (const char* c = digits; c != end; ++c) {
    if (*c == '.' || (hexadecimal ? (*c | 0x20) == 'p' : (*c | 0x20) == 'e' || *c == 'f' || *c == 'h'))
      return {Number::Type::not_integer};
  }
  Number::Type type = Number::Type::abstract;
  if (end[-1] == 'i' || end[-1] == 'u') type = *--end == 'i' ? Number::Type::i32 : Number::Type::u32;
  if (hexadecimal) {
    digits += 2;
  } else if (digits[0] == '0' && end - digits > 1) {
    return {.error = Number::Error::leading_zero};
  }
  const int base = hexadecimal ? 16 : 10;
  std::int64_t value = 0;
  do {
    const int digit = digits == end ? base : *digits <= '9' ? *digits - '0' : (*digits | 0x20) - 'a' + 10;
    if (digit < 0 || digit >= base) return {.error = Number::Error::not_a_number};
    if (value > (most_abstract - digit) / base) return overflow;
    value = value * base + digit;
  } while (++digits != end);
  return checked(value, type);
}

/// The conversion that WGSL makes by itself: only from an abstract integer, and only if the value fits.
constexpr Number coerce(Number number, Number::Type type) {
  if (number.type == type || number.error != Number::Error::none) return number;
  return number.type == Number::Type::abstract ? checked(number.value, type)
                                               : Number{.error = Number::Error::types_differ};
}

/// `i32(x)` and `u32(x)`.
constexpr Number convert(Number number, Number::Type type) {
  return number.type == Number::Type::abstract ? coerce(number, type)
                                               : wrapped(static_cast<std::uint64_t>(number.value), type);
}

constexpr Number apply_unary(char operation, Number operand) {
  if (operand.type == Number::Type::not_integer) return operand;
  if (operation == '~') return wrapped(~static_cast<std::uint64_t>(operand.value), operand.type);
  if (operand.type == Number::Type::u32) return {.error = Number::Error::negated_u32};
  return wrapped(0 - static_cast<std::uint64_t>(operand.value), operand.type);
}

constexpr bool abstract_overflows(char operation, std::int64_t a, std::int64_t b) {
  if (operation == '+') return b > 0 ? a > most_abstract - b : a < least_abstract - b;
  if (operation == '-') return b < 0 ? a > most_abstract + b : a < least_abstract + b;
  if (operation != '*' || a == 0 || b == 0) return false;
  if (a == -1 || b == -1) return a == least_abstract || b == least_abstract;
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b)) / b != a;
}

constexpr Number shift(char direction, Number left, Number right) {
  const Number amount = coerce(right, Number::Type::u32);
  if (amount.error != Number::Error::none) return amount;
  if (left.type != Number::Type::abstract && amount.value >= 32) return {.error = Number::Error::wide_shift};
  if (direction == '>') return {left.type, left.value >> (amount.value < 63 ? amount.value : 63)};
  if (left.value == 0) return left;
  if (amount.value >= 64) return overflow;
  const auto result = static_cast<std::int64_t>(static_cast<std::uint64_t>(left.value) << amount.value);
  return result >> amount.value == left.value ? checked(result, left.type) : overflow;
}

constexpr Number divide(char operation, Number left, Number right) {
  if (right.value == 0) return {.error = Number::Error::division_by_zero};
  if (right.value == -1 && (left.value == least_abstract || !fits(-left.value, left.type))) return overflow;
  return {left.type, operation == '/' ? left.value / right.value : left.value % right.value};
}

/// `<` and `>` stand for the shifts, and `m` and `M` for `min` and `max`.
constexpr Number apply_binary(char operation, Number left, Number right) {
  if (left.type == Number::Type::not_integer || right.type == Number::Type::not_integer)
    return {Number::Type::not_integer};
  if (operation == '<' || operation == '>') return shift(operation, left, right);
  const Number::Type type = left.type == Number::Type::abstract ? right.type : left.type;
  left = coerce(left, type);
  right = coerce(right, type);
  if (left.error != Number::Error::none) return left;
  if (right.error != Number::Error::none) return right;
  if (type == Number::Type::abstract && abstract_overflows(operation, left.value, right.value)) return overflow;
  const auto a = static_cast<std::uint64_t>(left.value);
  const auto b = static_cast<std::uint64_t>(right.value);
  switch (operation) {
    case '+': return wrapped(a + b, type);
    case '-': return wrapped(a - b, type);
    case '*': return wrapped(a * b, type);
    case '&': return wrapped(a & b, type);
    case '|': return wrapped(a | b, type);
    case '^': return wrapped(a ^ b, type);
    case 'm': return left.value < right.value ? left : right;
    case 'M': return left.value < right.value ? right : left;
    default: return divide(operation, left, right);
  }
}

constexpr Number apply_clamp(Number value, Number low, Number high) {
  const Number raised = apply_binary('M', value, low);
  const Number result = raised.error == Number::Error::none ? apply_binary('m', raised, high) : raised;
  return result.type != Number::Type::not_integer && low.value > high.value
             ? Number{.error = Number::Error::bounds_crossed}
             : result;
}

}  // namespace vertexlint::detail::wgsl
