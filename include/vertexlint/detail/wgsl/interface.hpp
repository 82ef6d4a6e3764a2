#pragma once

#include "../../core/enum_set.hpp"
#include "../../core/shader.hpp"
#include "integer.hpp"
#include "name_table.hpp"
#include "parser.hpp"

namespace vertexlint::detail::wgsl {

enum class DeclarationKind : std::uint8_t { constant, override, variable, alias, structure, function };

/// Only its name is read at first. The rest is read from the text when it is needed.
struct Declaration {
  DeclarationKind kind;
  Word stage;           ///< Of an entry point.
  bool is_handle;       ///< It is a variable with no address space, as a texture or a sampler is.
  std::uint32_t begin;  ///< Of its attributes.
  std::uint32_t name_begin;
  std::uint32_t name_end;
  /// Once it is known: the `Resolved` of a const or an alias, the type of a struct, or the `EntryRecord` of a function.
  std::uint32_t meaning;

  constexpr SourceRange name() const { return {name_begin, name_end}; }
};

/// `other` is a type that could not be read, or that only wgpu has. `boolean` is also a vector of them.
enum class TypeKind : std::uint8_t {
  other,
  numeric,
  boolean,
  matrix,
  atomic,
  array,
  structure,
  buffer,
  handle,
  pointer
};

enum class AddressSpace : std::uint8_t { handle, uniform, storage, immediate, workgroup, private_, function, native };

struct Type {
  TypeKind kind = TypeKind::other;
  ShaderType numeric{};  ///< Also a matrix's column, and the scalar of an atomic or a texture.
  std::uint8_t columns = 1;
  std::uint32_t inner = no_index;   ///< An array's element type, a struct's declaration, or a handle's `Handle`.
  std::uint32_t length_at = 0;      ///< The offset of the length of an array or a buffer, or 0 if it has none.
  std::uint32_t layout = no_index;  ///< Once it is known.
  bool is_wide = false;             ///< Its scalars have 64 bits, as only wgpu's may.
  AddressSpace space{};             ///< Of a pointer, whose `inner` is what it points to.
  Access access{};
};

/// A texture or a sampler.
struct Handle {
  ResourceKind kind{};
  ViewDimension dimension = ViewDimension::d2;
  bool multisampled = false;
  Access access = Access::read;
  SourceRange name{};  ///< Without its template arguments.
  SourceRange texel_format{};
};

/// A const's value or an alias's type.
struct Resolved {
  bool finished = false;
  std::uint32_t type = 0;
  Number number{};
  Fault fault{};
};

/// Where a type's bytes lie. A size or an alignment of 0 is one that `fault` keeps from being known.
struct Layout {
  std::uint64_t size = 0;
  std::uint64_t align = 0;
  std::uint64_t length = 0;  ///< Of an array. One that has none counts as 1.
  std::uint32_t first_member = 0;
  std::uint32_t member_count = 0;
  std::uint32_t depth = 0;  ///< Of the structs and arrays inside it.
  EnumSet<Holding> holds{};
  bool runtime_sized = false;
  bool has_locations = false;  ///< It is a struct of inputs or outputs.
  bool is_element = false;     ///< Of an array that has been laid out.
  Fault fault{};

  /// With the host.
  constexpr bool is_shareable() const { return !holds.contains(Holding::boolean) && !holds.contains(Holding::opaque); }
};

struct MemberLayout {
  SourceRange name{};
  SourceRange spelling{};  ///< Of its type.
  std::uint32_t type = 0;
  bool has_offset = false;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint64_t align = 0;
};

/// An entry point whose variables are a run of `Interface::variables`: the inputs, and then the outputs.
struct EntryRecord {
  std::uint32_t declaration = 0;
  SourceRange name{};
  ShaderStage stage{};
  std::uint32_t first_variable = 0;
  std::uint32_t input_count = 0;
  std::uint32_t output_count = 0;
  BuiltinSet builtin_inputs{};
  BuiltinSet builtin_outputs{};
  std::uint32_t clip_distances = 0;
  bool readable = true;
  /// The offset of a location that was not evaluated, or 0. That is no fault of the module, so it stops only this
  /// entry.
  std::uint32_t unevaluated_at = 0;
};

/// What holds for the whole of a module.
struct Summary {
  FeatureSet features{};
  RuleSet faults{};               ///< Those that stop every entry point, and warnings.
  std::uint32_t fault_at = 0;     ///< The offset of the first error among those.
  bool parsed = false;            ///< If not, nothing is known of the entry points.
  bool is_native = false;         ///< Its directives or its entry points have what only a native device takes.
  std::uint32_t field_count = 0;  ///< The members of all its structs.
};

constexpr Origin origin_of(const Summary& summary, View<ModuleLink> link) {
  return {.module = link, .faults = summary.faults, .fault_at = summary.fault_at, .is_native = summary.is_native};
}

/// What the reader has found in a module. Its parts refer to each other by index, and to the text by offset.
struct Interface {
  constexpr explicit Interface(const Text& source) : text(source), names(source.bytes) {}

  constexpr void report(const Fault& fault) {
    faults.add(fault);
    if (summary.fault_at == 0 && fault.code != Code::unevaluated && fault.code != Code::byte_order_mark)
      summary.fault_at = fault.range.begin;
    if (fault.code != Code::unevaluated) summary.faults |= rule_of(fault.code);
  }

  /// Keeps the first thing that only a native device takes.
  constexpr void note_native(const Fault& fault) {
    if (native.code == Code::none) native = fault;
  }

  Text text;
  Summary summary;
  NameTable names;  ///< Numbered like `declarations`.
  Table<Declaration> declarations;
  Table<EntryRecord> entry_points;
  Table<ShaderVariable> variables;
  Table<Fault> faults;
  Table<std::uint32_t> assertions;  ///< The offset of the condition of each `const_assert`.

  /// These grow as the declarations are asked about.
  Fault native;
  Table<Resolved> resolved;
  Table<Type> types;
  Table<Handle> handles;
  Table<Layout> layouts;
  Table<MemberLayout> members;
};

}  // namespace vertexlint::detail::wgsl
