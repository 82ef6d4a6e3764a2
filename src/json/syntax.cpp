#include "syntax.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "../text/utf8.hpp"

namespace vertexlint::detail::json {
namespace {

constexpr std::string_view stringify_help = "in JavaScript, JSON.stringify(descriptor, null, 2) gives JSON";

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$'; }

std::string_view word_at(std::string_view text, std::size_t at) {
  std::size_t end = at;
  while (end < text.size() && (is_letter(text[end]) || is_one_of(text[end], "0123456789."))) ++end;
  return text.substr(at, end - at);
}

/// The parser's reason, without its prefix and its echo of the input.
std::string parser_reason(std::string_view message) {
  const std::size_t dash = message.find(" - ");
  if (dash == std::string_view::npos) return "a number is too large";
  message.remove_prefix(dash + 3);
  return printable(message.substr(0, message.find("; last read")));
}

SyntaxFault explain_string(std::string_view text, std::size_t at, const Stop& stop) {
  const std::size_t last = std::min(stop.bytes_read, text.size()) - 1;
  if (const std::size_t invalid = find_invalid_utf8(text.substr(at)); invalid <= last - at) {
    return {at + invalid, not_utf8_message(text), "save the file as UTF-8"};
  }
  if (stop.bytes_read > text.size() || is_one_of(text[last], "\r\n")) {
    return {at, "a string has no closing quote on its line", "write a line break inside a string as \\n"};
  }
  const bool escape = text[last - 1] == '\\';
  return {last, parser_reason(stop.parser_message), escape ? "write a backslash as \\\\, or use / in a path" : ""};
}

}  // namespace

std::size_t skip_blanks(std::string_view text, std::size_t at) {
  while (at < text.size()) {
    const char c = text[at];
    if (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
      ++at;
    } else if (c == '/' && text.substr(at, 2) == "//") {
      at = std::min(text.find_first_of("\r\n", at), text.size());
    } else if (const std::size_t close = c == '/' && text.substr(at, 2) == "/*" ? text.find("*/", at + 2) : 0;
               close != 0 && close != std::string_view::npos) {
      at = close + 2;
    } else {
      break;
    }
  }
  return at;
}

SyntaxFault explain_stop(std::string_view text, const Stop& stop) {
  const std::size_t separator = skip_blanks(text, stop.last_token_end);
  const bool separated = separator < text.size() && is_one_of(text[separator], ",:") && stop.bytes_read > separator + 1;
  const std::size_t at = separated ? skip_blanks(text, separator + 1) : separator;
  if (at >= text.size()) {
    return {stop.last_token_end,
            stop.in_container ? "the text ends before every bracket is closed" : "the file holds no JSON"};
  }

  const char c = text[at];
  const CodePoint point = decode_utf8(text.substr(at));
  const char before = stop.last_token_end > 0 ? text[stop.last_token_end - 1] : ' ';
  if (separated && text[separator] == ',' && is_one_of(c, "]}")) {
    return {separator, "JSON does not allow a trailing comma", "remove it"};
  }
  if (text.substr(at, 2) == "/*") return {at, "a comment is never closed"};
  if (!point.valid) return {at, not_utf8_message(text), "save the file as UTF-8"};
  if (point.value == 0x201C || point.value == 0x201D)
    return {at, "a typographic quote cannot start a string", "use \""};
  if (point.value >= 0x80 || is_control(point.value)) {
    return {at, fmt::format("the character U+{:04X} cannot stand outside a string",
                            static_cast<std::uint32_t>(point.value))};
  }
  if (text.substr(at, 3) == "```")
    return {at, "this is a Markdown fence, not JSON", "keep only what is between the fences"};
  if (c == '\'' || c == '`') {
    return {at, "this is a JavaScript string, and JSON needs double quotes", std::string(stringify_help)};
  }
  if (stop.parser_message.find("invalid string") != std::string_view::npos) return explain_string(text, at, stop);
  if (before >= '0' && before <= '9' && !separated &&
      (is_one_of(c, "*+/-<|") || (at == stop.last_token_end && !word_at(text, at).empty()))) {
    return {at, "a JSON number is plain decimal, with no arithmetic, prefix, suffix or leading zero",
            "write the value itself"};
  }
  if (is_letter(c) && stop.wants_key) {
    return {at,
            fmt::format("the key {} has no quotes, as in a JavaScript object literal; JSON needs them",
                        printable(word_at(text, at), 60)),
            std::string(stringify_help)};
  }
  if (is_letter(c) && (separated || before == '[')) {
    return {at,
            fmt::format("{} is a name, as in JavaScript, and JSON takes only values", printable(word_at(text, at), 60)),
            "write the value itself, in quotes if it is a string"};
  }
  if (stop.in_container && !separated && !is_one_of(before, "[{") && is_one_of(c, "\"{[0123456789")) {
    const bool after_key = stop.parser_message.find("expected ':'") != std::string_view::npos;
    return {at, fmt::format("a {} is missing before this", after_key ? "colon" : "comma")};
  }
  return {at, "this is not JSON: " + parser_reason(stop.parser_message)};
}

}  // namespace vertexlint::detail::json
