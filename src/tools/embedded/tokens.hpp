#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "../paths/file_names.hpp"

/// Finds shaders in the strings of source code: first its tokens, then the values of its literals, then what is done
/// with each. No step parses the language, so a shader can be missed. `find_entry_points` shows where that happened.
namespace vertexlint::detail::embedded {

inline constexpr std::uint32_t no_token = ~std::uint32_t{0};

enum class TokenKind : std::uint8_t {
  end,  ///< What lies before the first token and after the last.
  word,
  symbol,
  string,
  raw_string,
  /// A template literal up to its first `${`, whose partner is its last piece, or a string that is never closed.
  open_string,
  string_rest,  ///< A piece of a template literal after a `}`.
  directive,    ///< A whole line for the preprocessor, other than a `#define`.
  define,       ///< The start of a `#define`, whose tokens follow, and then a `define_end`.
  define_end,
  other
};

struct Token {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t partner = no_token;  ///< The other bracket of a pair.
  std::uint32_t parent = no_token;   ///< The innermost open bracket, or the template literal, that it stands in.
  TokenKind kind = TokenKind::end;
  bool holds_stage = false;  ///< A bracket with a bare `@vertex`, `@fragment` or `@compute` directly inside it.
};

/// The tokens of a text of at most `max_text_size` bytes, which must outlive them. Text under `#if 0` has none. Any
/// index may be asked for.
class Tokens {
 public:
  Tokens(std::string_view source, Language source_language);

  std::uint32_t size() const { return static_cast<std::uint32_t>(tokens_.size()); }
  Token operator[](std::uint32_t index) const { return index < size() ? tokens_[index] : Token{}; }
  TokenKind kind(std::uint32_t index) const { return (*this)[index].kind; }
  std::string_view spelling(std::uint32_t index) const {
    return index < size() ? text.substr(tokens_[index].begin, tokens_[index].end - tokens_[index].begin) : "";
  }
  /// Whether the token is one of the words or symbols in `list`, which has a space on both sides of each.
  bool is_in(std::uint32_t index, std::string_view list) const;
  bool is(std::uint32_t index, std::string_view word) const {
    return index < size() && text[tokens_[index].begin] == word[0] && spelling(index) == word;
  }

  std::string_view text;
  Language language;

 private:
  std::vector<Token> tokens_;
};

/// The length of the backslash and line break at `at` that join two lines, or 0.
std::size_t splice_at(std::string_view text, std::size_t at);

constexpr bool is_stage_name(std::string_view word) {
  return word == "vertex" || word == "fragment" || word == "compute";
}

}  // namespace vertexlint::detail::embedded
