#include "entry_points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "../text/utf8.hpp"
#include "io_field.hpp"

namespace vertexlint::detail::wgsl {
namespace {

/// Each entry point gets its own copy of a struct's members, so a small text could otherwise ask for any amount.
constexpr std::size_t max_variables = std::size_t{1} << 20;
/// A name counts once more for each so many bytes, since whatever prints an interface repeats it.
constexpr std::size_t name_bytes_per_variable = 64;

class EntryPointReader {
 public:
  EntryPointReader(ModuleData& module, const Declarations& declarations,
                   const std::function<void(const Fault&)>& report)
      : module_(module), declarations_(declarations), resolver_(module, declarations), report_(report) {}

  /// Returns false once the module is past the limit.
  bool read(const Declaration& function) {
    entry_ = {.name = function.name.text,
              .stage = *function.stage,
              .features = declarations_.features,
              .range = function.name.range};
    Parser parser(module_, function.name.range.end);
    parser.take('(');
    Field field;
    std::vector<Token> names;
    const std::size_t first_input = module_.variables.size();
    while (parser.next_field(')', field)) {
      names.push_back(field.name);
      add(read_field(field, false), true);
    }
    refuse_repeats(names);
    const std::size_t input_count = sort_variables(first_input);
    const bool inputs_readable = std::exchange(entry_.origin.readable, true);

    if (parser.return_value(field)) add(read_field(field, false), false);
    if (entry_.stage == ShaderStage::vertex && entry_.origin.readable &&
        !entry_.builtin_outputs.contains(Builtin::position)) {
      fail(entry_.range, fmt::format("vertex entry point {} must return @builtin(position)", quote(entry_.name)));
    }
    entry_.origin.readable = entry_.origin.readable && inputs_readable;
    // The vector may still move, so only the sizes are set here.
    entry_.inputs = {nullptr, input_count};
    entry_.outputs = {nullptr, sort_variables(first_input + input_count)};
    if (fields_met_ > max_variables) {
      report_({Rule::input_limit, entry_.range,
               fmt::format("the entry points have more than {} inputs and outputs", max_variables),
               fmt::format("a name counts once more for every {} bytes", name_bytes_per_variable)});
    }
    module_.entry_points.push_back(entry_);
    return fields_met_ <= max_variables;
  }

 private:
  void fail(SourceRange range, std::string message, std::string help = {}) {
    report_({Rule::invalid_shader, range, std::move(message), std::move(help)});
    entry_.origin.readable = false;
  }

  IoField read_field(const Field& field, bool is_member) {
    IoField result = read_io_field(module_, declarations_, resolver_, field, is_member);
    if (result.fault) report_(*result.fault);
    return result;
  }

  void refuse_repeats(std::vector<Token>& names) {
    std::stable_sort(names.begin(), names.end(), [](const Token& a, const Token& b) { return a.text < b.text; });
    for (std::size_t i = 1; i < names.size(); ++i) {
      if (names[i].text == names[i - 1].text)
        fail(names[i].range, fmt::format("{} is declared twice", quote(names[i].text)));
    }
  }

  const std::vector<IoField>& members_of(const Declaration& structure) {
    const auto [entry, is_new] = structures_.try_emplace(&structure);
    std::vector<IoField>& members = entry->second;
    if (!is_new) return members;
    Parser parser(module_, structure.name.range.end);
    parser.take('{');
    std::vector<Token> names;
    for (Field field; parser.next_field('}', field);) {
      names.push_back(field.name);
      members.push_back(read_field(field, true));
    }
    refuse_repeats(names);
    check_dual_source(structure, members);
    return members;
  }

  void check_dual_source(const Declaration& structure, const std::vector<IoField>& members) {
    std::vector<const IoField*> located;
    bool is_dual = false;
    for (const IoField& member : members) {
      if (member.fault) return;
      if (!member.builtin) located.push_back(&member);
      is_dual = is_dual || member.has_blend_source;
    }
    if (is_dual && (located.size() != 2 || !located[0]->has_blend_source || !located[1]->has_blend_source ||
                    located[0]->variable.type != located[1]->variable.type)) {
      fail(structure.name.range, "with @blend_src, a struct has exactly two locations: sources 0 and 1, of one type");
    }
  }

  void add(const IoField& field, bool is_input) {
    fields_met_ += 1 + field.variable.name.size() / name_bytes_per_variable;
    if (fields_met_ > max_variables || field.fault) {
      entry_.origin.readable = false;
      if (field.fault) entry_.origin.faults |= field.fault->rule;
    } else if (field.structure != nullptr) {
      for (const IoField& member : members_of(*field.structure)) add(member, is_input);
    } else if (field.builtin) {
      add_builtin(field, is_input);
    } else if (entry_.stage == ShaderStage::compute) {
      fail(field.variable.range, "a compute entry point cannot have a @location");
    } else if (field.has_blend_source && (is_input || entry_.stage != ShaderStage::fragment)) {
      fail(field.variable.range, "only a fragment output can have @blend_src");
    } else {
      module_.variables.push_back(field.variable);
    }
  }

  void add_builtin(const IoField& field, bool is_input) {
    const Builtin builtin = *field.builtin;
    const BuiltinInfo info = builtin_info(builtin);
    BuiltinSet& builtins = is_input ? entry_.builtin_inputs : entry_.builtin_outputs;
    if (!(is_input ? info.input_of : info.output_of).contains(entry_.stage)) {
      fail(field.variable.range, fmt::format("@builtin({}) is not a {} {}", name(builtin), name(entry_.stage),
                                             is_input ? "input" : "output"));
    } else if (builtins.contains(builtin)) {
      fail(field.variable.range, fmt::format("@builtin({}) is given twice", name(builtin)));
    }
    builtins |= builtin;
    if (builtin == Builtin::clip_distances) entry_.clip_distances = field.clip_distances;
  }

  /// Sorts the variables from `first` by location, and returns their number.
  std::size_t sort_variables(std::size_t first) {
    const std::span<ShaderVariable> variables = std::span(module_.variables).subspan(first);
    const auto key = [](const ShaderVariable& v) { return std::tuple(v.location, v.blend_source, v.range.begin); };
    std::sort(variables.begin(), variables.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
    for (std::size_t i = 1; i < variables.size(); ++i) {
      const ShaderVariable& earlier = variables[i - 1];
      if (variables[i].location != earlier.location || variables[i].blend_source != earlier.blend_source) continue;
      fail(variables[i].range,
           fmt::format("{} has @location({}), which {} already has", quote(variables[i].name), earlier.location,
                       quote(earlier.name)),
           "give each a location of its own");
    }
    return variables.size();
  }

  ModuleData& module_;
  const Declarations& declarations_;
  Resolver resolver_;
  const std::function<void(const Fault&)>& report_;
  std::unordered_map<const Declaration*, std::vector<IoField>> structures_;
  EntryPoint entry_;
  std::size_t fields_met_ = 0;
};

}  // namespace

void read_entry_points(ModuleData& module, const Declarations& declarations,
                       const std::function<void(const Fault&)>& report) {
  EntryPointReader reader(module, declarations, report);
  for (const Declaration& declaration : declarations.list) {
    if (declaration.stage && !reader.read(declaration)) {
      module.entry_points.clear();
      return;
    }
  }
  module.parsed = true;
  const ShaderVariable* next = module.variables.data();
  for (EntryPoint& entry : module.entry_points) {
    entry.inputs = {next, entry.inputs.size()};
    entry.outputs = {entry.inputs.end(), entry.outputs.size()};
    entry.origin.module = &module;
    next = entry.outputs.end();
  }
}

}  // namespace vertexlint::detail::wgsl
