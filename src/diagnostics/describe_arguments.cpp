#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "sentences.hpp"
#include "vertexlint/detail/rules/arguments.hpp"

namespace vertexlint::detail {

void word(Description& d, For<Rule::invalid_value>) {
  const Finding& f = d.finding;
  if (f.cause == Cause::step_mode) {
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
    d.say("a list has a count but a null pointer", "set the pointer, or set the count to 0");
  } else {
    d.say("the feature level, the topology or an index format is not one of its enumerators");
  }
}

void word(Description& d, For<Rule::input_limit>) {
  const Finding& f = d.finding;
  d.diagnostic.pointer = fmt::format("/device/limits/{}", bounded_limits[f.other].name);
  d.values("value", "limit");
  d.say(fmt::format("{} is {}, but vertexlint handles at most {}", bounded_limits[f.other].name, f.actual, f.expected),
        fmt::format("use {}", f.expected));
}

void describe_arguments(Description& d) { word_group<RuleGroup::arguments>(d); }

}  // namespace vertexlint::detail
