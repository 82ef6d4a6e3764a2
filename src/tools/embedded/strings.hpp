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
  StringValue value{};
  bool is_shader = false;  ///< It has an entry point.
  /// The program also puts it together with other text, so a fault in it may only be what that text supplies.
  bool is_combined = false;
  Unfinished unfinished = Unfinished::no;
  SourceRange cause{};  ///< What leaves it unfinished.
};

inline constexpr std::size_t max_strings = 500'000;

/// The strings that have a name or an entry point, in source order. It stops after one more than `max_strings`.
std::vector<FoundString> find_strings(std::string_view text, Language language);

}  // namespace vertexlint::detail::embedded
