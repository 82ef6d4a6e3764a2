#pragma once

#include <algorithm>

#include "../rules/stage.hpp"
#include "declarations.hpp"
#include "io_field.hpp"

namespace vertexlint::detail::wgsl {

/// Each entry point gets its own copy of a struct's members, so a small text could otherwise ask for any amount.
inline constexpr std::uint32_t max_variables = std::uint32_t{1} << 20;

/// A name counts once more for each so many bytes, since whatever prints an interface repeats it.
inline constexpr std::uint32_t name_bytes_per_variable = 64;

class EntryPointReader {
 public:
  constexpr explicit EntryPointReader(Interface& module)
      : module_(module), evaluator_(module), field_names_(module.text.bytes) {}

  /// Returns false once the module is past a limit. An entry point with a fault is marked unreadable.
  constexpr bool read(std::uint32_t index) {
    Declaration& function = module_.declarations.items[index];
    const auto stage = static_cast<ShaderStage>(static_cast<int>(function.stage) - static_cast<int>(Word::vertex));
    entry_ = {index, function.name(), stage, module_.variables.size};
    Parser parser(module_.text, function.name_end);
    parser.next();
    Field field;
    while (parser.next_field(')', field)) {
      refuse_repeat(field.name, 0);
      add(read_field(field, false), true);
    }
    field_names_.drop_from(0);
    entry_.input_count = sort_variables(entry_.first_variable);

    const bool inputs_readable = entry_.readable;
    entry_.readable = true;
    if (parser.return_value(field)) add(read_field(field, false), false);
    if (stage == ShaderStage::vertex && entry_.readable && !entry_.builtin_outputs.contains(Builtin::position)) {
      fail({Code::no_position, entry_.name});
    }
    entry_.readable = entry_.readable && inputs_readable;
    entry_.output_count = sort_variables(entry_.first_variable + entry_.input_count);
    check_integers_are_flat();
    function.meaning = module_.entry_points.add(entry_);

    if (fields_met_ > max_variables) module_.report({Code::too_many_variables, entry_.name});
    if (field_names_.is_flooded && entry_.readable) module_.report({Code::names_collide, entry_.name});
    return fields_met_ <= max_variables && !(field_names_.is_flooded && entry_.readable);
  }

 private:
  struct Run {
    std::uint32_t first;
    std::uint32_t end;  ///< 0 until the struct is read.
  };

  constexpr void fail(const Fault& fault) {
    module_.report(fault);
    entry_.readable = false;
  }

  constexpr IoField read_field(const Field& field, bool is_member) {
    IoField result;
    IoFieldReader(evaluator_, field, result).read(is_member);
    if (result.fault.code != Code::none) module_.report(result.fault);
    return result;
  }

  constexpr void refuse_repeat(SourceRange name, std::uint32_t first_of_list) {
    if (field_names_.is_flooded) return;
    const std::uint32_t earlier = field_names_.add(name);
    if (earlier != no_index && earlier >= first_of_list) fail({Code::declared_twice, name});
  }

  constexpr Run members_of(std::uint32_t structure) {
    if (structures_.size == 0) structures_.reset(module_.declarations.size);
    Run& run = structures_.items[structure];
    if (run.end != 0) return run;
    Parser parser(module_.text, module_.declarations.items[structure].name_end);
    parser.next();
    const std::uint32_t first_name = field_names_.size();
    run.first = members_.size;
    for (Field field; parser.next_field('}', field);) {
      refuse_repeat(field.name, first_name);
      members_.add(read_field(field, true));
    }
    run.end = members_.size;
    field_names_.drop_from(first_name);
    if (module_.summary.features.contains(Feature::dual_source_blending)) check_dual_source(structure, run);
    return run;
  }

  constexpr void check_dual_source(std::uint32_t structure, Run run) {
    std::uint32_t located = 0;
    std::uint32_t sources = 0;
    bool alike = true;
    ShaderType type;
    for (const IoField& member : View(members_.items + run.first, run.end - run.first)) {
      if (member.fault.code != Code::none) return;
      if (member.kind != IoField::Kind::located) continue;
      alike = alike && (located++ == 0 || member.variable.type == type);
      type = member.variable.type;
      sources += member.has_blend_source ? 1 : 0;
    }
    if (sources != 0 && (located != 2 || sources != 2 || !alike))
      fail({Code::dual_source_struct, module_.declarations[structure].name()});
  }

  constexpr void add(const IoField& field, bool is_input) {
    fields_met_ += 1 + (field.name.end - field.name.begin) / name_bytes_per_variable;
    if (fields_met_ > max_variables || field.fault.code != Code::none) {
      entry_.readable = false;
      if (field.fault.code == Code::unevaluated) entry_.unevaluated_at = field.fault.range.begin;
    } else if (field.kind == IoField::Kind::located) {
      add_located(field, is_input);
    } else if (field.kind == IoField::Kind::builtin) {
      add_builtin(field, is_input);
    } else {
      const Run run = members_of(field.number);
      for (std::uint32_t index = run.first; index < run.end; ++index) add(members_.items[index], is_input);
    }
  }

  constexpr void add_located(const IoField& field, bool is_input) {
    const ShaderVariable& variable = field.variable;
    const bool passes_between_stages = is_input == (entry_.stage == ShaderStage::fragment);
    if (entry_.stage == ShaderStage::compute) {
      fail({Code::compute_location, variable.range});
    } else if (field.has_blend_source && (is_input || entry_.stage != ShaderStage::fragment)) {
      fail({Code::blend_source_stage, variable.range});
    } else if (field.has_interpolation && !passes_between_stages && lacks_flat(variable)) {
      fail({Code::interpolated_integer, variable.range, field.name});
    } else {
      module_.variables.add(variable);
    }
  }

  constexpr void add_builtin(const IoField& field, bool is_input) {
    const BuiltinInfo info = builtin_info(field.builtin);
    const auto number = static_cast<std::uint64_t>(field.builtin);
    BuiltinSet& builtins = is_input ? entry_.builtin_inputs : entry_.builtin_outputs;
    if (!(is_input ? info.input_of : info.output_of).contains(entry_.stage)) {
      fail({Code::builtin_stage,
            field.variable.range,
            {},
            number * 8 + static_cast<std::uint64_t>(entry_.stage) * 2 + (is_input ? 1 : 0)});
    } else if (builtins.contains(field.builtin)) {
      fail({Code::repeated_builtin, field.variable.range, {}, number});
    }
    builtins |= field.builtin;
    if (field.builtin == Builtin::clip_distances) entry_.clip_distances = field.number;
  }

  /// Sorts the variables from `first` by location, and returns their number.
  constexpr std::uint32_t sort_variables(std::uint32_t first) {
    ShaderVariable* const variables = module_.variables.items;
    const std::uint32_t end = module_.variables.size;
    std::uint32_t ordered = first + 1;
    while (ordered < end && variables[ordered - 1].location < variables[ordered].location) ++ordered;
    if (ordered >= end) return end - first;

    std::sort(variables + first, variables + end, [](const ShaderVariable& a, const ShaderVariable& b) {
      if (a.location != b.location) return a.location < b.location;
      return a.blend_source != b.blend_source ? a.blend_source < b.blend_source : a.range.begin < b.range.begin;
    });
    for (std::uint32_t index = first + 1; index < end; ++index) {
      const ShaderVariable& later = variables[index];
      if (later.location == variables[index - 1].location && later.blend_source == variables[index - 1].blend_source) {
        fail({Code::repeated_location, later.range, {}, index});
      }
    }
    return end - first;
  }

  /// WGSL itself demands this, with or without a pipeline. The interface is whole all the same.
  constexpr void check_integers_are_flat() {
    const bool of_outputs = entry_.stage == ShaderStage::vertex;
    const std::uint32_t first = entry_.first_variable + (of_outputs ? entry_.input_count : 0);
    for (std::uint32_t index = first; index < first + (of_outputs ? entry_.output_count : entry_.input_count);
         ++index) {
      const ShaderVariable& variable = module_.variables.items[index];
      if (lacks_flat(variable)) module_.report({Code::not_flat, variable.range, {}, index});
    }
  }

  Interface& module_;
  Evaluator evaluator_;
  NameTable field_names_;
  Table<Run> structures_;  ///< By declaration, a struct's part of `members_`.
  Table<IoField> members_;
  EntryRecord entry_;
  std::uint64_t fields_met_ = 0;
};

/// Reads the declarations and the entry points of `module.text`, and skips function bodies.
constexpr void read_interface(Interface& module) {
  const Text& text = module.text;
  for (const std::uint32_t start : text.file_starts) {
    if (text[{start, text.size}].starts_with(utf8_bom)) module.report({Code::byte_order_mark, {start, start}});
  }
  if (!DeclarationReader(module).read()) return;
  EntryPointReader reader(module);
  for (std::uint32_t index = 0; index < module.declarations.size; ++index) {
    if (module.declarations.items[index].stage != Word::none && !reader.read(index)) {
      module.entry_points.size = 0;
      return;
    }
  }
  module.summary.parsed = true;
  module.summary.is_native = module.native.code != Code::none;
}

/// The public form of an entry point. `origin` is that of its module.
constexpr EntryPoint entry_point_of(const EntryRecord& record, const Text& text, const Summary& summary,
                                    const ShaderVariable* variables, Origin origin) {
  origin.declaration = record.declaration;
  origin.readable = record.readable;
  if (record.unevaluated_at != 0) origin.faults |= Rule::unevaluated_location;
  if (origin.fault_at == 0) origin.fault_at = record.unevaluated_at;
  const ShaderVariable* const inputs = variables + record.first_variable;
  return {text[record.name],
          record.stage,
          {inputs, record.input_count},
          {inputs + record.input_count, record.output_count},
          record.builtin_inputs,
          record.builtin_outputs,
          record.clip_distances,
          summary.features,
          record.name,
          origin};
}

/// The origin of an entry point or a type that a module does not have, or cannot be known to have.
constexpr Origin missing_from(const Summary& summary, Origin origin) {
  origin.found = !summary.parsed;
  origin.readable = false;
  return origin;
}

}  // namespace vertexlint::detail::wgsl
