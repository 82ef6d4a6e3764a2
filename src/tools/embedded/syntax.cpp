#include "syntax.hpp"

#include <algorithm>

namespace vertexlint::detail::embedded {
namespace {

bool starts_declaration(const Tokens& tokens, std::uint32_t at) {
  const bool named = tokens.kind(at + 1) == TokenKind::word;
  if (tokens.is_in(at, " @ enable requires const_assert ")) return named;
  if (tokens.is(at, "diagnostic")) return tokens.is(at + 1, "(") && tokens.is_in(at + 2, " off info warning error ");
  if (tokens.is(at, "var") && tokens.is(at + 1, "<")) return true;
  if (tokens.is_in(at, " fn struct ")) return named && tokens.is(at + 2, tokens.is(at, "fn") ? "(" : "{");
  return tokens.is_in(at, " const override alias var ") && named && tokens.is_in(at + 2, " = : ");
}

bool is_opener(const Tokens& tokens, std::uint32_t at) {
  return tokens[at].partner != no_token && tokens[at].partner > at;
}

/// The name before the `:` of a type that ends at `end`, as in `const NAME: &str` and `readonly code: string`.
std::uint32_t annotated_name(const Tokens& tokens, std::uint32_t end) {
  for (std::uint32_t at = end - 1; end - at < reach && tokens.kind(at) != TokenKind::end; --at) {
    if (tokens.is_in(at, " ; { } , = ( let const var ")) break;
    if (tokens.is_in(at, " ) ] ") && tokens[at].partner != no_token) at = tokens[at].partner;
    if (!tokens.is(at, ":")) continue;
    return tokens.is(at - 1, "default") || tokens.is_in(at - 2, " case ? . ") ? no_token : at - 1;
  }
  return no_token;
}

/// The name of a declarator of C that ends at `end`, past any brackets of an array.
std::uint32_t declared_name(const Tokens& tokens, std::uint32_t end) {
  while (tokens.is(end - 1, "]") && tokens[end - 1].partner != no_token) end = tokens[end - 1].partner;
  return end - 1;
}

}  // namespace

bool is_identifier(const Tokens& tokens, std::uint32_t index) {
  return tokens.kind(index) == TokenKind::word &&
         !tokens.is_in(index, " return co_return co_yield yield await throw case default else do new in of and or ");
}

bool is_declared(const Tokens& tokens, std::uint32_t name) {
  return tokens.language == Language::c ? is_identifier(tokens, name - 1) || tokens.is_in(name - 1, " * & ")
                                        : tokens.is_in(name - 1, " let mut const var ");
}

std::optional<TokenRange> stringified_at(const Tokens& tokens, std::uint32_t index) {
  if (tokens.language != Language::c || !tokens.is(index + 1, "(") || !is_identifier(tokens, index)) return {};
  const Token open = tokens[index + 1];
  TokenRange range{index + 2, open.partner == no_token ? tokens.size() : open.partner};
  while (tokens.kind(range.begin) == TokenKind::word && tokens.is(range.begin + 1, ",")) range.begin += 2;
  const bool is_wgsl = open.holds_stage || (open.partner != no_token && starts_declaration(tokens, range.begin));
  return is_wgsl && range.begin < range.end ? std::optional(range) : std::nullopt;
}

std::uint32_t callee_of(const Tokens& tokens, std::uint32_t open) {
  const bool is_macro = tokens.language == Language::rust && tokens.is(open - 1, "!");
  const bool calls = is_macro || tokens.is(open, "(") || (tokens.language == Language::c && tokens.is(open, "{"));
  const std::uint32_t name = open - (is_macro ? 2 : 1);
  return calls && is_identifier(tokens, name) ? name : no_token;
}

CallKind kind_of_call(const Tokens& tokens, std::uint32_t open) {
  const std::uint32_t callee = callee_of(tokens, open);
  if (callee == no_token) {
    const std::uint32_t after = tokens[open].partner + 1;
    const bool is_joined = tokens.is(open, "[") && tokens.is(after, ".") && tokens.is_in(after + 1, " join concat ");
    const bool is_array_of_c = tokens.is(open, "{") && tokens.is(open - 1, "=") && tokens.is(open - 2, "]");
    if (is_joined || is_array_of_c || tokens.kind(open) == TokenKind::open_string) return CallKind::combines;
    return tokens.is(open, "[") ? CallKind::uses : CallKind::passes_on;
  }
  if (tokens.is_in(callee, " string string_view u8string String from Borrowed Owned Some indoc dedent "))
    return CallKind::passes_on;
  const std::string_view name = tokens.spelling(callee).substr(0, reach);
  const auto mentions = [&](std::string_view part) { return name.find(part) != std::string_view::npos; };
  if (mentions("printf") || mentions("Printf") ||
      tokens.is_in(callee,
                   " format vformat format_to format_args formatdoc formatcp write writeln Format StrFormat ")) {
    return CallKind::formats;
  }
  const bool combines = mentions("concat") || mentions("Concat") || mentions("append") || mentions("Append") ||
                        mentions("replace") ||
                        tokens.is_in(callee, " strcat strncat strlcat strcpy memcpy StrCat push_str join ");
  return combines ? CallKind::combines : CallKind::uses;
}

bool is_format(const Tokens& tokens, std::uint32_t at) {
  constexpr std::uint32_t longest_destination = 32;
  const std::uint32_t open = tokens[at].parent;
  if (open == no_token || at - open > longest_destination || kind_of_call(tokens, open) != CallKind::formats)
    return false;
  while (--at > open && !is_literal(tokens.kind(at))) continue;
  return at == open;
}

bool is_combined_at(const Tokens& tokens, TokenRange operand) {
  const std::uint32_t open = tokens[operand.begin].parent;
  const CallKind call = open == no_token ? CallKind::uses : kind_of_call(tokens, open);
  return call == CallKind::formats || call == CallKind::combines ||
         tokens.is_in(operand_before(tokens, operand.begin + 1) - 1, " + += << ") || tokens.is(operand.end, "+") ||
         (tokens.is(operand.end, ".") && tokens.is_in(operand.end + 1, " replace replacen replaceAll concat "));
}

bool is_in_table(const Tokens& tokens, TokenRange operand) {
  const std::uint32_t before = operand.begin - 1;
  if (tokens.is(before, "=") && tokens.is(before - 1, "]"))
    return tokens.language != Language::c || !is_declared(tokens, declared_name(tokens, before));
  const std::uint32_t open = tokens[operand.begin].parent;
  if (open == no_token || !(tokens.is(operand.end, ",") || operand.end == tokens[open].partner)) return false;
  if (tokens.is(open, "[")) return true;
  const bool is_row = tokens.is_in(open - 1, " , [ { ") && tokens.is_in(tokens[open].parent, " [ { ");
  if (tokens.is(open, "(")) return is_row || tokens.is_in(open - 1, " set insert emplace push push_back emplace_back ");
  if (tokens.language == Language::c) return is_row || tokens.is(open - (tokens.is(open - 1, "=") ? 3 : 2), ">");
  // An object with a `code` is the descriptor of a shader module.
  return tokens.language == Language::javascript &&
         !tokens.is(tokens.is(before, ":") ? before - 1 : operand.begin, "code");
}

std::uint32_t operand_before(const Tokens& tokens, std::uint32_t end) {
  std::uint32_t begin = end;
  for (std::uint32_t step = 0; step < reach && tokens.kind(begin - 1) != TokenKind::end; ++step) {
    const bool is_group = tokens[begin - 1].partner < begin - 1;
    begin = is_group ? tokens[begin - 1].partner : begin - 1;
    if (is_group && tokens.language == Language::rust && tokens.is(begin - 1, "!")) --begin;
    if (tokens.is_in(begin - 1, " . :: -> ")) {
      --begin;
    } else if (!is_group || !(is_identifier(tokens, begin - 1) || tokens.is_in(begin - 1, " ) ] "))) {
      break;
    }
  }
  return tokens.is_in(begin - 1, " & new ") ? begin - 1 : begin;
}

std::uint32_t operand_after(const Tokens& tokens, std::uint32_t begin) {
  const auto past = [&](std::uint32_t at) { return (is_opener(tokens, at) ? tokens[at].partner : at) + 1; };
  std::uint32_t end = past(tokens.is_in(begin, " & * :: new await ") ? begin + 1 : begin);
  while (tokens.is_in(end, " . :: -> ! ( [ ")) end = past(tokens.is_in(end, " ( [ ") ? end : end + 1);
  return std::min(end, tokens.size());
}

std::string_view name_before(const Tokens& tokens, std::uint32_t begin) {
  while (tokens.kind(begin - 1) == TokenKind::directive) --begin;
  const bool in_c = tokens.language == Language::c;
  std::uint32_t name = no_token;
  if (tokens.is(begin - 1, "=")) {
    name = in_c ? declared_name(tokens, begin - 1) : annotated_name(tokens, begin - 1);
    if (name == no_token) name = begin - 2;
  } else if (!in_c) {
    if (tokens.is(begin - 1, ":") && tokens.is_in(begin - 3, " { , ")) name = begin - 2;
  } else if (tokens.kind(begin - 2) == TokenKind::define) {
    name = begin - 1;
  } else if (tokens.is_in(begin, " ( { ")) {
    const std::uint32_t declared = declared_name(tokens, begin);
    if (is_identifier(tokens, declared - 1) || tokens.is_in(declared - 1, " * & > ")) name = declared;
  }
  return is_identifier(tokens, name) ? tokens.spelling(name) : "";
}

}  // namespace vertexlint::detail::embedded
