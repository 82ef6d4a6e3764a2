#include "parser.hpp"

#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "keywords.hpp"
#include "vertexlint/input_limits.hpp"

namespace vertexlint::detail::wgsl {
namespace {

/// Those that take no arguments come first.
constexpr std::string_view attribute_names[] = {"vertex",         "fragment",     "compute", "invariant", "must_use",
                                                "location",       "builtin",      "group",   "binding",   "interpolate",
                                                "workgroup_size", "align",        "size",    "id",        "blend_src",
                                                "diagnostic",     "subgroup_size"};
constexpr std::size_t attributes_without_arguments = 5;

bool starts_declaration(const Token& token) {
  const std::string_view word = token.text;
  return token.is('@') || token.is('{') || token.is('}') ||
         (token.kind == Token::Kind::name &&
          (word == "fn" || word == "struct" || word == "const" || word == "var" || word == "alias" ||
           word == "override" || word == "const_assert" || word == "enable"));
}

}  // namespace

const Attribute* Field::find(std::string_view attribute) const {
  for (const Attribute& candidate : attributes) {
    if (candidate.name == attribute) return &candidate;
  }
  return nullptr;
}

void Parser::unexpected(std::string_view expected) {
  const Token token = peek();
  if (is_pair("::")) return fail(needs_preprocessing({token.range.begin, token.range.end + 1}, "::"));
  if (token.kind == Token::Kind::end) {
    return fail({Rule::invalid_shader,
                 {previous_end(), previous_end()},
                 fmt::format("expected {}, but the text ends", expected)});
  }
  fail({Rule::invalid_shader, token.range, fmt::format("expected {}, but found {}", expected, quote(token.text))});
}

void Parser::expect(char punctuation, std::string_view where) {
  if (!take(punctuation)) unexpected(fmt::format("\"{}\" {}", punctuation, where));
}

Token Parser::expect_name(std::string_view what) {
  if (peek().kind != Token::Kind::name) unexpected(what);
  return take();
}

Token Parser::declared_name(std::string_view what) {
  const Token name = expect_name(what);
  if (is_reserved(name.text)) {
    fail({Rule::invalid_shader, name.range, fmt::format("{} is a reserved word in WGSL", quote(name.text)),
          "choose another name"});
  } else if (name.text == "_" || name.text.starts_with("__")) {
    fail({Rule::invalid_shader, name.range, "a name cannot be one underscore, or start with two",
          "choose another name"});
  }
  return name;
}

void Parser::attributes(std::vector<Attribute>& list) {
  list.clear();
  while (peek().is('@')) {
    const std::uint32_t begin = take().range.begin;
    const Token name = expect_name("the name of an attribute");
    Attribute attribute{name.text, {begin, name.range.end}};
    const auto known = value_in<std::size_t>(attribute_names, name.text);
    if (!known) {
      return fail({Rule::invalid_shader, attribute.range, fmt::format("WGSL has no attribute {}", quote(name.text)),
                   did_you_mean(name.text, attribute_names)});
    }
    if (*known >= attributes_without_arguments) {
      if (!peek().is('(')) return unexpected(fmt::format("\"(\" after @{}", name.text));
      attribute.arguments = peek().range.end;
      skip_parentheses();
      attribute.range.end = previous_end();
    }
    if (name.text == "diagnostic") continue;
    for (const Attribute& earlier : list) {
      if (earlier.name == name.text)
        return fail({Rule::invalid_shader, attribute.range, fmt::format("@{} is given twice", name.text)});
    }
    list.push_back(attribute);
  }
}

void Parser::skip_parentheses() {
  take();
  for (std::size_t depth = 1; depth > 0;) {
    const Token& token = peek();
    if (token.kind == Token::Kind::end || token.is(';') || starts_declaration(token)) return unexpected("\")\"");
    if (token.is('(') && ++depth > max_nesting) return fail(too_deep(token.range, "the parentheses"));
    if (token.is(')')) --depth;
    take();
  }
}

SourceRange Parser::skip_type() {
  const std::uint32_t begin = expect_name("a type").range.begin;
  // Outside parentheses a template holds no comparison, so a lone < opens another and every > closes one.
  for (std::size_t depth = take('<') ? 1 : 0; depth > 0 && !fault();) {
    const Token& token = peek();
    if (token.is('(')) {
      skip_parentheses();
    } else if (token.kind == Token::Kind::end || token.is(';') || token.is(':') || token.is(')') ||
               starts_declaration(token)) {
      unexpected("\">\"");
    } else if (is_pair("<<")) {
      take();
      take();
    } else {
      if (token.is('<') && ++depth > max_nesting) fail(too_deep(token.range, "the templates"));
      if (take().is('>')) --depth;
    }
  }
  return {begin, previous_end()};
}

bool Parser::next_field(char closer, Field& field) {
  if (take(closer) || fault()) return false;
  attributes(field.attributes);
  field.name = declared_name("a name");
  expect(':', "and a type");
  field.type = skip_type();
  if (peek().is(';') && closer == '}') {
    fail({Rule::invalid_shader, peek().range, "the members of a struct are separated by commas, not semicolons"});
  } else if (!take(',') && !peek().is(closer)) {
    unexpected(fmt::format(R"("," or "{}")", closer));
  }
  return !fault();
}

bool Parser::return_value(Field& field) {
  if (!is_pair("->")) return false;
  take();
  take();
  attributes(field.attributes);
  field.name = {};
  field.type = skip_type();
  return !fault();
}

void Parser::skip_to_semicolon() {
  while (!take(';') && !fault()) {
    // Without this, a forgotten semicolon would swallow the next declaration.
    if (peek().kind == Token::Kind::end || peek().is(')') || starts_declaration(peek())) return unexpected("\";\"");
    if (peek().is('(')) {
      skip_parentheses();
    } else {
      take();
    }
  }
}

}  // namespace vertexlint::detail::wgsl
