#include "entry_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "../model/state_names.hpp"
#include "../text/utf8.hpp"
#include "vertexlint/detail/rules/bind_groups.hpp"

namespace vertexlint::detail {
namespace {

struct EntryMember {
  std::string_view key;
  std::string json;
  bool is_default = false;
};

/// Those inside the member that `kind_key` names.
std::vector<EntryMember> kind_members(const BindGroupLayoutEntry& entry) {
  const auto dimension = [](ViewDimension value) {
    return EntryMember{"viewDimension", quote(name_in(view_dimension_names, value)), value == ViewDimension::d2};
  };
  const auto flag = [](std::string_view key, bool value) { return EntryMember{key, value ? "true" : "false", !value}; };
  switch (kind_of(entry)) {
    case EntryKind::buffer:
      return {{"type", quote(binding_type_name(buffer_type_names, entry.buffer.type))},
              flag("hasDynamicOffset", entry.buffer.has_dynamic_offset),
              {"minBindingSize", std::to_string(entry.buffer.min_binding_size), entry.buffer.min_binding_size == 0}};
    case EntryKind::sampler: return {{"type", quote(binding_type_name(sampler_type_names, entry.sampler.type))}};
    case EntryKind::texture:
      return {{"sampleType", quote(binding_type_name(sample_type_names, entry.texture.sample_type))},
              dimension(entry.texture.view_dimension),
              flag("multisampled", entry.texture.multisampled)};
    case EntryKind::storage_texture:
      return {{"access", quote(binding_type_name(storage_access_names, entry.storage_texture.access))},
              {"format", quote(entry.storage_texture.format)},
              dimension(entry.storage_texture.view_dimension)};
    default: return {};
  }
}

std::string kind_json(const BindGroupLayoutEntry& entry) {
  std::string members;
  for (const EntryMember& member : kind_members(entry)) {
    if (!member.is_default)
      members += fmt::format("{}\"{}\": {}", members.empty() ? "" : ", ", member.key, member.json);
  }
  return '{' + members + '}';
}

}  // namespace

std::string entry_pointer(std::size_t group, std::size_t entry) {
  return fmt::format("/layout/bindGroupLayouts/{}/entries/{}", group, entry);
}

std::string_view kind_key(const BindGroupLayoutEntry& entry) {
  constexpr std::string_view keys[] = {"", "buffer", "sampler", "texture", "storageTexture", "externalTexture"};
  return name_in(keys, kind_of(entry));
}

std::string entry_json(const BindGroupLayoutEntry& entry) {
  return fmt::format(R"({{"binding": {}, "visibility": {}, "{}": {}}})", entry.binding, entry.visibility,
                     kind_key(entry), kind_json(entry));
}

std::vector<StateChange> changes_between(const std::string& pointer, const BindGroupLayoutEntry& before,
                                         const BindGroupLayoutEntry& after) {
  std::vector<StateChange> changes;
  if (after.visibility != before.visibility) {
    changes.push_back({pointer + "/visibility", std::to_string(after.visibility)});
  }
  const std::string kind = fmt::format("{}/{}", pointer, kind_key(after));
  if (kind_of(before) != kind_of(after)) {
    changes.push_back({fmt::format("{}/{}", pointer, kind_key(before)), {}});
    changes.push_back({kind, kind_json(after)});
    return changes;
  }
  const std::vector<EntryMember> old_members = kind_members(before);
  const std::vector<EntryMember> new_members = kind_members(after);
  for (std::size_t index = 0; index < new_members.size(); ++index) {
    const EntryMember& member = new_members[index];
    if (member.json != old_members[index].json)
      changes.push_back({fmt::format("{}/{}", kind, member.key), member.json});
  }
  return changes;
}

std::string entry_phrase(const BindGroupLayoutEntry& entry) {
  switch (kind_of(entry)) {
    case EntryKind::buffer:
      return fmt::format("a \"{}\" buffer", binding_type_name(buffer_type_names, entry.buffer.type));
    case EntryKind::sampler:
      return fmt::format("a \"{}\" sampler", binding_type_name(sampler_type_names, entry.sampler.type));
    case EntryKind::texture:
      return fmt::format("a {}{} \"{}\" texture", entry.texture.multisampled ? "multisampled " : "",
                         name_in(view_dimension_names, entry.texture.view_dimension),
                         binding_type_name(sample_type_names, entry.texture.sample_type));
    case EntryKind::storage_texture: {
      const StorageTextureBindingLayout& storage = entry.storage_texture;
      return fmt::format("a {} \"{}\" storage texture{}{}", name_in(view_dimension_names, storage.view_dimension),
                         binding_type_name(storage_access_names, storage.access), storage.format.empty() ? "" : " of ",
                         printable(storage.format, 40));
    }
    default: return "an external texture";
  }
}

std::string declaration_phrase(const ShaderResource& resource) {
  constexpr std::string_view access_modes[] = {"read", "write", "read_write"};
  const std::string_view access = name_in(access_modes, resource.access);
  std::string shape = fmt::format("{}{}", resource.multisampled ? "multisampled_" : "",
                                  name_in(view_dimension_names, resource.dimension));
  std::replace(shape.begin(), shape.end(), '-', '_');
  switch (resource.kind) {
    case ResourceKind::uniform_buffer: return "var<uniform>";
    case ResourceKind::storage_buffer: return fmt::format("var<storage, {}>", access);
    case ResourceKind::sampler: return "sampler";
    case ResourceKind::comparison_sampler: return "sampler_comparison";
    case ResourceKind::texture:
      return fmt::format("texture_{}<{}>", shape, name(ShaderType{scalar_of(resource.sampled)}));
    case ResourceKind::depth_texture: return "texture_depth_" + shape;
    case ResourceKind::storage_texture:
      return fmt::format("texture_storage_{}<{}, {}>", shape, printable(resource.texel_format, 40), access);
    default: return "texture_external";
  }
}

std::string resource_name(const ShaderResource& resource) {
  return fmt::format("{} at @group({}) @binding({})", quote(resource.name), resource.group, resource.binding);
}

}  // namespace vertexlint::detail
