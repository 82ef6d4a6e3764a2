#pragma once

#include <string>
#include <vector>

#include "../../core/text/source.hpp"
#include "tokens.hpp"
#include "vertexlint/core/source_range.hpp"

namespace vertexlint::detail::embedded {

/// Stands in a value for text that only the running program knows. UTF-8 has no such byte.
inline constexpr char hole = '\xFF';

/// The value of a string, and where each part of it is spelled.
struct StringValue {
  std::string text{};
  HostOffsets offsets{};

  /// Adds the value of a token of any of the kinds of string. With `verbatim`, backslashes stand for themselves.
  void add_literal(const Tokens& tokens, std::uint32_t index, bool verbatim = false);
  /// Adds what `#` makes of the tokens from `first` up to `last`: their spelling, with blanks for comments.
  void add_stringified(const Tokens& tokens, std::uint32_t first, std::uint32_t last);
  /// Adds `value`, which the host spells from `begin` to `end`.
  void add(std::string_view value, std::size_t begin, std::size_t end);
};

/// Whether a stage's attribute stands before a function, outside the comments of WGSL. In a string that is not
/// `whole`, the function may be missing.
bool has_entry_point(std::string_view text, bool whole);

/// The stage attributes, such as `@vertex`, that stand before a function anywhere in a source file. This knows nothing
/// of strings and comments, so no mistake about those can hide one.
std::vector<SourceRange> find_entry_points(std::string_view source);

}  // namespace vertexlint::detail::embedded
