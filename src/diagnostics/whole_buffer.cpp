#include "whole_buffer.hpp"

#include <fmt/format.h>

#include "vertexlint/detail/rules/finding.hpp"

namespace vertexlint::detail {

void suggest_repacking(Description& d) {
  const Finding& f = d.finding;
  constexpr RuleSet about_places{Rule::stride_alignment, Rule::offset_alignment, Rule::attribute_out_of_bounds,
                                 Rule::attribute_overlap};
  if (!about_places.contains(f.rule) || attributes_of(d.buffer()).size() > max_count) return;

  Fix fix{"Pack the attributes in order"};
  bool counts_floats = true;
  std::uint64_t end = 0;
  std::uint64_t own_offset = 0;
  std::size_t index = 0;
  for (const VertexAttribute& attribute : attributes_of(d.buffer())) {
    const FormatInfo& format = info(attribute.format);
    if (format.size == 0) return;
    const std::uint64_t packed = align_up(end, format.alignment());
    counts_floats = counts_floats && multiply(attribute.offset, 4) == packed && format.size == 4 * format.components;
    if (packed != attribute.offset) fix.changes.push_back({LayoutChange::Member::offset, f.buffer, index, packed});
    if (index++ == f.attribute) own_offset = packed;
    end = packed + format.size;
  }

  const std::uint64_t stride = d.buffer().array_stride;
  const bool stride_counts_floats =
      counts_floats && end != 0 && multiply(stride, 4) == end && end <= max_stride(d.options.device);
  if (stride_counts_floats) fix.changes.push_back({LayoutChange::Member::array_stride, f.buffer, 0, end});
  if (stride_counts_floats || (counts_floats && stride == end && !fix.changes.empty())) {
    fix.title = "Count in bytes";
    d.diagnostic.help = fmt::format("the numbers seem to count floats, and must count bytes: multiply {} by 4",
                                    stride_counts_floats ? "the stride and the offsets" : "the offsets");
  } else if (f.rule == Rule::attribute_overlap && align_up(end, 4) == stride && own_offset != d.attribute().offset) {
    d.diagnostic.help = fmt::format(
        "packed in order, the attributes fill the stride, and this one starts at byte {}; if the overlap "
        "is deliberate, allow \"attribute-overlap\" on the attribute",
        own_offset);
  } else {
    return;
  }
  d.diagnostic.fixes = {std::move(fix)};
}

}  // namespace vertexlint::detail
