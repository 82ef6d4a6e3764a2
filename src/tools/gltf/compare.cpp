#include <fmt/format.h>

#include <algorithm>

#include "../../core/collect.hpp"
#include "../../core/text/utf8.hpp"
#include "../../core/words/describe.hpp"
#include "primitive.hpp"

namespace vertexlint::detail::gltf {
namespace {

struct Match {
  VertexAttribute attribute;
  const Column* column;
};

std::string_view input_name(const std::optional<EntryPoint>& shader, std::uint32_t location) {
  for (const ShaderVariable& input : inputs_of(shader)) {
    if (input.location == location) return input.name;
  }
  return {};
}

std::string advise_on_data(const Finding& finding, const VertexAttribute& attribute) {
  // The pipeline's format suits its shader, so one of another family would not.
  if (finding.cause == Cause::format &&
      info(static_cast<VertexFormat>(finding.expected)).family() != info(attribute.format).family())
    return "convert the mesh with \"vertexlint repack --pipeline\"";
  std::string change = "describe the data as it is stored";
  if (finding.cause == Cause::stride) change = fmt::format("set the stride to {}", finding.expected);
  if (finding.cause == Cause::offset) change = fmt::format("set the offset to {}", finding.expected);
  if (finding.cause == Cause::format)
    change = fmt::format("set the format to {}", name(static_cast<VertexFormat>(finding.expected)));
  return fmt::format("convert the mesh with \"vertexlint repack --pipeline\", or in the pipeline {}", change);
}

/// Holds one slot of a pipeline against the columns that it reads, which all lie in one view.
void compare_slot(const Subject& subject, VertexBufferLayout buffer, std::span<const Match> matches,
                  SharedFaults& faults) {
  std::uint64_t first_stored = saturated;
  std::uint64_t first_read = saturated;
  for (const Match& match : matches) {
    first_stored = smaller(first_stored, match.column->offset());
    first_read = smaller(first_read, match.attribute.offset);
  }
  // The engine chooses the offset of the binding, so only the distances between attributes must agree.
  const bool aligns = first_stored >= first_read && (first_stored - first_read) % 4 == 0;
  const std::uint64_t base = aligns ? first_stored - first_read : first_stored / 4 * 4;

  std::vector<VertexAttribute> read;
  std::vector<VertexAttribute> stored;
  for (const Match& match : matches) {
    read.emplace_back(match.attribute).label = match.column->label;
    stored.push_back({format_of(*match.column), match.column->offset() - base, match.attribute.shader_location,
                      match.column->label});
  }
  buffer.attributes = read;
  buffer.label = read[0].label;
  const VertexBufferLayout data{.array_stride = matches[0].column->accessor->stride(), .attributes = stored};
  const BufferLayouts buffers(&buffer, 1);
  const Options options{.data = {&data, 1}};
  for (const Finding& finding : findings_of(buffers, options)) {
    if (finding.rule != Rule::data_mismatch) continue;
    const Column& column = *matches[finding.attribute == none ? 0 : finding.attribute].column;
    Diagnostic* diagnostic = faults.add(subject, fault_of(finding, buffers, column.reference, column.accessor->value));
    if (diagnostic == nullptr) continue;
    *diagnostic = describe(finding, buffers, options, faults.builder());
    if (finding.cause == Cause::stride) {
      diagnostic->message =
          fmt::format("the pipeline reads {} with a stride of {}, but its elements are {} bytes apart",
                      quote(column.label), buffer.array_stride, data.array_stride);
    }
    diagnostic->help = advise_on_data(finding, read[finding.attribute == none ? 0 : finding.attribute]);
  }
}

void compare_state(const Primitive& primitive, const PrimitiveState& state, SharedFaults& faults) {
  const Subject& subject = primitive.subject;
  const std::optional<Topology> topology = topology_of(primitive);
  if (!topology) return;
  if (topology != state.topology) return report_topology(subject, *topology, state.topology, faults);
  if (!is_strip(*topology) || primitive.indices == nullptr) return;
  const std::optional<IndexFormat> format = index_format_of(*primitive.indices);
  if (!format || format == state.strip_index_format) return;
  const Fault fault{Rule::data_mismatch, Flaw::index_format, subject.value["indices"], {}, {}, {size_of(*format)}};
  faults.add(subject, fault, [&] {
    return Words{fmt::format("it is a strip with {} indices, but the pipeline's stripIndexFormat is {}", name(*format),
                             state.strip_index_format ? name(*state.strip_index_format) : "not set"),
                 fmt::format("use a pipeline whose stripIndexFormat is {}", name(*format))};
  });
}

void report_apart(const Subject& subject, const Column& first, const Column& column, SharedFaults& faults) {
  const Fault fault{Rule::data_mismatch, Flaw::not_interleaved, column.reference, {}, {first.label, column.label}};
  faults.add(subject, fault, [&] {
    return Words{fmt::format("the pipeline reads {} and {} from one buffer, but they are not interleaved",
                             quote(first.label), quote(column.label)),
                 "interleave them with \"vertexlint repack --pipeline\", or give each a slot"};
  });
}

}  // namespace

void report_lack(Rule rule, const Subject& subject, const VertexAttribute& attribute, std::string_view input,
                 SharedFaults& faults) {
  const std::string_view known_as = attribute.label.empty() ? input : attribute.label;
  const Fault fault{rule, Flaw::lacks_attribute, subject.value["attributes"], {}, {}, {attribute.shader_location}};
  faults.add(subject, fault, [&] {
    return Words{fmt::format("it has nothing for the pipeline's {} at location {}",
                             known_as.empty() ? "unnamed attribute" : quote(known_as), attribute.shader_location),
                 "if one of its semantics is meant, label the attribute with it or map it to the location; otherwise "
                 "fill it in with \"vertexlint repack --default\""};
  });
}

void report_step_mode(Rule rule, const Subject& subject, const Column& column, SharedFaults& faults) {
  const auto read = column.step_mode == VertexStepMode::vertex ? VertexStepMode::instance : VertexStepMode::vertex;
  const Fault fault{rule, Flaw::step_mode, column.reference, {}, {column.label}, {static_cast<std::uint64_t>(read)}};
  faults.add(subject, fault, [&] {
    return Words{fmt::format("{} is stored per {}, but the pipeline reads it per {}", quote(column.label),
                             name(column.step_mode), name(read)),
                 fmt::format("set the buffer's step mode to \"{}\"", name(column.step_mode))};
  });
}

void report_topology(const Subject& subject, Topology own, Topology drawn, SharedFaults& faults) {
  const Fault fault{
      Rule::data_mismatch, Flaw::topology, subject.value["mode"], {}, {}, {static_cast<std::uint64_t>(own)}};
  faults.add(subject, fault, [&] {
    return Words{fmt::format("it is a {}, but the pipeline draws a {}", name(own), name(drawn)),
                 "use a pipeline with its topology"};
  });
}

std::vector<std::vector<Supply>> supplies_for(const Primitive& primitive, const GltfOptions& options) {
  const Layouts& buffers = options.pipeline->buffers;
  const ColumnIndex index(primitive.columns, options.mapping);
  const bool reads_vertices = std::any_of(buffers.begin(), buffers.end(), [](const auto& buffer) {
    return buffer.step_mode == VertexStepMode::vertex && !attributes_of(buffer).empty();
  });
  std::vector<std::vector<Supply>> supplies;
  for (const VertexBufferLayout& buffer : buffers) {
    supplies.emplace_back();
    for (const VertexAttribute& attribute : attributes_of(buffer)) {
      const std::string_view input = input_name(options.shader, attribute.shader_location);
      const Column* column = index.find({attribute.label, input}, attribute.shader_location);
      // Instance data that the file lacks is the engine's own, even if it is named like a mesh's, as a colour is.
      const bool is_engines_own = buffer.step_mode == VertexStepMode::instance &&
                                  (column == nullptr || (column->step_mode != buffer.step_mode && reads_vertices));
      supplies.back().push_back(
          {is_engines_own ? nullptr : column, is_engines_own, input, is_engines_own ? column : nullptr});
    }
  }
  return supplies;
}

std::vector<Choice> compare(const Primitive& primitive, const GltfOptions& options, SharedFaults& faults) {
  const Subject& subject = primitive.subject;
  compare_state(primitive, options.pipeline->primitive, faults);

  const std::vector<std::vector<Supply>> supplies = supplies_for(primitive, options);
  std::vector<Choice> choices;
  for (std::size_t slot = 0; slot < supplies.size(); ++slot) {
    const VertexBufferLayout& buffer = options.pipeline->buffers[slot];
    std::vector<Match> matches;
    for (std::size_t index = 0; index < supplies[slot].size(); ++index) {
      const VertexAttribute& attribute = buffer.attributes[index];
      const auto& [column, is_engines_own, input, displaced] = supplies[slot][index];
      if (column == nullptr) {
        if (!is_engines_own) report_lack(Rule::data_mismatch, subject, attribute, input, faults);
        continue;
      }
      if (column->step_mode != buffer.step_mode) {
        report_step_mode(Rule::data_mismatch, subject, *column, faults);
        continue;
      }
      choices.push_back({column, attribute.shader_location});
      if (!is_plain(*column)) continue;
      const Column& first = matches.empty() ? *column : *matches[0].column;
      if (column->accessor->view == first.accessor->view && column->accessor->stride() == first.accessor->stride()) {
        matches.push_back({attribute, column});
      } else {
        report_apart(subject, first, *column, faults);
      }
    }
    if (!matches.empty()) compare_slot(subject, buffer, matches, faults);
  }
  return choices;
}

}  // namespace vertexlint::detail::gltf
