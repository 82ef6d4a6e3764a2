#include <fmt/format.h>

#include "../../core/text/style.hpp"
#include "../../core/text/utf8.hpp"
#include "byte_rows.hpp"

namespace vertexlint {
namespace detail {
namespace {

constexpr std::size_t columns_per_byte = 4;

/// Dark text on a light ground reads on any terminal.
Style style_of(std::size_t attribute) {
  constexpr std::string_view grounds[] = {"38;5;16;48;5;153", "38;5;16;48;5;157", "38;5;16;48;5;223",
                                          "38;5;16;48;5;183", "38;5;16;48;5;159", "38;5;16;48;5;229"};
  return {grounds[attribute % std::size(grounds)]};
}

std::string draw_cell(const BufferMap& buffer, const Cell& cell, Color color) {
  const ByteRun& run = *cell.run;
  const std::size_t width = cell.width * columns_per_byte - 1;
  std::string text = cell_text(buffer, run, width);
  const bool faulty = run.overrun || run.attributes.size() > 1;
  const char filler = run.attributes.empty() ? '.' : ' ';
  if (!text.empty() && display_width(text) < width) text += ' ';
  text.append(width - display_width(text), run.overrun ? '!' : filler);
  if (run.attributes.empty()) return styled(text, Style::dim, color);
  return styled(text, faulty ? Style{"38;5;231;48;5;160"} : style_of(run.attributes[0]), color);
}

std::string draw_rows(const BufferMap& buffer, Color color) {
  const std::vector<Row> rows = rows_of(buffer);
  if (rows.empty()) return {};
  const std::size_t gutter = std::to_string(rows.back().begin).size() + 2;
  std::string ruler(gutter + 1, ' ');
  for (std::uint64_t byte = 0; byte < bytes_per_row; byte += 4)
    ruler += fmt::format("+{:<{}}", byte, byte + 4 < bytes_per_row ? 4 * columns_per_byte - 1 : 1);
  std::string text = styled(ruler, Style::dim, color) + '\n';
  for (const Row& row : rows) {
    text += styled(fmt::format("{:>{}} ", row.begin, gutter), Style::dim, color) + '|';
    for (const Cell& cell : row.cells) text += draw_cell(buffer, cell, color) + '|';
    if (row.cells.empty())
      text += styled(fmt::format("{:.^{}}", ' ' + row.summary + ' ', bytes_per_row * columns_per_byte - 1), Style::dim,
                     color) +
              '|';
    text += '\n';
  }
  return text;
}

std::string draw_legend(const BufferMap& buffer, bool has_shader, Color color) {
  const std::vector<LegendLine> legend = legend_of(buffer, has_shader);
  const auto widths = column_widths(legend);
  std::string text;
  for (std::size_t index = 0; index < legend.size(); ++index) {
    text +=
        "  " + styled(fmt::format("{:{}}", key_of(index), key_of(legend.size() - 1).size()), style_of(index), color);
    for (std::size_t column = 0; column < widths.size(); ++column) {
      const std::string& part = legend[index].columns[column];
      if (widths[column] != 0)
        text.append("  ").append(part).append(
            column + 1 < widths.size() && widths[column + 1] != 0 ? widths[column] - display_width(part) : 0, ' ');
    }
    if (!legend[index].faults.empty()) text += "  " + styled('[' + legend[index].faults + ']', Style::error, color);
    text += '\n';
  }
  return text;
}

}  // namespace
}  // namespace detail

std::string to_string(const ByteMap& map, Color color) {
  std::string text;
  for (std::size_t slot = 0; slot < map.buffers.size(); ++slot) {
    const BufferMap& buffer = map.buffers[slot];
    text += fmt::format("{}{}\n{}{}", slot == 0 ? "" : "\n",
                        detail::styled(detail::title_of(buffer, slot), detail::Style::bold, color),
                        detail::draw_rows(buffer, color), detail::draw_legend(buffer, map.has_shader, color));
  }
  const std::string footnote = detail::footnote_of(map);
  return footnote.empty() ? text : text + footnote + '\n';
}

}  // namespace vertexlint
