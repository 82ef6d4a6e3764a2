#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "detail/base/language.hpp"

namespace vertexlint {

/// What a column counts. Most editors count UTF-16 units.
enum class ColumnUnit : std::uint8_t { code_point, utf16, byte };

/// Counted from 0, as editors' interfaces do.
struct TextPosition {
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  friend constexpr bool operator==(const TextPosition&, const TextPosition&) = default;
};

/// Turns the byte offsets of a `Location` into lines and columns, and back. Lines end at LF, CRLF or CR. It points
/// into the text, and remembers what it has read, so keep one for many questions, on one thread.
class LineIndex {
 public:
  /// A byte order mark takes no column unless `counts_mark`, which is right for an editor that keeps it in its text.
  explicit LineIndex(std::string_view text, ColumnUnit unit = ColumnUnit::utf16, bool counts_mark = false);

  TextPosition position(std::size_t offset);
  /// A column past the end of its line gives that end.
  std::size_t offset(TextPosition position) const;

 private:
  struct Cursor {
    std::size_t offset = 0;
    TextPosition position{};
  };
  void step(Cursor& cursor) const;

  std::string_view text_;
  ColumnUnit unit_;
  std::vector<Cursor> checkpoints_;
};

}  // namespace vertexlint
