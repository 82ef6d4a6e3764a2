#pragma once

#include "declarations.hpp"
#include "memory_layout.hpp"

/// Module-scope variables.
namespace vertexlint::detail::wgsl {

/// `other` is one that the pipeline has no part in, such as `private`.
enum class AddressSpace : std::uint8_t { other, handle, uniform, storage, immediate, workgroup };

struct Variable {
  AddressSpace space = AddressSpace::handle;
  std::uint32_t type = 0;  ///< Not read in an `other` space.
  SourceRange spelling{};  ///< Of the type.
  ShaderResource resource{};
  Fault type_fault{};
  Fault binding_fault{};

  constexpr bool is_resource() const { return space != AddressSpace::other && space < AddressSpace::immediate; }
};

constexpr AddressSpace address_space_of(std::string_view name) {
  if (name == "uniform") return AddressSpace::uniform;
  if (name == "storage") return AddressSpace::storage;
  if (name == "workgroup") return AddressSpace::workgroup;
  return name == "immediate" ? AddressSpace::immediate : AddressSpace::other;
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
  const Interface& module = reader.module;
  const SourceRange name = declaration.name();
  Variable variable{.resource = {.name = module.text[name], .range = name}};
  ShaderResource& resource = variable.resource;
  Parser parser(module.text, declaration.begin);
  Attributes attributes;
  parser.attributes(attributes);
  parser.next();
  if (parser.take('<')) {
    variable.space = address_space_of(module.text[parser.enumerant_argument(Expected::address_space).range]);
    if (variable.space == AddressSpace::other) return variable;
    if (parser.take(',') && parser.token.kind != '>') resource.access = read_access_mode(module.text, parser);
    parser.close_template();
  }
  parser.next();
  parser.expect(':', Expected::colon);
  const std::uint32_t begin = parser.token.range.begin;
  variable.type = reader.type(parser);
  variable.spelling = {begin, parser.previous_end};

  if (variable.space == AddressSpace::workgroup) return variable;
  if (variable.space != AddressSpace::handle) {
    const Layout layout = reader.layout_of(variable.type, variable.spelling);
    resource.kind =
        variable.space == AddressSpace::storage ? ResourceKind::storage_buffer : ResourceKind::uniform_buffer;
    if (layout.fault.code == Code::none && layout.shareable) {
      resource.min_binding_size = layout.size;
    } else if (rule_of(layout.fault.code) != Rule::unevaluated_size) {
      parser.fail(layout.fault.code != Code::none ? layout.fault : Fault{Code::not_shareable, variable.spelling, name});
    }
  } else if (module.types[variable.type].kind == TypeKind::handle) {
    take_handle(module, module.types[variable.type], resource);
  } else {
    parser.fail({Code::no_address_space, name});
    variable.space = AddressSpace::other;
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
