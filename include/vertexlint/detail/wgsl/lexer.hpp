#pragma once

#include <cstdint>
#include <string_view>

#include "../../core/input_limits.hpp"
#include "../../core/view.hpp"
#include "../base/utf8.hpp"
#include "fault.hpp"
#include "words.hpp"

namespace vertexlint::detail::wgsl {

/// A module's files, joined with newlines.
struct Text {
  const char* bytes = "";  ///< Followed by a NUL, which stops every loop.
  std::uint32_t size = 0;
  View<std::uint32_t> file_starts{};  ///< In order.

  constexpr std::string_view operator[](SourceRange range) const {
    return {bytes + range.begin, range.end - range.begin};
  }

  /// The index of the file that has the byte at `offset`.
  constexpr std::size_t file_at(std::uint32_t offset) const {
    std::size_t low = 0;
    for (std::size_t high = file_starts.size(); high - low > 1;) {
      const std::size_t middle = (low + high) / 2;
      (file_starts[middle] <= offset ? low : high) = middle;
    }
    return low;
  }
};

struct CharacterClasses {
  static constexpr std::uint8_t blank = 1;
  static constexpr std::uint8_t digit = 2;
  static constexpr std::uint8_t letter = 4;
  static constexpr std::uint8_t plain_punctuation = 8;  ///< A token whatever follows it.
  static constexpr std::uint8_t stops_block = 16;
  static constexpr std::uint8_t stops_line = 32;
  static constexpr std::uint8_t stops_comment = 64;
  static constexpr std::uint8_t inert = 128;  ///< Tells nothing about the names that a function uses.

  constexpr CharacterClasses() {
    mark(" \t\n\v\f\r", blank | inert);
    mark("0123456789", digit);
    mark("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", letter);
    mark("&|^~!=<>+-*%[],:", plain_punctuation | inert);
    mark("();}", plain_punctuation);
    for (std::uint32_t c = 0; c < 256; ++c) {
      if (of[c] == 0 && c != '.') of[c] = c == 0 || c >= 0x80 ? stops_block | stops_line | stops_comment : stops_block;
    }
    mark("}", stops_block);
    mark("\n\v\f\r", stops_line);
    mark("/*", stops_comment);
  }

  constexpr void mark(std::string_view characters, std::uint8_t kinds) {
    for (const char c : characters) of[static_cast<unsigned char>(c)] |= kinds;
  }

  std::uint8_t of[256]{};
};

inline constexpr CharacterClasses classes;

// A function would cost a step of constant evaluation for every byte of the shader.
#define VERTEXLINT_DETAIL_IS(c, kinds) ((classes.of[static_cast<unsigned char>(c)] & (kinds)) != 0)

constexpr bool is_line_break(char32_t c) { return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029; }

/// Names follow Unicode's XID properties. Rather than carry those tables, this refuses the blocks of spaces,
/// punctuation and symbols that get pasted into code.
constexpr bool can_be_in_name(char32_t c) {
  if (c < 0xC0) return c == 0xAA || c == 0xB5 || c == 0xB7 || c == 0xBA;
  if (c >= 0x2000 && c <= 0x206F) return c == 0x200C || c == 0x200D || c == 0x203F || c == 0x2040 || c == 0x2054;
  return c != 0xD7 && c != 0xF7 && c != 0xFEFF && c != 0xFFFD && !(c >= 0x2190 && c <= 0x2BFF) &&
         !(c >= 0x3000 && c <= 0x3004) && !(c >= 0xFF01 && c <= 0xFF0F) && !(c >= 0xFF1A && c <= 0xFF20) &&
         !(c >= 0x1F000 && c <= 0x1FAFF);
}

/// The kinds of token that are not punctuation.
inline constexpr char end_token = 0;
inline constexpr char name_token = 'a';
inline constexpr char number_token = '0';

/// Punctuation is one character a token, so `>>` can close two templates. `Lexer::is_pair` finds operators.
struct Token {
  char kind;  ///< For punctuation, the character itself.
  Word word;
  SourceRange range;
};

/// Reads tokens from any offset of a module. After a fault there are no more tokens.
class Lexer {
 public:
  constexpr Lexer(const Text& source, std::uint32_t offset)
      : token{' ', Word::none, {offset, offset}}, text_(source.bytes), size_(source.size), source_(source) {
    next();
  }

  /// Moves to the token after `token`.
  constexpr void next() {
    std::uint32_t at = token.range.end;
    if (token.kind != end_token) previous_end = at;
    while (VERTEXLINT_DETAIL_IS(text_[at], classes.blank)) ++at;
    if (VERTEXLINT_DETAIL_IS(text_[at], classes.plain_punctuation)) {
      token = {text_[at], Word::none, {at, at + 1}};
    } else if (VERTEXLINT_DETAIL_IS(text_[at], classes.letter)) {
      scan_name(at);
    } else {
      scan_other(at);
    }
  }

  /// `next`, past the operators too.
  constexpr void next_of_substance() {
    while (VERTEXLINT_DETAIL_IS(text_[token.range.end], classes.inert)) ++token.range.end;
    next();
  }

  constexpr bool take(char punctuation) {
    if (token.kind != punctuation) return false;
    next();
    return true;
  }

  /// Whether the next two characters are this operator.
  constexpr bool is_pair(char first, char second) const {
    return token.kind == first && text_[token.range.end] == second;
  }

  /// Skips from the `{` that is next to its `}`, without making tokens. This is most of a shader's text.
  constexpr void skip_block() {
    const SourceRange opening = token.range;
    std::uint32_t depth = 1;
    // This waits for the end, since a forgotten brace puts the next declaration's attributes in the body.
    Fault misplaced;
    for (std::uint32_t at = opening.end; fault.code == Code::none;) {
      at = find(at, classes.stops_block);
      switch (text_[at]) {
        case '}':
          token.range.end = ++at;
          if (--depth == 0) return misplaced.code == Code::none ? next() : fail(misplaced);
          break;
        case '{':
          if (!refuses_template_text(at) && ++depth > max_nesting) fail_too_deep({at, at + 1}, Nesting::braces);
          ++at;
          break;
        case '/': at = text_[at + 1] == '/' || text_[at + 1] == '*' ? skip_comment(at) : at + 1; break;
        case '@': at = skip_statement_attribute(at, misplaced); break;
        default:
          if (at == size_) return fail({Code::open_brace, opening});
          at = skip_wide_character(at);
      }
    }
  }

  /// Keeps only the first fault.
  constexpr void fail(const Fault& found) {
    if (fault.code == Code::none) fault = found;
    token = {end_token, Word::none, {size_, size_}};
  }

  constexpr void fail_too_deep(SourceRange range, Nesting what) {
    fail({Code::too_deep, range, {}, static_cast<std::uint64_t>(what)});
  }

  constexpr bool failed() const { return fault.code != Code::none; }

  Token token;
  std::uint32_t previous_end = 0;
  Fault fault;

 private:
  constexpr CodePoint point_at(std::uint32_t at) const { return decode_utf8({text_ + at, size_ - at}); }

  /// The first offset from `at` whose character is of `kind`, as the terminating NUL must be.
  constexpr std::uint32_t find(std::uint32_t at, std::uint8_t kind) const {
    // Unrolled by hand: compilers leave a loop with an unknown trip count alone.
    for (const char* const text = text_;; at += 4) {
      if (VERTEXLINT_DETAIL_IS(text[at], kind)) return at;
      if (VERTEXLINT_DETAIL_IS(text[at + 1], kind)) return at + 1;
      if (VERTEXLINT_DETAIL_IS(text[at + 2], kind)) return at + 2;
      if (VERTEXLINT_DETAIL_IS(text[at + 3], kind)) return at + 3;
    }
  }

  constexpr void scan_name(std::uint32_t at) {
    const char* const text = text_;
    std::uint32_t end = at + 1;
    while (VERTEXLINT_DETAIL_IS(text[end], classes.letter | classes.digit)) ++end;
    if ((text[end] & 0x80) != 0) end = name_end(end);
    token = {name_token, words.find(text + at, end - at), {at, end}};
  }

  constexpr void scan_other(std::uint32_t at) {
    if (text_[at] == '/' || (text_[at] & 0x80) != 0) at = skip_blank(at);
    const char c = text_[at];
    if (VERTEXLINT_DETAIL_IS(c, classes.digit) || (c == '.' && VERTEXLINT_DETAIL_IS(text_[at + 1], classes.digit))) {
      token = {number_token, Word::none, {at, number_end(at)}};
    } else if (c == '@' || c == '{') {
      if (!refuses_template_text(at)) token = {c, Word::none, {at, at + 1}};
    } else if (c == '.' || c == '/' || VERTEXLINT_DETAIL_IS(c, classes.plain_punctuation)) {
      token = {c, Word::none, {at, at + 1}};
    } else if (VERTEXLINT_DETAIL_IS(c, classes.letter)) {
      scan_name(at);
    } else if (at == size_) {
      token = {end_token, Word::none, {at, at}};
    } else if (const std::uint32_t end = name_end(at); end != at) {
      token = {name_token, Word::none, {at, end}};
    } else {
      refuse_character(at);
    }
  }

  constexpr std::uint32_t skip_blank(std::uint32_t at) {
    for (;;) {
      while (VERTEXLINT_DETAIL_IS(text_[at], classes.blank)) ++at;
      if (text_[at] == '/' && (text_[at + 1] == '/' || text_[at + 1] == '*')) {
        at = skip_comment(at);
        continue;
      }
      if ((text_[at] & 0x80) == 0) return at;
      const CodePoint point = point_at(at);
      const bool is_mark_of_file = point.value == 0xFEFF && source_.file_starts[source_.file_at(at)] == at;
      if (!is_line_break(point.value) && point.value != 0x200E && point.value != 0x200F && !is_mark_of_file) return at;
      at += static_cast<std::uint32_t>(point.size);
    }
  }

  /// Like the other functions that skip, this gives the end of the text after a fault.
  constexpr std::uint32_t skip_comment(std::uint32_t opening) {
    if (text_[opening + 1] == '/') {
      for (std::uint32_t at = opening + 2;; at = skip_wide_character(at)) {
        at = find(at, classes.stops_line);
        if ((text_[at] & 0x80) == 0 || is_line_break(point_at(at).value)) return at;
      }
    }
    for (std::uint32_t at = opening + 2, depth = 1; depth > 0;) {
      at = find(at, classes.stops_comment);
      if (at == size_) break;
      if (text_[at] != '/' && text_[at] != '*') {
        at = skip_wide_character(at);
      } else if (text_[at + 1] != (text_[at] == '/' ? '*' : '/')) {
        ++at;
      } else {
        depth = text_[at] == '/' ? depth + 1 : depth - 1;
        at += 2;
        if (depth == 0) return at;
      }
    }
    fail({Code::open_comment, {opening, opening + 2}});
    return size_;
  }

  /// Refuses anything but a code point beyond ASCII.
  constexpr std::uint32_t skip_wide_character(std::uint32_t at) {
    const CodePoint point = point_at(at);
    if (point.size > 1) return at + static_cast<std::uint32_t>(point.size);
    refuse_character(at);
    return size_;
  }

  /// A statement takes no attribute but `@diagnostic`.
  constexpr std::uint32_t skip_statement_attribute(std::uint32_t at, Fault& misplaced) {
    if (refuses_template_text(at)) return size_;
    const std::uint32_t begin = skip_blank(at + 1);
    const std::uint32_t end = name_end(begin);
    if (misplaced.code == Code::none && source_[{begin, end}] != "diagnostic") {
      misplaced = begin == end ? Fault{Code::bad_character, {at, at + 1}} : Fault{Code::attribute_in_body, {at, end}};
    }
    return end;
  }

  constexpr std::uint32_t name_end(std::uint32_t at) const {
    for (;;) {
      while (VERTEXLINT_DETAIL_IS(text_[at], classes.letter | classes.digit)) ++at;
      if ((text_[at] & 0x80) == 0) return at;
      const CodePoint point = point_at(at);
      if (!can_be_in_name(point.value)) return at;
      at += static_cast<std::uint32_t>(point.size);
    }
  }

  constexpr std::uint32_t number_end(std::uint32_t at) const {
    const char exponent = text_[at] == '0' && (text_[at + 1] | 0x20) == 'x' ? 'p' : 'e';
    do {
      ++at;
    } while (VERTEXLINT_DETAIL_IS(text_[at], classes.letter | classes.digit) || text_[at] == '.' ||
             ((text_[at] == '+' || text_[at] == '-') && (text_[at - 1] | 0x20) == exponent));
    return at;
  }

  constexpr void refuse_character(std::uint32_t at) {
    if (text_[at] == '#' || text_[at] == '$') {
      return fail({Code::needs_preprocessing, {at, text_[at + 1] == '{' ? at + 2 : name_end(at + 1)}});
    }
    const CodePoint point = point_at(at);
    // A NUL is what UTF-16 is full of, and no text has one.
    fail({point.valid && point.value != 0 ? Code::bad_character : Code::not_utf8,
          {at, at + static_cast<std::uint32_t>(point.size)}});
  }

  /// Finds `@if` and `{{name}}`. Two braces alone prove nothing, since blocks nest.
  constexpr bool refuses_template_text(std::uint32_t at) {
    std::uint32_t end = at + 1;
    if (text_[at] == '@') {
      if (!(text_[end] == 'i' && text_[end + 1] == 'f') && text_[end] != 'e') return false;
      end = name_end(end);
      const std::string_view attribute = source_[{at, end}];
      if (attribute != "@if" && attribute != "@else" && attribute != "@elif") return false;
    } else if (at > 0 && text_[at - 1] == '<') {
      // No block can follow a `<`, so there one brace is enough.
      end = name_end(end);
    } else {
      if (text_[end] != '{') return false;
      bool has_word = false;
      for (++end;
           VERTEXLINT_DETAIL_IS(text_[end], classes.letter | classes.digit) || text_[end] == ' ' || text_[end] == '.';
           ++end) {
        has_word = has_word || text_[end] != ' ';
      }
      if (!has_word || text_[end] != '}' || text_[end + 1] != '}') return false;
      end += 2;
    }
    fail({Code::needs_preprocessing, {at, end}});
    return true;
  }

  const char* text_;
  std::uint32_t size_;
  const Text& source_;
};

#undef VERTEXLINT_DETAIL_IS

}  // namespace vertexlint::detail::wgsl
