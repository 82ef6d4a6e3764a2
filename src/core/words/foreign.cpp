#include "foreign.hpp"

#include <fmt/format.h>

namespace vertexlint::detail {

Diagnostic describe(const ForeignValue& value) {
  const std::string member = value.pointer.substr(value.pointer.rfind('/') + 1);
  const std::string initialised = "check that the struct is initialised, and that the value is of this webgpu.h";
  Diagnostic diagnostic{.rule = Rule::invalid_value, .pointer = value.pointer};
  if (value.buffer != none) diagnostic.buffer = value.buffer;
  if (value.kind != ForeignValue::Kind::empty_name) diagnostic.values = {{member, value.number}};
  const auto say = [&](std::string message, std::string help) {
    diagnostic.message = std::move(message);
    diagnostic.help = std::move(help);
    return std::move(diagnostic);
  };
  switch (value.kind) {
    case ForeignValue::Kind::number:
      return say(fmt::format("{} has the value {}, which WebGPU does not have in this webgpu.h", member, value.number),
                 initialised);
    case ForeignValue::Kind::step_mode:
      return say(fmt::format("buffer {} has the step mode value {}, which this webgpu.h does not have", value.buffer,
                             value.number),
                 initialised);
    case ForeignValue::Kind::unused_slot:
      return say(fmt::format("buffer {} is marked as not used, but has attributes", value.buffer), "set its step mode");
    case ForeignValue::Kind::null_pointer:
      return say(fmt::format("there are {} {}, but the pointer to them is null", value.number, member),
                 "set the pointer, or set the count to 0");
    case ForeignValue::Kind::count:
      return say(fmt::format("there are said to be {} {}, which is more than any device takes", value.number, member),
                 "check that the count is initialised");
    case ForeignValue::Kind::own_format:
      diagnostic.rule = Rule::not_checked;
      return say(fmt::format("the format {:#x} is one implementation's own, so what depends on it is not checked",
                             value.number),
                 {});
    case ForeignValue::Kind::own_entry:
      diagnostic.rule = Rule::not_checked;
      return say(fmt::format("the entry is not checked, since its {} makes it one implementation's own", member), {});
    case ForeignValue::Kind::undefined:
      diagnostic.rule = Rule::portability;
      return say(fmt::format("{} is left Undefined, on which wgpu-native 27 aborts", member),
                 "give its default by name");
    case ForeignValue::Kind::blend_without_format:
      diagnostic.rule = Rule::blend_state;
      return say("the target has a blend, but no format", "give it a format, or set its blend to null");
    case ForeignValue::Kind::array_of_buffers:
      diagnostic.rule = Rule::resource_entry;
      return say(
          fmt::format("a buffer entry has a bindingArraySize of {}, but only textures come in arrays", value.number),
          "set it to 0");
    case ForeignValue::Kind::empty_name: break;
  }
  diagnostic.rule = Rule::entry_point;
  return say("the name of the entry point is empty",
             "give the name; to leave it out, a WGPUStringView is {NULL, WGPU_STRLEN}, not zeros");
}

}  // namespace vertexlint::detail
