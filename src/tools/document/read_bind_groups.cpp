#include <fmt/format.h>

#include "../../core/model/state_names.hpp"
#include "../../core/text/words.hpp"
#include "keys.hpp"
#include "parsed_pipeline.hpp"
#include "vertexlint/detail/rules/bind_groups.hpp"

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
  return {.binding = state.integer<std::uint32_t>(value["binding"]).value_or(unknown_binding),
          .visibility = state.integer<std::uint32_t>(value["visibility"]).value_or(0),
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

/// Marks an entry that the rules cannot judge because of what `value` leaves out, and says so.
void note_absent_member(StateFields& state, Value value, BindGroupLayoutEntry& entry) {
  const std::string_view required = !unless_null(value["binding"])      ? "binding"
                                    : !unless_null(value["visibility"]) ? "visibility"
                                                                        : "";
  if (state.complete) {
    // The rules find an absent kind or format.
    entry.unchecked = !required.empty();
    if (entry.unchecked) {
      state.fields.report(Rule::resource_entry, value, fmt::format("the entry has no {}", required),
                          required == "binding" ? "give the number in the variable's @binding"
                                                : "vertex is 1, fragment is 2 and compute is 4");
    }
    return;
  }
  std::string_view absent = required;
  if (kind_of(entry) == EntryKind::absent) absent = "kind, such as buffer or texture";
  if (kind_of(entry) == EntryKind::storage_texture && entry.storage_texture.format.empty()) absent = "format";
  entry.unchecked = !absent.empty();
  if (entry.unchecked)
    state.fields.report(Rule::not_checked, value, fmt::format("the entry is not checked, since it has no {}", absent));
}

/// For a layout or a group whose list `key` is not spelled out. It stands for one that is made elsewhere, unless it
/// looks like a slip.
void note_unlisted(json::Fields& fields, Value value, std::string_view what, std::string_view key, json::Names keys) {
  if (value.is(json::Type::object)) {
    for (const Value member : value) {
      const std::string_view typed = member.key().string();
      if (typed != key && nearest(typed, {&key, 1}) == key)
        return fields.check_keys(value, fmt::format("a {}", what), {keys});
    }
  }
  fields.report(Rule::not_checked, value,
                fmt::format("the {} is not checked, since it has no list of \"{}\"", what, key));
}

/// The result points into `entries`.
BindGroupLayout read_group(StateFields& state, Value value, std::vector<BindGroupLayoutEntry>& entries) {
  if (value.is(json::Type::null)) return unused_group;
  if (!value["entries"].is(json::Type::array)) {
    note_unlisted(state.fields, value, "bind group layout", "entries", keys::bind_group_layout);
    return {};
  }
  state.fields.check_keys(value, "a bind group layout", {keys::bind_group_layout});
  for (const Value entry : value["entries"]) {
    // One too many is enough for the rules to refuse the list.
    if (entries.size() > max_listed) break;
    if (state.fields.object(entry)) note_absent_member(state, entry, entries.emplace_back(read_entry(state, entry)));
  }
  return {.entries = View<BindGroupLayoutEntry>(entries),
          .label = value["label"].is(json::Type::string) ? value["label"].string() : ""};
}

}  // namespace

Owned<PipelineLayout> read_pipeline_layout(StateFields& state, Value value) {
  Owned<PipelineLayout> parsed;
  if (!unless_null(value)) {
    // webgpu.h's null layout is "auto" too.
    if (state.complete) parsed.push_back(auto_layout);
    return parsed;
  }
  if (value.is(json::Type::string) && fold_name(value.string()) == "auto") {
    constexpr std::string_view spelling[] = {"auto"};
    if (state.choice<std::size_t>(value, spelling)) parsed.push_back(auto_layout);
    return parsed;
  }
  if (!value["bindGroupLayouts"].is(json::Type::array)) {
    note_unlisted(state.fields, value, "pipeline layout", "bindGroupLayouts", keys::pipeline_layout);
    return parsed;
  }
  state.fields.check_keys(value, "a pipeline layout", {keys::pipeline_layout});
  std::vector<BindGroupLayout> groups;
  std::vector<std::vector<BindGroupLayoutEntry>> entries;
  for (const Value group : value["bindGroupLayouts"]) {
    if (groups.size() <= max_listed) groups.push_back(read_group(state, group, entries.emplace_back()));
  }
  std::optional<std::uint32_t> immediate_size = state.integer<std::uint32_t>(value["immediateSize"]);
  if (state.complete && !immediate_size) immediate_size = 0;
  parsed.push_back({groups, immediate_size});
  return parsed;
}

}  // namespace vertexlint::detail
