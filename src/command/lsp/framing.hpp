#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace vertexlint::command::lsp {

/// Room for a document of the largest size with every byte escaped once, so that the library gets to refuse it.
inline constexpr std::size_t max_message_size = std::size_t{64} << 20;

struct Frame {
  enum class Kind { message, malformed, too_large, end };
  Kind kind;
  std::string body{};
};

/// Reads one message of the base protocol. `next_byte` gives a negative number at the end of the input.
Frame read_frame(const std::function<int()>& next_byte);

/// An editor's text may hold half a surrogate pair, or bytes that are not UTF-8, which no JSON reader takes. This puts
/// a character of the same width in the place of each.
void mend_encoding(std::string& body);

std::string framed(const std::string& body);

}  // namespace vertexlint::command::lsp
