#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "sentences.hpp"
#include "vertexlint/detail/rules/draw_warnings.hpp"

namespace vertexlint::detail {
namespace {

const Draw& draw_of(const Description& d) { return d.options.draws[d.finding.draw]; }

bool is_about_indices(const Description& d) { return d.finding.cause == Cause::index_buffer; }

std::string draw_name(const Description& d) {
  const std::string_view label = draw_of(d).label;
  return label.empty() ? fmt::format("draw {}", d.finding.draw) : fmt::format("draw {}", quote(label));
}

std::string binding_name(const Description& d) { return is_about_indices(d) ? "the index buffer" : d.buffer_name(); }

BufferBinding binding_of(const Description& d) {
  return is_about_indices(d) ? draw_of(d).index_buffer : binding_at(draw_of(d), d.finding.buffer);
}

std::string binding_pointer(const Description& d, std::string_view member = {}) {
  const std::string binding = is_about_indices(d) ? "indexBuffer" : fmt::format("vertexBuffers/{}", d.finding.buffer);
  return fmt::format("/draws/{}/{}{}{}", d.finding.draw, binding, member.empty() ? "" : "/", member);
}

std::string size_pointer(const Description& d) {
  return binding_pointer(d, binding_of(d).size ? "size" : "bufferSize");
}

}  // namespace

void word(Description& d, For<Rule::binding_missing>) {
  d.diagnostic.pointer = binding_pointer(d);
  if (is_about_indices(d))
    return d.say(fmt::format("{} is indexed, but has no index buffer", draw_name(d)), "call setIndexBuffer first");
  d.say(fmt::format("{} has nothing bound for {}", draw_name(d), d.buffer_name()),
        fmt::format(
            "call setVertexBuffer({}, ...), or make the slot null: a layout needs a buffer even if nothing reads it",
            d.finding.buffer));
  d.diagnostic.related.push_back({"the slot's layout is here", buffer_pointer(d.finding.buffer)});
}

void word(Description& d, For<Rule::binding_out_of_bounds>) {
  const BufferBinding binding = binding_of(d);
  const bool starts_inside = binding.offset <= binding.buffer_size;
  d.diagnostic.pointer = binding_pointer(d, starts_inside ? "size" : "offset");
  d.values("end", "bufferSize");
  d.say(fmt::format("{} binds {} from byte {} for {}, but the buffer has {}", draw_name(d),
                    counted(bound_size(binding), "byte"), binding.offset, binding_name(d),
                    counted(binding.buffer_size, "byte")),
        starts_inside ? fmt::format("at that offset, the size is at most {}", binding.buffer_size - binding.offset)
                      : "the offset itself is past the end");
}

void word(Description& d, For<Rule::draw_out_of_bounds>) {
  const Finding& f = d.finding;
  const Draw& draw = draw_of(d);
  d.diagnostic.pointer = size_pointer(d);
  d.values("boundSize", "requiredSize");
  d.say(fmt::format("{} needs {} of {}, but only {} are bound", draw_name(d), counted(f.expected, "byte"),
                    binding_name(d), f.actual));
  if (is_about_indices(d)) {
    d.diagnostic.help =
        fmt::format("it reads {} from index {}, at {} bytes each; sizes count bytes",
                    counted(*draw.index_count, "index", "indices"), draw.first_index, size_of(draw.index_format));
    return;
  }
  const VertexBufferLayout& buffer = d.buffer();
  const bool per_vertex = buffer.step_mode == VertexStepMode::vertex;
  const std::uint64_t count = elements_needed(draw, buffer);
  const std::uint64_t held = elements_held(buffer, f.actual);
  d.diagnostic.help = fmt::format("reading {} takes {} strides of {} bytes, and {} for the last; the range holds {}",
                                  per_vertex ? counted(count, "vertex", "vertices") : counted(count, "instance"),
                                  count - 1, buffer.array_stride, extent_of(buffer), held);
  if (!suits_other_step_mode(draw, buffer, f.actual)) return;
  d.diagnostic.help +=
      fmt::format(", one for each {0}: should buffer {1} step per {0}?", per_vertex ? "instance" : "vertex", f.buffer);
}

void word(Description& d, For<Rule::strip_index_format>) {
  const PrimitiveState& primitive = d.options.primitive;
  d.diagnostic.pointer = "/primitive/stripIndexFormat";
  if (d.finding.draw == none) {
    return d.say(fmt::format("stripIndexFormat is set, but {} is not a strip", name(primitive.topology)),
                 "leave stripIndexFormat out");
  }
  const std::string_view format = name(draw_of(d).index_format);
  if (primitive.strip_index_format)
    d.diagnostic.related.push_back({"stripIndexFormat is set here", d.diagnostic.pointer});
  d.diagnostic.pointer = fmt::format("/draws/{}/indexBuffer/format", d.finding.draw);
  d.say(fmt::format("{} draws a {} with {} indices, but stripIndexFormat is {}", draw_name(d), name(primitive.topology),
                    format, primitive.strip_index_format ? name(*primitive.strip_index_format) : "not set"),
        fmt::format("set the pipeline's stripIndexFormat to {}", format));
}

void word(Description& d, For<Rule::step_mode_mismatch>) {
  const Finding& f = d.finding;
  d.point_at_buffer("stepMode");
  auto meant = VertexStepMode::instance;
  if (f.draw == none) {
    meant = static_cast<VertexStepMode>(f.expected);
    d.say(fmt::format("{} steps per {}, but its {} is per {}", d.buffer_name(), name(d.buffer().step_mode),
                      SlotData(d.options, f.buffer).is_struct ? "struct" : "data", name(meant)),
          fmt::format("set its step mode to \"{}\"", name(meant)));
  } else {
    d.values("boundSize", "instanceCount");
    d.say(fmt::format("{} steps per vertex, but holds exactly one element for each of the {} instances of {}",
                      d.buffer_name(), f.expected, draw_name(d)),
          "if it is per-instance data, set its step mode to \"instance\"");
    d.diagnostic.related.push_back({"it is bound here", size_pointer(d)});
  }
  d.offer({fmt::format("Step per {}", name(meant)),
           false,
           {{LayoutChange::Member::step_mode, f.buffer, 0, static_cast<std::uint64_t>(meant)}}});
}

void word(Description& d, For<Rule::index_out_of_range>) {
  const Finding& f = d.finding;
  const Draw& draw = draw_of(d);
  const std::int64_t vertex = static_cast<std::int64_t>(f.actual) + draw.base_vertex;
  const bool is_restart = f.actual == restart_index(draw.index_format);
  d.diagnostic.pointer = draw.scanned_indices.empty() ? fmt::format("/draws/{}/indexBuffer/indices/{}", f.draw, f.other)
                                                      : fmt::format("/draws/{}/indexBuffer/file", f.draw);
  d.values("index", "vertexCount");
  d.diagnostic.values.push_back({"position", f.other});
  d.say(
      fmt::format("index {} of {} asks for vertex {}{}, but {} holds {}", f.other, draw_name(d), vertex,
                  draw.base_vertex == 0 ? "" : fmt::format(" ({} with a baseVertex of {})", f.actual, draw.base_vertex),
                  d.buffer_name(), counted(f.expected, "vertex", "vertices")),
      is_restart ? "this value restarts a primitive only in a strip"
                 : "WebGPU does not check indices, and may drop the draw; check baseVertex, the index format and the "
                   "bound range");
}

void word(Description& d, For<Rule::binding_alignment>) {
  const Finding& f = d.finding;
  d.diagnostic.pointer = binding_pointer(d, "offset");
  d.values("offset", "alignment");
  d.say(fmt::format("{} binds {} at byte {}, which is not a multiple of {}", draw_name(d), binding_name(d), f.actual,
                    f.expected),
        fmt::format("pad what comes before it, so that it starts at byte {}", align_up(f.actual, f.expected)));
}

void word(Description& d, For<Rule::partial_element>) {
  const Finding& f = d.finding;
  d.diagnostic.pointer = size_pointer(d);
  d.values("boundSize", "arrayStride");
  d.say(fmt::format("{} binds {} bytes for {}, which is not a whole number of {}-byte elements", draw_name(d), f.actual,
                    d.buffer_name(), f.expected),
        "the data may have another stride than the layout");
}

void describe_bound_slot(Description& d) {
  const Finding& f = d.finding;
  d.diagnostic.pointer = binding_pointer(d);
  d.values("count", "limit");
  d.say(fmt::format("{} binds slot {}, but maxVertexBuffers is {}", draw_name(d), f.buffer, f.expected),
        "slots count from 0");
}

void describe_draw(Description& d) { word_group<RuleGroup::draw>(d); }

}  // namespace vertexlint::detail
