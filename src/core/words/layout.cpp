#include <fmt/format.h>

#include "../repair/repair.hpp"
#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "sentences.hpp"
#include "suggest.hpp"
#include "vertexlint/detail/rules/layout.hpp"
#include "vertexlint/detail/rules/member_fit.hpp"
#include "vertexlint/detail/rules/names.hpp"

namespace vertexlint::detail {
namespace {

void suggest_location(Description& d, std::string otherwise) {
  const std::optional<std::uint32_t> location = better_location(d);
  d.diagnostic.help = location ? fmt::format("location {} is free", *location) : std::move(otherwise);
  if (location) d.offer(set_location(d, *location));
}

/// What the finding's attribute has to read, or `undefined` if `format` would do or the data does not say.
VertexFormat format_that_data_demands(const Description& d, VertexFormat format) {
  const SlotData data(d.options, d.finding.buffer);
  Reading reading{d.attribute(), d.buffer().attributes, true, &d.variable(), true};
  const std::size_t member = member_of(data, reading.attribute, d.finding.attribute);
  if (member == none) return VertexFormat::undefined;
  reading.attribute.format = format;
  return fit_of(data, member, reading).format;
}

}  // namespace

void word(Description& d, For<Rule::stride_alignment>) {
  const std::uint64_t stride = d.finding.actual;
  const std::uint64_t extent = extent_of(d.buffer());
  const std::uint64_t padded =
      align_up(extent <= max_vertex_buffer_array_stride(d.options.device) ? larger(stride, extent) : stride, 4);
  d.point_at_buffer("arrayStride");
  d.values("arrayStride", "alignment");
  d.say(fmt::format("{} has a stride of {}, which is not a multiple of 4", d.buffer_name(), counted(stride, "byte")),
        padded == saturated ? "" : fmt::format("pad each element to {} bytes", padded));
  d.offer(set_stride(d, padded));
}

void word(Description& d, For<Rule::stride_limit>) {
  const Finding& f = d.finding;
  const std::uint64_t packed = align_up(extent_of(d.buffer()), 4);
  d.point_at_buffer("arrayStride");
  d.values("arrayStride", "limit");
  d.say(fmt::format("{} has a stride of {} bytes, but maxVertexBufferArrayStride is {}", d.buffer_name(), f.actual,
                    f.expected),
        "the stride is the size of one element, not of the whole buffer");
  if (packed == 0 || packed > f.expected || SlotData(d.options, f.buffer).known) return;
  d.diagnostic.help += fmt::format("; the attributes need {} bytes", packed);
  d.offer(set_stride(d, packed));
}

void word(Description& d, For<Rule::offset_alignment>) {
  const Finding& f = d.finding;
  const std::size_t previous = previous_attribute(d.buffer(), f.attribute);
  const std::uint64_t previous_end = previous == none ? 0 : end_of(d.buffer().attributes[previous]);
  const std::uint64_t below = f.actual - f.actual % f.expected;
  const bool packs = previous != none && previous_end == below;
  const std::uint64_t offset = packs ? below : align_up(f.actual, f.expected);

  d.point_at_attribute("offset");
  d.values("offset", "alignment");
  d.say(fmt::format("{} starts at byte {}, but {} must start at a multiple of {}", d.attribute_name(), f.actual,
                    name(d.attribute().format), f.expected));
  if (packs) {
    d.diagnostic.help = fmt::format("{} ends at byte {}; if the data is packed, the offset is {}",
                                    d.attribute_name(f.buffer, previous), previous_end, offset);
  } else if (offset != saturated) {
    d.diagnostic.help =
        fmt::format("add {} of padding before it in the data, so that it starts at byte {}; a Repacker can move it",
                    counted(offset - f.actual, "byte"), offset);
  }
  d.offer(set_offset(d, offset));
}

void word(Description& d, For<Rule::attribute_out_of_bounds>) {
  const Finding& f = d.finding;
  const VertexAttribute& attribute = d.attribute();
  const bool constant = d.buffer().array_stride == 0;
  const std::uint64_t needed = align_up(extent_of(d.buffer()), 4);
  d.point_at_attribute("offset");
  d.diagnostic.values = {{"offset", attribute.offset}, {"size", info(attribute.format).size}};
  d.values({}, "limit");
  d.say(fmt::format("{} takes {} ({}) from byte {}, which runs past {} of {}", d.attribute_name(),
                    counted(info(attribute.format).size, "byte"), name(attribute.format), attribute.offset,
                    constant ? "the maxVertexBufferArrayStride" : "the stride", f.expected),
        "an offset is within one element; give the start of the data to setVertexBuffer instead");
  if (constant || needed > max_vertex_buffer_array_stride(d.options.device) ||
      seems_buffer_offset(d.buffer(), attribute))
    return;
  d.diagnostic.related.push_back({"the stride is set here", buffer_pointer(f.buffer, "arrayStride")});
  if (const SlotData data(d.options, f.buffer); data.known && data.stride != 0 && data.stride < needed) {
    d.diagnostic.help = fmt::format("an element of the {} has only {}, so check the offset and the format",
                                    data.is_struct ? "struct" : "data", counted(data.stride, "byte"));
    return;
  }
  const std::string_view other_slot = "use another slot and give its start to setVertexBuffer";
  const Fix fix = seems_planar(d.buffer()) ? Fix{} : set_stride(d, needed);
  if (fix.changes.empty()) {
    d.diagnostic.help =
        fmt::format("an offset is within one element; to read bytes that lie further on, {}", other_slot);
    return;
  }
  d.diagnostic.help = fmt::format("the attributes need a stride of {}", needed);
  if (attribute.offset >= f.expected) d.diagnostic.help += fmt::format("; if they are not interleaved, {}", other_slot);
  d.offer(fix);
}

void word(Description& d, For<Rule::location_limit>) {
  if (d.finding.input != none) {
    d.point_at_shader(d.variable().range);
    d.values("location", "limit");
    return d.say(
        fmt::format("no attribute can feed {}: maxVertexAttributes is {}", d.variable_name(), d.finding.expected),
        "give it a lower location, or request a higher limit from the adapter");
  }
  d.point_at_attribute("shaderLocation");
  d.values("shaderLocation", "limit");
  d.say(fmt::format("{} has location {}, but locations must be below maxVertexAttributes, which is {}",
                    d.attribute_name(), d.finding.actual, d.finding.expected));
  suggest_location(d, "use fewer attributes, or request a higher limit from the adapter");
}

void word(Description& d, For<Rule::duplicate_location>) {
  AttributeTable table;
  index_attributes(d.buffers, table);
  const AttributeIndex first = table[d.finding.actual];
  d.point_at_attribute("shaderLocation");
  d.values("shaderLocation");
  d.say(fmt::format("{} has location {}, which {} already has", d.attribute_name(), d.finding.actual,
                    d.attribute_name(first.buffer, first.attribute)));
  d.diagnostic.related.push_back(
      {"the location is first used here", attribute_pointer(first.buffer, first.attribute, "shaderLocation")});
  suggest_location(d, "give each attribute a location of its own");
  if (first.buffer != d.finding.buffer) d.diagnostic.help.insert(0, "all buffers share one set of locations; ");
}

void word(Description& d, For<Rule::too_many_attributes>) {
  const Finding& f = d.finding;
  const std::uint32_t builtins = attribute_builtins(d.options);
  d.diagnostic.pointer = "/vertex/buffers";
  if (f.cause == Cause::variable) d.point_at_shader(d.entry().range);
  d.values("count", "limit");
  d.say(
      fmt::format("the {} {}{}, but maxVertexAttributes is {}",
                  f.cause == Cause::variable ? "shader needs" : "layout has", counted(f.actual - builtins, "attribute"),
                  builtins == 0 ? "" : " and " + counted(builtins, "builtin"), f.expected),
      builtins == 0 ? "pack values into wider attributes, or read some from a storage buffer"
                    : "in compatibility mode, vertex_index and instance_index each count as an attribute");
}

void word(Description& d, For<Rule::missing_attribute>) {
  const ShaderVariable& input = d.variable();
  const std::uint32_t limit = max_vertex_attributes(d.options.device);
  d.diagnostic.pointer = "/vertex/buffers";
  d.values("location");
  d.relate_shader(d.entry(), input.range, "the input is declared here");
  d.say(fmt::format("no attribute feeds {}", d.variable_name()),
        fmt::format(
            "add an attribute of {} with shaderLocation {}, or remove the input: it counts even if nothing reads it",
            family_name(input.type.family()), input.location));
  if (input.location >= limit) {
    d.diagnostic.help =
        fmt::format("no attribute can: locations must be below maxVertexAttributes, which is {}", limit);
    return;
  }
  if (is_past_any_device(d.buffers)) return;
  const VertexInputs inputs(d.options);
  const std::optional<AttributeIndex> at = InputNames(d.buffers, d.options, inputs).attribute_for(d.finding.input);
  if (!at) return;
  const std::string stray = d.attribute_name(at->buffer, at->attribute);
  d.diagnostic.help = fmt::format("{} has location {}; if it is meant for this input, its location is {}", stray,
                                  d.buffers[at->buffer].attributes[at->attribute].shader_location, input.location);
  d.offer({fmt::format("Move {} to location {}", stray, input.location),
           false,
           {{LayoutChange::Member::shader_location, at->buffer, at->attribute, input.location}}});
}

void word(Description& d, For<Rule::type_mismatch>) {
  const ShaderVariable& input = d.variable();
  const FormatInfo format = info(d.attribute().format);
  const ShaderType fitting{scalar_of(format.family()), input.type.components};

  d.point_at_attribute("format");
  d.values("location");
  d.relate_shader(d.entry(), input.range, "the input is declared here");
  d.say(fmt::format("{} is {}, which gives {}, but {} is {}", d.attribute_name(), format.name,
                    family_name(format.family()), d.variable_name(), name(input.type)),
        fmt::format("declare the input as {} and convert it in the shader", name(fitting)));
  if (const ShaderVariable* named = input_named_by_label(d);
      named != nullptr && named->type.family() == format.family()) {
    d.diagnostic.help =
        fmt::format("the input of that name is at @location({}), and suits this format", named->location);
    return;
  }
  const VertexFormat other = format_in_family(format.format, input.type.family());
  if (const VertexFormat stored = format_that_data_demands(d, other); stored != VertexFormat::undefined) {
    d.diagnostic.help = info(stored).family() == input.type.family() ? fmt::format("the data holds {}", name(stored))
                                                                     : advise_on_conflict(d, stored);
    return;
  }
  if (other == VertexFormat::undefined) return;
  d.diagnostic.help += fmt::format(", or store the data as {}", name(other));
  d.offer({fmt::format("Change the format to {}", name(other)),
           false,
           {{LayoutChange::Member::format, d.finding.buffer, d.finding.attribute, static_cast<std::uint64_t>(other)}}});
}

void word(Description& d, For<Rule::too_many_buffers>) {
  const Finding& f = d.finding;
  if (f.draw != none) return describe_bound_slot(d);
  d.diagnostic.pointer = "/vertex/buffers";
  d.values("count", "limit");
  d.say(fmt::format("the layout has {}, but maxVertexBuffers is {}", counted(f.actual, "buffer slot"), f.expected),
        "interleave attributes in fewer buffers; unused slots count too");
}

void word(Description& d, For<Rule::unknown_format>) {
  const Finding& f = d.finding;
  d.point_at_attribute("format");
  d.values("format");
  d.say(f.actual == 0
            ? fmt::format("{} has no known vertex format", d.attribute_name())
            : fmt::format("{} has the format value {}, which is no vertex format", d.attribute_name(), f.actual),
        "set the format to one of the enumerators");
}

void describe_layout(Description& d) { word_group<RuleGroup::layout>(d); }

}  // namespace vertexlint::detail
