#pragma once

#include "../tables/texture_formats.hpp"
#include "arguments.hpp"

/// The specification's `createBindGroupLayout` and `createPipelineLayout`: a layout by itself. A finding about an
/// entry has `group` and `entry`. Under "auto" it has the `stage` and, in `other`, the resource that gave the entry.
namespace vertexlint::detail {

enum class ResourceStep : std::uint8_t {
  // resource-entry
  kinds,
  visibility_bits,
  vertex_writes,
  multisampled_dimension,
  multisampled_float,
  storage_dimension,
  storage_format,
  // resource-limit. For `slots`, `target` is a `BindingSlot`.
  binding,
  groups,
  slot_count,
  groups_and_buffers,
  immediate_limit,
  pairs,
  // resource-size
  min_binding_size,
  immediate_alignment,
  immediate_size,
  // resource-duplicate and resource-type. `target` is the second party: an entry, a resource or a texture use.
  entries,
  variables,
  misfit,
  stages,
  filtering,
  depth_use,
};

enum class EntryKind : std::uint8_t { absent, buffer, sampler, texture, storage_texture, external_texture, several };

constexpr EntryKind kind_of(const BindGroupLayoutEntry& entry) {
  EntryKind kind = EntryKind::absent;
  const auto note = [&](bool given, EntryKind next) {
    if (given) kind = kind == EntryKind::absent ? next : EntryKind::several;
  };
  note(entry.buffer.type != BufferBindingType::unused, EntryKind::buffer);
  note(entry.sampler.type != SamplerBindingType::unused, EntryKind::sampler);
  note(entry.texture.sample_type != TextureSampleType::unused, EntryKind::texture);
  note(entry.storage_texture.access != StorageTextureAccess::unused, EntryKind::storage_texture);
  note(entry.external_texture, EntryKind::external_texture);
  return kind;
}

constexpr bool is_known(const BindGroupLayoutEntry& entry) {
  return entry.buffer.type <= BufferBindingType::read_only_storage &&
         entry.sampler.type <= SamplerBindingType::comparison && entry.texture.sample_type <= TextureSampleType::uint &&
         entry.texture.view_dimension <= ViewDimension::d3 &&
         entry.storage_texture.access <= StorageTextureAccess::read_write &&
         entry.storage_texture.view_dimension <= ViewDimension::d3;
}

constexpr bool is_writable(const BindGroupLayoutEntry& entry) {
  const StorageTextureAccess access = entry.storage_texture.access;
  return entry.buffer.type == BufferBindingType::storage || access == StorageTextureAccess::write_only ||
         access == StorageTextureAccess::read_write;
}

constexpr textures::Support storage_support(const textures::Format& format, StorageTextureAccess access) {
  if (access == StorageTextureAccess::read_write) return format.read_write;
  return access == StorageTextureAccess::read_only ? format.read_only : format.write_only;
}

constexpr std::uint32_t visibility_of(ShaderStage stage) { return 1U << static_cast<unsigned>(stage); }

/// None for a group that is null or not known.
constexpr View<BindGroupLayoutEntry> entries_of(const BindGroupLayout& group) {
  return group.unused || !group.entries ? View<BindGroupLayoutEntry>{} : *group.entries;
}

constexpr std::size_t find_binding(View<BindGroupLayoutEntry> entries, std::uint32_t binding) {
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (entries[index].binding == binding && !entries[index].unchecked) return index;
  }
  return none;
}

/// What "exceeds the binding slot limits" counts. The dynamic ones are for the whole layout, and the rest for a stage.
enum class BindingSlot : std::uint8_t {
  uniform,
  storage,
  sampler,
  texture,
  storage_texture,
  dynamic_uniform,
  dynamic_storage
};

inline constexpr std::size_t binding_slot_count = 7;

constexpr std::uint32_t slots_taken(const BindGroupLayoutEntry& entry, BindingSlot slot) {
  const bool uniform = entry.buffer.type == BufferBindingType::uniform;
  const bool storage = entry.buffer.type >= BufferBindingType::storage;
  const auto one_if = [](bool condition) { return condition ? 1U : 0U; };
  switch (slot) {
    case BindingSlot::uniform: return one_if(uniform || entry.external_texture);
    case BindingSlot::storage: return one_if(storage);
    case BindingSlot::sampler:
      return one_if(entry.sampler.type != SamplerBindingType::unused || entry.external_texture);
    case BindingSlot::texture:
      return entry.external_texture ? 4 : one_if(entry.texture.sample_type != TextureSampleType::unused);
    case BindingSlot::storage_texture: return one_if(entry.storage_texture.access != StorageTextureAccess::unused);
    case BindingSlot::dynamic_uniform: return one_if(uniform && entry.buffer.has_dynamic_offset);
    default: return one_if(storage && entry.buffer.has_dynamic_offset);
  }
}

constexpr bool counts_in(const BindGroupLayoutEntry& entry, BindingSlot slot, ShaderStage stage) {
  if (slot >= BindingSlot::dynamic_uniform) return stage == ShaderStage::vertex;
  return (entry.visibility & visibility_of(stage)) != 0;
}

/// Storage has a limit for all stages and one for each render stage. One that is left out follows from the others, as
/// when a device is made.
constexpr std::uint64_t storage_limit(std::uint32_t per_stage, std::optional<std::uint32_t> in_vertex,
                                      std::optional<std::uint32_t> in_fragment, ShaderStage stage, bool compatibility) {
  const std::uint64_t any = larger(per_stage, larger(in_vertex.value_or(0), in_fragment.value_or(0)));
  if (stage == ShaderStage::compute) return any;
  if (stage == ShaderStage::vertex) return in_vertex ? *in_vertex : compatibility ? 0 : any;
  return in_fragment ? *in_fragment : compatibility ? smaller(any, 4) : any;
}

constexpr std::uint64_t max_slots(const Device& device, BindingSlot slot, ShaderStage stage) {
  const Limits& limits = device.limits;
  switch (slot) {
    case BindingSlot::uniform: return max_uniform_buffers_per_shader_stage(device);
    case BindingSlot::storage:
      return storage_limit(max_storage_buffers_per_shader_stage(device), limits.max_storage_buffers_in_vertex_stage,
                           limits.max_storage_buffers_in_fragment_stage, stage, is_compatibility(device));
    case BindingSlot::sampler: return max_samplers_per_shader_stage(device);
    case BindingSlot::texture: return max_sampled_textures_per_shader_stage(device);
    case BindingSlot::storage_texture:
      return storage_limit(max_storage_textures_per_shader_stage(device), limits.max_storage_textures_in_vertex_stage,
                           limits.max_storage_textures_in_fragment_stage, stage, is_compatibility(device));
    case BindingSlot::dynamic_uniform: return max_dynamic_uniform_buffers_per_pipeline_layout(device);
    default: return max_dynamic_storage_buffers_per_pipeline_layout(device);
  }
}

/// What the entries of a layout come to.
struct LayoutTotals {
  std::uint64_t taken_slots[binding_slot_count][3] = {};
  std::uint64_t groups = 0;  ///< Up to the last one that is not empty.

  constexpr void add(const BindGroupLayoutEntry& entry) {
    for (std::size_t slot = 0; slot < binding_slot_count; ++slot) {
      const std::uint32_t taken = slots_taken(entry, static_cast<BindingSlot>(slot));
      for (std::size_t stage = 0; taken != 0 && stage < 3; ++stage) {
        if (counts_in(entry, static_cast<BindingSlot>(slot), static_cast<ShaderStage>(stage)))
          taken_slots[slot][stage] += taken;
      }
    }
  }
};

/// Reports `about` as a step of a rule.
template <class Sink>
constexpr void report_step(const Check<Sink>& check, Finding about, Rule rule, ResourceStep broken,
                           std::uint64_t actual = 0, std::uint64_t expected = 0) {
  about.rule = rule;
  about.step = as_step(broken);
  about.actual = actual;
  about.expected = expected;
  check.error(about);
}

template <class Sink>
constexpr void check_entry(const Check<Sink>& check, const BindGroupLayoutEntry& entry, const Finding& about) {
  const Device& device = check.options.device;
  const auto fault = [&](ResourceStep broken) { report_step(check, about, Rule::resource_entry, broken); };
  const EntryKind kind = kind_of(entry);
  if (entry.binding >= max_bindings_per_bind_group(device)) {
    report_step(check, about, Rule::resource_limit, ResourceStep::binding, entry.binding,
                max_bindings_per_bind_group(device));
  }
  const std::uint32_t stages = entry.visibility;
  if (stages > 7) fault(ResourceStep::visibility_bits);
  if (kind == EntryKind::several || kind == EntryKind::absent) return fault(ResourceStep::kinds);
  if ((stages & visibility::vertex) != 0 && is_writable(entry)) {
    check.options.device.native ? check.warn({.rule = Rule::not_checked}) : fault(ResourceStep::vertex_writes);
  }

  if (kind == EntryKind::texture && entry.texture.multisampled) {
    if (entry.texture.view_dimension != ViewDimension::d2) fault(ResourceStep::multisampled_dimension);
    if (entry.texture.sample_type == TextureSampleType::floating) fault(ResourceStep::multisampled_float);
  }
  if (kind != EntryKind::storage_texture) return;
  const StorageTextureBindingLayout& storage = entry.storage_texture;
  if (storage.view_dimension == ViewDimension::cube || storage.view_dimension == ViewDimension::cube_array) {
    fault(ResourceStep::storage_dimension);
  }
  if (!is_met(storage_support(textures::format_named(storage.format), storage.access), device)) {
    fault(ResourceStep::storage_format);
  }
}

template <class Sink>
constexpr void check_totals(const Check<Sink>& check, const LayoutTotals& totals) {
  const Device& device = check.options.device;
  for (std::size_t slot = 0; slot < binding_slot_count; ++slot) {
    // Stages that see the same entries have one fault between them.
    std::uint64_t reported = 0;
    for (const ShaderStage stage : {ShaderStage::vertex, ShaderStage::fragment, ShaderStage::compute}) {
      const std::uint64_t count = totals.taken_slots[slot][static_cast<std::size_t>(stage)];
      if (count == 0 || count == reported) continue;
      const std::uint64_t limit = max_slots(device, static_cast<BindingSlot>(slot), stage);
      if (count <= limit) continue;
      report_step(check, {.stage = stage, .target = slot}, Rule::resource_limit, ResourceStep::slot_count, count,
                  limit);
      reported = count;
    }
  }

  std::size_t buffers = check.buffers.size();
  while (buffers > 0 && check.buffers[buffers - 1].unused) --buffers;
  const std::uint32_t limit = max_bind_groups_plus_vertex_buffers(device);
  if (totals.groups + buffers > limit && totals.groups <= max_bind_groups(device) &&
      buffers <= max_vertex_buffers(device)) {
    report_step(check, {.target = buffers}, Rule::resource_limit, ResourceStep::groups_and_buffers,
                totals.groups + buffers, limit);
  }
}

template <class Sink>
constexpr void check_immediate_limit(const Check<Sink>& check, ShaderStage stage, std::uint64_t size) {
  const std::uint32_t limit = max_immediate_size(check.options.device);
  if (size > limit)
    report_step(check, {.stage = stage}, Rule::resource_limit, ResourceStep::immediate_limit, size, limit);
}

/// Returns whether the entries can be read.
template <class Sink>
constexpr bool check_group(const Check<Sink>& check, std::size_t group, LayoutTotals& totals) {
  const View<BindGroupLayoutEntry> entries = entries_of(check.options.layout->bind_group_layouts[group]);
  if (!check_list(check, entries, {.step = as_step(DescriptorPart::entries), .group = group})) return false;
  bool known = true;
  std::uint64_t unseen = 0;  // No earlier entry has this binding or a higher one.
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const BindGroupLayoutEntry& entry = entries[index];
    if (entry.unchecked) continue;
    if (!is_known(entry)) {
      check.error(
          {.rule = Rule::invalid_value, .step = as_step(DescriptorPart::entry), .group = group, .entry = index});
      known = false;
      continue;
    }
    check_entry(check, entry, {.group = group, .entry = index});
    totals.add(entry);
    const std::size_t first = entry.binding < unseen ? find_binding(entries, entry.binding) : index;
    if (first != index) {
      report_step(check, {.target = first, .group = group, .entry = index}, Rule::resource_duplicate,
                  ResourceStep::entries);
    }
    unseen = larger(unseen, std::uint64_t{entry.binding} + 1);
  }
  return known;
}

/// Checks a layout that is not "auto", and returns whether it can be read.
template <class Sink>
constexpr bool check_pipeline_layout(const Check<Sink>& check) {
  const PipelineLayout& layout = *check.options.layout;
  const View<BindGroupLayout> groups = layout.bind_group_layouts;
  if (!check_list(check, groups, {.step = as_step(DescriptorPart::groups)})) return false;
  const std::uint32_t limit = max_bind_groups(check.options.device);
  if (groups.size() > limit) report_step(check, {}, Rule::resource_limit, ResourceStep::groups, groups.size(), limit);
  const std::uint32_t immediate_size = layout.immediate_size.value_or(0);
  if (immediate_size % 4 != 0)
    report_step(check, {}, Rule::resource_size, ResourceStep::immediate_alignment, immediate_size, 4);
  check_immediate_limit(check, ShaderStage::vertex, immediate_size);

  LayoutTotals totals;
  bool readable = true;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const BindGroupLayout& group = groups[index];
    readable = check_group(check, index, totals) && readable;
    if (!group.unused && !(group.entries && group.entries->empty())) totals.groups = index + 1;
  }
  if (readable) check_totals(check, totals);
  return readable;
}

}  // namespace vertexlint::detail
