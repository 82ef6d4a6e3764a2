#pragma once

#include <string_view>

#include "name_match.hpp"

namespace vertexlint::detail {

inline constexpr std::string_view padding_words[] = {"pad",   "pads",   "padding", "unused",  "reserved",
                                                     "dummy", "filler", "spare",   "ignored", "alignment"};

enum class Padding : std::uint8_t {
  no,
  perhaps,  ///< `lightPad`, `paddingTop` and `_p`, unless the other side has that name too.
  surely,   ///< `_pad0`, `unused` and `_0`.
};

constexpr bool is_padding_word(std::string_view word) {
  for (const std::string_view known : padding_words) {
    std::size_t same = 0;
    while (same < known.size() && word.size() == known.size() && (word[same] | 0x20) == known[same]) ++same;
    if (same == known.size()) return true;
  }
  return false;
}

constexpr Padding padding_in(std::string_view name) {
  const WordSpans spans(name.data(), name.size());
  std::size_t padding = 0;
  std::size_t other_letters = 0;
  for (std::size_t index = 0; index < spans.count; ++index) {
    const std::string_view word = name.substr(spans.begin[index], spans.end[index] - spans.begin[index]);
    if (is_padding_word(word)) {
      ++padding;
    } else if (word[0] < '0' || word[0] > '9') {
      other_letters += word.size();
    }
  }
  if (padding == 0 && other_letters == 0) return name.empty() ? Padding::no : Padding::surely;
  if (padding == 0) return name.starts_with('_') && other_letters <= 1 ? Padding::perhaps : Padding::no;
  // Text has an alignment too.
  return other_letters <= 1 && hash_letters(name.data(), 0, name.size()) != hash_letters("alignment", 0, 9)
             ? Padding::surely
             : Padding::perhaps;
}

}  // namespace vertexlint::detail
