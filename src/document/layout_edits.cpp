#include "layout_edits.hpp"

#include <fmt/format.h>

#include "../diagnostics/describe.hpp"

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

}  // namespace

void add_layout_edits(Fix& fix, const ParsedPipeline& pipeline, ReportBuilder& builder) {
  for (const LayoutChange& change : fix.changes) fix.edits.push_back(edit_for(change, pipeline, builder));
}

}  // namespace vertexlint::detail
