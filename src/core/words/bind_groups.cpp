#include <fmt/format.h>

#include "../model/state_names.hpp"
#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "entry_text.hpp"
#include "state_words.hpp"

namespace vertexlint::detail {
namespace {

/// The entry that a finding is about: one of the layout, or the one that a variable gives the default layout.
class BlamedEntry {
 public:
  explicit BlamedEntry(Description& d) : d_(d) {
    const Finding& f = d.finding;
    if (f.group != none) {
      entry = entries_of(d.options.layout->bind_group_layouts[f.group])[f.entry];
      subject = entry_name(d.options, f.group, f.entry);
      pointer_ = entry_pointer(f.group, f.entry);
      return;
    }
    const ShaderResource resource = StageUses(d.options, f.stage)->resources[f.other];
    entry = entry_for(resource, f.stage);
    subject = resource_name(resource);
    d.point_at_shader(resource.range);
    d.diagnostic.related.push_back({"the layout is derived from the shader", "/layout"});
  }

  bool is_listed() const { return !pointer_.empty(); }

  void point_at(std::string_view member) const {
    if (is_listed()) d_.diagnostic.pointer = fmt::format("{}{}{}", pointer_, member.empty() ? "" : "/", member);
  }

  /// Offers a new value for the member that was pointed at.
  void offer(const std::string& json) const {
    if (is_listed()) offer_change(d_, "Change to " + json, d_.diagnostic.pointer, json);
  }

  BindGroupLayoutEntry entry;
  std::string subject;

 private:
  Description& d_;
  std::string pointer_;
};

void describe_storage_format(Description& d, const BlamedEntry& blamed) {
  const StorageTextureBindingLayout& storage = blamed.entry.storage_texture;
  const std::string_view access = binding_type_name(storage_access_names, storage.access);
  const textures::Support support = storage_support(textures::format_named(storage.format), storage.access);
  const std::vector<std::string_view> usable = format_names_if([&](const textures::Format& format) {
    return is_met(storage_support(format, storage.access), d.options.device);
  });
  blamed.point_at("storageTexture/format");
  const std::string help = fmt::format("{} storage takes {}", access, quoted_list(usable, "or"));
  if (storage.format.empty()) return d.say(blamed.subject + " is a storage texture with no format", help);
  d.say(fmt::format("{} is {} storage of {}, which {}", blamed.subject, access, printable(storage.format, 40),
                    support == textures::never ? "WebGPU does not have" : lacking(d, support)),
        help);
  if (blamed.is_listed()) suggest_format(d, storage.format, usable);
}

void describe_vertex_writes(Description& d, const BlamedEntry& blamed) {
  blamed.point_at("visibility");
  const std::string_view remedy = blamed.is_listed() ? "make it read-only, or take 1 (vertex) out of its visibility"
                                                     : "declare it with the access mode read";
  d.say(fmt::format("{} is {}, and the vertex stage cannot have storage that it can write", blamed.subject,
                    entry_phrase(blamed.entry)),
        std::string(remedy));
  if (!blamed.is_listed()) return;
  // If the vertex stage uses it, hiding it would only trade this fault for another.
  const ShaderResource place{.group = static_cast<std::uint32_t>(d.finding.group), .binding = blamed.entry.binding};
  if (find_same_number(StageUses(d.options, ShaderStage::vertex)->resources, place) == none) {
    blamed.offer(std::to_string(blamed.entry.visibility & ~visibility::vertex));
  }
}

std::string limit_name(const Device& device, BindingSlot slot, ShaderStage stage) {
  constexpr std::string_view names[] = {"UniformBuffers",       "StorageBuffers",  "Samplers",
                                        "SampledTextures",      "StorageTextures", "DynamicUniformBuffers",
                                        "DynamicStorageBuffers"};
  std::string_view scope = slot >= BindingSlot::dynamic_uniform ? "PerPipelineLayout" : "PerShaderStage";
  const bool storage = slot == BindingSlot::storage || slot == BindingSlot::storage_texture;
  if (storage && max_slots(device, slot, stage) != max_slots(device, slot, ShaderStage::compute)) {
    scope = stage == ShaderStage::vertex ? "InVertexStage" : "InFragmentStage";
  }
  return fmt::format("max{}{}", name_in(names, slot), scope);
}

/// Points at the entry, or under "auto" at the variable, that takes the count past the limit. It notes
/// whether an external texture has a part in that.
void point_at_first_excess(Description& d, BindingSlot slot, bool& has_external) {
  const Finding& f = d.finding;
  std::uint64_t count = 0;
  const auto exceeds = [&](const BindGroupLayoutEntry& entry) {
    const std::uint32_t taken = counts_in(entry, slot, f.stage) ? slots_taken(entry, slot) : 0;
    has_external = has_external || (taken != 0 && entry.external_texture);
    count += taken;
    return count > f.expected;
  };
  if (d.options.layout->automatic) {
    const StageUses uses(d.options, f.stage);
    for (const ShaderResource& resource : uses->resources) {
      if (exceeds(entry_for(resource, f.stage))) return d.point_at_shader(resource.range);
    }
    return;
  }
  const View<BindGroupLayout> groups = d.options.layout->bind_group_layouts;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const View<BindGroupLayoutEntry> entries = entries_of(groups[group]);
    for (std::size_t index = 0; index < entries.size(); ++index) {
      if (!exceeds(entries[index])) continue;
      d.diagnostic.pointer = entry_pointer(group, index);
      return;
    }
  }
}

void describe_slots(Description& d) {
  constexpr std::string_view things[] = {"uniform buffer",        "storage buffer",  "sampler",
                                         "sampled texture",       "storage texture", "dynamic uniform buffer",
                                         "dynamic storage buffer"};
  const Finding& f = d.finding;
  const auto slot = static_cast<BindingSlot>(f.target);
  bool has_external = false;
  point_at_first_excess(d, slot, has_external);
  std::string subject = fmt::format("the {} stage {}", name(f.stage), d.options.layout->automatic ? "uses" : "sees");
  std::string help = d.options.layout->automatic
                         ? "use fewer, or ask the device for a higher limit"
                         : "every entry that is visible to the stage counts, whether it is used or not";
  if (slot >= BindingSlot::dynamic_uniform) {
    subject = "the layout has";
    help = "every entry with hasDynamicOffset counts, in all groups";
  } else if (has_external) {
    help += fmt::format("; an external texture counts as {}", slots_taken({.external_texture = true}, slot));
  }
  d.say(fmt::format("{} {}, but {} is {}", subject, counted(f.actual, name_in(things, slot)),
                    limit_name(d.options.device, slot, f.stage), f.expected),
        std::move(help));
}

}  // namespace

void word(Description& d, For<Rule::resource_entry>) {
  const BlamedEntry blamed(d);
  const BindGroupLayoutEntry& entry = blamed.entry;
  const std::string& subject = blamed.subject;
  constexpr const char* stage_bits = "vertex is 1, fragment is 2 and compute is 4";
  blamed.point_at({});
  switch (static_cast<ResourceStep>(d.finding.step)) {
    case ResourceStep::kinds:
      return d.say(
          fmt::format("{} is of {}", subject, kind_of(entry) == EntryKind::absent ? "no kind" : "several kinds"),
          "give exactly one of buffer, sampler, texture, storageTexture and externalTexture");
    case ResourceStep::visibility_bits:
      blamed.point_at("visibility");
      d.diagnostic.values = {{"visibility", entry.visibility}};
      d.say(fmt::format("{} has a visibility of {}, which has a bit that is no stage", subject, entry.visibility),
            stage_bits);
      return blamed.offer(std::to_string(entry.visibility & 7));
    case ResourceStep::vertex_writes: return describe_vertex_writes(d, blamed);
    case ResourceStep::multisampled_dimension:
      blamed.point_at("texture/viewDimension");
      return d.say(fmt::format("{} is {}, but only a 2d texture can be multisampled", subject, entry_phrase(entry)),
                   R"(use "2d", or leave multisampled out)");
    case ResourceStep::multisampled_float:
      blamed.point_at("texture/sampleType");
      d.say(subject + R"( is multisampled, so its sampleType cannot be "float")",
            R"(such a texture cannot be filtered, and "float" is the default; use "unfilterable-float")");
      return blamed.offer("\"unfilterable-float\"");
    case ResourceStep::storage_dimension:
      blamed.point_at("storageTexture/viewDimension");
      return d.say(subject + " is a storage texture, which cannot be a cube", R"(bind the faces as a "2d-array")");
    default: return describe_storage_format(d, blamed);
  }
}

void word(Description& d, For<Rule::resource_limit>) {
  const Finding& f = d.finding;
  d.diagnostic.pointer = "/layout/bindGroupLayouts";
  switch (static_cast<ResourceStep>(f.step)) {
    case ResourceStep::binding: {
      const BlamedEntry blamed(d);
      blamed.point_at("binding");
      d.values("binding", "limit");
      return d.say(fmt::format("{} is not below maxBindingsPerBindGroup, which is {}", blamed.subject, f.expected),
                   "the limit bounds the numbers of the bindings, however few there are");
    }
    case ResourceStep::groups:
      d.values(f.other == none ? "count" : "group", "limit");
      if (f.other == none) {
        return d.say(fmt::format("there are {} bind group layouts, but maxBindGroups is {}", f.actual, f.expected),
                     "null groups count too");
      }
      return d.say(
          fmt::format("the group of {} is not below maxBindGroups, which is {}", BlamedEntry(d).subject, f.expected),
          "groups count from 0");
    case ResourceStep::groups_and_buffers:
      d.values("count", "limit");
      d.diagnostic.related.push_back({"the vertex buffers are here", "/vertex/buffers"});
      return d.say(
          fmt::format("there are {} and {}, but maxBindGroupsPlusVertexBuffers is {}",
                      counted(f.actual - f.target, "bind group"), counted(f.target, "vertex buffer"), f.expected),
          "each is counted up to the last that is in use");
    case ResourceStep::immediate_limit:
      d.diagnostic.pointer = "/layout/immediateSize";
      if (d.options.layout->automatic) d.point_at_shader(d.entry().range);
      d.values("size", "limit");
      return d.say(fmt::format("there are {} of immediate data, but maxImmediateSize is {}", counted(f.actual, "byte"),
                               f.expected),
                   "move some of it to a uniform buffer");
    case ResourceStep::pairs:
      d.point_at_shader(d.entry().range);
      d.values("count", "limit");
      return d.say(
          fmt::format("{} uses {} pairs of a texture and a sampler, but compatibility mode allows {}",
                      quote(d.entry().name), f.actual, f.expected),
          "a texture counts once for each sampler that it is used with, against both the limit on samplers and "
          "that on sampled textures");
    default: d.values("count", "limit"); return describe_slots(d);
  }
}

}  // namespace vertexlint::detail
