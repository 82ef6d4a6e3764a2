#pragma once

#include "declarations.hpp"
#include "memory_layout.hpp"

/// Module-scope variables.
namespace vertexlint::detail::wgsl {

struct Variable {
  AddressSpace space = AddressSpace::handle;
  std::uint32_t type = 0;
  SourceRange spelling{};  ///< Of the type. A private variable may have none.
  std::uint32_t initializer_at = 0;
  ShaderResource resource{};
  Fault type_fault{};
  Fault binding_fault{};

  constexpr bool is_resource() const { return space < AddressSpace::immediate; }
};

/// What keeps a type out of an address space, by the specification's tables of address spaces and of storable types.
constexpr std::optional<Holding> refused_in(AddressSpace space, Access access, EnumSet<Holding> holds) {
  using enum Holding;
  EnumSet<Holding> refused{opaque, override_array, runtime_array, atomic};
  if (space == AddressSpace::uniform) refused |= boolean;
  if (space == AddressSpace::immediate) refused |= {boolean, array};
  if (space == AddressSpace::workgroup) refused = {opaque, runtime_array, wide_atomic};
  if (space == AddressSpace::storage) {
    refused = {opaque, override_array, boolean};
    if (access != Access::read_write) refused |= atomic;
  }
  for (const Holding holding : {opaque, boolean, override_array, wide_atomic, atomic, array, runtime_array}) {
    if (refused.contains(holding) && holds.contains(holding)) return holding;
  }
  return std::nullopt;
}

/// What is wrong with a variable or a pointer of this type in this space, if anything.
constexpr Fault fault_in_space(LayoutReader& reader, std::uint32_t type, SourceRange spelling, AddressSpace space,
                               Access access) {
  const Layout layout = reader.layout_of(type, spelling);
  if (layout.fault.code != Code::none && rule_of(layout.fault.code) != Rule::unevaluated_size) return layout.fault;
  std::optional<Holding> refused = refused_in(space, access, layout.holds);
  if (reader.module.types[type].kind == TypeKind::buffer) {
    const bool fits =
        space == AddressSpace::storage || space == AddressSpace::uniform || space == AddressSpace::workgroup;
    refused = fits ? std::nullopt : std::optional(Holding::opaque);
  }
  if (!refused) return {};
  return {
      Code::cannot_hold, spelling, {}, static_cast<std::uint64_t>(space) * 16 + static_cast<std::uint64_t>(*refused)};
}

constexpr void take_handle(const Interface& module, const Type& type, ShaderResource& resource) {
  const Handle& handle = module.handles[type.inner];
  resource.kind = handle.kind;
  resource.access = handle.access;
  resource.dimension = handle.dimension;
  resource.multisampled = handle.multisampled;
  resource.sampled = type.numeric.family();
  resource.texel_format = module.text[handle.texel_format];
}

constexpr Variable read_variable(LayoutReader& reader, const Declaration& declaration) {
  Interface& module = reader.module;
  const SourceRange name = declaration.name();
  Variable variable{.resource = {.name = module.text[name], .range = name}};
  ShaderResource& resource = variable.resource;

  Parser parser(module.text, declaration.begin);
  Attributes attributes;
  parser.attributes(attributes);
  parser.next();
  if (parser.take('<')) {
    variable.space = read_address_space(module, parser);
    if (variable.space == AddressSpace::function) parser.fail({Code::function_space, name});
    resource.access = read_access_in(variable.space, module.text, parser);
  }
  parser.next();
  if (variable.space != AddressSpace::private_ || parser.token.kind == ':') {
    parser.expect(':', Expected::colon);
    const std::uint32_t begin = parser.token.range.begin;
    variable.type = reader.type(parser);
    variable.spelling = {begin, parser.previous_end};
  }
  if (parser.take('=')) {
    variable.initializer_at = parser.token.range.begin;
    if (variable.space != AddressSpace::private_) parser.fail({Code::initializer, name});
  } else if (variable.spelling.end == 0 || parser.token.kind != ';') {
    parser.token.kind == ';' ? parser.fail({Code::no_type, name}) : parser.unexpected(Expected::semicolon);
  }

  if (variable.spelling.end == 0 || variable.space == AddressSpace::native) {
    // There is no type to judge.
  } else if (variable.space != AddressSpace::handle) {
    const Layout layout = reader.layout_of(variable.type, variable.spelling);
    resource.kind =
        variable.space == AddressSpace::storage ? ResourceKind::storage_buffer : ResourceKind::uniform_buffer;
    resource.needs_standard_layout =
        variable.space == AddressSpace::uniform && layout.holds.contains(Holding::tight_uniform);
    if (layout.fault.code == Code::none && layout.is_shareable()) resource.min_binding_size = layout.size;
    Fault fault = fault_in_space(reader, variable.type, variable.spelling, variable.space, resource.access);
    if (fault.code == Code::cannot_hold) fault.subject = name;
    if (fault.code != Code::none) parser.fail(fault);
  } else if (module.types[variable.type].kind == TypeKind::handle) {
    take_handle(module, module.types[variable.type], resource);
  } else {
    if (module.types[variable.type].kind != TypeKind::other) parser.fail({Code::no_address_space, name});
    variable.space = AddressSpace::native;
  }
  variable.type_fault = parser.fault;

  if (!variable.is_resource()) return variable;
  if ((attributes.present & resource_attributes) != resource_attributes) {
    variable.binding_fault = {Code::unbound_resource, name};
    return variable;
  }
  resource.group = reader.unsigned_argument(attributes[Word::group], variable.binding_fault);
  resource.binding = reader.unsigned_argument(attributes[Word::binding], variable.binding_fault);
  return variable;
}

}  // namespace vertexlint::detail::wgsl
