#pragma once

#include <cstdint>
#include <string_view>

/// WGSL's integer arithmetic in const-expressions.
namespace vertexlint::detail::wgsl {

/// A value, or why there is none.
struct Number {
  /// Only the type of a `not_integer` is known: it is a float or a bool.
  enum class Type : std::uint8_t { abstract, i32, u32, not_integer };

  Type type = Type::abstract;
  std::int64_t value = 0;
  std::string_view error{};  ///< A literal.
};

Number parse_number(std::string_view literal);

/// The conversion that WGSL makes by itself: only from an abstract integer, and only if the value fits.
Number coerce(Number number, Number::Type type);
/// `i32(x)` and `u32(x)`.
Number convert(Number number, Number::Type type);

Number apply_unary(char operation, Number operand);
/// `<` and `>` stand for the shifts, and `m` and `M` for `min` and `max`.
Number apply_binary(char operation, Number left, Number right);

}  // namespace vertexlint::detail::wgsl
