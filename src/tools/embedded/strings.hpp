#pragma once

#include <vector>

#include "literals.hpp"
#include "vertexlint/core/source_range.hpp"

namespace vertexlint::detail::embedded {

/// Why a string's value is not the text that the program goes on to use.
enum class Unfinished : std::uint8_t { no, interpolated, joined, formatted, edited, conditional, unclosed };

/// One expression that gives a string.
struct FoundString {
  std::string_view name{};  ///< What it is assigned to, if anything. This points into the source.
  std::uint32_t begin = 0;  ///< Where its first literal or macro starts.
  std::uint32_t end = 0;
  StringValue value{};
  bool is_shader = false;  ///< It has an entry point.
  /// The program also puts it together with other text, so a fault in it may only be what that text supplies.
  bool is_combined = false;
  bool is_in_table = false;  ///< It is stored with others, so the program may pick several and join them.
  Unfinished unfinished = Unfinished::no;
  SourceRange cause{};  ///< What leaves it unfinished.
};

inline constexpr std::size_t max_strings = 500'000;

/// The strings that have a name or an entry point, in source order. It stops after one more than `max_strings`.
std::vector<FoundString> find_strings(std::string_view text, Language language);

/// The last step of `find_strings`: marks the strings that the program goes on to edit, join or store by their names.
void note_uses(const Tokens& tokens, std::vector<FoundString>& strings);

}  // namespace vertexlint::detail::embedded
