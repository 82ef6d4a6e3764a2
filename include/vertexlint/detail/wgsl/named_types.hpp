#pragma once

#include "../../core/shader_struct.hpp"
#include "variables.hpp"

/// The types that `type("name")` can ask for, in their public form.
namespace vertexlint::detail::wgsl {

/// A struct, an alias or a variable, whose members are a run of `NamedTypes::members`.
struct NamedType {
  std::uint32_t declaration = 0;
  SourceRange name{};
  std::uint64_t size = 0;
  std::uint64_t align = 0;
  std::uint32_t first_member = 0;
  std::uint32_t member_count = 0;
  std::uint32_t layout = no_index;
  bool is_element = false;
  Fault fault{};  ///< `not_shareable` if it has no bytes that a host could fill.
};

struct NamedTypes {
  struct Run {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  /// Points each of `kept`, which are `members` or a copy of them, at its own members there. While compiling, link only
  /// a copy that is not allocated: GCC 16 takes nothing for a constant once allocated memory has pointed into itself.
  constexpr void link(ShaderMember* kept) const {
    for (std::uint32_t index = 0; index < members.size; ++index) {
      const Run run = nested.items[index];
      if (run.count != 0) kept[index].members = {kept + run.first, run.count};
    }
  }

  Table<NamedType> types;  ///< In source order.
  Table<ShaderMember> members;
  Table<Run> nested;  ///< For each member, those of its struct, which come before it.
};

/// Requires a layout with no fault, which also bounds the recursion.
constexpr MemberType member_type_of(const Interface& module, std::uint32_t index) {
  const Type& type = module.types.items[index];
  if (type.kind == TypeKind::structure || type.kind == TypeKind::buffer) {
    const std::uint64_t size = module.layouts.items[type.layout].size;
    return {.scalar_size = size, .column_stride = size};
  }
  if (type.kind == TypeKind::array) {
    const Layout& layout = module.layouts.items[type.layout];
    MemberType result = member_type_of(module, type.inner);
    (result.length == 0 ? result.rows : result.columns) *= layout.length;
    if (result.length == 0) result.column_stride = layout.size;
    result.length = layout.length;
    result.stride = layout.size / layout.length;
    return result;
  }
  const ScalarType scalar = type.numeric.scalar;
  const ScalarKind kind = scalar == ScalarType::u32   ? ScalarKind::uint
                          : scalar == ScalarType::i32 ? ScalarKind::sint
                                                      : ScalarKind::floating;
  const std::uint64_t size = scalar_size(type);
  const std::uint64_t rows = type.numeric.components;
  const std::uint64_t column = size * (rows == 3 ? 4 : rows);
  if (type.kind == TypeKind::matrix) return {kind, size, rows, type.columns, column, type.columns, column};
  return {kind, size, rows, 1, column, rows == 1 ? 0 : rows, rows == 1 ? 0 : size};
}

class NamedTypeReader {
 public:
  constexpr NamedTypeReader(Interface& module, NamedTypes& result)
      : module_(module), reader_(module), result_(result) {}

  /// Shows `visit` each variable on the way.
  template <class Visit>
  constexpr void read(Visit visit) {
    for (std::uint32_t index = 0; index < module_.declarations.size; ++index) {
      const Declaration& declaration = module_.declarations.items[index];
      if (declaration.kind == DeclarationKind::variable) {
        const Variable variable = read_variable(reader_, declaration);
        visit(variable);
        if (variable.space < AddressSpace::workgroup) add(index, variable.type, variable.spelling, variable.type_fault);
      } else if (declaration.kind == DeclarationKind::structure || declaration.kind == DeclarationKind::alias) {
        Parser name(module_.text, declaration.name_begin);
        const std::uint32_t type = reader_.type(name);
        add(index, type, declaration.name(), name.fault);
      }
    }
    for (NamedType& type : result_.types)
      type.is_element = type.layout != no_index && module_.layouts.items[type.layout].is_element;
  }

 private:
  constexpr void add(std::uint32_t declaration, std::uint32_t type, SourceRange spelling, const Fault& fault) {
    const Layout layout = reader_.layout_of(type, spelling);
    NamedType named{declaration, module_.declarations.items[declaration].name()};
    named.fault = fault.code != Code::none ? fault : layout.fault;
    if (named.fault.code == Code::none && !layout.is_shareable())
      named.fault = {Code::not_shareable, spelling, named.name};
    if (named.fault.code == Code::none) {
      named.layout = module_.types.items[type].layout;
      named.size = layout.size;
      named.align = layout.align;
      named.member_count = layout.member_count == 0 ? 1 : layout.member_count;
      named.first_member =
          layout.member_count == 0
              ? add_member({{}, spelling, type, true, 0, layout.size, layout.align}, layout.runtime_sized)
              : members_of(module_.types.items[type].inner, layout);
    }
    result_.types.add(named);
  }

  /// Any number of aliases and variables share one copy.
  constexpr std::uint32_t members_of(std::uint32_t structure, const Layout& layout) {
    if (ends_.size == 0) ends_.reset(module_.declarations.size);
    for (std::uint32_t index = 0; ends_.items[structure] == 0 && index < layout.member_count; ++index)
      nested_in(module_.members.items[layout.first_member + index].type);
    for (std::uint32_t index = 0; ends_.items[structure] == 0; ++index) {
      const bool is_last = index + 1 == layout.member_count;
      add_member(module_.members.items[layout.first_member + index], is_last && layout.runtime_sized);
      if (is_last) ends_.items[structure] = result_.members.size;
    }
    return ends_.items[structure] - layout.member_count;
  }

  /// The members of the struct that a type is, or is an array of.
  constexpr NamedTypes::Run nested_in(std::uint32_t index) {
    while (module_.types.items[index].kind == TypeKind::array) index = module_.types.items[index].inner;
    const Type& type = module_.types.items[index];
    if (type.kind != TypeKind::structure) return {};
    const Layout& layout = module_.layouts.items[type.layout];
    return {members_of(type.inner, layout), layout.member_count};
  }

  constexpr std::uint32_t add_member(const MemberLayout& member, bool runtime_sized) {
    result_.nested.add(nested_in(member.type));
    return result_.members.add(
        {module_.text[member.name],
         module_.text[member.spelling],
         member.offset,
         member.size,
         member.align,
         member_type_of(module_, member.type),
         runtime_sized,
         {member.name.end == 0 ? member.spelling.begin : member.name.begin, member.spelling.end}});
  }

  Interface& module_;
  LayoutReader reader_;
  NamedTypes& result_;
  Table<std::uint32_t> ends_;  ///< By declaration, where a struct's members end in the result.
};

/// The public form of a type. `origin` is that of its module.
constexpr ShaderStruct shader_struct_of(const NamedType& type, const Text& text, const ShaderMember* members,
                                        Origin origin) {
  origin.declaration = type.declaration;
  origin.readable = type.fault.code == Code::none;
  origin.found = type.fault.code != Code::not_shareable;
  if (origin.found && !origin.readable) origin.faults |= rule_of(type.fault.code);
  if (origin.fault_at == 0) origin.fault_at = type.fault.range.begin;
  return {text[type.name], type.size, type.align, {members + type.first_member, type.member_count},
          type.is_element, type.name, origin};
}

}  // namespace vertexlint::detail::wgsl
