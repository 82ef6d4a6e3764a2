#include <fmt/format.h>

#include <algorithm>

#include "../../core/text/utf8.hpp"
#include "byte_rows.hpp"

namespace vertexlint {
namespace detail {
namespace {

constexpr std::size_t margin = 16;
constexpr std::size_t byte_width = 40;
constexpr std::size_t row_height = 30;
constexpr std::size_t line_height = 20;
/// A little more than a character of a 12 px monospace font takes.
constexpr std::size_t character_width = 8;

constexpr std::string_view ink = "#1f2328";
constexpr std::string_view faint_ink = "#59636e";
constexpr std::string_view fault_ink = "#b3141f";
constexpr std::string_view fills[] = {"#b6d7f7", "#bfe8c3", "#fbd9a5", "#dccbf5",
                                      "#aee6e4", "#f3ec9f", "#d9cdb8", "#c9cffb"};

/// Requires text that is `printable`.
std::string escaped(std::string_view text) {
  std::string markup;
  for (const char c : text) {
    const bool special = c == '<' || c == '>' || c == '&' || c == '"';
    markup += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return markup;
}

class Picture {
 public:
  void add_buffer(const BufferMap& buffer, std::size_t slot, bool has_shader) {
    add_line(title_of(buffer, slot));
    add_rows(buffer);
    add_legend(buffer, has_shader);
    y_ += 12;
  }

  void add_line(std::string_view line) {
    add_text(margin, y_ + 13, line, ink, R"( font-weight="bold")");
    y_ += line_height;
  }

  /// The picture brings its own ground, so it reads the same on a light page and a dark one.
  std::string finish() const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" font-size="12" )"
        R"(font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace">)"
        "\n<title>Byte map of the vertex buffers</title>\n"
        R"(<rect x="0.5" y="0.5" width="{2}" height="{3}" rx="6" fill="#ffffff" stroke="#afb8c1"/>)"
        "\n{4}</svg>\n",
        width_ + margin, y_ + 4, width_ + margin - 1, y_ + 3, body_);
  }

 private:
  void add_text(std::size_t x, std::size_t y, std::string_view text, std::string_view color,
                std::string_view more = {}) {
    if (text.empty()) return;
    body_ += fmt::format("<text x=\"{}\" y=\"{}\" fill=\"{}\"{}>{}</text>\n", x, y, color, more, escaped(text));
    width_ = std::max(width_, x + display_width(text) * character_width);
  }

  void add_box(std::size_t x, std::size_t y, std::size_t width, std::size_t height, std::string_view fill,
               std::string_view more = {}) {
    body_ += fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"3\" fill=\"{}\"{}/>\n", x, y, width,
                         height, fill, more);
    width_ = std::max(width_, x + width);
  }

  void add_cell(std::size_t x, std::size_t bytes, std::string_view text, const ByteRun& run) {
    const bool overlap = run.attributes.size() > 1;
    std::string_view fill = run.attributes.empty() ? "#f0f2f4" : fills[run.attributes[0] % std::size(fills)];
    if (overlap) fill = fault_ink;
    add_box(x + 1, y_ + 1, bytes * byte_width - 2, row_height - 3, fill,
            run.overrun ? fmt::format(R"( stroke="{}" stroke-width="2" stroke-dasharray="5 3")", fault_ink) : "");
    const std::string_view color = run.attributes.empty() ? faint_ink : ink;
    add_text(x + 6, y_ + 19, text, overlap ? "#ffffff" : color);
  }

  void add_rows(const BufferMap& buffer) {
    const std::vector<Row> rows = rows_of(buffer);
    if (rows.empty()) return;
    const std::size_t digits = std::max<std::size_t>(std::to_string(rows.back().begin).size(), 2);
    const std::size_t left = margin + (digits + 1) * character_width;
    for (std::size_t byte = 0; byte < bytes_per_row; byte += 4)
      add_text(left + byte * byte_width, y_ + 12, fmt::format("+{}", byte), faint_ink);
    y_ += 16;
    for (const Row& row : rows) {
      add_text(left - 6, y_ + 19, std::to_string(row.begin), faint_ink, R"( text-anchor="end")");
      if (row.cells.empty()) add_cell(left, bytes_per_row, row.summary, {});
      for (const Cell& cell : row.cells) {
        add_cell(left + cell.column * byte_width, cell.width,
                 cell_text(buffer, *cell.run, cell.width * byte_width / character_width - 1), *cell.run);
      }
      y_ += row_height;
    }
    y_ += 6;
  }

  void add_legend(const BufferMap& buffer, bool has_shader) {
    const std::vector<LegendLine> legend = legend_of(buffer, has_shader);
    const auto widths = column_widths(legend);
    for (std::size_t index = 0; index < legend.size(); ++index) {
      add_box(margin, y_, 24, line_height - 3, fills[index % std::size(fills)]);
      add_text(margin + 12, y_ + 13, key_of(index), ink, R"( text-anchor="middle")");
      std::size_t x = margin + 32;
      for (std::size_t column = 0; column < widths.size(); ++column) {
        add_text(x, y_ + 13, legend[index].columns[column], ink);
        x += widths[column] == 0 ? 0 : (widths[column] + 1) * character_width;
      }
      y_ += line_height;
      if (legend[index].faults.empty()) continue;
      add_text(margin + 32, y_ + 10, legend[index].faults, fault_ink);
      y_ += line_height - 2;
    }
  }

  std::string body_;
  std::size_t width_ = 0;
  std::size_t y_ = margin;
};

}  // namespace
}  // namespace detail

std::string to_svg(const ByteMap& map) {
  detail::Picture picture;
  for (std::size_t slot = 0; slot < map.buffers.size(); ++slot)
    picture.add_buffer(map.buffers[slot], slot, map.has_shader);
  if (const std::string footnote = detail::footnote_of(map); !footnote.empty()) picture.add_line(footnote);
  return picture.finish();
}

}  // namespace vertexlint
