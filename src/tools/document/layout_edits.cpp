#include "layout_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "../../core/words/describe.hpp"

namespace vertexlint::detail {
namespace {

using json::Value;
using Member = LayoutChange::Member;

TextEdit edit_for(const LayoutChange& change, const ParsedPipeline& pipeline, ReportBuilder& builder) {
  constexpr std::string_view member_keys[] = {"arrayStride", "stepMode", "format", "offset", "shaderLocation"};
  const bool of_buffer = change.member == Member::array_stride || change.member == Member::step_mode;
  const Value object =
      pipeline.find(of_buffer ? buffer_pointer(change.buffer) : attribute_pointer(change.buffer, change.attribute));
  std::string text = std::to_string(change.value);
  if (change.member == Member::format) text = fmt::format("\"{}\"", name(static_cast<VertexFormat>(change.value)));
  if (change.member == Member::step_mode) text = fmt::format("\"{}\"", name(static_cast<VertexStepMode>(change.value)));
  if (const Value value = object[name_in(member_keys, change.member)]) return {builder.locate(value.span()), text};

  // The step mode is the one member that may be left out.
  const Span stride = object["arrayStride"].span();
  return {builder.locate({stride.file, stride.end, stride.end}), ", \"stepMode\": " + text};
}

/// The line break and the indentation before `at`, if nothing else is on its line before it. Otherwise it is empty.
std::string_view line_start_before(std::string_view text, std::size_t at) {
  const std::size_t last = at == 0 ? text.npos : text.find_last_not_of(" \t", at - 1);
  if (last == text.npos || (text[last] != '\n' && text[last] != '\r')) return {};
  const std::size_t begin = last > 0 && text.substr(last - 1, 2) == "\r\n" ? last - 1 : last;
  return text.substr(begin, at - begin);
}

/// What goes before a value that is to stand as the one at `at` does: its line's start, a space, or nothing.
std::string_view spacing_before(std::string_view text, std::size_t at) {
  const std::string_view line_start = line_start_before(text, at);
  if (!line_start.empty()) return line_start;
  return text[at - 1] == ' ' ? " " : "";
}

/// An attribute with the key order and the spacing of `model`, which may be absent.
std::string write_attribute_like(const VertexAttribute& attribute, Value model) {
  std::vector<std::pair<std::string_view, std::string>> members{
      {"shaderLocation", std::to_string(attribute.shader_location)},
      {"offset", std::to_string(attribute.offset)},
      {"format", fmt::format("\"{}\"", name(attribute.format))}};
  std::string_view opening;
  std::string_view colon = " ";
  std::string_view comma = " ";
  std::string_view closing;
  if (model) {
    std::sort(members.begin(), members.end(),
              [&](const auto& a, const auto& b) { return model[a.first].span().begin < model[b.first].span().begin; });
    const std::string_view text = model.span().file->text;
    opening = spacing_before(text, (*model.begin()).key().span().begin);
    colon = text[(*model.begin()).span().begin - 1] == ':' ? "" : " ";
    comma = spacing_before(text, model[members[1].first].key().span().begin);
    closing = spacing_before(text, model.span().end - 1);
  }
  std::string written = "{";
  for (const auto& [key, value] : members)
    written += fmt::format("{}{}\"{}\":{}{}", written.size() > 1 ? "," : "", written.size() > 1 ? comma : opening, key,
                           colon, value);
  return fmt::format("{}{}}}", written, closing);
}

/// The rest of a line that holds only blanks, comments and perhaps a comma.
struct LineEnd {
  std::size_t at = 0;
  bool after_comma = false;
};

std::optional<LineEnd> line_end_after(std::string_view text, std::size_t at) {
  LineEnd end{at};
  while (end.at < text.size() && text[end.at] != '\n' && text[end.at] != '\r') {
    const std::string_view rest = text.substr(end.at);
    if (rest.starts_with("//"))
      return LineEnd{std::min(text.find_first_of("\r\n", end.at), text.size()), end.after_comma};
    if (rest.starts_with("/*")) {
      end.at += rest.find("*/", 2) + 2;
    } else if (rest[0] == ' ' || rest[0] == '\t' || rest[0] == ',') {
      end.after_comma = end.after_comma || rest[0] == ',';
      ++end.at;
    } else {
      return std::nullopt;
    }
  }
  return end;
}

/// Puts attributes before element `index` of a list. A comment after an element stays on that element's line.
void insert_attributes(const std::vector<VertexAttribute>& added, Value list, std::size_t index, Fix& fix,
                       ReportBuilder& builder) {
  const SourceFile* const file = list.span().file;
  const auto insert = [&](std::size_t at, std::string text) {
    fix.edits.push_back({builder.locate({file, at, at}), std::move(text)});
  };
  const Value model = list.at(index == 0 ? 0 : index - 1);
  const std::string_view line_start = model ? line_start_before(file->text, model.span().begin) : "";
  const std::string_view spacing = line_start.empty() ? " " : line_start;
  std::string text;
  for (const VertexAttribute& attribute : added)
    text += fmt::format("{}{}{}", text.empty() ? "" : ",", text.empty() ? "" : spacing,
                        write_attribute_like(attribute, model));
  if (!model) return insert(list.span().begin + 1, text);

  const std::size_t after = index == 0 ? list.span().begin + 1 : model.span().end;
  const std::optional<LineEnd> end = line_start.empty() ? std::nullopt : line_end_after(file->text, after);
  if (end && (index == 0 || end->after_comma)) return insert(end->at, fmt::format("{}{},", spacing, text));
  if (index == 0) return insert(model.span().begin, fmt::format("{},{}", text, spacing));
  if (!end || end->at == after) return insert(after, fmt::format(",{}{}", spacing, text));
  insert(after, ",");
  insert(end->at, fmt::format("{}{}", spacing, text));
}

}  // namespace

void add_layout_edits(Fix& fix, const ParsedPipeline& pipeline, ReportBuilder& builder) {
  std::map<std::pair<std::size_t, std::size_t>, std::vector<VertexAttribute>> added;
  for (const LayoutChange& change : fix.changes) {
    if (change.member == Member::new_attribute) {
      added[{change.buffer, change.attribute}].push_back(change.added);
    } else {
      fix.edits.push_back(edit_for(change, pipeline, builder));
    }
  }
  for (const auto& [place, attributes] : added)
    insert_attributes(attributes, pipeline.find(buffer_pointer(place.first, "attributes")), place.second, fix, builder);
}

}  // namespace vertexlint::detail
