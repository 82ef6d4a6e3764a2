#include "utf8.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <cstring>

namespace vertexlint::detail {
namespace {

bool within(char32_t value, char32_t first, char32_t last) { return value >= first && value <= last; }

bool is_ascii_block(const char* bytes) {
  std::uint64_t words[4];
  std::memcpy(words, bytes, sizeof words);
  return ((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U) == 0;
}

}  // namespace

std::size_t find_invalid_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    if (text.size() - at >= 32 && is_ascii_block(&text[at])) {
      at += 32;
      continue;
    }
    const CodePoint point = decode_utf8(text.substr(at));
    if (!point.valid) return at;
    at += point.size;
  }
  return std::string_view::npos;
}

bool is_control(char32_t value) {
  return value < 0x20 || within(value, 0x7F, 0x9F) || within(value, 0x200E, 0x200F) || within(value, 0x2028, 0x202E) ||
         within(value, 0x2066, 0x2069) || value == 0x61C || value == 0xFEFF || within(value, 0xFFFE, 0xFFFF);
}

std::size_t display_width(char32_t value) {
  if (within(value, 0x300, 0x36F) || within(value, 0x200B, 0x200D) || within(value, 0xFE00, 0xFE0F)) return 0;
  const bool wide = within(value, 0x1100, 0x115F) || within(value, 0x2E80, 0xA4CF) || within(value, 0xAC00, 0xD7A3) ||
                    within(value, 0xF900, 0xFAFF) || within(value, 0xFF01, 0xFF60) || within(value, 0x1F300, 0x1FAFF) ||
                    within(value, 0x20000, 0x3FFFD);
  return wide ? 2 : 1;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const CodePoint point = decode_utf8(text);
    width += display_width(point.value);
    text.remove_prefix(point.size);
  }
  return width;
}

std::string printable(std::string_view text, std::size_t max_width) {
  std::string result;
  for (std::size_t width = 0; !text.empty();) {
    // The second test bounds a run of marks that take no columns.
    if (width >= max_width || result.size() / 8 >= max_width) return result + "...";
    const CodePoint point = decode_utf8(text);
    std::string shown(text.substr(0, point.size));
    if (!point.valid) shown = fmt::format("\\x{:02X}", static_cast<unsigned char>(text[0]));
    if (is_control(point.value)) shown = fmt::format("\\u{:04X}", static_cast<std::uint32_t>(point.value));
    width += display_width(shown);
    result += shown;
    text.remove_prefix(point.size);
  }
  return result;
}

std::string quote(std::string_view name) { return '"' + printable(name, 80) + '"'; }

}  // namespace vertexlint::detail
