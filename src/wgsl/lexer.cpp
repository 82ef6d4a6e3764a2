#include "lexer.hpp"

#include <fmt/format.h>

#include <array>
#include <cstring>

#include "../text/utf8.hpp"
#include "vertexlint/input_limits.hpp"

namespace vertexlint::detail::wgsl {
namespace {

enum CharacterClass : std::uint8_t {
  blank = 1,
  digit = 2,
  letter = 4,
  punctuation = 8,
  stops_block = 16,
  stops_comment = 32
};

constexpr std::array<std::uint8_t, 256> classes = [] {
  std::array<std::uint8_t, 256> table{};
  const auto mark = [&](std::string_view characters, CharacterClass kind) {
    for (const char c : characters) table[static_cast<unsigned char>(c)] |= kind;
  };
  mark(" \t\n\v\f\r", blank);
  mark("0123456789", digit);
  mark("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", letter);
  mark("&|^~!=<>+-*/%@(){}[],.:;", punctuation);
  for (std::size_t c = 0; c < 0x80; ++c) {
    if (table[c] == 0) table[c] = stops_block;
  }
  mark("{}/@", stops_block);
  // 0xC2 and 0xE2 lead the three line breaks beyond ASCII.
  mark("\n\v\f\r\xC2\xE2", stops_comment);
  table[0] |= stops_comment;
  return table;
}();

bool is(char c, unsigned kinds) { return (classes[static_cast<unsigned char>(c)] & kinds) != 0; }
bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool is_line_break(char32_t c) { return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029; }

/// Names follow Unicode's XID properties. Rather than carry those tables, this refuses the blocks of spaces,
/// punctuation and symbols that get pasted into code.
bool can_be_in_name(char32_t c) {
  if (c < 0xC0) return c == 0xAA || c == 0xB5 || c == 0xB7 || c == 0xBA;
  if (c >= 0x2000 && c <= 0x206F) return c == 0x200C || c == 0x200D || c == 0x203F || c == 0x2040 || c == 0x2054;
  return c != 0xD7 && c != 0xF7 && c != 0xFEFF && c != 0xFFFD && !(c >= 0x2190 && c <= 0x2BFF) &&
         !(c >= 0x3000 && c <= 0x3004) && !(c >= 0xFF01 && c <= 0xFF0F) && !(c >= 0xFF1A && c <= 0xFF20) &&
         !(c >= 0x1F000 && c <= 0x1FAFF);
}

/// The first offset from `at` whose character is of `kind`. The terminating NUL must be of that kind too.
std::uint32_t find_class(const char* text, std::uint32_t at, CharacterClass kind) {
  // Unrolled by hand: compilers leave a loop with an unknown trip count alone.
  for (const char* c = text + at;; c += 4) {
    if (is(c[0], kind)) return static_cast<std::uint32_t>(c - text);
    if (is(c[1], kind)) return static_cast<std::uint32_t>(c - text + 1);
    if (is(c[2], kind)) return static_cast<std::uint32_t>(c - text + 2);
    if (is(c[3], kind)) return static_cast<std::uint32_t>(c - text + 3);
  }
}

}  // namespace

Fault needs_preprocessing(SourceRange range, std::string_view what) {
  return {Rule::invalid_shader, range, fmt::format("{} is not WGSL: this text still needs preprocessing", quote(what)),
          "check the text that your preprocessor produces; to join files, list them in order"};
}

Fault needs_enable(SourceRange range, std::string_view extension) {
  return {.range = range,
          .message = fmt::format("this needs \"enable {};\" at the top of the module", extension),
          .is_lack = true};
}

Fault too_deep(SourceRange range, std::string_view what) {
  return {Rule::input_limit, range, fmt::format("{} go more than {} levels deep", what, max_nesting)};
}

Lexer::Lexer(const ModuleData& module, std::uint32_t offset)
    : module_(module),
      text_(module.text.c_str()),
      size_(static_cast<std::uint32_t>(module.text.size())),
      previous_end_(offset) {
  scan(offset);
}

Token Lexer::take() {
  const Token taken = token_;
  if (taken.kind != Token::Kind::end) {
    previous_end_ = taken.range.end;
    scan(taken.range.end);
  }
  return taken;
}

bool Lexer::take(char punctuation) {
  if (!token_.is(punctuation)) return false;
  take();
  return true;
}

void Lexer::fail(Fault fault) {
  if (!fault_) fault_ = std::move(fault);
  token_ = {Token::Kind::end, {size_, size_}};
}

void Lexer::scan(std::uint32_t at) {
  at = skip_blank(at);
  const char c = text_[at];
  Token::Kind kind = Token::Kind::punctuation;
  std::uint32_t end = at + 1;
  if (is(c, letter) || !is_ascii(c)) {
    kind = Token::Kind::name;
    end = name_end(at);
  } else if (is(c, digit) || (c == '.' && is(text_[at + 1], digit))) {
    kind = Token::Kind::number;
    end = number_end(at);
  } else if (at == size_) {
    token_ = {Token::Kind::end, {at, at}};
    return;
  }
  if (end == at || (kind == Token::Kind::punctuation && !is(c, punctuation))) return refuse_character(at);
  if ((c == '{' || c == '@') && refuse_template_text(at)) return;
  token_ = {kind, {at, end}, {text_ + at, end - at}};
}

std::uint32_t Lexer::skip_blank(std::uint32_t at) {
  for (;;) {
    while (is(text_[at], blank)) ++at;
    if (text_[at] == '/' && (text_[at + 1] == '/' || text_[at + 1] == '*')) {
      at = skip_comment(at);
      continue;
    }
    if (is_ascii(text_[at])) return at;
    const CodePoint point = decode_utf8(rest(at));
    const bool is_mark_of_file = point.value == 0xFEFF && module_.span({at, at}).begin == 0;
    if (!is_line_break(point.value) && point.value != 0x200E && point.value != 0x200F && !is_mark_of_file) return at;
    at += static_cast<std::uint32_t>(point.size);
  }
}

std::uint32_t Lexer::skip_comment(std::uint32_t at) {
  if (text_[at + 1] == '/') {
    for (at += 2;; ++at) {
      at = find_class(text_, at, stops_comment);
      if (text_[at] == '\0' || is_line_break(decode_utf8(rest(at)).value)) return at;
    }
  }
  std::size_t depth = 1;
  for (std::uint32_t end = at + 2; end < size_;) {
    if (text_[end] == '\0') return end;
    const bool opens = text_[end] == '/' && text_[end + 1] == '*';
    const bool closes = text_[end] == '*' && text_[end + 1] == '/';
    end += opens || closes ? 2 : 1;
    if (opens) ++depth;
    if (closes && --depth == 0) return end;
  }
  fail({Rule::invalid_shader,
        {at, at + 2},
        "this comment is never closed",
        "block comments nest: each /* needs its own */"});
  return size_;
}

std::uint32_t Lexer::name_end(std::uint32_t at) const {
  for (;;) {
    while (is(text_[at], letter | digit)) ++at;
    if (is_ascii(text_[at])) return at;
    const CodePoint point = decode_utf8(rest(at));
    if (!can_be_in_name(point.value)) return at;
    at += static_cast<std::uint32_t>(point.size);
  }
}

std::uint32_t Lexer::number_end(std::uint32_t at) const {
  const bool hexadecimal = text_[at] == '0' && (text_[at + 1] | 0x20) == 'x';
  const char exponent = hexadecimal ? 'p' : 'e';
  for (++at;; ++at) {
    const char c = text_[at];
    const bool is_sign = (c == '+' || c == '-') && (text_[at - 1] | 0x20) == exponent;
    if (!is(c, letter | digit) && c != '.' && !is_sign) return at;
  }
}

void Lexer::refuse_character(std::uint32_t at) {
  const char c = text_[at];
  if (c == '#' || c == '$') {
    const std::uint32_t end = text_[at + 1] == '{' ? at + 2 : name_end(at + 1);
    return fail(needs_preprocessing({at, end}, rest(at).substr(0, end - at)));
  }
  const CodePoint point = decode_utf8(rest(at));
  fail({Rule::invalid_shader,
        {at, at + static_cast<std::uint32_t>(point.size)},
        fmt::format("the character {} (U+{:04X}) cannot stand here in WGSL", quote(rest(at).substr(0, point.size)),
                    static_cast<std::uint32_t>(point.value))});
}

/// Finds `@if` and `{{name}}`. Two braces alone prove nothing, since blocks nest.
bool Lexer::refuse_template_text(std::uint32_t at) {
  std::uint32_t end = at + 1;
  if (text_[at] == '@') {
    if (text_[end] != 'i' && text_[end] != 'e') return false;
    end = name_end(end);
    const std::string_view attribute = rest(at).substr(0, end - at);
    if (attribute != "@if" && attribute != "@else" && attribute != "@elif") return false;
  } else {
    // No block can follow a `<`, so there one brace is enough.
    if (at > 0 && text_[at - 1] == '<') {
      fail(needs_preprocessing({at, name_end(end)}, rest(at).substr(0, name_end(end) - at)));
      return true;
    }
    if (text_[end] != '{') return false;
    bool has_word = false;
    for (++end; is(text_[end], letter | digit) || text_[end] == ' ' || text_[end] == '.'; ++end)
      has_word |= text_[end] != ' ';
    if (!has_word || !rest(end).starts_with("}}")) return false;
    end += 2;
  }
  fail(needs_preprocessing({at, end}, rest(at).substr(0, end - at)));
  return true;
}

void Lexer::skip_block() {
  const SourceRange opening = token_.range;
  std::size_t depth = 1;
  for (std::uint32_t at = opening.end; !fault_;) {
    at = find_class(text_, at, stops_block);
    const char c = text_[at];
    if (c == '/') {
      at = text_[at + 1] == '/' || text_[at + 1] == '*' ? skip_comment(at) : at + 1;
    } else if (c == '}') {
      previous_end_ = ++at;
      if (--depth == 0) return scan(at);
    } else if (c == '{' || c == '@') {
      if (!refuse_template_text(at) && c == '{' && ++depth > max_nesting) fail(too_deep({at, at + 1}, "the braces"));
      ++at;
    } else if (at == size_) {
      fail({Rule::invalid_shader, opening, "this brace is never closed"});
    } else {
      refuse_character(at);
    }
  }
}

}  // namespace vertexlint::detail::wgsl
