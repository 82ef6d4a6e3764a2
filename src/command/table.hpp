#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "../core/text/utf8.hpp"

namespace vertexlint::command {

using Table = std::vector<std::vector<std::string>>;

/// Lines up rows of equal length, whose cells are printable.
inline std::string to_text(const Table& table) {
  std::vector<std::size_t> widths(table[0].size());
  for (const auto& row : table) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], detail::display_width(row[column]));
  }
  std::string text;
  for (const auto& row : table) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      text.append(row[column])
          .append(column + 1 < row.size() ? widths[column] - detail::display_width(row[column]) + 2 : 0, ' ');
    }
    text += '\n';
  }
  return text;
}

}  // namespace vertexlint::command
