#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "sentences.hpp"
#include "suggest.hpp"
#include "vertexlint/detail/rules/lookup.hpp"

namespace vertexlint::detail {

void word(Description& d, For<Rule::attribute_overlap>) {
  const Finding& f = d.finding;
  const std::string other = d.attribute_name(f.buffer, f.other);
  const std::uint64_t offset = first_free_offset(d.buffer(), f.attribute, end_of(d.buffer().attributes[f.other]));
  d.point_at_attribute("offset");
  d.values("begin", "end");
  d.say(fmt::format("{} shares {} with {}, from byte {}", d.attribute_name(), counted(f.expected - f.actual, "byte"),
                    other, f.actual),
        fmt::format(
            "the next free offset is {}; if the overlap is deliberate, allow \"attribute-overlap\" on the attribute",
            offset));
  d.diagnostic.related.push_back(
      {fmt::format("{} starts here", other), attribute_pointer(f.buffer, f.other, "offset")});
  d.offer(set_offset(d, offset));
}

void word(Description& d, For<Rule::zero_stride>) {
  const std::uint64_t packed = align_up(extent_of(d.buffer()), 4);
  d.point_at_buffer("arrayStride");
  d.say(fmt::format("{} has a stride of 0, so every vertex reads the same element", d.buffer_name()),
        fmt::format("0 does not mean packed, as it does in OpenGL; the packed stride is {}", packed));
  if (d.finding.draw != none) {
    d.values("boundSize", "elementSize");
    d.diagnostic.message += fmt::format(", although {} bytes are bound", d.finding.actual);
  }
  d.offer(set_stride(d, packed, true));
}

void word(Description& d, For<Rule::name_mismatch>) {
  if (d.finding.buffer == none) return describe_between_stages(d);
  const Finding& f = d.finding;
  AttributeTable table;
  index_attributes(d.buffers, table);
  const AttributeIndex occupant = table[f.expected];
  const std::string occupant_name = d.attribute_name(occupant.buffer, occupant.attribute);
  d.point_at_attribute("shaderLocation");
  d.values("shaderLocation", "inputLocation");
  d.relate_shader(d.entry(), d.variable().range, "the input of that name is declared here");
  d.say(
      fmt::format("{} has location {}, but the vertex input of that name is at @location({})", d.attribute_name(),
                  f.actual, f.expected),
      fmt::format("inputs are fed by location, so it receives {}; set this location to {}", occupant_name, f.expected));

  Fix swap = set_location(d, d.variable().location);
  swap.title = fmt::format("Swap locations with {}", occupant_name);
  swap.changes.push_back({LayoutChange::Member::shader_location, occupant.buffer, occupant.attribute, f.actual});
  d.offer(std::move(swap));
}

void word(Description& d, For<Rule::data_mismatch>) {
  const Finding& f = d.finding;
  if (f.cause == Cause::stride) {
    d.point_at_buffer("arrayStride");
    d.values("arrayStride", "dataStride");
    d.say(fmt::format("{} has a stride of {}, but the elements of the data are {} bytes apart", d.buffer_name(),
                      f.actual, f.expected),
          fmt::format("set the stride to {}", f.expected));
    d.diagnostic.related.push_back({"the data's stride", fmt::format("/data/{}/arrayStride", f.buffer)});
    d.offer(match_data(d));
    return;
  }

  if (f.cause == Cause::location) {
    d.point_at_attribute("label");
    d.values("slot", "dataSlot");
    d.say(fmt::format("{} is read from slot {}, but the data has it in slot {}", d.attribute_name(), f.actual,
                      f.expected),
          "bind the buffers in the order of the layouts, or move the attribute");
    d.diagnostic.related.push_back(
        {"the data has it here", fmt::format("/data/{}/attributes/{}", f.expected, f.other)});
    return;
  }

  const VertexAttribute& stored = d.options.data[f.buffer].attributes[f.other];
  const std::string_view member = f.cause == Cause::format ? "format" : "offset";
  d.point_at_attribute(member);
  d.diagnostic.related.push_back(
      {fmt::format("the data's {}", member), fmt::format("/data/{}/attributes/{}/{}", f.buffer, f.other, member)});
  if (f.cause == Cause::format) {
    d.say(fmt::format("{} is read as {}, but the data holds {}", d.attribute_name(), name(d.attribute().format),
                      name(stored.format)),
          fmt::format("set the format to {}", name(stored.format)));
  } else if (f.cause == Cause::offset) {
    d.values("offset", "dataOffset");
    d.say(fmt::format("{} is read from byte {}, but the data has it at byte {}", d.attribute_name(), f.actual,
                      f.expected),
          fmt::format("set the offset to {}", f.expected));
  } else {
    d.values("offset", "dataOffset");
    d.say(fmt::format("the data has no {}; its bytes belong to {}, a {} at byte {}", d.attribute_name(),
                      quote(stored.label), name(stored.format), stored.offset),
          "add it to the data, or give it the label that the data has");
    return;
  }
  d.offer(match_data(d));
}

void word(Description& d, For<Rule::portability>) {
  if (d.finding.buffer == none) return describe_between_stages(d);
  if (d.finding.cause == Cause::unused_slot) {
    d.point_at_buffer({});
    d.say(fmt::format("slot {} is unused: wgpu 28 refuses a draw that leaves it unbound, and wgpu-native 27 aborts",
                      d.finding.buffer),
          "number the slots without gaps");
    return;
  }
  d.point_at_attribute("format");
  if (d.attribute().format == VertexFormat::unorm8x4_bgra) {
    d.say(fmt::format("{} is unorm8x4-bgra, on which wgpu-native 27 aborts", d.attribute_name()),
          "use unorm8x4, and swizzle with .bgra in the shader");
  } else {
    d.say(fmt::format("{} is snorm10-10-10-2, which wgpu 28 refuses and wgpu-native 27 has no name for",
                      d.attribute_name()),
          "use snorm16x4, or read a uint32 and unpack it in the shader");
  }
}

void word(Description& d, For<Rule::unused_attribute>) {
  const Finding& f = d.finding;
  d.point_at_attribute("shaderLocation");
  d.values("shaderLocation");
  d.say(fmt::format("no vertex input reads {} at location {}", d.attribute_name(), f.actual),
        "remove the attribute, unless other shaders share this layout");
}

void word(Description& d, For<Rule::component_filled>) {
  const Finding& f = d.finding;
  d.point_at_attribute("format");
  d.values("components", "inputComponents");
  d.relate_shader(d.entry(), d.variable().range, "the input is declared here");
  d.say(fmt::format("{} is {}, but {} is {}, so its {} is always 0", d.attribute_name(), name(d.attribute().format),
                    d.variable_name(), name(d.variable().type), f.actual == 1 ? 'y' : 'z'),
        "use a format with more components, or a narrower input");
}

void describe_layout_warnings(Description& d) { word_group<RuleGroup::layout_warnings>(d); }

}  // namespace vertexlint::detail
