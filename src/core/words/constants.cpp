#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "state_words.hpp"

namespace vertexlint::detail {
namespace {

std::string constant_key(const ShaderOverride& declared) {
  return declared.id ? std::to_string(*declared.id) : std::string(declared.name);
}

std::string constant_pointer(ShaderStage stage, std::string_view key) {
  std::string pointer = fmt::format("/{}/constants/", name(stage));
  for (const char c : key) pointer += c == '~' ? "~0" : c == '/' ? "~1" : std::string(1, c);
  return pointer;
}

std::string_view range_of(OverrideType type) {
  switch (type) {
    case OverrideType::i32: return "an i32 is from -2147483648 to 2147483647";
    case OverrideType::u32: return "a u32 is from 0 to 4294967295";
    case OverrideType::f32: return "an f32 is from -3.4028235e38 to 3.4028235e38";
    case OverrideType::f16: return "an f16 is from -65504 to 65504";
    default: return "a value must be finite";
  }
}

/// The override that a key was probably meant for: the one of that name, or else the nearest.
const ShaderOverride* override_meant(View<ShaderOverride> overrides, std::string_view key) {
  const auto named = [&](std::string_view wanted) {
    const std::size_t index = find_named(overrides, &ShaderOverride::name, wanted);
    return index == none ? nullptr : &overrides[index];
  };
  if (const ShaderOverride* exact = named(key); exact != nullptr || overrides.size() > max_listed) return exact;
  return named(nearest(key, names_of(overrides)));
}

void describe_unmatched(Description& d, const StageUses& uses) {
  const Finding& f = d.finding;
  const View<PipelineConstant> constants = constants_of(d.options, f.stage);
  const PipelineConstant& constant = constants[f.entry];
  const std::string subject = fmt::format("the {} constant {}", name(f.stage), quote(constant.key));
  const auto first_with = [&](std::string_view key) { return find_named(constants, &PipelineConstant::key, key); };
  if (first_with(constant.key) < f.entry) return d.say(subject + " is given twice", "give each key once");

  const ShaderOverride* meant = override_meant(uses->overrides, constant.key);
  if (meant == nullptr) {
    d.relate_shader(d.entry(), d.entry().range, "the entry point is here");
    d.say(subject + " names no override of the module",
          uses->overrides.empty() ? "the module declares no override"
                                  : "its overrides are " + quoted_list(names_of(uses->overrides)));
    return offer_change(d, "Remove the constant", d.diagnostic.pointer, {});
  }
  const std::string key = constant_key(*meant);
  d.relate_shader(d.entry(), meant->range, "the override is declared here");
  if (meant->name == constant.key) {
    d.say(fmt::format("{} names an override that has @id({})", subject, key),
          fmt::format("such an override answers only to its number; use the key \"{}\"", key));
  } else {
    d.say(subject + " names no override of the module",
          fmt::format("did you mean {}{}?", quote(meant->name),
                      meant->id ? fmt::format(", whose key is \"{}\"", key) : ""));
  }
  if (first_with(key) != none || !std::isfinite(constant.value)) return;
  d.offer({.title = "Change to " + quote(key),
           .state_changes = {{d.diagnostic.pointer, {}},
                             {constant_pointer(f.stage, key), fmt::format("{}", constant.value)}}});
}

}  // namespace

void word(Description& d, For<Rule::pipeline_constant>) {
  const Finding& f = d.finding;
  const StageUses uses(d.options, f.stage);
  if (f.entry != none) d.diagnostic.pointer = constant_pointer(f.stage, constants_of(d.options, f.stage)[f.entry].key);
  if (f.other == none) return describe_unmatched(d, uses);

  const ShaderOverride& declared = uses->overrides[f.other];
  d.relate_shader(d.entry(), declared.range, "the override is declared here");
  if (f.entry != none) {
    return d.say(fmt::format("the {} constant for {} is {}, which its type cannot hold", name(f.stage),
                             quote(declared.name), constants_of(d.options, f.stage)[f.entry].value),
                 std::string(range_of(declared.type)));
  }
  d.diagnostic.pointer = fmt::format("/{}/constants", name(f.stage));
  d.say(fmt::format("{} uses the override {}, which has no default and no value in the {} constants",
                    quote(d.entry().name), quote(declared.name), name(f.stage)),
        fmt::format("give it a value under the key {}; each stage has constants of its own",
                    quote(constant_key(declared))));
}

}  // namespace vertexlint::detail
