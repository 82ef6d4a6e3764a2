#include "reflection.hpp"

#include <fmt/format.h>

#include "../../core/model/module_data.hpp"
#include "../../core/text/utf8.hpp"

namespace vertexlint::detail {
namespace {

/// Any number of members can name one long type through a short alias.
constexpr std::size_t longest_type_name = 256;

std::string clipped(std::string_view name) {
  std::size_t size = 0;
  while (size < name.size() && size < longest_type_name) size += decode_utf8(name.substr(size)).size;
  return std::string(name.substr(0, size)) + (size < name.size() ? "..." : "");
}

std::optional<std::uint64_t> unless_zero(std::uint64_t number) {
  return number == 0 ? std::nullopt : std::optional(number);
}

std::string handle_name(const wgsl::Interface& module, const wgsl::Type& type) {
  const wgsl::Handle& handle = module.handles[type.inner];
  const std::string_view stem = module.text[handle.name];
  if (handle.kind == ResourceKind::texture) return fmt::format("{}<{}>", stem, name(type.numeric));
  if (handle.kind != ResourceKind::storage_texture) return std::string(stem);
  return fmt::format("{}<{}, {}>", stem, clipped(module.text[handle.texel_format]),
                     name_in(wgsl::access_mode_names, handle.access));
}

/// The type with its aliases and lengths worked out, or nothing if one of them cannot be.
std::string canonical_name(const wgsl::Interface& module, const wgsl::Type& type, std::size_t depth = 0) {
  const std::string_view scalar = name(ShaderType{type.numeric.scalar});
  switch (type.kind) {
    case wgsl::TypeKind::numeric: return std::string(name(type.numeric));
    case wgsl::TypeKind::matrix: return fmt::format("mat{}x{}<{}>", type.columns, type.numeric.components, scalar);
    case wgsl::TypeKind::atomic: return fmt::format("atomic<{}>", scalar);
    case wgsl::TypeKind::structure: return clipped(module.text[module.declarations[type.inner].name()]);
    case wgsl::TypeKind::handle: return handle_name(module, type);
    case wgsl::TypeKind::array: break;
    default: return {};
  }
  const std::uint64_t length = type.layout == wgsl::no_index ? 0 : module.layouts[type.layout].length;
  const std::string element =
      length == 0 || depth * 8 > longest_type_name ? "" : canonical_name(module, module.types[type.inner], depth + 1);
  if (element.empty()) return {};
  return type.length_at == 0 ? fmt::format("array<{}>", element) : fmt::format("array<{}, {}>", element, length);
}

std::string type_name(const wgsl::Interface& module, std::uint32_t type, SourceRange spelling) {
  std::string canonical = canonical_name(module, module.types[type]);
  return canonical.empty() ? clipped(module.text[spelling]) : canonical;
}

}  // namespace

std::vector<ReflectedStruct> reflect_structs(const ModuleData& module) {
  const wgsl::NamedTypes& named = module.named_types();
  const std::lock_guard lock(module.tables_mutex);
  const wgsl::Interface& found = module.found();
  std::vector<ReflectedStruct> structs;
  for (const wgsl::NamedType& type : named.types) {
    const wgsl::Declaration& declaration = found.declarations[type.declaration];
    if (declaration.kind != wgsl::DeclarationKind::structure) continue;
    const wgsl::Layout& layout = found.layouts[found.types[declaration.meaning].layout];
    // The numbers of a struct that WGSL refuses would mean nothing.
    if (!layout.is_shareable() ||
        (layout.fault.code != wgsl::Code::none && wgsl::rule_of(layout.fault.code) == Rule::invalid_shader))
      continue;
    structs.push_back(
        {found.text[type.name], unless_zero(layout.size), unless_zero(layout.align), layout.has_locations});
    for (const wgsl::MemberLayout& member : std::span(found.members.items + layout.first_member, layout.member_count)) {
      structs.back().members.push_back({found.text[member.name], type_name(found, member.type, member.spelling),
                                        member.has_offset ? std::optional(member.offset) : std::nullopt,
                                        unless_zero(member.size), unless_zero(member.align)});
    }
  }
  return structs;
}

std::vector<ReflectedResource> reflect_resources(const ModuleData& module) {
  const std::span<const wgsl::Variable> variables = module.resources();
  const std::lock_guard lock(module.tables_mutex);
  std::vector<ReflectedResource> resources;
  resources.reserve(variables.size());
  for (const wgsl::Variable& variable : variables) {
    const auto number = [&](std::uint64_t value) {
      return variable.binding_fault.code == wgsl::Code::none ? std::optional(value) : std::nullopt;
    };
    const ShaderResource& resource = variable.resource;
    resources.push_back({resource.name, type_name(module.found(), variable.type, variable.spelling),
                         number(resource.group), number(resource.binding), resource.min_binding_size});
  }
  return resources;
}

std::optional<std::vector<std::string_view>> reflect_uses(const ModuleData& module, const EntryPoint& entry) {
  const wgsl::UseRecord& record = module.use_record(entry.origin.declaration);
  if (wgsl::rule_of(record.fault.code) == Rule::input_limit) return std::nullopt;
  std::vector<std::string_view> names;
  for (const ShaderResource& resource : wgsl::use_of(record, module.use_storage()).resources)
    names.push_back(resource.name);
  return names;
}

}  // namespace vertexlint::detail
