#include <fmt/format.h>

#include <set>

#include "../mesh/slots.hpp"
#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "primitive.hpp"
#include "vertexlint/validate.hpp"

namespace vertexlint::detail::gltf {
namespace {

class Binder {
 public:
  Binder(const Primitive& primitive, const GltfOptions& options, SharedFaults& faults)
      : primitive_(primitive), options_(options), faults_(faults) {}

  std::optional<Binding> run() {
    const std::size_t refusals = faults_.refusals();
    choices_ = options_.pipeline ? compare(primitive_, options_, faults_) : choose(primitive_.columns, options_);
    check_storage();
    for (const Choice& choice : choices_) add_stream(choice);
    bind_streams();
    bind_indices();
    run_rules();
    return faults_.refusals() == refusals ? std::optional(std::move(binding_)) : std::nullopt;
  }

 private:
  json::Value member(std::string_view key) const { return primitive_.subject.value[key]; }

  void fault(Rule rule, json::Value place, const Accessor* cause, std::string message, std::string help) {
    faults_.add(primitive_.subject, {.rule = rule, .message = std::move(message), .help = std::move(help)}, place,
                cause != nullptr ? cause->value : json::Value());
  }

  /// One compression is one cause, however many accessors it covers, and so is one matrix.
  void check_storage() {
    std::vector<std::string_view> compressed;
    std::string_view codec;
    json::Value first;
    const auto check = [&](const Accessor& accessor, std::string_view label, json::Value reference) {
      const bool draco = accessor.view == nullptr && member("extensions")["KHR_draco_mesh_compression"];
      if (draco || (accessor.view != nullptr && accessor.view->compressed)) {
        if (!first) first = reference;
        codec = draco ? "Draco" : "meshopt";
        compressed.push_back(label);
      } else if (accessor.sparse) {
        fault(Rule::gltf_needs_decoding, reference, &accessor,
              fmt::format("{} is sparse, so no buffer holds its values as they are", quote(label)),
              "apply the sparse values when loading, or export without sparse accessors");
      } else if (accessor.view == nullptr) {
        fault(Rule::gltf_needs_decoding, reference, &accessor,
              fmt::format("{} has no buffer view, so there is nothing to bind", quote(label)),
              "fill a buffer with zeros when loading, or decode the extension that holds the data");
      }
    };
    std::set<std::size_t> semantics;
    for (const Choice& choice : choices_) {
      if (semantics.insert(choice.column->reference.span().begin).second)
        check(*choice.column->accessor, choice.column->label, choice.column->reference);
    }
    if (primitive_.indices != nullptr) check(*primitive_.indices, "indices", member("indices"));
    if (!first) return;
    fault(Rule::gltf_needs_decoding, first, nullptr,
          fmt::format("{} {} compressed with {}, and there is no fallback", quoted_list(compressed),
                      compressed.size() == 1 ? "is" : "are", codec),
          "decode the data when loading, or in the asset build");
  }

  void add_stream(const Choice& choice) {
    const Column& column = *choice.column;
    const Accessor& accessor = *column.accessor;
    const VertexFormat format = is_stored(accessor) ? format_of(column) : VertexFormat::undefined;
    if (format == VertexFormat::undefined) {
      if (is_stored(accessor)) report_format(column);
      unbound_.insert(choice.location);
      return;
    }
    streams_.push_back({{format, column.offset(), choice.location, column.label},
                        accessor.view->index,
                        accessor.stride(),
                        column.step_mode});
    stream_columns_.push_back(&column);
    if (info(format).components > accessor.rows) check_padding(choice, format);
  }

  void report_format(const Column& column) {
    const Accessor& accessor = *column.accessor;
    const VertexFormat widened = find_format(accessor.encoding, accessor.component_size, 4);
    if (widened == VertexFormat::undefined) {
      return fault(Rule::gltf_format, column.reference, &accessor,
                   fmt::format("{} holds {}, for which WebGPU has no format", quote(column.label),
                               accessor.component_size == 8 ? "64-bit floats" : "normalized 32-bit integers"),
                   "convert it to 32-bit floats");
    }
    const bool tight = info(widened).size > accessor.stride();
    fault(Rule::gltf_format, column.reference, &accessor,
          fmt::format("{} has three {}-bit components, and reading it as {} would run past {}", quote(column.label),
                      accessor.component_size * 8, name(widened), tight ? "the stride" : "the end of the buffer view"),
          tight ? fmt::format("pad each element to {} bytes", info(widened).size)
                : fmt::format("add {} to the end of the buffer view", counted(accessor.component_size, "byte")));
  }

  void check_padding(const Choice& choice, VertexFormat format) {
    for (const ShaderVariable& input : inputs_of(options_.shader)) {
      if (input.location != choice.location || input.type.components < 4) continue;
      fault(Rule::data_mismatch, choice.column->reference, choice.column->accessor,
            fmt::format("{} has three components and is bound as {}, so the w of {} is padding, not 1",
                        quote(choice.column->label), name(format), quote(input.name)),
            "declare the input with three components");
    }
  }

  void bind_streams() {
    slots_ = group_into_slots(streams_);
    for (std::size_t slot = 0; slot < slots_.bases.size(); ++slot) {
      const Column& first = *stream_columns_[slots_.streams[slot][0]];
      slots_.layouts.slots[slot].buffer.label = first.label;
      binding_.bindings.push_back({.buffer_size = first.accessor->view->size, .offset = slots_.bases[slot]});
      binding_.views.push_back(first.accessor->view->index);
    }
    binding_.buffers = slots_.layouts.finish();
    binding_.draw.instance_count = primitive_.instance_count;
  }

  void bind_indices() {
    const std::optional<Topology> topology = topology_of(primitive_);
    binding_.state.topology = topology.value_or(Topology::triangle_list);
    if (!topology) {
      const bool loop = primitive_.mode == 2;
      fault(Rule::gltf_topology, member("mode"), nullptr,
            fmt::format("WebGPU has no {}", loop ? "LINE_LOOP" : "TRIANGLE_FAN"),
            loop ? "draw a line-strip with the first index repeated at the end"
                 : "write the indices out as a triangle-list");
    }
    const Accessor* indices = primitive_.indices;
    Draw& draw = binding_.draw;
    if (indices == nullptr) draw.vertex_count = primitive_.vertex_count;
    if (indices == nullptr || !is_stored(*indices)) return;
    const std::optional<IndexFormat> format = index_format_of(*indices);
    if (!format) {
      return fault(Rule::gltf_index_format, member("indices"), indices,
                   "the indices have 8 bits, and WebGPU takes only 16 or 32",
                   "widen them to uint16 when loading, or in the asset build");
    }
    draw.index_format = *format;
    draw.index_buffer = {.buffer_size = indices->view->size, .offset = indices->offset};
    draw.index_count = indices->count;
    if (is_strip(binding_.state.topology)) binding_.state.strip_index_format = draw.index_format;
  }

  /// Whether a diagnostic only follows from another, which is then the one to act on.
  bool follows(const Diagnostic& diagnostic, const Report& report) const {
    switch (diagnostic.rule) {
      case Rule::location_limit: return report.has(Rule::too_many_attributes);
      case Rule::missing_attribute: return unbound_.contains(static_cast<std::uint32_t>(diagnostic.values[0].value));
      case Rule::attribute_out_of_bounds:
        return report.has(Rule::offset_alignment) || report.has(Rule::stride_alignment);
      default: return false;
    }
  }

  void run_rules() {
    Draw draw = binding_.draw;
    draw.vertex_buffers = binding_.bindings;
    // These warnings guess at what an author meant, and here the file says what the bytes are.
    const RuleSet guesses{Rule::attribute_overlap, Rule::name_mismatch, Rule::step_mode_mismatch,
                          Rule::partial_element};
    // A pipeline has been checked against its own shader, and `compare` has said what the primitive lacks.
    const Report report = validate(binding_.buffers, {.shader = options_.pipeline ? std::nullopt : options_.shader,
                                                      .device = options_.device,
                                                      .levels = Levels(options_.levels).allow(guesses),
                                                      .primitive = binding_.state,
                                                      .draws = {&draw, 1}});
    for (Diagnostic diagnostic : report.diagnostics) {
      if (follows(diagnostic, report)) continue;
      const Column* column = diagnostic.buffer
                                 ? stream_columns_[slots_.streams[*diagnostic.buffer][diagnostic.attribute.value_or(0)]]
                                 : nullptr;
      json::Value place = column != nullptr ? column->reference : member("attributes");
      if (diagnostic.pointer.find("/indexBuffer") != std::string::npos) place = member("indices");
      if (diagnostic.rule == Rule::missing_attribute) diagnostic.help = missing_help();
      faults_.add(primitive_.subject, std::move(diagnostic), place,
                  column != nullptr ? column->accessor->value : json::Value());
    }
  }

  std::string missing_help() const {
    std::vector<std::string_view> labels;
    for (const Column& column : primitive_.columns) labels.push_back(column.label);
    return fmt::format("the primitive has {}; map one of them to this input, or use a shader that does without it",
                       labels.empty() ? "no attributes" : quoted_list(labels));
  }

  const Primitive& primitive_;
  const GltfOptions& options_;
  SharedFaults& faults_;
  std::vector<Choice> choices_;
  std::vector<Stream> streams_;
  std::vector<const Column*> stream_columns_;
  std::set<std::uint32_t> unbound_;  ///< The locations of the columns that have been refused.
  Slots slots_;
  Binding binding_;
};

}  // namespace

std::optional<Binding> bind(const Primitive& primitive, const GltfOptions& options, SharedFaults& faults) {
  return Binder(primitive, options, faults).run();
}

}  // namespace vertexlint::detail::gltf
