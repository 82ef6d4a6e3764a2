#include "strings.hpp"

#include <algorithm>

#include "syntax.hpp"

namespace vertexlint::detail::embedded {
namespace {

/// Reads the expression around one literal or macro: what is joined to it, and then the calls that only pass it on.
class ExpressionReader {
 public:
  ExpressionReader(const Tokens& tokens, std::uint32_t first) : tokens_(tokens), range_{first, first} {
    found_.begin = tokens[first].begin;
  }

  std::uint32_t end() const { return range_.end; }

  FoundString read() {
    take_piece();
    do {
      while (grow_right()) continue;
      while (grow_left()) continue;
    } while (leave_brackets());
    if (is_format(tokens_, range_.begin)) leave_unfinished(Unfinished::formatted, callee_of(tokens_, parent()));
    if (tokens_.is_in(range_.begin - 1, " += << ")) leave_unfinished(Unfinished::joined, range_.begin - 1);
    found_.is_combined = is_combined_at(tokens_, range_);
    found_.is_in_table = is_in_table(tokens_, range_);
    found_.end = tokens_[std::min(range_.end, tokens_.size()) - 1].end;
    if (found_.name.empty()) found_.name = name_before(tokens_, range_.begin);

    std::string& text = found_.value.text;
    if (tokens_.language == Language::c) text.resize(std::min(text.size(), text.find('\0')));
    // A quote that opens nothing, as in JSX text, would take in the rest of the file.
    const bool is_stray = found_.unfinished == Unfinished::unclosed && found_.name.empty();
    found_.is_shader = !is_stray && has_entry_point(text, found_.unfinished == Unfinished::no && !found_.is_combined);
    return std::move(found_);
  }

 private:
  std::uint32_t parent() const { return tokens_[range_.begin].parent; }
  bool starts_piece(std::uint32_t at) const { return is_literal(tokens_.kind(at)) || stringified_at(tokens_, at); }

  void leave_unfinished(Unfinished why, std::uint32_t cause) {
    if (found_.unfinished != Unfinished::no) return;
    found_.unfinished = why;
    found_.cause = {tokens_[cause].begin, tokens_[cause].end};
  }

  /// Takes tokens whose value is unknown. The literals among them may still show that this is a shader.
  void take_unknown(std::uint32_t end) {
    for (; range_.end < end; ++range_.end) {
      if (!found_.value.text.ends_with(hole)) found_.value.text += hole;
      if (is_literal(tokens_.kind(range_.end)) || tokens_.kind(range_.end) == TokenKind::string_rest)
        found_.value.add_literal(tokens_, range_.end);
      if (const std::optional<TokenRange> argument = stringified_at(tokens_, range_.end)) {
        found_.value.add_stringified(tokens_, argument->begin, argument->end);
        range_.end = argument->end - 1;
      }
    }
  }

  void take_piece() {
    const std::uint32_t at = range_.end;
    if (const std::optional<TokenRange> argument = stringified_at(tokens_, at)) return take_macro(at, *argument);
    found_.value.add_literal(tokens_, at, tokens_.is(at - 1, "raw") && tokens_.is(at - 3, "String"));
    range_.end = at + 1;
    if (tokens_.kind(at) != TokenKind::open_string) return;
    const Token token = tokens_[at];
    leave_unfinished(token.partner == no_token ? Unfinished::unclosed : Unfinished::interpolated,
                     token.partner == no_token ? at : at + 1);
    if (token.partner != no_token) take_unknown(token.partner + 1);
  }

  void take_macro(std::uint32_t at, TokenRange argument) {
    found_.value.add_stringified(tokens_, argument.begin, argument.end);
    for (std::uint32_t index = argument.begin; index < argument.end; ++index) {
      if (tokens_.kind(index) == TokenKind::directive) leave_unfinished(Unfinished::conditional, index);
    }
    if (argument.end == tokens_.size()) leave_unfinished(Unfinished::unclosed, at);
    range_.end = argument.end + 1;
    after_macro_ = range_.end;
  }

  /// In C, a name beside a literal is a macro. After a macro, it may as well start the next declaration.
  bool is_macro_beside(std::uint32_t at) const {
    const std::string_view name = tokens_.spelling(at);
    const bool is_capital = std::none_of(name.begin(), name.end(), [](char c) { return c >= 'a' && c <= 'z'; });
    return is_identifier(tokens_, at) && (at != after_macro_ || is_capital || starts_piece(at + 1));
  }

  bool is_include(std::uint32_t at) const {
    return tokens_.kind(at) == TokenKind::directive &&
           tokens_.spelling(at).substr(0, 16).find("include") != std::string_view::npos;
  }

  bool grow_right() {
    const std::uint32_t at = range_.end;
    const bool in_concat = tokens_.language == Language::rust && tokens_.is(callee_of(tokens_, parent()), "concat");
    if (tokens_.is(at, "+") || (in_concat && tokens_.is(at, ",") && at + 1 != tokens_[parent()].partner)) {
      range_.end = at + 1;
      if (starts_piece(at + 1)) {
        take_piece();
      } else {
        leave_unfinished(Unfinished::joined, std::min(at + 1, tokens_.size() - 1));
        take_unknown(operand_after(tokens_, at + 1));
      }
    } else if (tokens_.is(at, ".") && tokens_.kind(at + 1) == TokenKind::word) {
      if (!tokens_.is_in(at + 1,
                         " to_string to_owned into as_str as_bytes toString c_str data trim trimStart trimEnd "
                         "trim_start trim_end "))
        leave_unfinished(Unfinished::edited, at + 1);
      const bool is_call = tokens_.is(at + 2, "(") && tokens_[at + 2].partner != no_token;
      range_.end = at + 2;
      if (is_call && found_.unfinished != Unfinished::no) take_unknown(tokens_[at + 2].partner);
      if (is_call) range_.end = tokens_[at + 2].partner + 1;
    } else {
      return tokens_.language == Language::c && grow_by_adjacency();
    }
    return true;
  }

  bool grow_by_adjacency() {
    const std::uint32_t at = range_.end;
    // A macro whose first argument is a name, as in `SHADER(lit, ...)`, starts a new declaration.
    if (starts_piece(at) && (is_literal(tokens_.kind(at)) || stringified_at(tokens_, at)->begin == at + 2)) {
      take_piece();
      return true;
    }
    std::uint32_t next = at;
    while (tokens_.kind(next) == TokenKind::directive && !is_include(next)) ++next;
    if (starts_piece(at) || !(starts_piece(next) || is_include(next) || is_macro_beside(next))) return false;
    leave_unfinished(tokens_.kind(at) == TokenKind::directive ? Unfinished::conditional : Unfinished::joined, at);
    take_unknown(next == at && !is_include(at) ? operand_after(tokens_, at) : std::max(next, at + 1));
    return true;
  }

  bool grow_left() {
    const std::uint32_t at = range_.begin - 1;
    const bool in_concat = tokens_.language == Language::rust && tokens_.is(callee_of(tokens_, parent()), "concat");
    const bool in_c = tokens_.language == Language::c && starts_piece(range_.begin);
    const bool is_tag = tokens_.spelling(range_.begin).starts_with('`') && is_identifier(tokens_, at);
    if (is_tag || (tokens_.language == Language::rust && tokens_.is(at, "&"))) {
      range_.begin = is_tag ? operand_before(tokens_, at + 1) : at;
      return true;
    }
    if (const std::uint32_t cast = tokens_[at].partner; in_c && tokens_.is(at, ")") && tokens_.is(cast - 1, "=")) {
      range_.begin = cast;
      return true;
    }
    std::uint32_t begin = at;
    if (tokens_.is(at, "+") || (in_concat && tokens_.is(at, ","))) {
      begin = operand_before(tokens_, at);
    } else if (in_c && (is_identifier(tokens_, at) || is_macro_call_before(at))) {
      while (is_identifier(tokens_, begin) || is_macro_call_before(begin)) {
        if (tokens_.kind(operand_before(tokens_, begin + 1) - 1) == TokenKind::define) break;
        begin = operand_before(tokens_, begin + 1) - 1;
      }
      if (++begin == range_.begin) return false;
    } else if (!in_c || !is_include(at) || !tokens_.is(at - 1, "=")) {
      return false;
    }
    leave_unfinished(Unfinished::joined, begin);
    range_.begin = begin;
    return --steps_left_ > 0;
  }

  /// Whether a macro's arguments end at `at`, in a value. Elsewhere the bracket may close a condition or a cast.
  bool is_macro_call_before(std::uint32_t at) const {
    const std::uint32_t open = tokens_[at].partner;
    return tokens_.is(at, ")") && is_identifier(tokens_, open - 1) && tokens_.is_in(open - 2, " = ( , ");
  }

  /// Steps out of brackets that hold nothing else, and that leave the value as it is.
  bool leave_brackets() {
    const std::uint32_t open = range_.begin - 1;
    const std::uint32_t close = tokens_.is(range_.end, ",") ? range_.end + 1 : range_.end;
    if (tokens_[open].partner != close || tokens_.kind(open) != TokenKind::symbol || --steps_left_ <= 0) return false;
    const std::uint32_t callee = callee_of(tokens_, open);
    const bool is_concat = tokens_.language == Language::rust && tokens_.is(callee, "concat");
    if (is_format(tokens_, range_.begin)) {
      leave_unfinished(Unfinished::formatted, callee);
    } else if (tokens_.language == Language::c && !tokens_.is(open - 1, "=") && !name_before(tokens_, open).empty() &&
               (callee == no_token || kind_of_call(tokens_, open) != CallKind::passes_on)) {
      found_.name = name_before(tokens_, open);
      return false;
    } else if (tokens_.is(open, "[") && kind_of_call(tokens_, open) == CallKind::combines) {
      leave_unfinished(Unfinished::joined, close + 2);
    } else if (!is_concat && kind_of_call(tokens_, open) != CallKind::passes_on && !tokens_.is(open - 1, "=")) {
      return false;
    }
    range_ = {callee == no_token ? open : operand_before(tokens_, close + 1), close + 1};
    return true;
  }

  const Tokens& tokens_;
  TokenRange range_;
  FoundString found_;
  std::uint32_t after_macro_ = no_token;
  int steps_left_ = 64;  ///< Bounds the walk to the left, which many strings could repeat.
};

}  // namespace

std::vector<FoundString> find_strings(std::string_view text, Language language) {
  const Tokens tokens(text, language);
  std::vector<FoundString> strings;
  for (std::uint32_t at = 0; at < tokens.size() && strings.size() <= max_strings;) {
    if (!is_literal(tokens.kind(at)) && !stringified_at(tokens, at)) {
      ++at;
      continue;
    }
    ExpressionReader reader(tokens, at);
    FoundString found = reader.read();
    at = reader.end();
    if (found.is_shader || !found.name.empty()) strings.push_back(std::move(found));
  }
  note_uses(tokens, strings);
  return strings;
}

}  // namespace vertexlint::detail::embedded
