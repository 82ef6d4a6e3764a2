#include "repacked_fit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "../core/report/builder.hpp"
#include "../core/text/utf8.hpp"
#include "vertexlint/core/validate.hpp"

namespace vertexlint::command {
namespace {

/// `data` may leave attributes out, but repacked bytes have only those that their document lists.
std::string lack_of(const VertexAttribute& attribute, std::string_view input, const VertexBufferLayout& stored,
                    std::size_t slot) {
  const std::string_view wanted = attribute.label.empty() ? input : attribute.label;
  const std::string reader =
      wanted.empty() ? fmt::format("location {}", attribute.shader_location) : detail::quote(wanted);
  const auto found =
      std::find_if(stored.attributes.begin(), stored.attributes.end(), [&](const VertexAttribute& other) {
        return other.offset <= attribute.offset && attribute.offset < detail::end_of(other);
      });
  if (found == stored.attributes.end())
    return fmt::format("{} is read from byte {} of slot {}, where the repacked bytes have nothing", reader,
                       attribute.offset, slot);
  const std::uint8_t asked = detail::parse_name(wanted).thing;
  const std::uint8_t held = detail::parse_name(found->label).thing;
  if (asked == held || asked == detail::no_row || held == detail::no_row) return {};
  return fmt::format("{} is read from byte {} of slot {}, where the repacked bytes have {}", reader, attribute.offset,
                     slot, detail::quote(found->label));
}

}  // namespace

bool is_repacked(const Document& document) {
  return std::any_of(document.pipelines.begin(), document.pipelines.end(), [](const Pipeline& pipeline) {
    return !pipeline.draws.empty() &&
           std::any_of(pipeline.draws[0].vertex_buffers.begin(), pipeline.draws[0].vertex_buffers.end(),
                       [](const BufferBinding& bound) { return !bound.file.empty(); });
  });
}

Report differences_from(const Pipeline& bytes, const Pipeline& reader, const Levels& levels) {
  // Another pipeline has locations of its own, and instances that its engine supplies.
  Layouts data = bytes.buffers;
  for (std::size_t slot = 0; slot < data.size(); ++slot) {
    for (VertexAttribute& attribute : data.attributes(slot)) attribute.shader_location = detail::no_location;
    if (slot < reader.buffers.size() && reader.buffers[slot].step_mode == VertexStepMode::instance &&
        data[slot].step_mode == VertexStepMode::instance)
      data[slot] = unused_slot;
  }
  const Options own = options_of(reader, levels);
  Report found =
      validate(reader.buffers, {.shader = own.shader, .device = own.device, .levels = own.levels, .data = data});
  // What is wrong with the pipeline by itself is in its own report.
  const Report alone = validate(reader.buffers, {.shader = own.shader, .device = own.device, .levels = own.levels});
  std::erase_if(found.diagnostics, [&](const Diagnostic& diagnostic) {
    return diagnostic.rule != Rule::data_mismatch && alone.has(diagnostic.rule);
  });
  found.verdict = Verdict::accepted;
  if (!found.diagnostics.empty()) return found;

  detail::ReportBuilder builder({}, own.levels);
  const std::string remedy = "give both pipelines one layout, or repack the mesh for each";
  for (std::size_t slot = 0; slot < reader.buffers.size(); ++slot) {
    const VertexBufferLayout& buffer = reader.buffers[slot];
    const VertexBufferLayout stored = slot < data.size() ? data[slot] : unused_slot;
    if (buffer.step_mode == VertexStepMode::instance && stored.unused) continue;
    if (buffer.step_mode != stored.step_mode)
      builder.add(Rule::data_mismatch, {},
                  fmt::format("slot {} steps per instance, but the repacked bytes there are vertices", slot), remedy);
    for (const VertexAttribute& attribute : detail::attributes_of(buffer)) {
      std::string_view input;
      for (const ShaderVariable& variable : detail::inputs_of(own.shader)) {
        if (variable.location == attribute.shader_location) input = variable.name;
      }
      const std::string lack = own.shader && input.empty() ? "" : lack_of(attribute, input, stored, slot);
      if (!lack.empty()) builder.add(Rule::data_mismatch, {}, lack, remedy);
    }
  }
  if (reader.primitive.topology != bytes.primitive.topology)
    builder.add(Rule::data_mismatch, {},
                fmt::format("the repacked mesh is a {}, but the pipeline draws a {}", name(bytes.primitive.topology),
                            name(reader.primitive.topology)),
                remedy);
  return std::move(builder).finish();
}

void add_differences(Report& all, const Report& found, const std::string& pipeline_path) {
  if (all.path.empty()) all.path = found.path;
  if (all.verdict == Verdict::accepted) all.verdict = found.verdict;
  all.omitted += found.omitted;
  const std::string context = fmt::format("with {}: ", detail::quote(pipeline_path));
  for (Diagnostic diagnostic : found.diagnostics) {
    const auto is_same = [&](const Diagnostic& other) {
      return other.message.ends_with(diagnostic.message) && other.pointer == diagnostic.pointer;
    };
    // The places and the fixes of a layout are in the pipeline's document, and not in this file.
    if (found.path.empty()) diagnostic = {diagnostic.rule, diagnostic.severity, diagnostic.message, diagnostic.help};
    if (std::any_of(all.diagnostics.begin(), all.diagnostics.end(), is_same)) continue;
    diagnostic.message.insert(0, context);
    const bool has_room =
        all.diagnostics.size() < detail::max_diagnostics || (all.ok() && diagnostic.severity == Severity::error);
    has_room ? all.diagnostics.push_back(std::move(diagnostic)) : static_cast<void>(++all.omitted);
  }
}

}  // namespace vertexlint::command
