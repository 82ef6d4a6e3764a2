#include <fmt/format.h>

#include "../model/module_data.hpp"
#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "describe.hpp"

namespace vertexlint::detail {
namespace {

void describe_invalid_value(Description& d) {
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

/// The stage that the module's entry point of this name has instead, if there is one.
std::optional<ShaderStage> other_stage(const EntryPoint& entry) {
  if (entry.origin.found) return entry.stage;
  for (const EntryPoint& candidate : entry.origin.module->entry_points) {
    if (candidate.name == entry.name) return candidate.stage;
  }
  return std::nullopt;
}

void describe_entry_point(Description& d) {
  const EntryPoint& entry = d.entry();
  const std::string_view stage = name(d.finding.stage);
  std::vector<std::string_view> names;
  if (const ModuleData* module = entry.origin.module) {
    for (const std::size_t index : module->by_stage[static_cast<std::size_t>(d.finding.stage)]) {
      const EntryPoint& candidate = module->entry_points[index];
      if (names.empty()) d.relate_shader(candidate, candidate.range, fmt::format("a {} entry point is here", stage));
      names.push_back(candidate.name);
    }
  }

  const std::string help = names.empty() ? fmt::format("a {0} entry point is a function marked @{0}", stage)
                                         : fmt::format("name {} as the entry point", quoted_list(names, "or"));
  d.diagnostic.pointer = fmt::format("/{}/{}", stage, entry.name.empty() ? "module" : "entryPoint");
  if (const std::optional<ShaderStage> actual = other_stage(entry)) {
    d.say(fmt::format("{} is a {} entry point, not a {} one", quote(entry.name), name(*actual), stage), help);
  } else if (!entry.name.empty()) {
    d.say(fmt::format("the module has no entry point named {}", quote(entry.name)), help);
  } else if (names.empty()) {
    d.say(fmt::format("the module has no {} entry point", stage), help);
  } else {
    d.say(fmt::format("the module has {} {} entry points, and none is chosen", names.size(), stage), help);
  }
}

}  // namespace

bool describe_argument(Description& d) {
  const Finding& f = d.finding;
  switch (f.rule) {
    case Rule::invalid_value: describe_invalid_value(d); return true;
    case Rule::entry_point: describe_entry_point(d); return true;
    case Rule::invalid_shader:
      d.point_at_shader(d.variable().range);
      d.say(fmt::format("{} repeats a location", d.variable_name()), "give each variable a location of its own");
      return true;
    case Rule::input_limit:
      d.diagnostic.pointer = fmt::format("/device/limits/{}", all_limits[f.other].name);
      d.values("value", "limit");
      d.say(fmt::format("{} is {}, but vertexlint handles at most {}", all_limits[f.other].name, f.actual, f.expected),
            fmt::format("use {}", f.expected));
      return true;
    default: return false;
  }
}

}  // namespace vertexlint::detail
