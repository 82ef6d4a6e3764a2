#include "source.hpp"

#include <algorithm>

#include "utf8.hpp"

namespace vertexlint::detail {
namespace {

constexpr std::size_t excerpt_bytes = 120;
constexpr std::size_t bytes_before_caret = 50;

bool is_line_break(char c) { return c == '\n' || c == '\r'; }
bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80; }

Span in_host(Span span) {
  const HostOffsets& offsets = span.file->host_offsets;
  const auto first_from = [&](std::size_t offset) {
    return std::partition_point(offsets.begin(), offsets.end(), [&](const auto& pair) { return pair.first < offset; });
  };
  const auto start_of = [&](std::size_t offset) {
    const auto& pair = first_from(offset + 1)[-1];
    return pair.second + (offset - pair.first);
  };
  const auto at_end = first_from(span.end);
  const bool ends_piece = span.end > span.begin && at_end != offsets.end() && at_end->first == span.end;
  return {span.file->host.get(), start_of(span.begin), ends_piece ? at_end->second : start_of(span.end)};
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

TextPosition SharedLines::position(std::string_view text, std::size_t offset) const {
  const std::lock_guard lock(mutex_);
  if (!index_) index_.emplace(text, ColumnUnit::code_point);
  return index_->position(offset);
}

std::shared_ptr<const SourceFile> owned_copy(const SourceFile& file) {
  const auto copy = std::make_shared<std::pair<std::string, SourceFile>>(file.text, file);
  copy->second.text = copy->first;
  return {copy, &copy->second};
}

Location locate(Span span) {
  if (span.file->host != nullptr) span = in_host(span);
  const std::string_view text = span.file->text;
  Location location{.file = span.file->name};
  location.offset = std::min(span.begin, text.size());
  location.end_offset = std::clamp(span.end, location.offset, text.size());
  const TextPosition begin = span.file->lines.position(text, location.offset);
  const TextPosition end = span.file->lines.position(text, location.end_offset);
  location.line = begin.line + 1;
  location.column = begin.column + 1;
  location.end_line = end.line + 1;
  location.end_column = end.column + 1;
  add_excerpt(text, location);
  return location;
}

}  // namespace vertexlint::detail
