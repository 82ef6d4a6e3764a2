#include <fmt/format.h>

#include "../repair/side_effects.hpp"
#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "repair.hpp"
#include "suggest.hpp"
#include "vertexlint/detail/rules/slot_data.hpp"

/// The sentences of `data-mismatch`.
namespace vertexlint::detail {
namespace {

std::string_view truth_of(const SlotData& data) { return data.is_struct ? "the struct" : "the data"; }

std::string member_name(const SlotData& data, std::size_t member) {
  return data.name(member).empty() ? fmt::format("the value at byte {}", data.offset(member))
                                   : quote(data.path(member));
}

/// Such as "float32x3", "3 floats of 4 bytes" or "12 bytes".
std::string contents_of(const SlotData& data, std::size_t member) {
  const MemberType type = data.type(member);
  if (info(type.format).size != 0) return std::string(name(type.format));
  if (type.scalar == ScalarKind::unknown) return counted(data.size(member), "byte");
  const std::string_view kind = type.scalar == ScalarKind::floating  ? "float"
                                : type.scalar == ScalarKind::sint    ? "signed integer"
                                : type.scalar == ScalarKind::address ? "pointer"
                                                                     : "integer";
  return fmt::format("{} of {}", counted(multiply(type.rows, type.columns), kind), counted(type.scalar_size, "byte"));
}

/// A struct is in no document, so there is nothing to point at.
void relate_data(Description& d, const SlotData& data, std::string message, std::string pointer) {
  if (!data.is_struct) d.diagnostic.related.push_back({std::move(message), std::move(pointer)});
}

/// Why the layout cannot simply follow the data.
std::string obstacle(const Description& d, const SlotData& data, Rule error) {
  const std::string_view truth = truth_of(data);
  switch (error) {
    case Rule::stride_alignment:
      return fmt::format("WebGPU takes only strides that are multiples of 4, so pad each element of {} to {} bytes",
                         truth, align_up(data.stride, 4));
    case Rule::stride_limit:
      return fmt::format("maxVertexBufferArrayStride is {}, so split {} over more buffers",
                         max_vertex_buffer_array_stride(d.options.device), truth);
    case Rule::offset_alignment:
      return fmt::format("WebGPU cannot read it at that offset, so add padding to {}", truth);
    case Rule::attribute_out_of_bounds:
      return fmt::format(
          "the attributes do not fit in an element of {}, so it must hold more, or the layout must read less", truth);
    case Rule::draw_out_of_bounds:
      return fmt::format("a draw binds too few bytes for the elements of {}, so check its count and its range too",
                         truth);
    default:
      return fmt::format("a layout that followed {} would break {}, so {} must change", truth, name(error), truth);
  }
}

/// Advises the finding's own change, unless it brings an error. The diagnosis may know of changes that go with it.
void advise_matching(Description& d, const SlotData& data) {
  const Finding& f = d.finding;
  const LayoutChanges own = changes_to_match_data(f.buffer, {&f, 1});
  if (own.empty()) return d.say(d.diagnostic.message, "use a format that reads the member as it is stored");
  if (f.cause == Cause::stride && f.expected == 0)
    return d.say(d.diagnostic.message,
                 "a stride of 0 gives every vertex the same element; give the data its real stride");
  if (f.cause == Cause::format && f.input != none &&
      info(static_cast<VertexFormat>(f.expected)).family() != d.variable().type.family())
    return d.say(d.diagnostic.message, advise_on_conflict(d, static_cast<VertexFormat>(f.expected)));

  if (const std::optional<Rule> error = error_brought(own, d.buffers, d.options))
    return d.say(d.diagnostic.message, obstacle(d, data, *error));
  d.diagnostic.help = spell_changes(d, own);
  d.offer({"Match the data", false, own});
}

void describe_data_stride(Description& d, const SlotData& data) {
  const Finding& f = d.finding;
  d.point_at_buffer("arrayStride");
  d.values("arrayStride", "dataStride");
  d.say(data.is_struct ? fmt::format("{} has a stride of {}, but its struct has {}", d.buffer_name(), f.actual,
                                     counted(f.expected, "byte"))
                       : fmt::format("{} has a stride of {}, but the elements of the data are {} bytes apart",
                                     d.buffer_name(), f.actual, f.expected));
  relate_data(d, data, "the data's stride", fmt::format("/data/{}/arrayStride", f.buffer));
  advise_matching(d, data);
}

void describe_other_slot(Description& d) {
  const Finding& f = d.finding;
  const SlotData there(d.options, static_cast<std::size_t>(f.expected));
  d.point_at_attribute("label");
  d.values("slot", "dataSlot");
  d.say(
      fmt::format("{} is read from slot {}, but the data has it in slot {}", d.attribute_name(), f.actual, f.expected),
      "bind the buffers in the order of the layouts, or move the attribute");
  relate_data(d, there, "the data has it here", fmt::format("/data/{}/attributes/{}", f.expected, f.other));
}

/// An attribute by its label, or else by what it feeds, since its member is what is in doubt.
std::string reader_name(const Description& d) {
  if (!d.attribute().label.empty() || d.finding.input == none)
    return d.attribute_label(d.finding.buffer, d.finding.attribute);
  return d.variable_name();
}

void describe_absent(Description& d, const SlotData& data) {
  const Finding& f = d.finding;
  const std::string help = fmt::format("add it to {}, or read it from where it is stored", truth_of(data));
  d.values("offset", f.other == none ? "dataStride" : "dataOffset");
  if (f.other == none && f.actual < f.expected)
    return d.say(fmt::format("{} is read from byte {}, which is padding in the struct", reader_name(d), f.actual),
                 help);
  if (f.other == none) {
    return d.say(fmt::format("{} is read from byte {}, but an element of {} has only {}", reader_name(d), f.actual,
                             truth_of(data), counted(f.expected, "byte")),
                 help);
  }
  d.say(fmt::format("{} is read from byte {}, where no member of {} starts; its bytes belong to {}, {} at byte {}",
                    reader_name(d), f.actual, truth_of(data), member_name(data, f.other), contents_of(data, f.other),
                    f.expected),
        help);
}

}  // namespace

void describe_data_difference(Description& d) {
  const Finding& f = d.finding;
  if (f.cause == Cause::count) {
    d.diagnostic.pointer = "/vertex/buffers";
    d.values("count", "structCount");
    return d.say(
        fmt::format("the layout has {}, but there are structs for {}", counted(f.actual, "buffer slot"), f.expected),
        "give one struct for each slot, in order, and check the count of buffers");
  }
  const SlotData data(d.options, f.buffer);
  if (f.cause == Cause::stride) return describe_data_stride(d, data);
  if (f.cause == Cause::location) return describe_other_slot(d);

  const std::string_view key = f.cause == Cause::format ? "format" : "offset";
  d.point_at_attribute(key);
  if (f.other != none)
    relate_data(d, data, fmt::format("the data's {}", key),
                fmt::format("/data/{}/attributes/{}/{}", f.buffer, f.other, key));
  if (f.cause == Cause::absent) return describe_absent(d, data);
  if (f.cause == Cause::format) {
    d.say(fmt::format("{} is read as {}, but {} holds {}", d.attribute_name(), name(d.attribute().format),
                      truth_of(data), contents_of(data, f.other)));
    if (f.input != none)
      d.relate_shader(d.entry(), d.variable().range, fmt::format("the input is {}", name(d.variable().type)));
  } else {
    d.values("offset", "dataOffset");
    d.say(fmt::format(
        "{} is read from byte {}, but {} has {} at byte {}", reader_name(d), f.actual, truth_of(data),
        is_labelled_as(data, f.other, d.attribute()) || data.name(f.other).empty() ? "it" : quote(data.path(f.other)),
        f.expected));
  }
  advise_matching(d, data);
}

}  // namespace vertexlint::detail
