#include "syntax.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "../../core/text/utf8.hpp"
#include "../paths/file_names.hpp"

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

SyntaxFault not_utf8(std::size_t at) { return {at, "the file is not UTF-8", "save it as UTF-8"}; }

/// For a string at `at` that stands where one may, so that the fault is the last byte that the parser read.
SyntaxFault explain_string(std::string_view text, std::size_t at, const Stop& stop) {
  const std::size_t last = std::min(stop.bytes_read, text.size()) - 1;
  if (const std::size_t invalid = find_invalid_utf8(text.substr(at)); invalid <= last - at)
    return not_utf8(at + invalid);
  if (stop.bytes_read > text.size() || is_one_of(text[last], "\r\n")) {
    return {at, "a string has no closing quote on its line", "write a line break inside a string as \\n"};
  }
  if (const auto byte = static_cast<unsigned char>(text[last]); byte < ' ') {
    return {last, fmt::format("the character U+{:04X} cannot stand in a string as it is", byte),
            fmt::format("write it as \\u{:04X}", byte)};
  }
  return {last,
          text[last - 1] == '\\' ? "JSON has no such escape after a backslash"
                                 : "\\u needs four hexadecimal digits, and a surrogate needs its other half",
          "write a backslash as \\\\, or use / in a path"};
}

/// The separator that must come before the next key or value, or 0 if none may.
char separator_due(Context context, char before) {
  if (context == Context::after_key) return ':';
  return (context == Context::array || context == Context::object) && !is_one_of(before, "[{") ? ',' : '\0';
}

/// For a token at `at` that is JSON's own kind of thing, but is malformed or out of place.
SyntaxFault explain_token(std::string_view text, std::size_t at, const Stop& stop, char due) {
  const char c = text[at];
  if (stop.context == Context::after_root) return {at, "the JSON has ended, and this comes after it"};
  if (due != '\0' && is_one_of(c, "\"{[0123456789"))
    return {at, fmt::format("a {} is missing before this", due == ':' ? "colon" : "comma")};
  if (due == ':') return {at, "this is not JSON: a colon must follow a key"};
  if (due == ',') {
    return {at,
            fmt::format("this is not JSON: a comma or {} must come here", stop.context == Context::array ? ']' : '}')};
  }
  if (c == '"') return explain_string(text, at, stop);
  if (stop.context == Context::object) return {at, "this is not JSON: a key in double quotes must come here"};
  if (stop.overflow) return {at, "this is not JSON: a number is too large"};
  if (is_one_of(c, "+-.0123456789")) return {at, "this is not a JSON number", "write it as 1, -0.5 or 1e3 are written"};
  return {at, "this is not JSON: a value must come here"};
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
  const char before = stop.last_token_end > 0 ? text[stop.last_token_end - 1] : ' ';
  const char due = separator_due(stop.context, before);
  const std::size_t separator = skip_blanks(text, stop.last_token_end);
  const bool separated = separator < text.size() && text[separator] == due;
  const std::size_t at = separated ? skip_blanks(text, separator + 1) : separator;
  if (at >= text.size()) {
    return {stop.last_token_end, stop.context == Context::before_root ? "the file holds no JSON"
                                                                      : "the text ends before every bracket is closed"};
  }

  const char c = text[at];
  const CodePoint point = decode_utf8(text.substr(at));
  if (separated && due == ',' && is_one_of(c, "]}")) {
    return {separator, "JSON does not allow a trailing comma", "remove it"};
  }
  if (text.substr(at, 2) == "/*") return {at, "a comment is never closed"};
  if (!point.valid) return not_utf8(at);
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
  if (before >= '0' && before <= '9' && !separated &&
      (is_one_of(c, "*+/-<|") || (at == stop.last_token_end && !word_at(text, at).empty()))) {
    return {at, "a JSON number is plain decimal, with no arithmetic, prefix, suffix or leading zero",
            "write the value itself"};
  }
  if (is_letter(c) && stop.context == Context::object) {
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
  return explain_token(text, at, stop, separated ? '\0' : due);
}

std::optional<SyntaxFault> explain_other_format(std::string_view name, std::string_view text) {
  const std::size_t at = skip_blanks(text, text.starts_with(utf8_bom) ? utf8_bom.size() : 0);
  const std::string_view start = text.substr(at);
  if (start.empty() || is_one_of(start[0], "{[")) return std::nullopt;
  const auto is_named = [&](std::initializer_list<std::string_view> endings) {
    return std::any_of(endings.begin(), endings.end(), [&](std::string_view end) { return has_ending(name, end); });
  };
  const auto mentions = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
  if (start.starts_with("version https://git-lfs"))
    return {{at, "this is a Git LFS pointer, which stands in for the file", "fetch the file with \"git lfs pull\""}};
  if (is_named({".obj", ".fbx", ".dae", ".ply", ".stl", ".blend", ".usd", ".usda", ".usdc", ".usdz"}))
    return {{at, "this is a mesh in a format that vertexlint does not read", "export it as glTF"}};
  if (start[0] == '<' && is_named({".html", ".htm", ".vue", ".svelte"})) {
    return {{at, "this is an HTML page, and its scripts are not searched for shaders",
             "move the shader to a .wgsl file, or the script to a .js or .ts file"}};
  }
  if (start[0] == '<')
    return {{at, "this is an HTML or XML page", "if it was downloaded, fetch the raw file in place of its page"}};
  if (is_named({".wesl"}))
    return {
        {at, "this is a WESL shader, which must be linked into WGSL first", "check the WGSL that the linker writes"}};
  if (is_named({".glsl", ".vert", ".frag", ".comp", ".hlsl", ".slang", ".metal", ".spv"}))
    return {{at, "this is a shader in another language than WGSL", "check the WGSL that it is translated into"}};
  if (mentions("@vertex") || mentions("@fragment") || mentions("@compute")) {
    return {
        {at, "this file has WGSL in it, but is not named as a shader is",
         "give a shader a name that ends in .wgsl; strings are read only in C, C++, JavaScript, TypeScript and Rust"}};
  }
  return std::nullopt;
}

SyntaxFault explain_nul(std::string_view text, std::size_t nul) {
  if (const std::size_t invalid = find_invalid_utf8(text); invalid < nul) return not_utf8(invalid);
  return {nul, "the text has a NUL byte, which JSON does not allow", "if the file is not UTF-8, save it as UTF-8"};
}

}  // namespace vertexlint::detail::json
