#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "vertexlint/report.hpp"

namespace vertexlint::detail {

/// A text that diagnostics can point into.
struct SourceFile {
  std::string name{};
  std::string_view text{};

  /// Set for a shader that is a string in a document, whose places are reported in that document.
  std::shared_ptr<const SourceFile> host{};
  /// Pairs of an offset here and its offset in the host: one for the start, and one after each escape.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> host_offsets{};
};

struct Span {
  const SourceFile* file = nullptr;
  std::size_t begin = 0;
  std::size_t end = 0;
};

enum class ColumnUnit : std::uint8_t { code_point, utf16, byte };

/// Counted from 0.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

/// Turns offsets into lines and columns and back. Lines end as in editors, at LF, CRLF or CR, and a byte order
/// mark takes no column unless `counts_mark`, as in a text that an editor sent. It reads no further than it is asked,
/// and no part twice but for a short run-up.
class LineIndex {
 public:
  explicit LineIndex(std::string_view text, ColumnUnit unit = ColumnUnit::code_point, bool counts_mark = false);

  Position position(std::size_t offset);
  /// A column past the end of its line gives that end.
  std::size_t offset(Position position) const;

 private:
  struct Cursor {
    std::size_t offset = 0;
    Position position{};
  };
  void step(Cursor& cursor) const;

  std::string_view text_;
  ColumnUnit unit_;
  std::vector<Cursor> checkpoints_;
};

/// Turns spans into locations, and keeps the line index of each file that it has met.
class Locator {
 public:
  Location locate(Span span);

 private:
  std::vector<std::pair<const SourceFile*, LineIndex>> indexes_;
};

}  // namespace vertexlint::detail
