#include <fmt/format.h>

#include <algorithm>

#include "../model/state_names.hpp"
#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "entry_text.hpp"
#include "state_words.hpp"

namespace vertexlint::detail {
namespace {

/// The variable that a finding is about, and the entry that it has, or would have, in the layout.
class BlamedResource {
 public:
  explicit BlamedResource(Description& d)
      : d_(d),
        uses_{{d.options, ShaderStage::vertex}, {d.options, ShaderStage::fragment}, {d.options, ShaderStage::compute}} {
    resource = uses(d.finding.stage)->resources[d.finding.other];
    subject = resource_name(resource);
  }

  const StageUses& uses(ShaderStage stage) const { return uses_[static_cast<std::size_t>(stage)]; }
  const BindGroupLayoutEntry& entry() const { return entries_for(*d_.options.layout, resource)[d_.finding.entry]; }
  std::string pointer() const { return entry_pointer(resource.group, d_.finding.entry); }
  void relate() const { d_.relate_shader(d_.entry(), resource.range, "the variable is declared here"); }

  /// The entry nearest to `given` that suits the variable. Unset if no entry suits it in both stages.
  std::optional<BindGroupLayoutEntry> corrected(const BindGroupLayoutEntry& given) const {
    BindGroupLayoutEntry entry = entry_for(resource, d_.finding.stage);
    entry.visibility = given.visibility;
    if (kind_of(given) == kind_of(entry)) keep_choices(given, entry);
    if (is_writable(entry)) entry.visibility &= ~visibility::vertex;
    for (const ShaderStage stage : all_stages) {
      const std::size_t index = find_same_number(uses(stage)->resources, resource);
      if (index == none) continue;
      const ShaderResource& used = uses(stage)->resources[index];
      if (!serves(entry, entry_for(used, stage)) || (stage == ShaderStage::vertex && is_writable(entry))) return {};
      entry.visibility |= visibility_of(stage);
      std::uint64_t& size = entry.buffer.min_binding_size;
      if (size != 0) size = larger(size, used.min_binding_size.value_or(0));
      if (entry.sampler.type == SamplerBindingType::filtering && samples_unfilterable(stage, index)) {
        entry.sampler.type = SamplerBindingType::non_filtering;
      }
    }
    return entry;
  }

  /// Gives the corrected entry as the help, and as a fix.
  void offer_corrected(bool safe = false) const {
    const std::optional<BindGroupLayoutEntry> fitting = corrected(entry());
    if (!fitting) return explain_no_entry();
    d_.diagnostic.help = "the entry that fits is " + entry_json(*fitting);
    d_.offer({.title = "Make the entry fit " + quote(resource.name),
              .safe = safe,
              .state_changes = changes_between(pointer(), entry(), *fitting)});
  }

  void explain_no_entry() const {
    const bool writes = find_same_number(uses(ShaderStage::vertex)->resources, resource) != none &&
                        is_writable(entry_for(resource, d_.finding.stage));
    d_.diagnostic.help = writes ? "no entry would do, since the vertex stage cannot have storage that it can write"
                                : "no entry would do, since the two stages declare this binding differently";
  }

  ShaderResource resource;
  std::string subject;

 private:
  /// What the variable leaves open stays as the author had it.
  static void keep_choices(const BindGroupLayoutEntry& given, BindGroupLayoutEntry& entry) {
    entry.buffer = {entry.buffer.type, given.buffer.has_dynamic_offset, given.buffer.min_binding_size};
    if (entry.sampler.type == SamplerBindingType::filtering && given.sampler.type != SamplerBindingType::comparison) {
      entry.sampler = given.sampler;
    }
    if (!entry.texture.multisampled && serves(given.texture.sample_type, entry.texture.sample_type)) {
      entry.texture.sample_type = given.texture.sample_type;
    }
    if (serves(given.storage_texture.access, entry.storage_texture.access)) {
      entry.storage_texture.access = given.storage_texture.access;
    }
  }

  bool samples_unfilterable(ShaderStage stage, std::size_t sampler) const {
    const View<TextureUse> calls = uses(stage)->texture_uses;
    return std::any_of(calls.begin(), calls.end(), [&](const TextureUse& use) {
      if (use.sampler != sampler) return false;
      const ShaderResource& texture = uses(stage)->resources[use.texture];
      const View<BindGroupLayoutEntry> entries = entries_for(*d_.options.layout, texture);
      const std::size_t index = find_binding(entries, texture.binding);
      return sample_type_for(texture) != TextureSampleType::floating ||
             (index != none && entries[index].texture.sample_type == TextureSampleType::unfilterable_float);
    });
  }

  Description& d_;
  StageUses uses_[3];
};

/// An entry that would suit the variable and that no stage uses, which suggests a slip in a number. With `size`, it
/// must have that `minBindingSize`.
std::size_t find_idle_entry(const BlamedResource& blamed, View<BindGroupLayoutEntry> entries, ShaderStage stage,
                            std::optional<std::uint64_t> size = {}) {
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (size && entries[index].buffer.min_binding_size != *size) continue;
    const ShaderResource place{.group = blamed.resource.group, .binding = entries[index].binding};
    const auto is_used = [&](ShaderStage user) {
      return find_same_number(blamed.uses(user)->resources, place) != none;
    };
    if (!entries[index].unchecked && !kind_key(entries[index]).empty() &&
        serves(entries[index], entry_for(blamed.resource, stage)) &&
        std::none_of(std::begin(all_stages), std::end(all_stages), is_used)) {
      return index;
    }
  }
  return none;
}

std::vector<StateChange> adding(const PipelineLayout& layout, std::uint32_t group, const std::string& entry) {
  const std::string list = "/layout/bindGroupLayouts/";
  const std::string whole = fmt::format(R"({{"entries": [{}]}})", entry);
  const View<BindGroupLayout> groups = layout.bind_group_layouts;
  if (group < groups.size() && groups[group].unused) return {{list + std::to_string(group), whole}};
  if (group < groups.size()) return {{fmt::format("{}{}/entries/-", list, group), entry}};
  std::vector<StateChange> changes(group - groups.size(), {list + '-', "null"});
  changes.push_back({list + '-', whole});
  return changes;
}

void describe_filtering(Description& d, const BlamedResource& blamed) {
  const StageUses& uses = blamed.uses(d.finding.stage);
  const ShaderResource& texture = uses->resources[uses->texture_uses[d.finding.target].texture];
  const View<BindGroupLayoutEntry> entries = entries_for(*d.options.layout, texture);
  const std::size_t index = find_binding(entries, texture.binding);
  const TextureSampleType type = entries[index].texture.sample_type;
  d.diagnostic.pointer = blamed.pointer() + "/sampler/type";
  blamed.relate();
  d.diagnostic.related.push_back(
      {"the texture's entry is here", entry_pointer(texture.group, index) + "/texture/sampleType"});
  d.say(fmt::format(R"({} is a "filtering" sampler, but {} uses it with {}, whose sampleType is "{}")", blamed.subject,
                    quote(d.entry().name), quote(texture.name), binding_type_name(sample_type_names, type)),
        fmt::format(R"(only a "float" texture can be filtered; make the sampler "non-filtering"{})",
                    type == TextureSampleType::unfilterable_float ? R"(, or the texture "float")" : ""));
  offer_change(d, R"(Make the sampler "non-filtering")", d.diagnostic.pointer, "\"non-filtering\"");
}

}  // namespace

std::string entry_name(const Options& options, std::size_t group, std::size_t entry) {
  const BindGroupLayout& layout = options.layout->bind_group_layouts[group];
  return fmt::format("binding {} of group {}{}", entries_of(layout)[entry].binding, group,
                     layout.label.empty() ? "" : fmt::format(" ({})", quote(layout.label)));
}

void word(Description& d, For<Rule::resource_missing>) {
  const BlamedResource blamed(d);
  const ShaderResource& resource = blamed.resource;
  const PipelineLayout& layout = *d.options.layout;
  const bool has_group =
      resource.group < layout.bind_group_layouts.size() && !layout.bind_group_layouts[resource.group].unused;
  d.diagnostic.pointer = fmt::format("/layout/bindGroupLayouts/{}{}", resource.group, has_group ? "/entries" : "");
  d.diagnostic.values = {{"group", resource.group}, {"binding", resource.binding}};
  blamed.relate();
  d.say(fmt::format("{} uses {}, but {}", quote(d.entry().name), blamed.subject,
                    has_group ? fmt::format("group {} has no such binding", resource.group)
                              : fmt::format("the layout has no group {}", resource.group)));

  const Device& device = d.options.device;
  const std::optional<BindGroupLayoutEntry> entry = blamed.corrected({});
  if (resource.group >= max_bind_groups(device) || resource.binding >= max_bindings_per_bind_group(device)) {
    d.diagnostic.help = fmt::format("a group is below {} and a binding below {}; give the variable lower numbers",
                                    max_bind_groups(device), max_bindings_per_bind_group(device));
    return;
  }
  if (!entry) return blamed.explain_no_entry();
  d.diagnostic.help = "add the entry " + entry_json(*entry);
  const View<BindGroupLayoutEntry> entries = entries_for(layout, resource);
  if (const std::size_t idle = find_idle_entry(blamed, entries, d.finding.stage); idle != none) {
    d.diagnostic.help += fmt::format(", or renumber binding {}, which fits and is not used", entries[idle].binding);
    d.diagnostic.related.push_back({"this entry is not used", entry_pointer(resource.group, idle) + "/binding"});
  }
  if (resource.group > max_count) return;
  d.offer({.title = "Add an entry for " + quote(resource.name),
           .state_changes = adding(layout, resource.group, entry_json(*entry))});
}

void word(Description& d, For<Rule::resource_visibility>) {
  const BlamedResource blamed(d);
  const ShaderStage stage = d.finding.stage;
  const BindGroupLayoutEntry& entry = blamed.entry();
  const std::uint32_t needed = entry.visibility | visibility_of(stage);
  d.diagnostic.pointer = blamed.pointer() + "/visibility";
  d.diagnostic.values = {{"visibility", entry.visibility}, {"needed", needed}};
  blamed.relate();
  d.say(fmt::format("{} uses {}, but its entry has a visibility of {}, which lacks the {} stage", quote(d.entry().name),
                    blamed.subject, entry.visibility, name(stage)),
        fmt::format("vertex is 1, fragment is 2 and compute is 4, so set it to {}", needed));
  if (kind_key(entry).empty())
    return offer_change(d, fmt::format("Change to {}", needed), d.diagnostic.pointer, std::to_string(needed));
  blamed.offer_corrected();
}

void word(Description& d, For<Rule::resource_type>) {
  const Finding& f = d.finding;
  const BlamedResource blamed(d);
  const ShaderResource& resource = blamed.resource;
  switch (static_cast<ResourceStep>(f.step)) {
    case ResourceStep::filtering: return describe_filtering(d, blamed);
    case ResourceStep::stages: {
      const ShaderResource& other = blamed.uses(ShaderStage::vertex)->resources[f.target];
      d.point_at_shader(resource.range);
      d.relate_shader(*d.options.shader, other.range, "the vertex stage's variable is declared here");
      return d.say(
          fmt::format("{} is {} in the fragment stage, but {} has that binding as {} in the vertex stage",
                      blamed.subject, declaration_phrase(resource), quote(other.name), declaration_phrase(other)),
          "the default layout has one entry for both; declare them alike, or give one another binding");
    }
    case ResourceStep::depth_use:
      d.point_at_shader(resource.range);
      return d.say(
          fmt::format(
              "{} uses the depth texture {} with {}, which compatibility mode does not allow", quote(d.entry().name),
              blamed.subject,
              blamed.uses(f.stage)->texture_uses[f.target].is_load ? "textureLoad" : "a sampler that does not compare"),
          R"(declare it as a texture of f32, and bind it as "unfilterable-float")");
    default:
      d.diagnostic.pointer = fmt::format("{}/{}", blamed.pointer(), kind_key(blamed.entry()));
      blamed.relate();
      d.say(fmt::format("{} is {}, but its entry is {}", blamed.subject, declaration_phrase(resource),
                        entry_phrase(blamed.entry())));
      return blamed.offer_corrected();
  }
}

void word(Description& d, For<Rule::resource_size>) {
  const Finding& f = d.finding;
  std::string& pointer = d.diagnostic.pointer;
  if (f.step == as_step(ResourceStep::min_binding_size)) {
    const BlamedResource blamed(d);
    pointer = blamed.pointer() + "/buffer/minBindingSize";
    d.values("minBindingSize", "requiredSize");
    blamed.relate();
    d.say(fmt::format("{} takes {}, but its entry has a minBindingSize of {}", blamed.subject,
                      counted(f.expected, "byte"), f.actual),
          fmt::format(
              "set it to {}; if {} is the size of a struct in your code, that struct lacks a member or WGSL's padding",
              f.expected, f.actual));
    // Raising the size would hide a slip in the shader's @binding.
    const View<BindGroupLayoutEntry> entries = entries_for(*d.options.layout, blamed.resource);
    if (const std::size_t idle = find_idle_entry(blamed, entries, f.stage, f.expected); idle != none) {
      d.diagnostic.help =
          fmt::format("binding {0} has exactly that size and is not used; should the variable have @binding({0})?",
                      entries[idle].binding);
      d.diagnostic.related.push_back(
          {"this entry is not used", entry_pointer(blamed.resource.group, idle) + "/binding"});
      return;
    }
    return offer_change(d, fmt::format("Change to {}", f.expected), pointer, std::to_string(f.expected));
  }
  pointer = "/layout/immediateSize";
  const bool aligned = f.step != as_step(ResourceStep::immediate_alignment);
  const std::uint64_t size = align_up(aligned ? f.expected : f.actual, 4);
  d.values("immediateSize", aligned ? "requiredSize" : "alignment");
  if (aligned) d.relate_shader(d.entry(), d.entry().range, "the entry point is here");
  d.say(aligned ? fmt::format("{} uses {} of immediate data, but immediateSize is {}", quote(d.entry().name),
                              counted(f.expected, "byte"), f.actual)
                : fmt::format("immediateSize is {}, which is not a multiple of 4", f.actual),
        fmt::format("set it to {}", size));
  if (size <= 0xFFFFFFFF) offer_change(d, fmt::format("Change to {}", size), pointer, std::to_string(size));
}

void word(Description& d, For<Rule::resource_duplicate>) {
  const Finding& f = d.finding;
  if (f.step == as_step(ResourceStep::entries)) {
    d.diagnostic.pointer = entry_pointer(f.group, f.entry) + "/binding";
    d.diagnostic.related.push_back({"the first is here", entry_pointer(f.group, f.target) + "/binding"});
    return d.say(entry_name(d.options, f.group, f.entry) + " has two entries",
                 "give each entry a binding of its own; one entry can be visible to several stages");
  }
  const BlamedResource blamed(d);
  const ShaderResource& first = blamed.uses(f.stage)->resources[f.target];
  d.point_at_shader(blamed.resource.range);
  d.relate_shader(d.entry(), first.range, "the other variable is declared here");
  d.say(fmt::format("{} uses both {} and {}", quote(d.entry().name), quote(first.name), blamed.subject),
        "two variables may share a binding only if no entry point uses both");
}

void word(Description& d, For<Rule::unevaluated_size>) {
  const BlamedResource blamed(d);
  d.point_at_shader(blamed.resource.range);
  d.diagnostic.related.push_back({"minBindingSize is set here", blamed.pointer() + "/buffer/minBindingSize"});
  d.say(fmt::format("the size of {} cannot be evaluated, so its minBindingSize cannot be checked", blamed.subject),
        "write its lengths, @align and @size as plain integer expressions, or leave minBindingSize at 0");
}

void describe_resources(Description& d) { word_group<RuleGroup::resources>(d); }

}  // namespace vertexlint::detail
