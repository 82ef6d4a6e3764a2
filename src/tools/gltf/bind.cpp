#include <fmt/format.h>

#include <set>

#include "../../core/text/utf8.hpp"
#include "../../core/text/words.hpp"
#include "../mesh/slots.hpp"
#include "layout_rules.hpp"
#include "primitive.hpp"

namespace vertexlint::detail::gltf {
namespace {

/// For a storage that is neither plain nor compressed.
Words say_not_stored(std::string_view label, const Accessor& accessor, Storage storage) {
  if (storage == Storage::sparse) {
    return {fmt::format("{} is sparse, so no buffer holds its values as they are", quote(label)),
            "apply the sparse values when loading, or with \"vertexlint repack\""};
  }
  if (storage == Storage::no_view) {
    return {fmt::format("{} has no buffer view, so there is nothing to bind", quote(label)),
            "fill a buffer with zeros, as \"vertexlint repack\" does, or decode the extension that holds the data"};
  }
  return {fmt::format("{} is in buffer {}, which has no bytes: it has no uri, and is not a GLB's binary chunk",
                      quote(label), accessor.view->buffer->index),
          "give the buffer a uri, or decode the extension that holds the data"};
}

Words say_no_format(const Column& column, VertexFormat widened, bool tight) {
  const std::uint32_t size = column.accessor->component_size;
  if (widened == VertexFormat::undefined) {
    return {fmt::format("{} holds {}, for which WebGPU has no format", quote(column.label),
                        size == 8 ? "64-bit floats" : "normalized 32-bit integers"),
            "convert it to 32-bit floats, as \"vertexlint repack\" does"};
  }
  return {
      fmt::format("{} has three {}-bit components, and reading it as {} would run past {}", quote(column.label),
                  size * 8, name(widened), tight ? "the stride" : "the end of the buffer view"),
      tight ? fmt::format("pad each element to {} bytes, as \"vertexlint repack\" does", info(widened).size)
            : fmt::format("add {} to the end of the buffer view, or run \"vertexlint repack\"", counted(size, "byte"))};
}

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

  /// One compression is one cause, however many accessors it covers, and so is one matrix.
  void check_storage() {
    Fault compressed{Rule::gltf_needs_decoding, Flaw::compressed};
    std::vector<std::string_view> labels;
    bool draco = false;
    const auto check = [&](const Accessor& accessor, bool in_draco, std::string_view label, json::Value reference) {
      const Storage storage = storage_of(accessor, in_draco);
      if (storage == Storage::draco || storage == Storage::meshopt) {
        if (!compressed.place) compressed.place = reference;
        draco = storage == Storage::draco;
        labels.push_back(label);
      } else if (storage != Storage::plain) {
        const std::size_t buffer = storage == Storage::no_bytes ? accessor.view->buffer->index : 0;
        faults_.add(primitive_.subject,
                    {Rule::gltf_needs_decoding,
                     Flaw::not_stored,
                     reference,
                     accessor.value,
                     {std::string(label)},
                     {static_cast<std::uint64_t>(storage), buffer}},
                    [&] { return say_not_stored(label, accessor, storage); });
      }
    };
    std::set<std::size_t> semantics;
    for (const Choice& choice : choices_) {
      const Column& column = *choice.column;
      if (semantics.insert(column.reference.index()).second)
        check(*column.accessor, column.in_draco, column.label, column.reference);
    }
    if (primitive_.indices != nullptr)
      check(*primitive_.indices, primitive_.indices_in_draco, "indices", member("indices"));
    if (labels.empty()) return;
    compressed.names.assign(labels.begin(), labels.end());
    compressed.numbers = {draco ? 1U : 0U};
    faults_.add(primitive_.subject, std::move(compressed), [&] {
      return Words{fmt::format("{} {} compressed with {}, and there is no fallback", quoted_list(labels),
                               labels.size() == 1 ? "is" : "are", draco ? "Draco" : "meshopt"),
                   "decode the data when loading, or with \"vertexlint repack\""};
    });
  }

  void add_stream(const Choice& choice) {
    const Column& column = *choice.column;
    const Accessor& accessor = *column.accessor;
    const VertexFormat format = is_plain(column) ? format_of(column) : VertexFormat::undefined;
    if (format == VertexFormat::undefined) {
      if (is_plain(column)) report_format(column);
      derived_.refused.insert(choice.location);
      return;
    }
    check_alignment(accessor, column.label, column.reference);
    streams_.push_back({{format, column.offset(), choice.location, column.label},
                        accessor.view->index,
                        accessor.stride(),
                        column.step_mode});
    stream_columns_.push_back(&column);
    if (info(format).components > accessor.rows) check_padding(choice, format);
  }

  /// The rules see offsets within the view, so this is for a view that is out of line in its buffer.
  void check_alignment(const Accessor& accessor, std::string_view label, json::Value reference) {
    const std::uint64_t start = add(accessor.view->offset, accessor.offset);
    if (start % accessor.component_size == 0 || accessor.offset % accessor.component_size != 0) return;
    const Fault fault{Rule::invalid_document, Flaw::unreadable_bytes, reference,
                      accessor.value,         {std::string(label)},   {start}};
    faults_.add(primitive_.subject, fault, [&] {
      return Words{
          fmt::format("{} starts at byte {} of its buffer, but glTF needs a multiple of its components' {} bytes",
                      quote(label), start, accessor.component_size),
          "move the buffer view, or run \"vertexlint repack\""};
    });
  }

  void report_format(const Column& column) {
    const Accessor& accessor = *column.accessor;
    const VertexFormat widened = find_format(accessor.encoding, accessor.component_size, 4);
    const bool tight = info(widened).size > accessor.stride();
    faults_.add(primitive_.subject,
                {Rule::gltf_format,
                 Flaw::no_format,
                 column.reference,
                 accessor.value,
                 {column.label},
                 {static_cast<std::uint64_t>(widened), accessor.component_size, tight ? 1U : 0U}},
                [&] { return say_no_format(column, widened, tight); });
  }

  void check_padding(const Choice& choice, VertexFormat format) {
    const Column& column = *choice.column;
    for (const ShaderVariable& input : inputs_of(options_.shader)) {
      if (input.location != choice.location || input.type.components < 4) continue;
      const Fault fault{Rule::data_mismatch, Flaw::reads_padding,
                        column.reference,    column.accessor->value,
                        {column.label},      {static_cast<std::uint64_t>(format), input.location}};
      faults_.add(primitive_.subject, fault, [&] {
        return Words{fmt::format("{} has three components and is bound as {}, so the w of {} is padding, not 1",
                                 quote(column.label), name(format), quote(input.name)),
                     "declare the input with three components, or have \"vertexlint repack\" write the 1"};
      });
    }
  }

  void bind_streams() {
    Slots slots = group_into_slots(streams_);
    for (std::size_t slot = 0; slot < slots.bases.size(); ++slot) {
      std::vector<const Column*>& columns = derived_.columns.emplace_back();
      for (const std::size_t stream : slots.streams[slot]) columns.push_back(stream_columns_[stream]);
      const Column& first = *columns[0];
      slots.layouts[slot].label = slots.layouts.keep(first.label);
      binding_.bindings.push_back({.buffer_size = first.accessor->view->size, .offset = slots.bases[slot]});
      binding_.views.push_back(first.accessor->view->index);
    }
    derived_.buffers = binding_.buffers = std::move(slots.layouts);
    binding_.draw.instance_count = primitive_.instance_count;
  }

  void bind_indices() {
    const std::optional<Topology> topology = topology_of(primitive_);
    binding_.state.topology = topology.value_or(Topology::triangle_list);
    if (!topology) {
      const bool loop = primitive_.mode == 2;
      const Fault fault{Rule::gltf_topology, Flaw::topology, member("mode"), {}, {}, {primitive_.mode}};
      faults_.add(primitive_.subject, fault, [&] {
        return Words{fmt::format("WebGPU has no {}", loop ? "LINE_LOOP" : "TRIANGLE_FAN"),
                     loop ? "draw a line-strip with the first index repeated at the end, as \"vertexlint repack\" does"
                          : "write the indices out as a triangle-list, as \"vertexlint repack\" does"};
      });
    }
    const Accessor* indices = primitive_.indices;
    Draw& draw = binding_.draw;
    if (indices == nullptr) draw.vertex_count = primitive_.vertex_count;
    if (indices == nullptr || storage_of(*indices, primitive_.indices_in_draco) != Storage::plain) return;
    const std::optional<IndexFormat> format = index_format_of(*indices);
    if (!format) {
      const Fault fault{Rule::gltf_index_format, Flaw::index_format, member("indices"), indices->value};
      return faults_.add(primitive_.subject, fault, [] {
        return Words{"the indices have 8 bits, and WebGPU takes only 16 or 32",
                     "widen them to uint16 when loading, or with \"vertexlint repack\""};
      });
    }
    check_alignment(*indices, "indices", member("indices"));
    draw.index_format = *format;
    draw.index_buffer = {.buffer_size = indices->view->size, .offset = indices->offset};
    draw.index_count = indices->count;
    if (is_strip(binding_.state.topology)) binding_.state.strip_index_format = draw.index_format;
  }

  void run_rules() {
    Draw draw = binding_.draw;
    draw.vertex_buffers = binding_.bindings;
    // A pipeline has been checked against its own shader, and `compare` has said what the primitive lacks.
    const Options options{.shader = options_.pipeline ? std::nullopt : options_.shader,
                          .device = options_.device,
                          .levels = options_.levels,
                          .primitive = binding_.state,
                          .draws = {&draw, 1}};
    run_layout_rules(primitive_, derived_, options, faults_,
                     [this](const Finding& finding) { return advise(finding); });
  }

  /// The rules' own help is for a layout that its author can edit. This one changes only if the data moves.
  std::string advise(const Finding& finding) const {
    switch (finding.rule) {
      case Rule::missing_attribute:
        return fmt::format(
            "the primitive has {}; map one of them to this input, use a shader that does without it, "
            "or fill it in with \"vertexlint repack --default\"",
            semantics_of(primitive_));
      case Rule::stride_alignment: return "pad each element to a multiple of 4 bytes, as \"vertexlint repack\" does";
      case Rule::offset_alignment:
      case Rule::binding_alignment:
      case Rule::attribute_out_of_bounds:
      case Rule::stride_limit: return "\"vertexlint repack\" moves the data to strides and offsets that WebGPU allows";
      case Rule::too_many_buffers: return "interleave attributes in fewer buffers, as \"vertexlint repack\" does";
      case Rule::type_mismatch:
        if (options_.shader->inputs[finding.input].type.family() != Family::floating) return {};
        return "declare the input with the integer type, or convert the data with \"vertexlint repack --shader\"";
      default: return {};
    }
  }

  const Primitive& primitive_;
  const GltfOptions& options_;
  SharedFaults& faults_;
  std::vector<Choice> choices_;
  std::vector<Stream> streams_;
  std::vector<const Column*> stream_columns_;
  DerivedLayout derived_;
  Binding binding_;
};

}  // namespace

std::optional<Binding> bind(const Primitive& primitive, const GltfOptions& options, SharedFaults& faults) {
  return Binder(primitive, options, faults).run();
}

}  // namespace vertexlint::detail::gltf
