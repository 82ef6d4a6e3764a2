#pragma once

#include <optional>

#include "tokens.hpp"

/// The few shapes of C, JavaScript and Rust that decide what becomes of a string.
namespace vertexlint::detail::embedded {

/// No search around a token goes further than this, so that the time stays in proportion to the text.
inline constexpr std::uint32_t reach = 64;

constexpr bool is_literal(TokenKind kind) {
  return kind == TokenKind::string || kind == TokenKind::raw_string || kind == TokenKind::open_string;
}

/// Tokens from `begin` up to `end`.
struct TokenRange {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

/// The tokens that become a string, if a macro of C starts at `index` and is given WGSL. Its definition is seldom in
/// the same file, so it is known by its argument, which no function could take.
std::optional<TokenRange> stringified_at(const Tokens& tokens, std::uint32_t index);

/// The token that names what the bracket at `open` calls, or `no_token`.
std::uint32_t callee_of(const Tokens& tokens, std::uint32_t open);

/// What a call does with a string that it is given.
enum class CallKind : std::uint8_t { uses, passes_on, formats, combines };
CallKind kind_of_call(const Tokens& tokens, std::uint32_t open);

/// Whether the operand at `at` is the format string of a call such as `sprintf`.
bool is_format(const Tokens& tokens, std::uint32_t at);
/// Whether the operand is joined with other text, or is the text in which something is replaced.
bool is_combined_at(const Tokens& tokens, TokenRange operand);
/// Whether the operand is put into an array, a map or an object.
bool is_in_table(const Tokens& tokens, TokenRange operand);

/// Where the operand starts that ends just before `end`, such as `a.b(c)` or `std::string("d")`.
std::uint32_t operand_before(const Tokens& tokens, std::uint32_t end);
/// Where the operand that starts at `begin` ends.
std::uint32_t operand_after(const Tokens& tokens, std::uint32_t begin);

/// The variable, the member or the macro that the expression which starts at `begin` is the value of.
std::string_view name_before(const Tokens& tokens, std::uint32_t begin);

/// Whether a declaration introduces the variable at `name`.
bool is_declared(const Tokens& tokens, std::uint32_t name);

/// Whether the token is a word, other than a keyword such as `return` that comes before an expression.
bool is_identifier(const Tokens& tokens, std::uint32_t index);

}  // namespace vertexlint::detail::embedded
