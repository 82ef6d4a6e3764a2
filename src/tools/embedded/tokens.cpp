#include "tokens.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "../../core/text/utf8.hpp"

namespace vertexlint::detail::embedded {
namespace {

bool is_listed(std::string_view word, std::string_view list) {
  if (word.empty()) return false;
  for (std::size_t at = 1; at + word.size() < list.size(); ++at) {
    if (list[at] == word[0] && list[at - 1] == ' ' && list[at + word.size()] == ' ' &&
        list.substr(at, word.size()) == word) {
      return true;
    }
  }
  return false;
}

/// Whether the symbols make one operator, such as `+=` or `::`.
bool is_pair(char first, char second) {
  if (second == '=') return std::string_view("=!<>+-*/|&").find(first) != std::string_view::npos;
  if (second == '>') return first == '-' || first == '=';
  return first == second && (first == '+' || first == '-' || first == ':' || first == '<');
}

/// The bracket that `c` closes, or 0.
char opener_of(char c) { return c == ')' ? '(' : c == ']' ? '[' : c == '}' ? '{' : '\0'; }

/// Follows the preprocessor's conditions as far as they are plain constants, as in `#if 0`.
class Conditions {
 public:
  bool is_dead() const { return !open_.empty() && open_.back().is_dead; }

  /// Takes a directive, and returns whether it was a condition that leaves no doubt about the text around it.
  bool settles(std::string_view name, std::string_view condition) {
    if (name.starts_with("if")) open_.push_back({.is_decided = is_dead()});
    if (open_.empty() || !(name.starts_with("if") || name.starts_with("el") || name == "endif")) return false;
    Group& group = open_.back();
    const bool is_true = name == "else" || is_listed(condition, " 1 (1) true ");
    group.is_dead = group.is_decided || is_listed(condition, " 0 (0) false ");
    group.is_unknown = group.is_unknown || !(group.is_dead || is_true || name == "endif");
    group.is_decided = group.is_decided || is_true;
    const bool is_known = !group.is_unknown;
    if (name == "endif") open_.pop_back();
    return is_known;
  }

 private:
  struct Group {
    bool is_decided = false;  ///< No later branch can be taken.
    bool is_dead = false;
    bool is_unknown = false;
  };
  std::vector<Group> open_;
};

class Lexer {
 public:
  Lexer(std::string_view text, Language language, std::vector<Token>& tokens)
      : text_(text), language_(language), tokens_(tokens), at_(text.starts_with(utf8_bom) ? utf8_bom.size() : 0) {}

  void run() {
    for (skip_blanks(); at_ < text_.size(); skip_blanks()) {
      const std::size_t begin = at_;
      const TokenKind kind = read_token();
      starts_line_ = false;
      if (kind != TokenKind::end && !conditions_.is_dead()) add(kind, begin);
    }
  }

 private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool sees(char first, char second) const { return peek() == first && peek(1) == second; }
  bool at_line_end() const { return at_ == text_.size() || peek() == '\n' || peek() == '\r'; }
  void advance(std::size_t count = 1) { at_ = std::min(at_ + count, text_.size()); }
  std::size_t splice() const { return language_ == Language::c ? splice_at(text_, at_) : 0; }
  std::string_view spelling(const Token& token) const { return text_.substr(token.begin, token.end - token.begin); }

  bool skip_past(std::string_view closer) {
    const std::size_t found = text_.find(closer, at_);
    at_ = found == std::string_view::npos ? text_.size() : found + closer.size();
    return found != std::string_view::npos;
  }

  bool skip_comment() {
    if (sees('/', '/')) {
      while (!at_line_end()) advance(std::max<std::size_t>(splice(), 1));
      return true;
    }
    if (!sees('/', '*')) return false;
    advance(2);
    for (std::size_t depth = 1; depth > 0 && at_ < text_.size();) {
      const bool opens = language_ == Language::rust && sees('/', '*');
      const bool closes = sees('*', '/');
      depth = depth + (opens ? 1 : 0) - (closes ? 1 : 0);
      advance(opens || closes ? 2 : 1);
    }
    return true;
  }

  void skip_blanks() {
    while (at_ < text_.size()) {
      if (at_line_end()) {
        if (outside_define_ != no_token) add(TokenKind::define_end, at_);
        starts_line_ = true;
        advance();
      } else if (static_cast<unsigned char>(peek()) <= ' ' || splice() > 0) {
        advance(std::max<std::size_t>(splice(), 1));
      } else if (!skip_comment()) {
        return;
      }
    }
  }

  void skip_word() {
    while (is_word_byte(peek())) advance();
  }

  TokenKind read_token() {
    const char c = peek();
    if (is_word_byte(c)) return read_word();
    if (c == '"' || (c == '\'' && language_ == Language::javascript)) return read_quoted();
    if (c == '\'') return read_character();
    if (c == '#' && language_ == Language::c && starts_line_) return read_directive();
    if (language_ == Language::javascript) {
      if (c == '`') return read_template_piece() == '`' ? TokenKind::string : TokenKind::open_string;
      if (c == '}' && !open_.empty() && tokens_[open_.back()].kind == TokenKind::open_string) {
        read_template_piece();
        return TokenKind::string_rest;
      }
      if (c == '/' && expects_operand()) return read_pattern();
    }
    advance(is_pair(c, peek(1)) ? 2 : 1);
    return TokenKind::symbol;
  }

  TokenKind read_word() {
    const std::size_t begin = at_;
    skip_word();
    if (text_[begin] >= '0' && text_[begin] <= '9') {
      for (; peek() == '\'' && language_ == Language::c && is_word_byte(peek(1)); skip_word()) advance();
      return TokenKind::other;
    }
    if (peek() != '"' && peek() != '#') return TokenKind::word;
    const std::string_view prefix = text_.substr(begin, at_ - begin);
    if (language_ == Language::c && peek() == '"') {
      if (is_listed(prefix, " u8 u U L ")) return read_quoted();
      const std::size_t mark = text_.substr(at_ + 1, 17).find('(');
      if (is_listed(prefix, " R u8R uR UR LR ") && mark != std::string_view::npos)
        return read_raw(mark + 2, ')' + std::string(text_.substr(at_ + 1, mark)) + '"');
    } else if (language_ == Language::rust) {
      if (is_listed(prefix, " b c ") && peek() == '"') return read_quoted();
      const std::size_t marks = text_.substr(at_, 256).find_first_not_of('#');
      if (is_listed(prefix, " r br cr ") && marks != std::string_view::npos && peek(marks) == '"')
        return read_raw(marks + 1, '"' + std::string(marks, '#'));
    }
    return TokenKind::word;
  }

  /// C++ lets a suffix such as `sv` follow.
  TokenKind close_string(TokenKind kind) {
    const std::size_t end = at_;
    skip_word();
    if (language_ != Language::c || !is_listed(text_.substr(end, at_ - end), " s sv ")) at_ = end;
    return kind;
  }

  TokenKind read_raw(std::size_t opener_size, const std::string& closer) {
    advance(opener_size);
    return skip_past(closer) ? close_string(TokenKind::raw_string) : TokenKind::open_string;
  }

  /// Only Rust's strings hold line breaks. Elsewhere a stray quote spoils no more than its line.
  TokenKind read_quoted() {
    const char quote = peek();
    for (advance(); language_ == Language::rust ? at_ < text_.size() : !at_line_end();) {
      const char c = peek();
      advance(c == '\\' ? std::max<std::size_t>(splice_at(text_, at_), 2) : 1);
      if (c == quote) return close_string(TokenKind::string);
    }
    return TokenKind::open_string;
  }

  TokenKind read_character() {
    const std::string_view rest = text_.substr(at_ + 1);
    const bool is_lifetime = language_ == Language::rust && !rest.starts_with('\\') &&
                             (rest.empty() || !rest.substr(decode_utf8(rest).size).starts_with('\''));
    if (is_lifetime) {
      advance();
      skip_word();
    } else {
      read_quoted();
    }
    return TokenKind::other;
  }

  /// Returns the piece's last byte, or 0 at the end of the text.
  char read_template_piece() {
    for (advance(); at_ < text_.size(); advance(peek() == '\\' ? 2 : 1)) {
      if (peek() != '`' && !sees('$', '{')) continue;
      advance(peek() == '`' ? 1 : 2);
      return text_[at_ - 1];
    }
    return 0;
  }

  /// Where an operand may stand, a slash starts a regular expression. After `<` it closes a JSX element.
  bool expects_operand() const {
    if (tokens_.empty()) return true;
    const Token& last = tokens_.back();
    if (last.kind == TokenKind::word) return is_listed(spelling(last), " return typeof case in of else yield await ");
    if (last.kind != TokenKind::symbol) return spelling(last).ends_with("${");
    if (spelling(last) == ")" && last.partner != no_token && last.partner > 0)
      return is_listed(spelling(tokens_[last.partner - 1]), " if while for ");
    // TypeScript's `size!` is an operand.
    const char before = last.begin > 0 ? text_[last.begin - 1] : ' ';
    if (spelling(last) == "!") return !is_word_byte(before) && opener_of(before) == 0;
    return !is_listed(spelling(last), " ) ] } ++ -- < ");
  }

  TokenKind read_pattern() {
    bool in_class = false;
    for (advance(); !at_line_end();) {
      const char c = peek();
      advance(c == '\\' ? 2 : 1);
      if (c == '/' && !in_class) break;
      in_class = c == '[' || (in_class && c != ']');
    }
    return TokenKind::other;
  }

  /// Gives `end` for a directive that is as good as absent.
  TokenKind read_directive() {
    for (advance(); peek() == ' ' || peek() == '\t';) advance();
    const std::size_t begin = at_;
    skip_word();
    const std::string_view name = text_.substr(begin, at_ - begin);
    if (name == "define") return TokenKind::define;
    std::string condition;
    while (!at_line_end()) {
      if (peek() == '"') {
        read_quoted();
      } else if (!skip_comment()) {
        if (peek() > ' ' && splice() == 0) condition += peek();
        advance(std::max<std::size_t>(splice(), 1));
      }
    }
    return conditions_.settles(name, condition) ? TokenKind::end : TokenKind::directive;
  }

  /// Pairs the brackets as they come. Those of a `#define` have nothing to do with those around it.
  void add(TokenKind kind, std::size_t begin) {
    const auto index = static_cast<std::uint32_t>(tokens_.size());
    Token token{.begin = static_cast<std::uint32_t>(begin), .end = static_cast<std::uint32_t>(at_), .kind = kind};
    const std::string_view word = spelling(token);
    if (kind == TokenKind::define) outside_define_ = static_cast<std::uint32_t>(open_.size());
    if (kind == TokenKind::define_end) open_.resize(std::exchange(outside_define_, no_token));

    const bool has_parent = open_.size() > (outside_define_ == no_token ? 0 : outside_define_);
    const char symbol = kind == TokenKind::symbol ? word[0] : ' ';
    if (has_parent) {
      Token& parent = tokens_[token.parent = open_.back()];
      if (text_[tokens_.back().begin] == '@' && is_stage_name(word)) parent.holds_stage = true;
      if (kind == TokenKind::string_rest ? !word.ends_with("${") : text_[parent.begin] == opener_of(symbol)) {
        parent.partner = index;
        token.partner = std::exchange(token.parent, parent.parent);
        open_.pop_back();
      }
    }
    const bool interpolates = kind == TokenKind::open_string && word.starts_with('`') && word.ends_with("${");
    if (interpolates || symbol == '(' || symbol == '[' || symbol == '{') open_.push_back(index);
    tokens_.push_back(token);
  }

  std::string_view text_;
  Language language_;
  std::vector<Token>& tokens_;
  std::size_t at_;
  bool starts_line_ = true;
  Conditions conditions_;
  std::vector<std::uint32_t> open_;
  std::uint32_t outside_define_ = no_token;  ///< In a `#define`, how many brackets were open before it.
};

}  // namespace

Tokens::Tokens(std::string_view source, Language source_language) : text(source), language(source_language) {
  Lexer(text, language, tokens_).run();
}

bool Tokens::is_in(std::uint32_t index, std::string_view list) const { return is_listed(spelling(index), list); }

std::size_t splice_at(std::string_view text, std::size_t at) {
  if (at + 1 >= text.size() || text[at] != '\\') return 0;
  if (text.substr(at + 1).starts_with("\r\n")) return 3;
  return text[at + 1] == '\n' || text[at + 1] == '\r' ? 2 : 0;
}

}  // namespace vertexlint::detail::embedded
