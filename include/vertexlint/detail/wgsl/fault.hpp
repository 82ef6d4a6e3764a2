#pragma once

#include <cstdint>

#include "../../core/rule.hpp"
#include "../../core/source_range.hpp"

/// The WGSL reader. It runs in constant evaluation too, where compilers allow only so many statements and calls. That
/// is why its inner loops use raw arrays and public members.
namespace vertexlint::detail::wgsl {

/// A comment says what a fault's `subject` and `number` hold. `src/core/words/wgsl.cpp` has the sentences.
enum class Code : std::uint8_t {
  none,

  // The text.
  too_large,
  byte_order_mark,
  not_utf8,
  bad_character,
  needs_preprocessing,
  open_comment,
  open_brace,
  too_deep,  ///< `Nesting`.
  names_collide,
  too_many_declarations,

  // The grammar.
  expected,  ///< `Expected`; the attribute, type or keyword that it follows.
  not_a_declaration,
  reserved_word,
  underscore_name,
  semicolon_in_struct,
  empty_struct,
  late_directive,
  unknown_extension,
  unknown_attribute,    ///< Its name.
  repeated_attribute,   ///< Its name.
  misplaced_attribute,  ///< What it stands on, or nothing for a return value.
  attribute_in_body,
  not_an_entry_point,  ///< The function.
  two_stages,
  workgroup_size,
  declared_twice,
  joined_twice,

  // Types and constants.
  undeclared_name,
  undeclared_type,
  needs_enable,  ///< `Feature`.
  cycle,
  not_a_type,
  not_a_template,
  not_a_const,
  mixed_operators,
  arithmetic,  ///< `Number::Error`.
  unevaluated,
  not_an_integer,
  negative,           ///< The value.
  past_i32,           ///< The value.
  unknown_enumerant,  ///< `Expected`.

  // Inputs and outputs. The subject is the field's name.
  location_and_builtin,
  no_location,
  nested_struct,
  matrix_location,  ///< The column, as its scalar type times 8 plus its components.
  struct_location,
  other_location,
  blend_source,
  dual_source_struct,
  blend_source_stage,
  sampling,
  interpolated_integer,
  not_flat,           ///< The variable.
  builtin_type,       ///< `Builtin`.
  builtin_stage,      ///< `Builtin` times 8, plus the stage times 2, plus 1 for an input.
  repeated_builtin,   ///< `Builtin`.
  repeated_location,  ///< The variable, which follows the one that it repeats.
  compute_location,
  no_position,
  too_many_variables,

  // Memory layout and static use, which only some checks ask for.
  unevaluated_size,
  size_overflow,
  array_length,
  member_align,
  member_size,  ///< The size of the type.
  inner_runtime_array,
  not_shareable,
  no_address_space,
  unbound_resource,
  recursion,
  too_many_uses,
  // The rest of the module's scope.
  component_type,  ///< The type's name; `Component`.
  unknown_language_feature,
  not_plain,    ///< What holds it.
  loose_align,  ///< The member; the alignment of its type.
  size_of_runtime_array,
  past_four_gigabytes,
  access_outside_storage,
  write_only_storage,
  function_space,
  cannot_hold,  ///< The address space; `Holding`.
  initializer,  ///< The variable.
  no_type,
  not_constructible,
  override_type,
  override_id,
  repeated_id,
  initializer_type,  ///< The declaration.
  not_in_constant,   ///< The name's `DeclarationKind`.
  assertion_fails,
  assertion_type,
  workgroup_size_value,
  workgroup_size_type,
  repeated_member_location,  ///< The struct; the location.
  // What a stage reaches. The range is the variable's name.
  workgroup_outside_compute,  ///< The entry point.
  second_immediate,           ///< The entry point.
  shared_binding,             ///< The other variable.
  // What only a native device takes. These do not stop the reader.
  native_only,
  vertex_writes,  ///< The entry point.
};

/// Which types a template takes.
enum class Component : std::uint8_t { scalar, floating, atomic, sampled };

/// What a type holds somewhere inside it, of the things that some address space refuses.
enum class Holding : std::uint8_t {
  boolean,
  atomic,
  wide_atomic,
  array,
  runtime_array,
  override_array,
  opaque,         ///< A texture, a sampler or a pointer.
  tight_uniform,  ///< A layout that needs `uniform_buffer_standard_layout` in a uniform buffer.
};

enum class Nesting : std::uint8_t { braces, parentheses, templates, definitions, types };

enum class Expected : std::uint8_t {
  declaration,
  extension,
  name,
  struct_name,
  function_name,
  attribute_name,
  type,
  expression,
  function_body,
  interpolation,
  sampling,
  builtin,
  address_space,
  access_mode,
  texel_format,
  severity,
  directive_end,
  address_space_end,
  struct_open,
  parameters_open,
  attribute_open,
  template_open,
  call_open,
  colon,
  alias_equals,
  const_equals,
  semicolon,
  parenthesis,
  template_close,
  component_close,
  arguments_close,
  expression_close,
  comma_or_brace,
  comma_or_parenthesis,
};

struct Fault {
  Code code = Code::none;
  SourceRange range{};
  SourceRange subject{};
  std::uint64_t number = 0;
};

constexpr Rule rule_of(Code code) {
  switch (code) {
    case Code::byte_order_mark: return Rule::byte_order_mark;
    case Code::not_flat: return Rule::interstage_interpolation;
    case Code::shared_binding: return Rule::resource_duplicate;
    case Code::unevaluated: return Rule::unevaluated_location;
    case Code::unevaluated_size:
    case Code::size_overflow: return Rule::unevaluated_size;
    case Code::too_large:
    case Code::too_deep:
    case Code::names_collide:
    case Code::too_many_declarations:
    case Code::too_many_variables:
    case Code::too_many_uses: return Rule::input_limit;
    default: return Rule::invalid_shader;
  }
}

}  // namespace vertexlint::detail::wgsl
