#include "literals.hpp"

#include <algorithm>
#include <charconv>

namespace vertexlint::detail::embedded {
namespace {

constexpr std::string_view blanks = " \t\r\n\v\f";

std::string utf8_of(std::uint32_t point) {
  if (point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF)) point = 0xFFFD;
  if (point < 0x80) return std::string(1, static_cast<char>(point));
  const int more = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  std::string bytes(1, static_cast<char>(0xFF80U >> more | point >> (6 * more)));
  for (int left = more - 1; left >= 0; --left) bytes += static_cast<char>(0x80U | (point >> (6 * left) & 0x3FU));
  return bytes;
}

/// Takes a number of at most `digits` digits, or one in braces, off the front of `rest`.
std::uint32_t take_number(std::string_view& rest, int base, std::size_t digits) {
  const bool braced = rest.starts_with('{');
  if (braced) rest.remove_prefix(1);
  std::uint32_t number = 0xFFFD;
  const char* end =
      std::from_chars(rest.data(), rest.data() + std::min(braced ? 8 : digits, rest.size()), number, base).ptr;
  rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
  if (braced && rest.starts_with('}')) rest.remove_prefix(1);
  return number;
}

std::string take_code_point(std::string_view& rest, std::size_t digits) {
  const std::uint32_t first = take_number(rest, 16, digits);
  if (first < 0xD800 || first > 0xDBFF || !rest.starts_with("\\u")) return utf8_of(first);
  std::string_view after = rest.substr(2);
  const std::uint32_t second = take_number(after, 16, 4);
  if (second < 0xDC00 || second > 0xDFFF) return utf8_of(first);
  rest = after;
  return utf8_of(0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00));
}

/// Takes the escape that `rest` starts with, and returns its value.
std::string take_escape(std::string_view& rest, Language language) {
  if (const std::size_t splice = splice_at(rest, 0); splice > 0 || rest.size() == 1) {
    rest.remove_prefix(std::max<std::size_t>(splice, 1));
    if (language == Language::rust) rest.remove_prefix(std::min(rest.find_first_not_of(blanks), rest.size()));
    return {};
  }
  const char letter = rest[1];
  const bool is_octal = letter >= '0' && letter <= '7';
  const bool in_c = language == Language::c;
  rest.remove_prefix(is_octal ? 1 : 2);
  if (is_octal || letter == 'x' || (letter == 'o' && in_c)) {
    const std::uint32_t number =
        letter == 'x' ? take_number(rest, 16, in_c ? 8 : 2) : take_number(rest, 8, language == Language::rust ? 1 : 3);
    return language == Language::javascript ? utf8_of(number) : std::string(1, static_cast<char>(number));
  }
  if (letter == 'u' || (letter == 'U' && in_c)) return take_code_point(rest, letter == 'u' ? 4 : 8);
  const std::size_t simple = std::string_view(in_c ? "nrtvfba" : "nrtvfb").find(letter);
  return std::string(1, simple == std::string_view::npos ? letter : "\n\r\t\v\f\b\a"[simple]);
}

/// What stands between a literal's delimiters.
std::string_view body_of(std::string_view spelling, TokenKind kind, Language language) {
  const std::size_t quote = language == Language::javascript ? 0 : spelling.find('"');
  if (kind == TokenKind::open_string || kind == TokenKind::string_rest) return spelling.substr(quote + 1);
  const std::size_t last_quote = language == Language::javascript ? spelling.size() - 1 : spelling.rfind('"');
  const std::size_t mark = kind == TokenKind::raw_string && language == Language::c ? spelling.find('(') - quote : 0;
  return spelling.substr(quote + 1 + mark, last_quote - quote - 1 - 2 * mark);
}

/// The first byte from `at` that is neither blank nor in a comment of WGSL.
std::size_t skip_wgsl_blanks(std::string_view text, std::size_t at) {
  for (std::size_t depth = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("/*") || (depth > 0 && rest.starts_with("*/"))) {
      depth = rest[0] == '/' ? depth + 1 : depth - 1;
      at += 2;
    } else if (depth == 0 && rest.starts_with("//")) {
      at = text.find_first_of("\n\r\v\f\xFF", at);
    } else if (depth > 0 || blanks.find(rest[0]) != std::string_view::npos) {
      ++at;
    } else {
      return at;
    }
  }
  return text.size();
}

/// Takes a word, or else one byte, from `at`. It is empty at the end.
std::string_view take_wgsl_token(std::string_view text, std::size_t& at) {
  const auto continues = [](char c) { return is_word_byte(c) && c != hole && c != '$'; };
  const std::size_t begin = at = skip_wgsl_blanks(text, at);
  while (at < text.size() && continues(text[at])) ++at;
  if (at == begin && at < text.size()) ++at;
  return text.substr(begin, at - begin);
}

/// Whether a function, with any attributes, starts `source`. Quotes, escapes and what joins strings are passed over.
bool starts_function(std::string_view source) {
  std::string text(source);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\' && at + 1 < text.size()) text[at + 1] = text[at + 1] == 'n' ? '\n' : ' ';
    if (std::string_view("\\\"'`+,").find(text[at]) != std::string_view::npos) text[at] = ' ';
  }
  std::size_t at = 0;
  std::string_view token = take_wgsl_token(text, at);
  const bool has_attributes = token == "@";
  while (has_attributes && !token.empty() && token != "fn") token = take_wgsl_token(text, at);
  if (token != "fn") return false;
  return take_wgsl_token(text, at) == "$" || take_wgsl_token(text, at) == "(";
}

}  // namespace

void StringValue::add(std::string_view value, std::size_t begin, std::size_t end) {
  const auto mark = [&](std::size_t in_host) { offsets.emplace_back(text.size(), in_host); };
  const std::size_t reached = offsets.empty() ? 0 : offsets.back().second + (text.size() - offsets.back().first);
  if (offsets.empty() || reached != begin) {
    // A range that ends here ends with the earlier piece, and not where the next one starts.
    if (!offsets.empty()) mark(reached);
    mark(begin);
  }
  text += value;
  if (value.size() != end - begin) mark(end);
}

void StringValue::add_literal(const Tokens& tokens, std::uint32_t index, bool verbatim) {
  const TokenKind kind = tokens.kind(index);
  std::string_view rest = body_of(tokens.spelling(index), kind, tokens.language);
  const auto offset = [&] { return static_cast<std::size_t>(rest.data() - tokens.text.data()); };
  do {
    const std::string_view plain = verbatim || kind == TokenKind::raw_string ? rest : rest.substr(0, rest.find('\\'));
    add(plain, offset(), offset() + plain.size());
    rest.remove_prefix(plain.size());
    if (rest.empty()) return;
    const std::size_t begin = offset();
    const std::string value = take_escape(rest, tokens.language);
    if (!value.empty()) add(value, begin, offset());
  } while (!rest.empty());
}

void StringValue::add_stringified(const Tokens& tokens, std::uint32_t first, std::uint32_t last) {
  add({}, tokens[first].begin, tokens[first].begin);
  for (std::uint32_t index = first; index < last; ++index) {
    const Token token = tokens[index];
    std::size_t gap = index == first ? token.begin : tokens[index - 1].end;
    while (splice_at(tokens.text, gap) > 0) gap += splice_at(tokens.text, gap);
    if (gap < token.begin) add(" ", gap, gap + 1);
    add(tokens.spelling(index), token.begin, token.end);
  }
}

bool has_entry_point(std::string_view text, bool whole) {
  if (text.find('@') == std::string_view::npos) return false;
  const std::size_t last_body = text.rfind('{');
  std::size_t at = 0;
  for (std::string_view token = take_wgsl_token(text, at); !token.empty();) {
    const bool is_attribute = token == "@";
    token = take_wgsl_token(text, at);
    if (!is_attribute || !is_stage_name(token)) continue;
    token = take_wgsl_token(text, at);
    if (token == "@" || token == "fn") {
      if (!whole || (last_body != std::string_view::npos && last_body >= at)) return true;
    } else if (!whole && (token.empty() || token[0] == hole || token == "$" || token == "%" || token == "{")) {
      return true;
    }
  }
  return false;
}

std::vector<SourceRange> find_entry_points(std::string_view source) {
  constexpr std::size_t longest_attributes = 256;
  std::vector<SourceRange> found;
  for (std::size_t at = source.find('@'); at != std::string_view::npos; at = source.find('@', at + 1)) {
    std::size_t end = at + 1;
    while (end < source.size() && is_word_byte(source[end])) ++end;
    if (is_stage_name(source.substr(at + 1, end - at - 1)) && starts_function(source.substr(end, longest_attributes)))
      found.push_back({static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(end)});
  }
  return found;
}

}  // namespace vertexlint::detail::embedded
