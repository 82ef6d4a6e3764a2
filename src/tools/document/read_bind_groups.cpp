#include "../../core/model/state_names.hpp"
#include "keys.hpp"
#include "parsed_pipeline.hpp"
#include "vertexlint/detail/rules/arguments.hpp"

namespace vertexlint::detail {
namespace {

using json::Value;

/// The type that `kind` gives under `key`, or `unused` if there is no `kind`. The first of the names is the default.
template <class Type>
Type read_binding_type(StateFields& state, Value kind, std::string_view key, json::Names names) {
  return kind ? static_cast<Type>(1 + state.choice<std::size_t>(kind[key], names).value_or(0)) : Type::unused;
}

ViewDimension read_dimension(StateFields& state, Value kind) {
  return state.choice<ViewDimension>(kind["viewDimension"], view_dimension_names).value_or(ViewDimension::d2);
}

BindGroupLayoutEntry read_entry(StateFields& state, Value value) {
  state.fields.check_keys(value, "a bind group layout entry", {keys::entry});
  const Value buffer = state.dictionary(value["buffer"], "a buffer binding", keys::buffer_binding);
  const Value sampler = state.dictionary(value["sampler"], "a sampler binding", keys::sampler_binding);
  const Value texture = state.dictionary(value["texture"], "a texture binding", keys::texture_binding);
  const Value storage =
      state.dictionary(value["storageTexture"], "a storage texture binding", keys::storage_texture_binding);
  return {.binding = state.integer<std::uint32_t>(value["binding"]),
          .visibility = state.integer<std::uint32_t>(value["visibility"]),
          .buffer = {read_binding_type<BufferBindingType>(state, buffer, "type", buffer_type_names),
                     state.flag(buffer["hasDynamicOffset"]).value_or(false),
                     state.integer<std::uint64_t>(buffer["minBindingSize"]).value_or(0)},
          .sampler = {read_binding_type<SamplerBindingType>(state, sampler, "type", sampler_type_names)},
          .texture = {read_binding_type<TextureSampleType>(state, texture, "sampleType", sample_type_names),
                      read_dimension(state, texture), state.flag(texture["multisampled"]).value_or(false)},
          .storage_texture = {read_binding_type<StorageTextureAccess>(state, storage, "access", storage_access_names),
                              state.format(storage["format"]), read_dimension(state, storage)},
          .external_texture = static_cast<bool>(state.fields.object(unless_null(value["externalTexture"])))};
}

BindGroupLayout read_group(StateFields& state, Value value, ParsedPipelineLayout& parsed) {
  if (value.is(json::Type::null)) return unused_group;
  if (!value["entries"].is(json::Type::array)) return {};
  state.fields.check_keys(value, "a bind group layout", {keys::bind_group_layout});
  std::vector<BindGroupLayoutEntry> entries;
  for (const Value entry : value["entries"]) {
    // One too many is enough for the rules to refuse the list.
    if (entries.size() > max_listed) break;
    if (state.fields.object(entry)) entries.push_back(read_entry(state, entry));
  }
  BindGroupLayout group{.entries = View<BindGroupLayoutEntry>(),
                        .label = value["label"].is(json::Type::string) ? value["label"].string() : ""};
  if (!entries.empty()) group.entries = parsed.entries.emplace_back(std::move(entries));
  return group;
}

}  // namespace

ParsedPipelineLayout read_pipeline_layout(StateFields& state, Value value) {
  ParsedPipelineLayout parsed;
  // webgpu.h's null layout is "auto" too.
  if (value.is(json::Type::string) ? value.string() == "auto" : state.complete && !unless_null(value)) {
    parsed.layout = auto_layout;
  }
  if (!value["bindGroupLayouts"].is(json::Type::array)) return parsed;
  state.fields.check_keys(value, "a pipeline layout", {keys::pipeline_layout});
  for (const Value group : value["bindGroupLayouts"]) {
    if (parsed.groups.size() <= max_listed) parsed.groups.push_back(read_group(state, group, parsed));
  }
  parsed.layout = {.bind_group_layouts = parsed.groups,
                   .immediate_size = state.integer<std::uint32_t>(value["immediateSize"]),
                   .partial = !state.complete};
  if (state.complete && !parsed.layout->immediate_size) parsed.layout->immediate_size = 0;
  return parsed;
}

}  // namespace vertexlint::detail
