#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "vertexlint/byte_map.hpp"

/// What the two pictures of a byte map share: where things go, and what they are called.
namespace vertexlint::detail {

inline constexpr std::uint64_t bytes_per_row = 16;

/// The part of a run that lies in one row.
struct Cell {
  const ByteRun* run;
  std::size_t column;
  std::size_t width;
};

struct Row {
  std::uint64_t begin = 0;
  std::vector<Cell> cells{};
  std::string summary{};  ///< Instead of cells, for a stretch of rows with nothing in them.
};

std::vector<Row> rows_of(const BufferMap& buffer);

/// A, B, ... Z, AA: how a cell names an attribute where its label does not fit.
std::string key_of(std::size_t attribute);
/// The most telling text of at most `width` columns.
std::string cell_text(const BufferMap& buffer, const ByteRun& run, std::size_t width);
std::string title_of(const BufferMap& buffer, std::size_t slot);

struct LegendLine {
  std::array<std::string, 4> columns;  ///< The name, the format, the bytes, and what it feeds.
  std::string faults;
};
std::vector<LegendLine> legend_of(const BufferMap& buffer, bool has_shader);
/// The widest text in each column.
std::array<std::size_t, 4> column_widths(const std::vector<LegendLine>& legend);

/// What to say under the last buffer, if anything.
std::string footnote_of(const ByteMap& map);

}  // namespace vertexlint::detail
