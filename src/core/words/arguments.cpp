#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "entry_text.hpp"
#include "state_words.hpp"

namespace vertexlint::detail {
namespace {

/// Points at the part of the descriptor that the finding is about, and names it.
std::string point_at_part(Description& d) {
  const Finding& f = d.finding;
  const auto at = [&](std::string pointer, std::string subject) {
    d.diagnostic.pointer = std::move(pointer);
    return subject;
  };
  switch (static_cast<DescriptorPart>(f.step)) {
    case DescriptorPart::primitive:
      return d.options.primitive.front_face > FrontFace::cw ? at("/primitive/frontFace", "frontFace")
                                                            : at("/primitive/cullMode", "cullMode");
    case DescriptorPart::blend:
      return at(fmt::format("/fragment/targets/{}/blend", f.target),
                fmt::format("the blend of colour target {}", f.target));
    case DescriptorPart::depth_stencil:
      if (!is_known(d.options.depth_stencil->stencil_front)) return at("/depthStencil/stencilFront", "stencilFront");
      if (!is_known(d.options.depth_stencil->stencil_back)) return at("/depthStencil/stencilBack", "stencilBack");
      return at("/depthStencil/depthCompare", "depthCompare");
    case DescriptorPart::constants:
      return at(fmt::format("/{}/constants", name(f.stage)), fmt::format("the list of {} constants", name(f.stage)));
    case DescriptorPart::groups: return at("/layout/bindGroupLayouts", "the list of bind group layouts");
    case DescriptorPart::entries:
      return at(fmt::format("/layout/bindGroupLayouts/{}/entries", f.group),
                fmt::format("the list of entries of group {}", f.group));
    case DescriptorPart::entry: return at(entry_pointer(f.group, f.entry), entry_name(d.options, f.group, f.entry));
    default:
      return at(fmt::format("/{}/module", name(f.stage)),
                fmt::format("the list of what {} uses", quote(d.entry().name)));
  }
}

void describe_invalid_part(Description& d) {
  const std::string subject = point_at_part(d);
  if (d.finding.cause == Cause::null_pointer) {
    d.say(fmt::format("{} has a count of {}, but a null pointer", subject, d.finding.actual),
          "set the pointer, or set the count to 0");
  } else if (d.finding.step == as_step(DescriptorPart::uses)) {
    d.say(subject + " has a null pointer, an index past its resources or a value that is no enumerator");
  } else {
    d.say(subject + " has a value that is not one of its enumerators",
          "check that the struct is initialised, and that the value was not cast from another enum");
  }
}

}  // namespace

void word(Description& d, For<Rule::invalid_value>) {
  const Finding& f = d.finding;
  if (f.step != as_step(DescriptorPart::any)) {
    describe_invalid_part(d);
  } else if (f.cause == Cause::step_mode) {
    d.point_at_buffer("stepMode");
    d.values("stepMode");
    d.say(fmt::format("{} has the step mode {}, which is neither vertex nor instance", d.buffer_name(), f.actual),
          "check that the struct is initialised, and that the value was not cast from another enum");
  } else if (f.cause == Cause::variable) {
    d.point_at_shader(d.variable().range);
    d.say(fmt::format("{} has a type or an interpolation that WGSL does not have", d.variable_name()),
          "a type is f32, f16, u32 or i32, with 1 to 4 components");
  } else if (f.buffer != none) {
    d.point_at_buffer("attributes");
    d.say(fmt::format("{} counts {}, but the pointer to them is null", d.buffer_name(), counted(f.actual, "attribute")),
          "set the pointer, or set the count to 0");
  } else if (f.cause == Cause::null_pointer) {
    if (d.options.targets && is_null(*d.options.targets)) d.diagnostic.pointer = "/fragment/targets";
    d.say("a list has a count but a null pointer", "set the pointer, or set the count to 0");
  } else {
    if (name(d.options.primitive.strip_index_format.value_or(IndexFormat::uint16)).empty()) {
      d.diagnostic.pointer = "/primitive/stripIndexFormat";
    }
    if (name(d.options.primitive.topology).empty()) d.diagnostic.pointer = "/primitive/topology";
    d.say("the feature level, the topology or an index format is not one of its enumerators");
  }
}

void word(Description& d, For<Rule::input_limit>) {
  const Finding& f = d.finding;
  if (f.step != as_step(DescriptorPart::any)) {
    d.values({}, "limit");
    return d.say(fmt::format("{} has more than the {} items that vertexlint handles", point_at_part(d), f.expected));
  }
  d.values("value", "limit");
  d.diagnostic.pointer = fmt::format("/device/limits/{}", bounded_limits[f.other].name);
  d.say(fmt::format("{} is {}, but vertexlint handles at most {}", bounded_limits[f.other].name, f.actual, f.expected),
        fmt::format("use {}", f.expected));
}

void describe_arguments(Description& d) { word_group<RuleGroup::arguments>(d); }

}  // namespace vertexlint::detail
