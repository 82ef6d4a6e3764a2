#pragma once

#include <optional>

#include "tokens.hpp"

/// The few shapes of C, JavaScript and Rust that decide what becomes of a string.
namespace vertexlint::detail::embedded {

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

/// Where the operand starts that ends just before `end`, such as `a.b(c)` or `std::string("d")`.
std::uint32_t operand_before(const Tokens& tokens, std::uint32_t end);
/// Where the operand that starts at `begin` ends.
std::uint32_t operand_after(const Tokens& tokens, std::uint32_t begin);

/// The variable, the member or the macro that the expression which starts at `begin` is the value of.
std::string_view name_before(const Tokens& tokens, std::uint32_t begin);

/// A word that is no keyword that an expression may follow.
bool is_identifier(const Tokens& tokens, std::uint32_t index);

}  // namespace vertexlint::detail::embedded
