#include "framing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>

#include "../../core/text/utf8.hpp"

namespace vertexlint::command::lsp {
namespace {

constexpr std::size_t kept_line_size = 256;

/// The end of a line, in lower case and without blanks. After a message whose length was wrong, the next header
/// follows what is left of it on the same line.
std::optional<std::string> read_line(const std::function<int()>& next_byte) {
  std::string line;
  for (int c = next_byte(); c != '\n'; c = next_byte()) {
    if (c < 0) return std::nullopt;
    if (line.size() == 2 * kept_line_size) line.erase(0, kept_line_size);
    if (c != '\r' && c != ' ' && c != '\t') line += static_cast<char>(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
  }
  return line;
}

enum class Surrogate : std::uint8_t { none, high, low };

Surrogate surrogate_escaped_at(std::string_view text, std::size_t at) {
  if (at + 6 > text.size() || text.substr(at, 2) != "\\u") return Surrogate::none;
  unsigned unit = 0;
  std::from_chars(&text[at + 2], &text[at + 2] + 4, unit, 16);
  if (unit < 0xD800 || unit > 0xDFFF) return Surrogate::none;
  return unit < 0xDC00 ? Surrogate::high : Surrogate::low;
}

}  // namespace

void mend_encoding(std::string& body) {
  for (std::size_t at = body.find('\\'); at != std::string::npos; at = body.find('\\', at + 2)) {
    const Surrogate first = surrogate_escaped_at(body, at);
    if (first == Surrogate::high && surrogate_escaped_at(body, at + 6) == Surrogate::low) {
      at += 6;
    } else if (first != Surrogate::none) {
      body.replace(at, 6, "\\uFFFD");
    }
  }
  for (std::size_t at = 0;;) {
    const std::size_t invalid = detail::find_invalid_utf8(std::string_view(body).substr(at));
    if (invalid == std::string_view::npos) return;
    at += invalid;
    const auto continues = [&](std::size_t next) { return next < body.size() && (body[next] & 0xC0) == 0x80; };
    const bool is_surrogate = body[at] == '\xED' && continues(at + 1) && continues(at + 2);
    body.replace(at, is_surrogate ? 3 : 1, is_surrogate ? "\xEF\xBF\xBD" : "?");
  }
}

Frame read_frame(const std::function<int()>& next_byte) {
  constexpr std::string_view header = "content-length:";
  std::size_t length = 0;
  bool has_length = false;
  for (bool started = false;;) {
    const std::optional<std::string> line = read_line(next_byte);
    if (!line) return {Frame::Kind::end};
    if (line->empty() && started) break;
    started = started || !line->empty();
    if (const std::size_t at = line->rfind(header); at != std::string::npos) {
      const char* end = line->data() + line->size();
      const auto parsed = std::from_chars(line->data() + at + header.size(), end, length);
      has_length = parsed.ec == std::errc() && parsed.ptr == end;
    }
  }
  if (!has_length) return {Frame::Kind::malformed};
  // The body is not waited for, in case the length is a lie. If it comes, it is skipped as a line with no header.
  if (length > max_message_size) return {Frame::Kind::too_large};

  Frame frame{Frame::Kind::message};
  while (frame.body.size() < length) {
    const int c = next_byte();
    if (c < 0) return {Frame::Kind::end};
    frame.body += static_cast<char>(c);
  }
  return frame;
}

std::string framed(const std::string& body) { return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body); }

}  // namespace vertexlint::command::lsp
