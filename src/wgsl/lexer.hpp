#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "../model/module_data.hpp"

namespace vertexlint::detail::wgsl {

struct Fault {
  Rule rule = Rule::invalid_shader;
  SourceRange range{};
  std::string message{};
  std::string help{};
  bool is_lack = false;  ///< The module lacks something, which is one cause however many places need it.
};

Fault needs_preprocessing(SourceRange range, std::string_view what);
Fault needs_enable(SourceRange range, std::string_view extension);
Fault too_deep(SourceRange range, std::string_view what);

/// Punctuation is one character a token, so `>>` can close two templates. `Lexer::is_pair` finds operators.
struct Token {
  enum class Kind : std::uint8_t { end, name, number, punctuation };

  Kind kind = Kind::end;
  SourceRange range{};
  std::string_view text{};

  bool is(char punctuation) const { return kind == Kind::punctuation && text[0] == punctuation; }
};

/// Reads tokens from any offset of a module, whose text is valid UTF-8. After a fault there are no more tokens.
class Lexer {
 public:
  Lexer(const ModuleData& module, std::uint32_t offset);

  const Token& peek() const { return token_; }
  Token take();
  bool take(char punctuation);
  /// Whether the next two characters are this operator.
  bool is_pair(std::string_view pair) const { return token_.is(pair[0]) && text_[token_.range.end] == pair[1]; }
  std::uint32_t previous_end() const { return previous_end_; }
  void rewind(std::uint32_t offset) {
    if (!fault_) scan(offset);
  }

  /// Skips from the `{` that is next to its `}`, without making tokens. This is most of a shader's text.
  void skip_block();

  /// Keeps only the first fault.
  void fail(Fault fault);
  const std::optional<Fault>& fault() const { return fault_; }

 private:
  void scan(std::uint32_t at);
  std::uint32_t skip_blank(std::uint32_t at);
  std::uint32_t skip_comment(std::uint32_t at);
  std::uint32_t name_end(std::uint32_t at) const;
  std::uint32_t number_end(std::uint32_t at) const;
  void refuse_character(std::uint32_t at);
  bool refuse_template_text(std::uint32_t at);
  std::string_view rest(std::uint32_t at) const { return {text_ + at, size_ - at}; }

  const ModuleData& module_;
  const char* text_;  ///< Ends with a NUL, which stops every loop.
  std::uint32_t size_;
  Token token_;
  std::uint32_t previous_end_ = 0;
  std::optional<Fault> fault_;
};

}  // namespace vertexlint::detail::wgsl
