#include <fmt/format.h>

#include "../model/module_data.hpp"
#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "sentences.hpp"

namespace vertexlint::detail {
namespace {

/// The stage that the module's entry point of this name has instead, if there is one.
std::optional<ShaderStage> other_stage(const EntryPoint& entry, const ModuleData* module) {
  if (entry.origin.found) return entry.stage;
  if (module == nullptr) return std::nullopt;
  for (const EntryPoint& candidate : module->entry_points()) {
    if (candidate.name == entry.name) return candidate.stage;
  }
  return std::nullopt;
}

}  // namespace

void word(Description& d, For<Rule::entry_point>) {
  const EntryPoint& entry = d.entry();
  const std::string_view stage = name(d.finding.stage);
  std::vector<std::string_view> names;
  const std::shared_ptr<const ModuleData> module = module_of(entry.origin);
  if (module) {
    for (const std::size_t index : module->of_stage(d.finding.stage)) {
      const EntryPoint& candidate = module->entry_points()[index];
      if (names.empty()) d.relate_shader(entry, candidate.range, fmt::format("a {} entry point is here", stage));
      names.push_back(candidate.name);
    }
  }

  std::string help = names.empty() ? fmt::format("a {0} entry point is a function marked @{0}", stage)
                                   : fmt::format("name {} as the entry point", quoted_list(names, "or"));
  if (module && module->found().text.size == 0) help = "the shader's text is empty; was it loaded?";
  d.diagnostic.pointer = fmt::format("/{}/{}", stage, entry.name.empty() ? "module" : "entryPoint");
  if (const std::optional<ShaderStage> actual = other_stage(entry, module.get())) {
    d.say(fmt::format("{} is a {} entry point, not a {} one", quote(entry.name), name(*actual), stage), help);
  } else if (!entry.name.empty()) {
    d.say(fmt::format("the module has no entry point named {}", quote(entry.name)), help);
  } else if (names.empty()) {
    d.say(fmt::format("the module has no {} entry point", stage), help);
  } else {
    d.say(fmt::format("the module has {} {} entry points, and none is chosen", names.size(), stage), help);
  }
}

void word(Description& d, For<Rule::invalid_shader>) {
  d.point_at_shader(d.variable().range);
  d.say(fmt::format("{} repeats a location", d.variable_name()), "give each variable a location of its own");
}

void describe_shader(Description& d) { word_group<RuleGroup::shader>(d); }

}  // namespace vertexlint::detail
