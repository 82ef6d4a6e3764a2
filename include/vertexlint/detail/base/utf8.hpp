#pragma once

#include <cstddef>
#include <string_view>

namespace vertexlint::detail {

inline constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";

struct CodePoint {
  char32_t value = 0xFFFD;
  std::size_t size = 1;  ///< An invalid byte counts as one code point.
  bool valid = false;
};

/// The first code point of `text`, which must not be empty.
constexpr CodePoint decode_utf8(std::string_view text) {
  const char* const bytes = text.data();
  const auto lead = static_cast<unsigned char>(bytes[0]);
  if (lead < 0x80) return {lead, 1, true};
  const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return {};
  char32_t value = lead & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    const auto next = static_cast<unsigned char>(bytes[i]);
    if ((next & 0xC0U) != 0x80) return {};
    value = value << 6 | (next & 0x3FU);
  }
  const char32_t shortest = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
  if (value < shortest || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) return {};
  return {value, size, true};
}

}  // namespace vertexlint::detail
