#pragma once

#include <string>
#include <string_view>

#include "vertexlint/core/report.hpp"

namespace vertexlint::detail {

/// ANSI graphic renditions.
struct Style {
  std::string_view code;

  static const Style bold, dim, error, warning, note;
};

inline constexpr Style Style::bold{"1"};
inline constexpr Style Style::dim{"2"};
inline constexpr Style Style::error{"1;31"};
inline constexpr Style Style::warning{"1;35"};
inline constexpr Style Style::note{"1;36"};

inline std::string styled(std::string_view text, Style style, Color color) {
  if (color == Color::off) return std::string(text);
  return std::string("\x1B[").append(style.code).append("m").append(text).append("\x1B[0m");
}

}  // namespace vertexlint::detail
