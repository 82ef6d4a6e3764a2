#pragma once

#include <initializer_list>

#include "lexer.hpp"

namespace vertexlint::detail::wgsl {

/// A set of attributes, a bit each.
constexpr std::uint32_t attribute_set(std::initializer_list<Word> attributes) {
  std::uint32_t set = 0;
  for (const Word word : attributes) set |= 1U << static_cast<std::uint32_t>(word);
  return set;
}

struct Attribute {
  std::uint32_t begin;
  std::uint32_t end;
  std::uint32_t arguments;  ///< The offset after the `(`.

  constexpr SourceRange range() const { return {begin, end}; }
};

struct Attributes {
  static constexpr std::uint32_t word_count = static_cast<std::uint32_t>(Word::diagnostic) + 1;

  constexpr bool has(Word word) const { return (present >> static_cast<std::uint32_t>(word) & 1) != 0; }

  /// Requires `has(word)`.
  constexpr const Attribute& operator[](Word word) const { return by_word[static_cast<std::uint32_t>(word)]; }

  /// The first in the text of those in `set`, which must hold one that is present.
  constexpr SourceRange first_of(std::uint32_t set) const {
    SourceRange first{~0U, ~0U};
    for (std::uint32_t word = 0; word < word_count; ++word) {
      if (((present & set) >> word & 1) != 0 && by_word[word].begin < first.begin) first = by_word[word].range();
    }
    return first;
  }

  std::uint32_t present = 0;
  Attribute by_word[word_count];
};

/// A struct member, a parameter or a return value. Its type and arguments are read later, if they are needed.
struct Field {
  Attributes attributes;
  SourceRange name;  ///< Empty for a return value.
  SourceRange type;
};

constexpr Fault misplaced_on(const Field& field, std::uint32_t attributes) {
  return {Code::misplaced_attribute, field.attributes.first_of(attributes), field.name};
}

/// The pieces of WGSL's grammar that declarations are made of.
class Parser : public Lexer {
 public:
  constexpr Parser(const Text& source, std::uint32_t offset) : Lexer(source, offset), bytes_(source.bytes) {}

  constexpr void unexpected(Expected what, SourceRange after = {}) {
    if (is_pair(':', ':')) return fail({Code::needs_preprocessing, {token.range.begin, token.range.end + 1}});
    const SourceRange found = token.kind == end_token ? SourceRange{previous_end, previous_end} : token.range;
    fail({Code::expected, found, after, static_cast<std::uint64_t>(what)});
  }

  constexpr void expect(char punctuation, Expected what, SourceRange after = {}) {
    token.kind == punctuation ? next() : unexpected(what, after);
  }

  constexpr Token expect_name(Expected what) {
    if (token.kind != name_token) unexpected(what);
    const Token name = token;
    next();
    return name;
  }

  /// Also refuses keywords and reserved words.
  constexpr SourceRange declared_name(Expected what) {
    const Token name = expect_name(what);
    const char* const text = bytes_ + name.range.begin;
    if (name.word >= Word::diagnostic) fail({Code::reserved_word, name.range});
    if (text[0] == '_' && (text[1] == '_' || name.range.end - name.range.begin == 1))
      fail({Code::underscore_name, name.range});
    return name.range;
  }

  constexpr void attributes(Attributes& list) {
    for (list.present = 0; token.kind == '@';) {
      const std::uint32_t begin = token.range.begin;
      next();
      const Token name = expect_name(Expected::attribute_name);
      if (name.word < Word::vertex || name.word > Word::diagnostic) {
        if (std::string_view(bytes_ + name.range.begin, name.range.end - name.range.begin) != "early_depth_test")
          return fail({Code::unknown_attribute, {begin, name.range.end}, name.range});
        native_attribute = {begin, name.range.end};
        if (token.kind == '(') skip_parentheses();
        continue;
      }
      const std::uint32_t arguments = token.range.end;
      if (name.word >= Word::location)
        token.kind == '(' ? skip_parentheses() : unexpected(Expected::attribute_open, name.range);
      const auto index = static_cast<std::uint32_t>(name.word);
      if ((list.present >> index & 1) != 0 && name.word != Word::diagnostic) {
        return fail({Code::repeated_attribute, {begin, previous_end}, name.range});
      }
      list.present |= 1U << index;
      list.by_word[index] = {begin, previous_end, arguments};
    }
  }

  constexpr SourceRange skip_type() {
    const std::uint32_t begin = token.range.begin;
    token.kind == name_token ? next() : unexpected(Expected::type);
    if (token.kind == '<') {
      next();
      close_template();
    }
    return {begin, previous_end};
  }

  /// Skips what is left of a template's arguments, and the `>` after them.
  constexpr void close_template() {
    // Outside parentheses a template holds no comparison, so a lone < opens another and every > closes one.
    for (std::uint32_t depth = 1; depth > 0;) {
      if (token.kind == '(') {
        skip_parentheses();
        continue;
      }
      if (token.kind == ':' || token.kind == ')' || ends_statement()) return unexpected(Expected::template_close);
      if (token.kind == '>') --depth;
      if (token.kind == '<') {
        if (is_pair('<', '<')) {
          next();
        } else if (++depth > max_nesting) {
          return fail_too_deep(token.range, Nesting::templates);
        }
      }
      next();
    }
  }

  /// Reads the next `name: type` of a list, or takes `closer` and returns false.
  constexpr bool next_field(char closer, Field& field) {
    if (take(closer) || fault.code != Code::none) return false;
    attributes(field.attributes);
    field.name = declared_name(Expected::name);
    expect(':', Expected::colon);
    field.type = skip_type();
    if (token.kind == ',') {
      next();
    } else if (token.kind == ';' && closer == '}') {
      fail({Code::semicolon_in_struct, token.range});
    } else if (token.kind != closer) {
      unexpected(closer == '}' ? Expected::comma_or_brace : Expected::comma_or_parenthesis);
    }
    return fault.code == Code::none;
  }

  /// Reads `-> type` if it is there.
  constexpr bool return_value(Field& field) {
    if (!is_pair('-', '>')) return false;
    next();
    next();
    attributes(field.attributes);
    field.name = {};
    field.type = skip_type();
    return fault.code == Code::none;
  }

  constexpr void skip_to_semicolon() {
    // Without this care, a forgotten semicolon would swallow the next declaration.
    while (token.kind != ')' && !ends_statement()) token.kind == '(' ? skip_parentheses() : next();
    expect(';', Expected::semicolon);
  }

  constexpr void skip_parentheses() {
    next();
    for (std::uint32_t depth = 1; depth > 0; next()) {
      if (token.kind == ')') {
        --depth;
      } else if (token.kind == '(') {
        if (++depth > max_nesting) return fail_too_deep(token.range, Nesting::parentheses);
      } else if (ends_statement()) {
        return unexpected(Expected::parenthesis);
      }
    }
  }

  /// A template argument that is one name, such as an address space. Like any expression, it may be in parentheses.
  constexpr Token enumerant_argument(Expected what) {
    std::uint32_t depth = 0;
    while (take('(')) ++depth;
    const Token name = expect_name(what);
    for (; depth > 0; --depth) expect(')', Expected::expression_close);
    return name;
  }

  SourceRange native_attribute{};  ///< One that only wgpu has, if any was passed over.

 private:
  constexpr bool ends_statement() const {
    return token.kind == ';' || token.kind == end_token || token.kind == '@' || token.kind == '{' ||
           token.kind == '}' || (token.word >= Word::fn && token.word <= Word::enable);
  }

  const char* bytes_;
};

}  // namespace vertexlint::detail::wgsl
