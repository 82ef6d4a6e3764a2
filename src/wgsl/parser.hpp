#pragma once

#include <vector>

#include "lexer.hpp"

namespace vertexlint::detail::wgsl {

struct Attribute {
  std::string_view name{};
  SourceRange range{};
  std::uint32_t arguments = 0;  ///< The offset after the `(`, or 0.
};

/// A struct member, a parameter or a return value. Its type and arguments are read later, if they are needed.
struct Field {
  std::vector<Attribute> attributes{};
  Token name{};
  SourceRange type{};

  const Attribute* find(std::string_view attribute) const;
};

/// The pieces of WGSL's grammar that declarations are made of.
class Parser : public Lexer {
 public:
  using Lexer::Lexer;

  /// These fail with "expected ..." if the next token is something else.
  void expect(char punctuation, std::string_view where);
  Token expect_name(std::string_view what);
  /// Also refuses keywords and reserved words.
  Token declared_name(std::string_view what);
  void unexpected(std::string_view expected);

  void attributes(std::vector<Attribute>& list);
  SourceRange skip_type();
  /// Reads the next `name: type` of a list, or takes `closer` and returns false.
  bool next_field(char closer, Field& field);
  /// Reads `-> type` if it is there.
  bool return_value(Field& field);
  void skip_to_semicolon();

 private:
  void skip_parentheses();
};

}  // namespace vertexlint::detail::wgsl
