#include "vertexlint/text_position.hpp"

#include <algorithm>

#include "utf8.hpp"

namespace vertexlint {
namespace {

/// No part of a text is read twice, but for a run-up of this length.
constexpr std::size_t checkpoint_interval = 1024;

}  // namespace

LineIndex::LineIndex(std::string_view text, ColumnUnit unit, bool counts_mark)
    : text_(text),
      unit_(unit),
      checkpoints_{{counts_mark || !text.starts_with(detail::utf8_bom) ? 0 : detail::utf8_bom.size(), {}}} {}

void LineIndex::step(Cursor& cursor) const {
  const std::string_view rest = text_.substr(cursor.offset);
  if (rest[0] == '\n' || rest[0] == '\r') {
    cursor = {cursor.offset + (rest.starts_with("\r\n") ? 2 : 1), {cursor.position.line + 1, 0}};
    return;
  }
  const std::size_t size = static_cast<unsigned char>(rest[0]) < 0x80 ? 1 : detail::decode_utf8(rest).size;
  cursor.offset += size;
  if (unit_ == ColumnUnit::byte) {
    cursor.position.column += static_cast<std::uint32_t>(size);
  } else {
    cursor.position.column += unit_ == ColumnUnit::utf16 && size == 4 ? 2 : 1;
  }
}

TextPosition LineIndex::position(std::size_t offset) {
  offset = std::min(offset, text_.size());
  const auto after = std::partition_point(checkpoints_.begin() + 1, checkpoints_.end(),
                                          [&](const Cursor& checkpoint) { return checkpoint.offset <= offset; });
  Cursor cursor = after[-1];
  while (cursor.offset < offset) {
    step(cursor);
    if (cursor.offset >= checkpoints_.back().offset + checkpoint_interval) checkpoints_.push_back(cursor);
  }
  return cursor.position;
}

std::size_t LineIndex::offset(TextPosition position) const {
  Cursor cursor = checkpoints_.front();
  while (cursor.offset < text_.size() &&
         (cursor.position.line < position.line ||
          (cursor.position.column < position.column && text_[cursor.offset] != '\n' && text_[cursor.offset] != '\r'))) {
    step(cursor);
  }
  return cursor.offset;
}

}  // namespace vertexlint
