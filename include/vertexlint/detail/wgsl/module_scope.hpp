#pragma once

#include <algorithm>

#include "assertions.hpp"
#include "static_use.hpp"
#include "workgroup.hpp"

/// Judges every declaration by the WGSL specification, whether or not an entry point uses it. Of a function it reads
/// only the signature, and the names in the body.
namespace vertexlint::detail::wgsl {

/// The functions that a const-expression may call, with a space on both sides of each.
inline constexpr std::string_view const_functions =
    " abs acos acosh all any asin asinh atan atan2 atanh bitcast ceil clamp cos cosh countLeadingZeros countOneBits "
    "countTrailingZeros cross degrees determinant distance dot dot4I8Packed dot4U8Packed exp exp2 extractBits "
    "faceForward firstLeadingBit firstTrailingBit floor fma fract frexp insertBits inverseSqrt ldexp length log log2 "
    "max min mix modf normalize pack2x16float pack2x16snorm pack2x16unorm pack4x8snorm pack4x8unorm pack4xI8 "
    "pack4xI8Clamp pack4xU8 pack4xU8Clamp pow quantizeToF16 radians reflect refract reverseBits round saturate select "
    "sign sin sinh smoothstep sqrt step tan tanh transpose trunc unpack2x16float unpack2x16snorm unpack2x16unorm "
    "unpack4x8snorm unpack4x8unorm unpack4xI8 unpack4xU8 ";

constexpr bool is_const_function(std::string_view name) {
  const char* const text = const_functions.data();
  for (std::size_t at = 1, size = name.size(); at + size < const_functions.size(); ++at) {
    if (text[at - 1] == ' ' && text[at + size] == ' ' && const_functions.substr(at, size) == name) return true;
  }
  return false;
}

class ScopeReader {
 public:
  /// Adds to `faults` those that reading the interface did not find.
  constexpr ScopeReader(Interface& module, Table<Fault>& faults)
      : module_(module), faults_(faults), reader_(module), overrides_(module), field_names_(module.text.bytes) {}

  constexpr void read_declarations() {
    for (std::uint32_t index = 0; index < module_.declarations.size && !is_full(); ++index) {
      const std::uint32_t first_type = module_.types.size;
      const Declaration declaration = module_.declarations.items[index];
      switch (declaration.kind) {
        case DeclarationKind::constant:
        case DeclarationKind::override: read_value(index); break;
        case DeclarationKind::variable: read_global(declaration); break;
        case DeclarationKind::function: read_function(declaration); break;
        case DeclarationKind::structure: read_members(declaration); [[fallthrough]];
        case DeclarationKind::alias: {
          Parser name(module_.text, declaration.name_begin);
          read_type(name);
        }
      }
      // A pointer may stand inside an alias or a constructor, and each is judged once.
      for (std::uint32_t type = first_type; type < module_.types.size; ++type) read_pointer(type, declaration.name());
    }
    for (const std::uint32_t offset : module_.assertions) {
      if (read_names(offset, false)) report(AssertionReader(reader_).read(offset));
    }
    refuse_repeats(ids_, Code::repeated_id, {});
  }

  /// An expression that cannot be evaluated is no fault here. A check that needs its value reports it.
  constexpr void report(const Fault& fault) {
    const Rule rule = rule_of(fault.code);
    if (fault.code == Code::none || is_full() || rule == Rule::unevaluated_location ||
        fault.code == Code::unevaluated_size)
      return;
    for (const Table<Fault>* known : {&module_.faults, &faults_}) {
      for (std::uint32_t index = 0; index < known->size && index < max_diagnostics; ++index) {
        if (known->items[index].range.begin == fault.range.begin) return;
      }
    }
    faults_.add(fault.code == Code::size_overflow ? Fault{Code::past_four_gigabytes, fault.range} : fault);
  }

 private:
  struct Numbered {
    std::uint32_t number;
    SourceRange range;
  };

  /// Past a limit, whatever else depends on the same declarations would only say so again.
  constexpr bool is_full() const {
    return faults_.size > max_diagnostics || module_.summary.faults.contains(Rule::input_limit) ||
           (faults_.size != 0 && rule_of(faults_.items[faults_.size - 1].code) == Rule::input_limit);
  }

  constexpr void refuse_repeats(Table<Numbered>& list, Code code, SourceRange subject) {
    std::sort(list.begin(), list.end(), [](const Numbered& a, const Numbered& b) {
      return a.number != b.number ? a.number < b.number : a.range.begin < b.range.begin;
    });
    for (std::uint32_t index = 1; index < list.size; ++index) {
      if (list[index].number == list[index - 1].number) report({code, list[index].range, subject, list[index].number});
    }
    list.size = 0;
  }

  struct ReadType {
    Type type;
    Layout layout;
    SourceRange spelling;
    bool is_sound;
  };

  constexpr ReadType read_type(Parser& parser) {
    const std::uint32_t begin = parser.token.range.begin;
    const std::uint32_t index = reader_.type(parser);
    const SourceRange spelling{begin, parser.previous_end};
    const Layout layout = reader_.layout_of(index, spelling);
    const Fault& fault = parser.failed() ? parser.fault : layout.fault;
    report(fault);
    if (layout.size > no_index) report({Code::past_four_gigabytes, spelling});
    return {module_.types.items[index], layout, spelling,
            fault.code == Code::none || fault.code == Code::unevaluated_size};
  }

  constexpr void need_constructible(const ReadType& read) {
    const bool is_constructible =
        read.type.kind != TypeKind::buffer && !refused_in(AddressSpace::function, {}, read.layout.holds);
    if (read.is_sound && read.type.kind != TypeKind::other && !is_constructible)
      report({Code::not_constructible, read.spelling});
  }

  constexpr void read_pointer(std::uint32_t index, SourceRange where) {
    const Type type = module_.types.items[index];
    if (type.kind != TypeKind::pointer || module_.types[type.inner].kind == TypeKind::other) return;
    const Fault fault = fault_in_space(reader_, type.inner, where, type.space, type.access);
    // A view of a `buffer` may have no length in any space that a buffer can be in.
    const bool is_view = fault.code == Code::cannot_hold &&
                         static_cast<Holding>(fault.number % 16) == Holding::runtime_array &&
                         (type.space == AddressSpace::workgroup || type.space == AddressSpace::uniform);
    if (!is_view) report(fault);
    if (reader_.layout_of(type.inner, where).size > no_index) report({Code::past_four_gigabytes, where});
  }

  /// Holds the names in an expression to what a constant may use. Returns whether they all pass.
  constexpr bool read_names(std::uint32_t offset, bool takes_overrides) {
    Parser parser(module_.text, offset);
    if (parser.token.kind == ';') parser.unexpected(Expected::expression);
    while (parser.token.kind != ';' && parser.token.kind != end_token) {
      const Token token = parser.token;
      parser.next();
      if (token.kind == '.') parser.next();
      if (token.kind != name_token || token.word == Word::true_ || token.word == Word::false_) continue;
      if (const std::uint32_t index = module_.names.find(token.range); index != no_index) {
        const DeclarationKind kind = module_.declarations.items[index].kind;
        if (kind == DeclarationKind::variable || kind == DeclarationKind::function ||
            (kind == DeclarationKind::override && !takes_overrides))
          parser.fail({Code::not_in_constant, token.range, {}, static_cast<std::uint64_t>(kind)});
      } else if (!is_predeclared(token, parser)) {
        parser.fail({Code::undeclared_name, token.range});
      }
    }
    report(parser.fault);
    return !parser.failed();
  }

  /// `after` stands on what follows the name.
  constexpr bool is_predeclared(const Token& name, Parser& after) {
    Parser type(module_.text, name.range.begin);
    reader_.type(type);
    if (type.fault.code == Code::undeclared_type && type.fault.range.begin == name.range.begin)
      return is_const_function(module_.text[name.range]);
    // A constructor may leave out its template, which is the one fault that a type may have here.
    if (type.failed() && (after.token.kind == '<' || type.fault.code == Code::needs_enable)) after.fail(type.fault);
    return true;
  }

  constexpr void read_initializer(SourceRange name, std::uint32_t type_at, std::uint32_t offset, bool takes_overrides) {
    if (!read_names(offset, takes_overrides)) return;
    if (type_at != 0 && overrides_.contradicts(type_at, offset)) return report({Code::initializer_type, name});
    Parser parser(module_.text, offset);
    Number value = reader_.overridable(parser, false);
    if (type_at != 0 && !parser.failed() && value.type == Number::Type::abstract) {
      Parser spelling(module_.text, type_at);
      const std::uint32_t index = reader_.type(spelling);
      const Type& type = module_.types[index];
      if (type.kind == TypeKind::numeric && !type.is_wide && type.numeric.family() != Family::floating)
        value = coerce(value, type.numeric.scalar == ScalarType::u32 ? Number::Type::u32 : Number::Type::i32);
      if (value.error != Number::Error::none)
        report({Code::arithmetic, name, {}, static_cast<std::uint64_t>(value.error)});
    }
    // With no type, a variable or an override takes an integer as an i32.
    if (type_at == 0 && takes_overrides && value.type == Number::Type::abstract &&
        !fits(value.value, Number::Type::i32))
      report({Code::arithmetic, name, {}, static_cast<std::uint64_t>(Number::Error::overflow)});
    // wgpu's literals of 64 bits are not numbers to the evaluator.
    const bool is_wide_literal = parser.fault.code == Code::arithmetic && module_.text[parser.fault.range].size() > 2 &&
                                 module_.text.bytes[parser.fault.range.end - 2] == 'l';
    is_wide_literal ? module_.note_native(parser.fault) : report(parser.fault);
  }

  /// A const or an override.
  constexpr void read_value(std::uint32_t index) {
    const Declaration declaration = module_.declarations.items[index];
    const bool is_override = declaration.kind == DeclarationKind::override;
    Parser parser(module_.text, declaration.name_end);
    std::uint32_t type_at = 0;
    if (parser.take(':')) {
      type_at = parser.token.range.begin;
      const ReadType read = read_type(parser);
      const bool is_scalar = (read.type.kind == TypeKind::numeric || read.type.kind == TypeKind::boolean) &&
                             read.type.numeric.components == 1;
      if (!read.is_sound) return;
      is_override && !is_scalar ? report({Code::override_type, read.spelling}) : need_constructible(read);
    }
    if (parser.take('=')) {
      read_initializer(declaration.name(), type_at, parser.token.range.begin, is_override);
    } else if (!is_override || parser.token.kind != ';') {
      parser.unexpected(is_override ? Expected::semicolon : Expected::const_equals);
      report(parser.fault);
    } else if (type_at == 0) {
      report({Code::no_type, declaration.name()});
    }
    if (!is_override) return;
    Fault fault;
    const std::optional<std::uint32_t> id = overrides_.read(index, fault).id;
    report(fault);
    if (id && *id > 65535) report({Code::override_id, declaration.name()});
    if (id && fault.code == Code::none) ids_.add({*id, declaration.name()});
  }

  constexpr void read_global(const Declaration& declaration) {
    const Variable variable = read_variable(reader_, declaration);
    report(variable.type_fault);
    if (variable.type_fault.code != Code::none) return;
    report(variable.binding_fault);
    if (variable.spelling.end != 0 && reader_.layout_of(variable.type, variable.spelling).size > no_index)
      report({Code::past_four_gigabytes, variable.spelling});
    if (variable.initializer_at != 0)
      read_initializer(declaration.name(), variable.spelling.begin, variable.initializer_at, true);
  }

  constexpr void refuse_repeat(SourceRange name) {
    if (!field_names_.is_flooded && field_names_.add(name) != no_index) report({Code::declared_twice, name});
  }

  constexpr void read_members(const Declaration& structure) {
    Parser parser(module_.text, structure.name_end);
    parser.next();
    for (Field field; parser.next_field('}', field);) {
      refuse_repeat(field.name);
      if (!field.attributes.has(Word::location) && !field.attributes.has(Word::builtin)) continue;
      IoField read;
      IoFieldReader(reader_, field, read).read(true);
      report(read.fault);
      if (read.fault.code == Code::none && read.kind == IoField::Kind::located && !read.has_blend_source)
        locations_.add({read.variable.location, read.variable.range});
    }
    field_names_.drop_from(0);
    refuse_repeats(locations_, Code::repeated_member_location, structure.name());
  }

  /// Those of an entry point have been read with the interface.
  constexpr void read_function(const Declaration& function) {
    if (function.stage == Word::compute) read_workgroup_size(workgroup_size_of(module_.text, function));
    if (function.stage != Word::none) return;
    Parser parser(module_.text, function.name_end);
    parser.next();
    Field field;
    while (parser.next_field(')', field)) {
      refuse_repeat(field.name);
      Parser spelling(module_.text, field.type.begin);
      const ReadType read = read_type(spelling);
      if (read.type.kind < TypeKind::handle) need_constructible(read);
    }
    field_names_.drop_from(0);
    if (!parser.return_value(field)) return;
    Parser spelling(module_.text, field.type.begin);
    need_constructible(read_type(spelling));
  }

  constexpr void read_workgroup_size(const Attribute& attribute) {
    Parser parser(module_.text, attribute.arguments);
    Number::Type common = Number::Type::abstract;
    for (std::uint32_t count = 0; count == 0 || (parser.take(',') && parser.token.kind != ')' && count < 3); ++count) {
      Parser argument = parser;
      Number size = reader_.overridable(argument, false);
      const std::uint32_t lone = parser.token.kind == name_token ? module_.names.find(parser.token.range) : no_index;
      const std::uint32_t begin = parser.token.range.begin;
      while (parser.token.kind != ',' && parser.token.kind != ')' && !parser.failed())
        parser.token.kind == '(' ? parser.skip_parentheses() : parser.next();
      if (reader_.met_override && lone != no_index && argument.fault.range.end == parser.previous_end &&
          argument.fault.range.begin == begin) {
        const OverrideType type = overrides_.type_of_override(lone);
        if (type == OverrideType::unknown) continue;
        size = {type == OverrideType::u32   ? Number::Type::u32
                : type == OverrideType::i32 ? Number::Type::i32
                                            : Number::Type::not_integer,
                1};
      } else if (argument.failed()) {
        // A template in what was declined has commas of its own, so the rest cannot be told apart.
        return report(argument.fault);
      }
      if (common == Number::Type::abstract) common = size.type;
      if (size.type == Number::Type::not_integer || (size.type != common && size.type != Number::Type::abstract))
        return report({Code::workgroup_size_type, attribute.range()});
      if (size.value < 1 || size.value > no_index) return report({Code::workgroup_size_value, attribute.range()});
    }
    parser.expect(')', Expected::arguments_close);
    report(parser.fault);
  }

  Interface& module_;
  Table<Fault>& faults_;
  LayoutReader reader_;
  OverrideReader overrides_;
  NameTable field_names_;
  Table<Numbered> ids_;
  Table<Numbered> locations_;
};

/// All that is known of a module once every declaration has been judged and every entry point followed.
struct Judgement {
  Table<Fault> faults;       ///< Those that reading the interface did not find.
  Table<UseRecord> records;  ///< By entry point.
  Table<std::uint32_t> workgroup_types;
};

/// Requires a module that `read_interface` has parsed.
constexpr void judge(Interface& module, UseStorage& storage, Judgement& result) {
  ScopeReader scope(module, result.faults);
  scope.read_declarations();
  UseReader uses(module, storage, result.workgroup_types);
  for (const EntryRecord& entry : module.entry_points) {
    const std::uint32_t index = result.records.add(uses.read(entry.declaration));
    scope.report(result.records[index].fault);
  }
  for (const Fault& fault : uses.read_the_rest()) scope.report(fault);
}

/// What an entry point uses with these constants, or the fault that keeps it from being known.
constexpr Scan scan_of(Interface& module, const Judgement& judged, const UseStorage& storage, std::uint32_t declaration,
                       View<PipelineConstant> constants) {
  const UseRecord& record = judged.records[module.declarations[declaration].meaning];
  const bool is_native = module.native.code != Code::none;
  if (judged.faults.size != 0) return {.fault = rule_of(judged.faults[0].code), .is_native = is_native};
  if (record.fault.code != Code::none) return {.fault = rule_of(record.fault.code), .is_native = is_native};
  StaticUse uses = use_of(record, storage);
  if (module.declarations[declaration].stage == Word::compute) {
    WorkgroupReader(module, uses, constants)
        .read(declaration, {judged.workgroup_types.items + record.first_workgroup_type, record.workgroup_type_count});
  }
  return {uses, std::nullopt, is_native};
}

}  // namespace vertexlint::detail::wgsl
