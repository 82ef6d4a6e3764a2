#include "byte_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "../../core/text/utf8.hpp"
#include "../../core/text/words.hpp"

namespace vertexlint::detail {
namespace {

constexpr std::size_t label_width = 24;

const std::string& name_of(const MappedAttribute& attribute) {
  return attribute.label.empty() ? attribute.input_name : attribute.label;
}

std::string purpose_of(const ByteRun& run) {
  if (run.overrun) return "past the stride";
  return run.attributes.empty() ? "of padding" : "of " + key_of(run.attributes[0]);
}

std::string bytes_from(std::uint64_t offset, std::uint64_t size) {
  return size > 1 ? fmt::format("bytes {}-{}", offset, add(offset, size - 1)) : fmt::format("byte {}", offset);
}

std::string faults_of(const BufferMap& buffer, std::size_t index) {
  std::set<std::size_t> others;
  bool overruns = false;
  for (const ByteRun& run : buffer.runs) {
    if (!std::binary_search(run.attributes.begin(), run.attributes.end(), index)) continue;
    others.insert(run.attributes.begin(), run.attributes.end());
    overruns = overruns || run.overrun;
  }
  others.erase(index);
  const FormatInfo format = info(buffer.attributes[index].format);
  std::string faults;
  if (!others.empty())
    faults += fmt::format(", overlaps {}{}", key_of(*others.begin()),
                          others.size() > 1 ? fmt::format(" and {} more", others.size() - 1) : "");
  if (overruns) faults += ", runs past the stride";
  if (format.size != 0 && buffer.attributes[index].offset % format.alignment() != 0) faults += ", misaligned";
  const std::optional<ShaderType>& input = buffer.attributes[index].input_type;
  if (format.size != 0 && input && input->family() != format.family()) faults += ", wrong type";
  return faults.erase(0, 2);
}

}  // namespace

std::vector<Row> rows_of(const BufferMap& buffer) {
  std::vector<Row> rows;
  for (const ByteRun& run : buffer.runs) {
    for (std::uint64_t at = run.begin; at < run.end;) {
      const std::uint64_t column = at % bytes_per_row;
      const std::uint64_t whole_rows = (run.end - at) / bytes_per_row;
      if (column == 0 && whole_rows > 1) {
        rows.push_back({at, {}, fmt::format("{} bytes {}", whole_rows * bytes_per_row, purpose_of(run))});
        at += whole_rows * bytes_per_row;
        continue;
      }
      if (column == 0 || rows.empty()) rows.push_back({at - column});
      const std::uint64_t width = std::min(run.end - at, bytes_per_row - column);
      rows.back().cells.push_back({&run, static_cast<std::size_t>(column), static_cast<std::size_t>(width)});
      at += width;
    }
  }
  return rows;
}

std::string key_of(std::size_t attribute) {
  const std::string last(1, static_cast<char>('A' + attribute % 26));
  return attribute < 26 ? last : key_of(attribute / 26 - 1) + last;
}

std::string cell_text(const BufferMap& buffer, const ByteRun& run, std::size_t width) {
  if (run.attributes.empty()) return width >= 7 && !run.overrun ? "padding" : "";
  const std::string key = key_of(run.attributes[0]);
  std::vector<std::string> choices;
  if (run.attributes.size() > 1) {
    std::string keys = key;
    for (std::size_t other = 1; other < run.attributes.size() && keys.size() <= width; ++other)
      keys += '+' + key_of(run.attributes[other]);
    choices = {keys + " overlap", keys, key + '+'};
  } else {
    const std::string& label = name_of(buffer.attributes[run.attributes[0]]);
    const std::string part = run.components.empty() ? "" : '.' + run.components;
    choices = {label.empty() ? "" : fmt::format("{} {}{}", key, printable(label, 2 * label_width), part), key + part,
               key};
  }
  const auto fits = [&](const std::string& text) { return !text.empty() && display_width(text) <= width; };
  const auto chosen = std::find_if(choices.begin(), choices.end(), fits);
  return chosen == choices.end() ? "" : *chosen;
}

std::string title_of(const BufferMap& buffer, std::size_t slot) {
  if (buffer.unused) return fmt::format("buffer {}: unused", slot);
  if (buffer.struct_align != 0)
    return fmt::format("{}: {}, aligned to {}", printable(buffer.label, 2 * label_width),
                       counted(buffer.array_stride, "byte"), buffer.struct_align);
  const std::string label = buffer.label.empty() ? "" : fmt::format(" \"{}\"", printable(buffer.label, label_width));
  if (buffer.array_stride == 0) return fmt::format("buffer {}{}: stride 0, one element for all", slot, label);
  return fmt::format("buffer {}{}: {} per {}", slot, label, counted(buffer.array_stride, "byte"),
                     name(buffer.step_mode).empty() ? "unknown step" : name(buffer.step_mode));
}

std::vector<LegendLine> legend_of(const BufferMap& buffer, bool has_shader) {
  std::vector<LegendLine> legend;
  for (const MappedAttribute& attribute : buffer.attributes) {
    if (buffer.struct_align != 0) {
      legend.push_back({{printable(attribute.label, label_width), printable(attribute.member_type, 2 * label_width),
                         bytes_from(attribute.offset, attribute.member_size), ""},
                        ""});
      continue;
    }
    const FormatInfo format = info(attribute.format);
    std::string feeds = fmt::format("@location({})", attribute.shader_location);
    if (attribute.input_type)
      feeds += fmt::format(" {}: {}", printable(attribute.input_name, label_width), name(*attribute.input_type));
    if (has_shader && !attribute.input_type) feeds += " not read";
    const std::string bytes = bytes_from(attribute.offset, format.size);
    legend.push_back({{printable(attribute.label, label_width),
                       std::string(format.size == 0 ? "unknown format" : format.name), bytes, feeds},
                      faults_of(buffer, legend.size())});
  }
  return legend;
}

std::array<std::size_t, 4> column_widths(const std::vector<LegendLine>& legend) {
  std::array<std::size_t, 4> widths{};
  for (const LegendLine& line : legend) {
    for (std::size_t column = 0; column < widths.size(); ++column)
      widths[column] = std::max(widths[column], display_width(line.columns[column]));
  }
  return widths;
}

std::string footnote_of(const ByteMap& map) {
  if (map.omitted > 0) return fmt::format("{} more slots or attributes are not shown", map.omitted);
  return map.buffers.empty() ? "no vertex buffers" : "";
}

}  // namespace vertexlint::detail
