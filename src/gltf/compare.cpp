#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "primitive.hpp"
#include "vertexlint/validate.hpp"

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
  for (const Diagnostic& diagnostic : validate(buffer, {.data = {&data, 1}}).diagnostics) {
    if (diagnostic.rule != Rule::data_mismatch) continue;
    const Column& column = *matches[diagnostic.attribute.value_or(0)].column;
    Diagnostic worded = diagnostic;
    if (!diagnostic.attribute) {
      worded.message = fmt::format("the pipeline reads {} with a stride of {}, but its elements are {} bytes apart",
                                   quote(column.label), buffer.array_stride, data.array_stride);
    }
    worded.help = "repack the mesh, or in the pipeline " + diagnostic.help;
    faults.add(subject, std::move(worded), column.reference, column.accessor->value);
  }
}

void report_difference(const Subject& subject, json::Value place, std::string message, std::string help,
                       SharedFaults& faults) {
  faults.add(subject, {.rule = Rule::data_mismatch, .message = std::move(message), .help = std::move(help)},
             place ? place : subject.value);
}

void compare_state(const Primitive& primitive, const PrimitiveState& state, SharedFaults& faults) {
  const Subject& subject = primitive.subject;
  const std::optional<Topology> topology = topology_of(primitive);
  if (!topology) return;
  if (topology != state.topology) {
    return report_difference(
        subject, subject.value["mode"],
        fmt::format("it is a {}, but the pipeline draws a {}", name(*topology), name(state.topology)),
        "use a pipeline with its topology", faults);
  }
  if (!is_strip(*topology) || primitive.indices == nullptr) return;
  const std::optional<IndexFormat> format = index_format_of(*primitive.indices);
  if (!format || format == state.strip_index_format) return;
  report_difference(subject, subject.value["indices"],
                    fmt::format("it is a strip with {} indices, but the pipeline's stripIndexFormat is {}",
                                name(*format), state.strip_index_format ? name(*state.strip_index_format) : "not set"),
                    fmt::format("use a pipeline whose stripIndexFormat is {}", name(*format)), faults);
}

}  // namespace

std::vector<Choice> compare(const Primitive& primitive, const GltfOptions& options, SharedFaults& faults) {
  const Subject& subject = primitive.subject;
  const Pipeline& pipeline = *options.pipeline;
  compare_state(primitive, pipeline.primitive, faults);

  const ColumnIndex index(primitive.columns, options.mapping);
  const bool reads_vertices = std::any_of(pipeline.buffers.begin(), pipeline.buffers.end(), [](const auto& buffer) {
    return buffer.step_mode == VertexStepMode::vertex && !attributes_of(buffer).empty();
  });
  std::vector<Choice> choices;
  for (const VertexBufferLayout& buffer : pipeline.buffers) {
    std::vector<Match> matches;
    for (const VertexAttribute& attribute : attributes_of(buffer)) {
      const std::string_view input = input_name(options.shader, attribute.shader_location);
      const std::string_view known_as = attribute.label.empty() ? input : attribute.label;
      const Column* column = index.find({attribute.label, input}, attribute.shader_location);
      // Instance data that the file lacks is the engine's own, even if it is named like a mesh's, as a colour is.
      const bool steps_alike = column != nullptr && column->step_mode == buffer.step_mode;
      if (buffer.step_mode == VertexStepMode::instance && !steps_alike && (column == nullptr || reads_vertices))
        continue;
      if (column == nullptr) {
        report_difference(
            subject, subject.value["attributes"],
            fmt::format("it has nothing for the pipeline's {} at location {}",
                        known_as.empty() ? "unnamed attribute" : quote(known_as), attribute.shader_location),
            "if one of its semantics is meant, label the attribute with it or map it to the location", faults);
        continue;
      }
      if (!steps_alike) {
        report_difference(subject, column->reference,
                          fmt::format("{} is stored per {}, but the pipeline reads it per {}", quote(column->label),
                                      name(column->step_mode), name(buffer.step_mode)),
                          fmt::format("set the buffer's step mode to \"{}\"", name(column->step_mode)), faults);
        continue;
      }
      choices.push_back({column, attribute.shader_location});
      if (!is_stored(*column->accessor)) continue;
      const Column& first = matches.empty() ? *column : *matches[0].column;
      if (column->accessor->view == first.accessor->view && column->accessor->stride() == first.accessor->stride()) {
        matches.push_back({attribute, column});
      } else {
        report_difference(subject, column->reference,
                          fmt::format("the pipeline reads {} and {} from one buffer, but they are not interleaved",
                                      quote(first.label), quote(column->label)),
                          "interleave them in the asset build, or give each a slot", faults);
      }
    }
    if (!matches.empty()) compare_slot(subject, buffer, matches, faults);
  }
  return choices;
}

}  // namespace vertexlint::detail::gltf
