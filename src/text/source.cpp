#include "source.hpp"

#include <algorithm>

#include "utf8.hpp"

namespace vertexlint::detail {
namespace {

constexpr std::size_t checkpoint_interval = 1024;
constexpr std::size_t excerpt_bytes = 120;
constexpr std::size_t bytes_before_caret = 50;

bool is_line_break(char c) { return c == '\n' || c == '\r'; }
bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80; }

std::size_t offset_in_host(const SourceFile& file, std::size_t offset) {
  const auto after = std::partition_point(file.host_offsets.begin(), file.host_offsets.end(),
                                          [&](const auto& pair) { return pair.first <= offset; });
  return after[-1].second + (offset - after[-1].first);
}

/// The part of the line around `begin` to show: all of it, or a window if it is long.
std::pair<std::size_t, std::size_t> excerpt_window(std::string_view text, std::size_t begin) {
  std::size_t first = begin;
  std::size_t last = begin;
  while (first > 0 && begin - first <= excerpt_bytes && !is_line_break(text[first - 1])) --first;
  while (last < text.size() && last - begin <= excerpt_bytes && !is_line_break(text[last])) ++last;
  if (last - first > excerpt_bytes) {
    first = std::max(first, std::min(begin - std::min(begin, bytes_before_caret), last - excerpt_bytes));
    last = std::min(last, first + excerpt_bytes);
    while (first < begin && is_continuation(text[first])) ++first;
    while (last > begin && last < text.size() && is_continuation(text[last])) --last;
  }
  return {first, last};
}

void add_excerpt(std::string_view text, Location& location) {
  const auto [first, last] = excerpt_window(text, location.offset);
  if (first > 0 && !is_line_break(text[first - 1])) location.excerpt = "...";
  std::size_t indent = location.excerpt.size();
  std::size_t marked = 0;
  for (std::size_t at = first == 0 && text.starts_with(utf8_bom) ? utf8_bom.size() : first; at < last;) {
    const CodePoint point = decode_utf8(text.substr(at));
    std::string_view shown = text.substr(at, point.size);
    if (!point.valid || is_control(point.value)) shown = point.value == '\t' ? " " : "\xEF\xBF\xBD";
    location.excerpt += shown;
    if (at < location.end_offset) (at < location.offset ? indent : marked) += display_width(shown);
    at += point.size;
  }
  if (last < text.size() && !is_line_break(text[last])) location.excerpt += "...";
  location.caret.assign(indent, ' ').append(1, '^').append(marked > 0 ? marked - 1 : 0, '~');
}

}  // namespace

LineIndex::LineIndex(std::string_view text, ColumnUnit unit, bool counts_mark)
    : text_(text), unit_(unit), checkpoints_{{counts_mark || !text.starts_with(utf8_bom) ? 0 : utf8_bom.size(), {}}} {}

void LineIndex::step(Cursor& cursor) const {
  const std::string_view rest = text_.substr(cursor.offset);
  if (is_line_break(rest[0])) {
    cursor = {cursor.offset + (rest.starts_with("\r\n") ? 2 : 1), {cursor.position.line + 1, 0}};
    return;
  }
  const std::size_t size = static_cast<unsigned char>(rest[0]) < 0x80 ? 1 : decode_utf8(rest).size;
  cursor.offset += size;
  if (unit_ == ColumnUnit::byte) {
    cursor.position.column += static_cast<std::uint32_t>(size);
  } else {
    cursor.position.column += unit_ == ColumnUnit::utf16 && size == 4 ? 2 : 1;
  }
}

Position LineIndex::position(std::size_t offset) {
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

std::size_t LineIndex::offset(Position position) const {
  Cursor cursor = checkpoints_.front();
  while (cursor.offset < text_.size() &&
         (cursor.position.line < position.line ||
          (cursor.position.column < position.column && !is_line_break(text_[cursor.offset])))) {
    step(cursor);
  }
  return cursor.offset;
}

Location Locator::locate(Span span) {
  if (span.file->host != nullptr) {
    span = {span.file->host.get(), offset_in_host(*span.file, span.begin), offset_in_host(*span.file, span.end)};
  }
  const std::string_view text = span.file->text;
  auto known =
      std::find_if(indexes_.begin(), indexes_.end(), [&](const auto& index) { return index.first == span.file; });
  if (known == indexes_.end()) known = indexes_.emplace(known, span.file, LineIndex(text));

  Location location{.file = span.file->name};
  location.offset = std::min(span.begin, text.size());
  location.end_offset = std::clamp(span.end, location.offset, text.size());
  const Position begin = known->second.position(location.offset);
  const Position end = known->second.position(location.end_offset);
  location.line = begin.line + 1;
  location.column = begin.column + 1;
  location.end_line = end.line + 1;
  location.end_column = end.column + 1;
  add_excerpt(text, location);
  return location;
}

}  // namespace vertexlint::detail
