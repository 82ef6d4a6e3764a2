#pragma once

#include "bind_groups.hpp"

/// The specification's "default pipeline layout", "validating shader binding", and the steps of "validating
/// GPUProgrammableStage" about textures. A finding has the `stage`, and in `other` one of its resources.
namespace vertexlint::detail {

constexpr bool is_possible(const StaticUse& uses) {
  bool possible = !is_null(uses.texture_uses) && !is_null(uses.overrides);
  for (const ShaderResource& resource : uses.resources) {
    possible = possible && resource.kind <= ResourceKind::external_texture && resource.access <= Access::read_write &&
               resource.dimension <= ViewDimension::d3 && resource.sampled <= Family::sint;
  }
  for (std::size_t index = 0; possible && index < uses.texture_uses.size(); ++index) {
    const TextureUse& use = uses.texture_uses[index];
    possible = use.texture < uses.resources.size() && use.sampler.value_or(0) < uses.resources.size();
  }
  return possible;
}

constexpr TextureSampleType sample_type_for(const ShaderResource& texture) {
  if (texture.kind == ResourceKind::depth_texture) return TextureSampleType::depth;
  if (texture.sampled == Family::sint) return TextureSampleType::sint;
  if (texture.sampled == Family::uint) return TextureSampleType::uint;
  return texture.multisampled ? TextureSampleType::unfilterable_float : TextureSampleType::floating;
}

/// The entry that a variable asks for. It is that of the default layout, but that it sets no size, and lets every
/// texture be filtered that can be.
constexpr BindGroupLayoutEntry entry_for(const ShaderResource& resource, ShaderStage stage) {
  BindGroupLayoutEntry entry{.binding = resource.binding, .visibility = visibility_of(stage)};
  const bool reads = resource.access == Access::read;
  switch (resource.kind) {
    case ResourceKind::uniform_buffer: entry.buffer.type = BufferBindingType::uniform; break;
    case ResourceKind::storage_buffer:
      entry.buffer.type = reads ? BufferBindingType::read_only_storage : BufferBindingType::storage;
      break;
    case ResourceKind::sampler: entry.sampler.type = SamplerBindingType::filtering; break;
    case ResourceKind::comparison_sampler: entry.sampler.type = SamplerBindingType::comparison; break;
    case ResourceKind::storage_texture:
      entry.storage_texture = {StorageTextureAccess::read_write, resource.texel_format, resource.dimension};
      if (reads) entry.storage_texture.access = StorageTextureAccess::read_only;
      if (resource.access == Access::write) entry.storage_texture.access = StorageTextureAccess::write_only;
      break;
    case ResourceKind::external_texture: entry.external_texture = true; break;
    default: entry.texture = {sample_type_for(resource), resource.dimension, resource.multisampled};
  }
  return entry;
}

constexpr bool serves(TextureSampleType given, TextureSampleType wanted) {
  const auto is_float = [](TextureSampleType type) {
    return type == TextureSampleType::floating || type == TextureSampleType::unfilterable_float;
  };
  return given == wanted || (is_float(given) && is_float(wanted));
}

constexpr bool serves(StorageTextureAccess given, StorageTextureAccess wanted) {
  return given == wanted || (given == StorageTextureAccess::read_write && wanted == StorageTextureAccess::write_only);
}

/// Whether `given` suits the variable that asks for `wanted`, its size and visibility aside. An entry with no one kind,
/// or with no format, suits: it has been reported for that.
constexpr bool serves(const BindGroupLayoutEntry& given, const BindGroupLayoutEntry& wanted) {
  const EntryKind kind = kind_of(given);
  if (kind == EntryKind::absent || kind == EntryKind::several) return true;
  if (kind != kind_of(wanted)) return false;
  if (kind == EntryKind::texture) {
    return serves(given.texture.sample_type, wanted.texture.sample_type) &&
           given.texture.view_dimension == wanted.texture.view_dimension &&
           given.texture.multisampled == wanted.texture.multisampled;
  }
  if (kind == EntryKind::storage_texture) {
    const StorageTextureBindingLayout& storage = given.storage_texture;
    return serves(storage.access, wanted.storage_texture.access) &&
           storage.view_dimension == wanted.storage_texture.view_dimension &&
           (storage.format.empty() || storage.format == wanted.storage_texture.format);
  }
  return given.buffer.type == wanted.buffer.type && (given.sampler.type == SamplerBindingType::comparison) ==
                                                        (wanted.sampler.type == SamplerBindingType::comparison);
}

/// The first of `resources` with the group and binding of `resource`.
constexpr std::size_t find_same_number(View<ShaderResource> resources, const ShaderResource& resource) {
  for (std::size_t index = 0; index < resources.size(); ++index) {
    if (resources[index].binding == resource.binding && resources[index].group == resource.group) return index;
  }
  return none;
}

/// Whether the vertex stage, whose resources are `earlier`, has the same variable. Its faults are then reported
/// already.
constexpr bool is_shared_with(View<ShaderResource> earlier, const ShaderResource& resource) {
  const std::size_t index = find_same_number(earlier, resource);
  if (index == none) return false;
  const ShaderResource& other = earlier[index];
  return other.name == resource.name && other.kind == resource.kind && other.access == resource.access &&
         other.dimension == resource.dimension && other.multisampled == resource.multisampled &&
         other.sampled == resource.sampled && other.texel_format == resource.texel_format &&
         other.min_binding_size == resource.min_binding_size;
}

/// The entries among which `resource` must find its own.
constexpr View<BindGroupLayoutEntry> entries_for(const PipelineLayout& layout, const ShaderResource& resource) {
  const View<BindGroupLayout> groups = layout.bind_group_layouts;
  return resource.group < groups.size() ? entries_of(groups[resource.group]) : View<BindGroupLayoutEntry>{};
}

/// Whether the entry for `resource` may be among those that are not checked.
constexpr bool may_be_unchecked(const PipelineLayout& layout, const ShaderResource& resource) {
  if (resource.group >= layout.bind_group_layouts.size()) return false;
  const BindGroupLayout& group = layout.bind_group_layouts[resource.group];
  for (const BindGroupLayoutEntry& entry : entries_of(group)) {
    if (entry.unchecked && (entry.binding == resource.binding || entry.binding == unknown_binding)) return true;
  }
  return !group.unused && !group.entries;
}

template <class Sink>
constexpr void check_binding_numbers(const Check<Sink>& check, ShaderStage stage, View<ShaderResource> resources) {
  for (std::size_t index = 0; index < resources.size(); ++index) {
    const std::size_t first = find_same_number(resources, resources[index]);
    if (first == index) continue;
    report_step(check, {.stage = stage, .target = first, .other = index}, Rule::resource_duplicate,
                ResourceStep::variables);
  }
}

/// A stage's variables against a layout that is not "auto".
template <class Sink>
constexpr void check_resources(const Check<Sink>& check, ShaderStage stage, const StaticUse& uses,
                               View<ShaderResource> earlier) {
  const PipelineLayout& layout = *check.options.layout;
  for (std::size_t index = 0; index < uses.resources.size(); ++index) {
    const ShaderResource& resource = uses.resources[index];
    const View<BindGroupLayoutEntry> entries = entries_for(layout, resource);
    const Finding about{
        .stage = stage, .group = resource.group, .entry = find_binding(entries, resource.binding), .other = index};
    const auto fault = [&](Rule rule, ResourceStep broken, std::uint64_t actual = 0, std::uint64_t expected = 0) {
      // A variable that repeats a number has been reported for that.
      if (find_same_number(uses.resources, resource) != index) return;
      if (rule == Rule::resource_visibility || !is_shared_with(earlier, resource))
        report_step(check, about, rule, broken, actual, expected);
    };
    if (about.entry == none) {
      if (!may_be_unchecked(layout, resource)) fault(Rule::resource_missing, {});
      continue;
    }
    const BindGroupLayoutEntry& entry = entries[about.entry];
    if ((entry.visibility & visibility_of(stage)) == 0) fault(Rule::resource_visibility, {});
    if (!serves(entry, entry_for(resource, stage))) {
      fault(Rule::resource_type, ResourceStep::misfit);
    } else if (kind_of(entry) == EntryKind::buffer && entry.buffer.min_binding_size != 0) {
      if (!resource.min_binding_size) {
        fault(Rule::unevaluated_size, {});
      } else if (entry.buffer.min_binding_size < *resource.min_binding_size) {
        fault(Rule::resource_size, ResourceStep::min_binding_size, entry.buffer.min_binding_size,
              *resource.min_binding_size);
      }
    }
  }
  if (layout.immediate_size && *layout.immediate_size < uses.immediate_size) {
    report_step(check, {.stage = stage}, Rule::resource_size, ResourceStep::immediate_size, *layout.immediate_size,
                uses.immediate_size);
  }
}

/// A filtering sampler needs a texture that can be filtered.
template <class Sink>
constexpr void check_filtering(const Check<Sink>& check, ShaderStage stage, const StaticUse& uses) {
  const PipelineLayout& layout = *check.options.layout;
  for (std::size_t index = 0; index < uses.texture_uses.size(); ++index) {
    const TextureUse& use = uses.texture_uses[index];
    if (!use.sampler || uses.resources[*use.sampler].kind != ResourceKind::sampler) continue;
    const ShaderResource& sampler = uses.resources[*use.sampler];
    const ShaderResource& texture = uses.resources[use.texture];
    const std::size_t sampler_entry = find_binding(entries_for(layout, sampler), sampler.binding);
    const std::size_t texture_entry = find_binding(entries_for(layout, texture), texture.binding);
    if (sampler_entry == none || texture_entry == none) continue;
    const BindGroupLayoutEntry& given = entries_for(layout, texture)[texture_entry];
    if (entries_for(layout, sampler)[sampler_entry].sampler.type == SamplerBindingType::filtering &&
        given.texture.sample_type > TextureSampleType::floating && serves(given, entry_for(texture, stage))) {
      report_step(
          check,
          {.stage = stage, .target = index, .group = sampler.group, .entry = sampler_entry, .other = *use.sampler},
          Rule::resource_type, ResourceStep::filtering);
    }
  }
}

/// A stage's share of the default layout.
template <class Sink>
constexpr void check_default_layout(const Check<Sink>& check, ShaderStage stage, const StaticUse& uses,
                                    View<ShaderResource> earlier, LayoutTotals& totals) {
  const std::uint32_t groups = max_bind_groups(check.options.device);
  for (std::size_t index = 0; index < uses.resources.size(); ++index) {
    const ShaderResource& resource = uses.resources[index];
    const BindGroupLayoutEntry entry = entry_for(resource, stage);
    totals.add(entry);
    totals.groups = larger(totals.groups, std::uint64_t{resource.group} + 1);
    if (is_shared_with(earlier, resource)) continue;
    const Finding about{.stage = stage, .target = find_same_number(earlier, resource), .other = index};
    if (resource.group >= groups)
      report_step(check, about, Rule::resource_limit, ResourceStep::groups, resource.group, groups);
    check_entry(check, entry, about);
    if (about.target != none && !serves(entry, entry_for(earlier[about.target], stage))) {
      report_step(check, about, Rule::resource_type, ResourceStep::stages);
    }
  }
  check_immediate_limit(check, stage, align_up(uses.immediate_size, 4));
}

/// What compatibility mode asks of a stage's builtin calls, whatever the layout.
template <class Sink>
constexpr void check_compatible_calls(const Check<Sink>& check, ShaderStage stage, const StaticUse& uses) {
  if (uses.fine_derivatives)
    check.error({.rule = Rule::missing_feature, .cause = Cause::compatibility, .stage = stage});
  // An external texture has three planes for each sampler, and a table besides.
  const auto planes = [&](std::size_t texture) {
    return uses.resources[texture].kind == ResourceKind::external_texture ? 3U : 1U;
  };
  ListMarks used;
  ListMarks sampled;
  std::uint64_t pairs = 0;
  for (std::size_t index = 0; index < uses.texture_uses.size(); ++index) {
    const TextureUse& use = uses.texture_uses[index];
    used.insert(use.texture);
    if (use.sampler) {
      sampled.insert(use.texture);
      pairs += planes(use.texture);
    }
    const bool plain = use.is_load || (use.sampler && uses.resources[*use.sampler].kind == ResourceKind::sampler);
    if (plain && uses.resources[use.texture].kind == ResourceKind::depth_texture) {
      report_step(check, {.stage = stage, .target = index, .other = use.texture}, Rule::resource_type,
                  ResourceStep::depth_use);
    }
  }
  for (std::size_t index = 0; index < uses.resources.size(); ++index) {
    if (!used.contains(index) || uses.resources[index].kind == ResourceKind::storage_texture) continue;
    pairs += (sampled.contains(index) ? 0 : planes(index)) + planes(index) / 3;
  }
  const Device& device = check.options.device;
  const std::uint64_t limit =
      smaller(max_slots(device, BindingSlot::texture, stage), max_slots(device, BindingSlot::sampler, stage));
  if (pairs > limit) report_step(check, {.stage = stage}, Rule::resource_limit, ResourceStep::pairs, pairs, limit);
}

}  // namespace vertexlint::detail
