#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace vertexlint::detail::json {

/// The first byte from `at` that is neither blank nor part of a whole comment.
std::size_t skip_blanks(std::string_view text, std::size_t at);

/// Where the parser gave up.
struct Stop {
  std::size_t last_token_end = 0;  ///< Of the last value, key or bracket that it took.
  std::size_t bytes_read = 0;
  bool in_container = false;
  bool wants_key = false;
  std::string_view parser_message{};
};

struct SyntaxFault {
  std::size_t offset = 0;
  std::string message{};
  std::string help{};
};

/// Names the cause in the author's terms, where the parser names only the token that it did not expect.
SyntaxFault explain_stop(std::string_view text, const Stop& stop);

}  // namespace vertexlint::detail::json
