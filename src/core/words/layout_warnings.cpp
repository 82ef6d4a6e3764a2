#include <fmt/format.h>

#include "../repair/repair.hpp"
#include "../repair/side_effects.hpp"
#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "sentences.hpp"
#include "suggest.hpp"
#include "vertexlint/detail/rules/slot_data.hpp"

namespace vertexlint::detail {

void word(Description& d, For<Rule::attribute_overlap>) {
  const Finding& f = d.finding;
  // Two attributes that read one member would both go by its name.
  const bool are_alike = d.attribute_name(f.buffer, f.other) == d.attribute_name();
  const auto name_of = [&](std::size_t index) {
    return are_alike ? d.attribute_label(f.buffer, index) : d.attribute_name(f.buffer, index);
  };
  const std::string other = name_of(f.other);
  const std::uint64_t offset = first_free_offset(d.buffer(), f.attribute, end_of(d.buffer().attributes[f.other]));
  d.point_at_attribute("offset");
  d.values("begin", "end");
  d.say(fmt::format("{} shares {} with {}, from byte {}", name_of(f.attribute), counted(f.expected - f.actual, "byte"),
                    other, f.actual),
        fmt::format("the next free offset is {}{}", offset, if_overlap_is_meant));
  d.diagnostic.related.push_back(
      {fmt::format("{} starts here", other), attribute_pointer(f.buffer, f.other, "offset")});
  const SlotData data(d.options, f.buffer);
  if (member_of(data, d.attribute(), f.attribute) == none) return d.offer(set_offset(d, offset));
  // A free offset is no help where the data has its own idea.
  d.diagnostic.help = fmt::format("check each offset and format against the data{}", if_overlap_is_meant);
}

void word(Description& d, For<Rule::zero_stride>) {
  const Finding& f = d.finding;
  const SlotData data(d.options, f.buffer);
  d.point_at_buffer("arrayStride");
  d.say(fmt::format("{} has a stride of 0, so every {} reads the same element", d.buffer_name(),
                    name(d.buffer().step_mode)),
        "0 does not mean packed, as it does in OpenGL");
  if (f.draw != none) {
    d.values("boundSize", "elementSize");
    d.diagnostic.message += fmt::format(", although {} bytes are bound", f.actual);
  }
  if (data.known && data.stride != 0) return;  // `data-mismatch` has the stride.
  if (seems_planar(d.buffer())) {
    d.diagnostic.help +=
        "; these offsets look like the starts of separate arrays, so give each a slot and a stride of its own, and "
        "give its start to setVertexBuffer";
  }
  if (!has_evident_stride(d.buffer())) return;
  const std::uint64_t packed = align_up(extent_of(d.buffer()), 4);
  const LayoutChanges changes{{LayoutChange::Member::array_stride, f.buffer, 0, packed}};
  const std::optional<Rule> error = error_brought(changes, d.buffers, d.options);
  if (error && error != Rule::draw_out_of_bounds) return;
  d.diagnostic.help += fmt::format("; the packed stride is {}{}", packed,
                                   error ? ", but then a draw needs more bytes than it binds" : "");
  d.offer({fmt::format("Set the stride to {}", packed), false, changes});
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
  const std::string own_name =
      f.other == none ? d.attribute_name() : quote(SlotData(d.options, f.buffer).name(f.other));
  const bool is_exact = own_name == quote(d.variable().name);
  d.say(fmt::format("{} has location {}, but the vertex input {} is at @location({})",
                    d.attribute().label.empty() ? d.attribute_name() : own_name, f.actual,
                    is_exact ? "of that name" : quote(d.variable().name), f.expected),
        fmt::format("inputs are fed by location, so it receives {}; set this location to {}, and the other to {}",
                    occupant_name, f.expected, f.actual));

  if (f.cause == Cause::offset) {
    d.say(fmt::format("the columns of a matrix seem out of order: {} is read from byte {}, and {} from byte {}",
                      quote(d.entry().inputs[VertexInputs(d.options).at(d.attribute().shader_location)].name),
                      d.attribute().offset, quote(d.variable().name),
                      d.buffers[occupant.buffer].attributes[occupant.attribute].offset),
          "swap their locations, or their offsets");
  }

  Fix swap = set_location(d, d.variable().location);
  swap.title = fmt::format("Swap locations with {}", occupant_name);
  swap.changes.push_back({LayoutChange::Member::shader_location, occupant.buffer, occupant.attribute, f.actual});
  d.offer(std::move(swap));
}

void word(Description& d, For<Rule::data_mismatch>) { describe_data_difference(d); }

void word(Description& d, For<Rule::portability>) {
  if (d.finding.cause == Cause::variable) {
    UseStorage storage;
    const ShaderResource uniform = uses_of(d.entry(), storage)->resources[d.finding.other];
    d.point_at_shader(uniform.range);
    return d.say(fmt::format("{} needs uniform_buffer_standard_layout, which wgpu 28 and wgpu-native 27 lack",
                             quote(uniform.name)),
                 "in a uniform, give each array a stride of 16, and each array and nested struct a multiple of 16 "
                 "bytes to itself");
  }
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
