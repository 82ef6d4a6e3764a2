#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace vertexlint::detail::json {

/// The first byte from `at` that is neither blank nor part of a whole comment.
std::size_t skip_blanks(std::string_view text, std::size_t at);

/// What the last token that the parser took leaves it inside.
enum class Context : std::uint8_t { before_root, array, object, after_key, after_root };

/// Where the parser gave up.
struct Stop {
  std::size_t last_token_end = 0;  ///< Of the last value, key or bracket that it took.
  std::size_t bytes_read = 0;
  Context context{};
  bool overflow = false;  ///< It met a number that no double holds.
};

struct SyntaxFault {
  std::size_t offset = 0;
  std::string message{};
  std::string help{};
};

/// Names the cause in the author's terms, where the parser names only the token that it did not expect.
SyntaxFault explain_stop(std::string_view text, const Stop& stop);

/// Says what a file is, if it does not start as JSON does and its name or its text shows that.
std::optional<SyntaxFault> explain_other_format(std::string_view name, std::string_view text);

/// For a text with a NUL byte at `nul`, which the parser would take for the end of its input.
SyntaxFault explain_nul(std::string_view text, std::size_t nul);

}  // namespace vertexlint::detail::json
