#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "../../core/model/module_data.hpp"
#include "cpp_names.hpp"
#include "vertexlint/output.hpp"

namespace vertexlint {
namespace {

using detail::cpp_literal;
using detail::CppScope;

template <class Enum, std::size_t N>
std::string set_of(EnumSet<Enum> set, std::string_view type, const std::string_view (&names)[N]) {
  std::string list;
  for (std::size_t index = 0; index < N; ++index) {
    if (set.contains(static_cast<Enum>(index)))
      list += fmt::format("{}::vertexlint::{}::{}", list.empty() ? "" : ", ", type, names[index]);
  }
  std::replace(list.begin(), list.end(), '-', '_');
  return '{' + list + '}';
}

/// Appends the array and the location constants, and returns what to initialise a view of them with.
std::string_view append_side(std::string& text, std::string_view array, std::string_view constants,
                             View<ShaderVariable> variables, CppScope scope) {
  if (variables.empty()) return "{}";
  text += fmt::format("namespace {} {{\n", constants);
  for (const ShaderVariable& variable : variables) {
    text += fmt::format("inline constexpr ::std::uint32_t {} = {};\n", scope.declare(variable.name), variable.location);
  }
  text +=
      fmt::format("}}  // namespace {}\n\ninline constexpr ::vertexlint::ShaderVariable {}[] = {{\n", constants, array);
  for (const ShaderVariable& variable : variables) {
    text += fmt::format("    {{.name = {}, .location = {}, .type = {{::vertexlint::ScalarType::{}, {}}}",
                        cpp_literal(variable.name), variable.location, name(ShaderType{variable.type.scalar, 1}),
                        variable.type.components);
    if (variable.interpolation != Interpolation::perspective) {
      text += fmt::format(", .interpolation = ::vertexlint::Interpolation::{}", name(variable.interpolation));
    }
    if (variable.sampling != Sampling::unspecified)
      text += fmt::format(", .sampling = ::vertexlint::Sampling::{}", name(variable.sampling));
    text += variable.blend_source == 0 ? "},\n" : ", .blend_source = 1},\n";
  }
  text += "};\n\n";
  return array;
}

/// Appends an array with a line for each item, and returns what to initialise a view of it with.
template <class Item, class Write>
std::string_view append_array(std::string& text, std::string_view type, std::string_view array, View<Item> items,
                              Write write) {
  if (items.empty()) return "{}";
  text += fmt::format("inline constexpr ::vertexlint::{} {}[] = {{\n", type, array);
  for (const Item& item : items) text += fmt::format("    {{{}}},\n", write(item));
  text += "};\n\n";
  return array;
}

/// Enumerators keep their values from release to release.
template <class Enum>
std::string enumerator(std::string_view type, Enum value) {
  return fmt::format("::vertexlint::{}{{{}}}", type, static_cast<int>(value));
}

template <class Number>
std::string optional_number(std::optional<Number> number) {
  return number ? fmt::format("{}U", *number) : "{}";
}

std::string resource_fields(const ShaderResource& resource) {
  return fmt::format("{}, {}, {}, {}, {}, {}, {}, {}, {}, {}", cpp_literal(resource.name), resource.group,
                     resource.binding, enumerator("ResourceKind", resource.kind), enumerator("Access", resource.access),
                     enumerator("ViewDimension", resource.dimension), resource.multisampled,
                     enumerator("Family", resource.sampled), cpp_literal(resource.texel_format.substr(0, 64)),
                     optional_number(resource.min_binding_size));
}

std::string texture_use_fields(const TextureUse& use) {
  return fmt::format("{}, {}, {}", use.texture, optional_number(use.sampler), use.is_load);
}

std::string override_fields(const ShaderOverride& constant) {
  return fmt::format("{}, {}, {}, {}, {}", cpp_literal(constant.name), optional_number(constant.id),
                     enumerator("OverrideType", constant.type), constant.has_default, constant.used);
}

/// `all` is the first member of the module, from which the lists of members are numbered.
std::string member_fields(const ShaderMember& member, const ShaderMember* all) {
  const MemberType& type = member.type;
  return fmt::format("{}, {}, {}, {}, {}, {{{}, {}, {}, {}, {}, {}, {}}}, {}{}", cpp_literal(member.name),
                     cpp_literal(member.type_name), member.offset, member.size, member.align,
                     enumerator("ScalarKind", type.scalar), type.scalar_size, type.rows, type.columns,
                     type.column_stride, type.length, type.stride, member.runtime_sized,
                     member.members.empty() ? "" : fmt::format(", {{}}, from_{}", member.members.data() - all));
}

std::string append_uses(std::string& text, const std::optional<StaticUse>& uses) {
  if (!uses) return "{}";
  const std::string_view resources =
      append_array(text, "ShaderResource", "resources", uses->resources, resource_fields);
  const std::string_view textures =
      append_array(text, "TextureUse", "texture_uses", uses->texture_uses, texture_use_fields);
  const std::string_view overrides =
      append_array(text, "ShaderOverride", "overrides", uses->overrides, override_fields);
  return fmt::format("::vertexlint::StaticUse{{{}, {}, {}, {}, {}}}", resources, textures, overrides,
                     uses->immediate_size, uses->fine_derivatives);
}

/// Whatever `type` would give without a fault.
void append_types(std::string& text, const detail::ModuleData& module, const std::string& identifier,
                  std::set<std::string>& capitals) {
  std::string members;
  std::string types;
  CppScope scope(capitals);
  const std::string lists = scope.declare("member_lists");
  std::map<std::uint32_t, View<ShaderMember>> listed;
  for (const detail::wgsl::NamedType& named : module.named_types().types) {
    if (named.fault.code != detail::wgsl::Code::none) continue;
    const ShaderStruct type = module.type(module.found().text[named.name]);
    const std::string list = fmt::format("from_{}", named.first_member);
    listed.emplace(named.first_member, type.members);
    types += fmt::format("inline constexpr ::vertexlint::ShaderStruct {}{{{}, {}, {}, {}::{}, {}}};\n",
                         scope.declare(type.name), cpp_literal(type.name), type.size, type.align, lists, list,
                         type.is_element);
  }
  // In this order, the members of a nested struct are declared before the member that points to them.
  for (const auto& [first, list] : listed) {
    append_array(members, "ShaderMember", fmt::format("from_{}", first), list,
                 [&](const ShaderMember& member) { return member_fields(member, module.named_types().members.items); });
  }
  if (!types.empty())
    text +=
        fmt::format("\nnamespace {0} {{\nnamespace {1} {{\n\n{2}}}  // namespace {1}\n\n{3}\n}}  // namespace {0}\n",
                    identifier, lists, members, types);
}

void append_entry_point(std::string& text, const detail::ModuleData& module, const EntryPoint& entry,
                        const std::string& identifier, std::set<std::string>& capitals) {
  text += fmt::format("\nnamespace {} {{\n\n", identifier);
  const std::string_view inputs = append_side(text, "inputs", "location", entry.inputs, CppScope(capitals));
  const std::string_view outputs = append_side(text, "outputs", "output_location", entry.outputs, CppScope(capitals));
  const std::string uses = append_uses(text, module.scan(entry.origin.declaration).uses);
  text += fmt::format(
      "inline constexpr ::vertexlint::EntryPoint entry_point{{\n"
      "    .name = {},\n    .stage = ::vertexlint::ShaderStage::{},\n    .inputs = {},\n    .outputs = {},\n"
      "    .builtin_inputs = {},\n    .builtin_outputs = {},\n    .clip_distances = {},\n    .features = {},\n    "
      ".uses = {},\n"
      "}};\n\n}}  // namespace {}\n",
      cpp_literal(entry.name), name(entry.stage), inputs, outputs,
      set_of(entry.builtin_inputs, "Builtin", detail::builtin_names),
      set_of(entry.builtin_outputs, "Builtin", detail::builtin_names), entry.clip_distances,
      set_of(entry.features, "Feature", detail::feature_names), uses, identifier);
}

std::string qualified(std::string_view name_space, std::set<std::string>& capitals) {
  std::string path;
  for (std::size_t at = 0; at <= name_space.size();) {
    const std::size_t end = std::min(name_space.find("::", at), name_space.size());
    const std::string part = CppScope(capitals).declare(name_space.substr(at, end - at));
    // The global `main` is a function.
    path += at == 0 ? (part == "main" ? "main_" : part) : "::" + part;
    at = end + 2;
  }
  return path;
}

/// "lit" for "shaders/lit.wgsl", and for "main.cpp#lit".
std::string stem_of(const ShaderModule& module) {
  std::string path = module.report().path;
  path.erase(0, path.find_last_of("/\\") + 1);
  const std::size_t end = path.find_last_of(".#");
  return end != std::string::npos && path[end] == '#' ? path.substr(end + 1) : path.substr(0, end);
}

/// FNV-1a, which gives the same on every platform.
std::uint64_t fingerprint(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3U;
  return hash;
}

}  // namespace

std::string to_cpp(std::span<const ShaderModule> modules, std::string_view name_space) {
  std::string body;
  std::set<std::string> capitals;
  CppScope stems(capitals);
  for (const ShaderModule& module : modules) {
    const std::string full_name = qualified(name_space, capitals) + "::" + stems.declare(stem_of(module));
    const detail::ModuleData& data = detail::data_of(module);
    std::string names;
    CppScope entries(capitals);
    for (const EntryPoint& entry : module.entry_points())
      append_entry_point(names, data, entry, entries.declare(entry.name), capitals);
    append_types(names, data, entries.declare("types"), capitals);
    // Two shaders of one name, in two libraries of one program, must not share their symbols.
    body += fmt::format(
        "\nnamespace {0} {{\ninline namespace content_{1:016x} {{\n{2}\n}}  // namespace content_{1:016x}\n}}  // "
        "namespace {0}\n",
        full_name, fingerprint(names), names);
  }

  std::string head =
      "// Written by vertexlint reflect. Change the shader, not this file.\n#pragma once\n\n#include "
      "<vertexlint/core/shader_struct.hpp>\n";
  for (const std::string& identifier : capitals) {
    head += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", identifier);
    body += fmt::format("#pragma pop_macro(\"{}\")\n", identifier);
  }
  return head + body;
}

}  // namespace vertexlint
