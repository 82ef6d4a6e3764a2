#include "wgsl.hpp"

#include <fmt/format.h>

#include "../model/module_data.hpp"
#include "../report/builder.hpp"
#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "describe.hpp"

namespace vertexlint::detail {
namespace wgsl {
namespace {

// A case that is missing from a switch here would be a fault with no sentence.
#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wswitch"
#endif

struct Sentence {
  std::string message;
  std::string help{};
};

std::string_view words_for(Expected what) {
  switch (what) {
    case Expected::declaration: return "a declaration";
    case Expected::extension: return "the name of an extension";
    case Expected::name: return "a name";
    case Expected::struct_name: return "the name of the struct";
    case Expected::function_name: return "the name of the function";
    case Expected::attribute_name: return "the name of an attribute";
    case Expected::type: return "a type";
    case Expected::expression: return "an expression";
    case Expected::function_body: return "the body of the function";
    case Expected::interpolation: return "an interpolation type";
    case Expected::sampling: return "a sampling";
    case Expected::builtin: return "a builtin";
    case Expected::address_space: return "an address space";
    case Expected::access_mode: return "an access mode";
    case Expected::texel_format: return "a texel format";
    case Expected::severity: return "a severity";
    case Expected::directive_end: return "\";\" after the directive";
    case Expected::address_space_end: return "\">\" after the address space";
    case Expected::struct_open: return "\"{\" after the name of the struct";
    case Expected::parameters_open: return "\"(\" after the name of the function";
    case Expected::attribute_open: return "\"(\" after @";
    case Expected::template_open: return "\"<\" after ";
    case Expected::call_open: return "\"(\" after the type";
    case Expected::colon: return "\":\" and a type";
    case Expected::alias_equals: return "\"=\" after the name of the alias";
    case Expected::const_equals: return "\"=\" and the value of the const";
    case Expected::semicolon: return "\";\"";
    case Expected::parenthesis: return "\")\"";
    case Expected::template_close: return "\">\"";
    case Expected::component_close: return "\">\" after the component type";
    case Expected::arguments_close: return "\")\" after the arguments";
    case Expected::expression_close: return "\")\" after the expression";
    case Expected::comma_or_brace: return "\",\" or \"}\"";
    case Expected::comma_or_parenthesis: return "\",\" or \")\"";
  }
  return {};
}

std::string_view words_for(Nesting what) {
  switch (what) {
    case Nesting::braces: return "the braces";
    case Nesting::parentheses: return "the parentheses";
    case Nesting::templates: return "the templates";
    case Nesting::definitions: return "expressions, consts and aliases";
    case Nesting::types: return "structs and arrays";
  }
  return {};
}

std::string_view words_for(Number::Error error) {
  switch (error) {
    case Number::Error::none:
    case Number::Error::overflow: return "the value does not fit its type";
    case Number::Error::wide_shift: return "the shift is as wide as the type, or wider";
    case Number::Error::division_by_zero: return "this divides by zero";
    case Number::Error::leading_zero: return "an integer cannot start with 0";
    case Number::Error::not_a_number: return "this is not a number";
    case Number::Error::types_differ: return "these types differ, and WGSL converts only with u32() or i32()";
    case Number::Error::negated_u32: return "a u32 cannot be negated";
    case Number::Error::bounds_crossed: return "the low bound is above the high one";
    case Number::Error::argument_count: return "this call has the wrong number of arguments";
  }
  return {};
}

std::span<const std::string_view> enumerants_of(Expected what) {
  if (what == Expected::interpolation) return interpolation_names;
  if (what == Expected::sampling) return sampling_names;
  if (what == Expected::builtin) return builtin_names;
  if (what == Expected::address_space) return address_space_names;
  if (what == Expected::severity) return severity_names;
  if (what == Expected::texel_format) return {};
  return access_mode_names;
}

std::string_view type_of(Builtin builtin) {
  if (builtin == Builtin::front_facing) return "bool";
  return builtin == Builtin::clip_distances ? "array<f32, N>, with N from 1 to 8" : name(builtin_info(builtin).type);
}

constexpr std::string_view evaluated =
    "use integers, consts, arithmetic and bit operators, u32(), i32(), min, max, clamp and abs";

constexpr std::string_view if_native = "if the device takes it, say that the device is native";

/// In the order of `Component`.
constexpr std::string_view components[] = {"a scalar", "f32 or f16", "u32 or i32", "f32, u32 or i32"};

class Wording {
 public:
  Wording(const Fault& fault, const Interface& module)
      : fault_(fault), module_(module), text_(module.text[fault.range]), subject_(module.text[fault.subject]) {}

  Sentence sentence() const {
    const std::uint64_t number = fault_.number;
    switch (fault_.code) {
      case Code::none:
      case Code::too_large: return {fmt::format("the shader is larger than {} MiB", max_text_size >> 20)};
      case Code::byte_order_mark:
        return {"the shader starts with a byte order mark, which Dawn refuses",
                "save it as UTF-8 without a mark, or strip the mark when you load it"};
      case Code::not_utf8: return {"the file is not UTF-8", "save it as UTF-8"};
      case Code::bad_character:
        return {fmt::format("the character {} (U+{:04X}) cannot stand here in WGSL", quote(text_),
                            static_cast<std::uint32_t>(decode_utf8(text_).value))};
      case Code::needs_preprocessing:
        return {fmt::format("{} is not WGSL: this text still needs preprocessing", quote(text_)),
                "check the text that your preprocessor produces; to join files, list them in order"};
      case Code::open_comment: return {"this comment is never closed", "block comments nest: each /* needs its own */"};
      case Code::open_brace: return {"this brace is never closed"};
      case Code::too_deep:
        return {fmt::format("{} go more than {} levels deep", words_for(static_cast<Nesting>(number)), max_nesting)};
      case Code::too_many_declarations:
        return {fmt::format("the shader has more than {} declarations and members", max_declarations)};
      case Code::names_collide:
        return {"hundreds of names here repeat or have one hash, and would take too long to tell apart"};

      case Code::expected:
        return {fmt::format("expected {}{}, but {}", words_for(static_cast<Expected>(number)), printable(subject_, 80),
                            text_.empty() ? "the text ends" : "found " + quote(text_))};
      case Code::not_a_declaration:
        return {fmt::format("expected a declaration, but found {}", quote(text_)),
                text_ == "let"    ? "outside a function, write const"
                : text_ == "type" ? "write alias"
                                  : ""};
      case Code::reserved_word:
        return {fmt::format("{} is a reserved word in WGSL", quote(text_)), "choose another name"};
      case Code::underscore_name: return {"a name cannot be one underscore, or start with two", "choose another name"};
      case Code::semicolon_in_struct: return {"the members of a struct are separated by commas, not semicolons"};
      case Code::empty_struct: return {"a struct needs at least one member"};
      case Code::late_directive:
        return {fmt::format("\"{}\" must come before every declaration", text_),
                "if files are joined, put the directive in the first"};
      case Code::unknown_extension:
        return {fmt::format("WGSL has no extension {}", quote(text_)), did_you_mean(text_, extension_names)};
      case Code::unknown_attribute:
        return {fmt::format("WGSL has no attribute {}", quote(subject_)),
                did_you_mean(subject_,
                             {spellings + static_cast<int>(Word::vertex), spellings + static_cast<int>(Word::fn)})};
      case Code::repeated_attribute: return {fmt::format("@{} is given twice", subject_)};
      case Code::misplaced_attribute: return {fmt::format("@{} cannot be applied to {}", attribute(), field())};
      case Code::attribute_in_body: return {fmt::format("@{} cannot be applied to a body or a statement", attribute())};
      case Code::not_an_entry_point:
        return {fmt::format("{} is not an entry point, so it cannot have @{}", quote(subject_), attribute()),
                "mark the function @vertex or @fragment"};
      case Code::two_stages: return {"a function can have only one stage"};
      case Code::workgroup_size: return {"@compute and @workgroup_size go together"};
      case Code::declared_twice: return {fmt::format("{} is declared twice", quote(text_))};
      case Code::joined_twice:
        return {fmt::format("{} is declared twice", quote(text_)), "is a shared file joined in more than once?"};

      case Code::undeclared_name:
      case Code::undeclared_type:
        return {fmt::format("the {} {} is not declared", fault_.code == Code::undeclared_name ? "name" : "type",
                            quote(text_)),
                "is it in another file? List every file of the module"};
      case Code::needs_enable:
        return {fmt::format("this needs \"enable {};\" at the top of the module", extension_names[number]),
                static_cast<Feature>(number) == Feature::shader_f16 ? "or use f32, which float16 formats can feed too"
                                                                    : ""};
      case Code::cycle: return {fmt::format("{} is defined in terms of itself", quote(text_))};
      case Code::not_a_type: return {fmt::format("{} is declared in this module, and not as a type", quote(text_))};
      case Code::not_a_template: return {fmt::format("{} takes no template arguments", quote(text_))};
      case Code::not_a_const:
        return {fmt::format("{} is not a const, so an interface cannot depend on it", quote(text_)),
                "declare it with const"};
      case Code::mixed_operators: return {"WGSL needs parentheses to mix these operators"};
      case Code::arithmetic: return {std::string(words_for(static_cast<Number::Error>(number)))};
      case Code::unevaluated:
        return {fmt::format("a shader interface depends on {}, which vertexlint does not evaluate", quote(text_)),
                std::string(evaluated)};
      case Code::not_an_integer: return {fmt::format("@{} must be an integer", attribute())};
      case Code::negative:
        return {fmt::format("@{} is {}, but it cannot be negative", attribute(), static_cast<std::int64_t>(number))};
      case Code::past_i32: return {fmt::format("@{} is {}, which does not fit an i32", attribute(), number)};
      case Code::unknown_enumerant:
        return {fmt::format("{} is not {}", quote(text_), words_for(static_cast<Expected>(number))),
                did_you_mean(text_, enumerants_of(static_cast<Expected>(number)))};

      case Code::location_and_builtin: return {"a value cannot have both @location and @builtin"};
      case Code::no_location: return {fmt::format("{} needs a @location or a @builtin", field())};
      case Code::nested_struct:
        return {"a struct of inputs or outputs cannot contain a struct", "move its members up, or make it a parameter"};
      case Code::matrix_location:
        return {
            fmt::format("{} is a matrix, but a @location holds one scalar or vector", field()),
            fmt::format("declare a {} for each column, at a location of its own, and build the matrix in the shader",
                        name(ShaderType{static_cast<ScalarType>(number / 8), static_cast<std::uint8_t>(number % 8)}))};
      case Code::struct_location:
      case Code::other_location:
        return {
            fmt::format("{} has a @location, so it must be a scalar or a vector of f32, f16, u32 or i32", field()),
            fault_.code == Code::struct_location ? "the members of a struct have the locations, not the struct" : ""};
      case Code::blend_source: return {"@blend_src must be 0 or 1, at @location(0)"};
      case Code::dual_source_struct:
        return {"with @blend_src, a struct has exactly two locations: sources 0 and 1, of one type"};
      case Code::blend_source_stage: return {"only a fragment output can have @blend_src"};
      case Code::sampling:
        return {"flat goes with first or either; perspective and linear go with center, centroid or sample"};
      case Code::interpolated_integer:
        return {fmt::format("{} is an integer, and integers cannot be interpolated", field()),
                "remove @interpolate, which has no effect here, or make it flat"};
      case Code::not_flat: return not_flat(variable(number));
      case Code::builtin_type:
        return {fmt::format("@builtin({}) must be {}", builtin_names[number], type_of(static_cast<Builtin>(number)))};
      case Code::builtin_stage:
        return {fmt::format("@builtin({}) is not a {} {}", builtin_names[number / 8], stage_names[number % 8 / 2],
                            number % 2 == 1 ? "input" : "output")};
      case Code::repeated_builtin: return {fmt::format("@builtin({}) is given twice", builtin_names[number])};
      case Code::repeated_location:
        return {fmt::format("{} has @location({}), which {} already has", quote(variable(number).name),
                            variable(number).location, quote(variable(number - 1).name)),
                "give each a location of its own"};
      case Code::compute_location: return {"a compute entry point cannot have a @location"};
      case Code::no_position:
        return {fmt::format("vertex entry point {} must return @builtin(position)", quote(text_))};
      case Code::too_many_variables:
        return {fmt::format("the entry points have more than {} inputs and outputs", max_variables),
                fmt::format("a name counts once more for every {} bytes", name_bytes_per_variable)};

      case Code::component_type: return {fmt::format("{} takes only {}", printable(subject_, 80), components[number])};
      case Code::unknown_language_feature:
        return {fmt::format("WGSL has no language feature {}", quote(text_)), did_you_mean(text_, language_features)};
      case Code::not_plain:
        return {
            "a struct or an array cannot hold a texture, a sampler, a pointer, or an array whose length is an "
            "override"};
      case Code::loose_align:
        return {fmt::format("the @align of {} must be a multiple of {}, which is that of its type", field(), number),
                "to pack values more tightly, declare them as scalars"};
      case Code::size_of_runtime_array:
        return {fmt::format("{} has no fixed size, so it cannot have @size", quote(text_))};
      case Code::past_four_gigabytes: return {fmt::format("{} takes 4 GiB or more", quote(text_))};
      case Code::access_outside_storage: return {"only the storage address space takes an access mode"};
      case Code::write_only_storage: return {"storage is read or read_write, and never only write"};
      case Code::function_space:
        return {fmt::format("{} is outside a function, so it cannot be in the function address space", quote(text_)),
                "write var<private>"};
      case Code::cannot_hold:
        return cannot_hold(static_cast<AddressSpace>(number / 16), static_cast<Holding>(number % 16));
      case Code::initializer: return {fmt::format("{} is not private, so it cannot have an initializer", quote(text_))};
      case Code::no_type: return {fmt::format("{} needs a type or an initializer", quote(text_))};
      case Code::not_constructible:
        return {fmt::format("{} cannot be a value", quote(text_)),
                "a value has a fixed size, and holds no atomic, texture, sampler or pointer"};
      case Code::override_type: return {"an override must be a bool, an i32, a u32, an f32 or an f16"};
      case Code::override_id: return {fmt::format("the @id of {} must be at most 65535", quote(text_))};
      case Code::repeated_id: return {fmt::format("{} has @id({}), which another override has", quote(text_), number)};
      case Code::initializer_type:
        return {fmt::format("the initializer of {} is not of its type", quote(text_)),
                "convert it, as with u32() or f32()"};
      case Code::not_in_constant:
        return {fmt::format("{} is {}, so this expression cannot use it", quote(text_),
                            static_cast<DeclarationKind>(number) == DeclarationKind::override ? "an override"
                            : static_cast<DeclarationKind>(number) == DeclarationKind::variable
                                ? "a variable"
                                : "a function of this module")};
      case Code::assertion_fails: return {fmt::format("the const_assert of {} fails", quote(text_))};
      case Code::assertion_type: return {"the condition of a const_assert must be a bool"};
      case Code::workgroup_size_value: return {"each size of a workgroup must be at least 1, and fit its type"};
      case Code::workgroup_size_type: return {"the sizes of a workgroup must be all i32 or all u32"};
      case Code::repeated_member_location:
        return {fmt::format("{} has @location({}) twice", quote(subject_), number),
                "give each member a location of its own"};
      case Code::workgroup_outside_compute:
        return {fmt::format("{} uses the workgroup variable {}, but only a compute stage can", quote(subject_),
                            quote(text_))};
      case Code::second_immediate:
        return {fmt::format("{} uses {} and another immediate variable, but a stage can use only one", quote(subject_),
                            quote(text_)),
                "put both in one struct"};
      case Code::shared_binding:
        return {fmt::format("{} and {} have the same group and binding, and one entry point uses both", quote(subject_),
                            quote(text_)),
                "give each a binding of its own"};
      case Code::native_only:
        return {fmt::format("{} is one implementation's own, and WebGPU does not have it", quote(text_)),
                std::string(if_native)};
      case Code::vertex_writes:
        return {fmt::format("the vertex entry point {} uses {}, which can be written", quote(subject_), quote(text_)),
                "declare it with the access mode read"};

      case Code::unevaluated_size:
        return {fmt::format("a size depends on {}, which vertexlint does not evaluate", quote(text_)),
                std::string(evaluated)};
      case Code::size_overflow: return {fmt::format("{} takes more than 2^53 bytes", quote(text_))};
      case Code::array_length: return {"the length of an array must be an integer of at least 1"};
      case Code::member_align: return {fmt::format("the @align of {} must be a power of 2", field())};
      case Code::member_size: return {fmt::format("the @size of {} must be at least {}", field(), number)};
      case Code::inner_runtime_array:
        return {"an array without a length must be the whole of a variable, or the last member of its struct"};
      case Code::not_shareable:
        return {fmt::format("{} is not host-shareable, so no buffer can hold it", field()),
                "a buffer holds only numbers; use u32 for a bool"};
      case Code::no_address_space:
        return {fmt::format("{} is no texture or sampler, so it needs an address space", quote(text_)),
                "write var<uniform>, var<storage> or var<private>"};
      case Code::unbound_resource: return {fmt::format("{} needs a @group and a @binding", quote(text_))};
      case Code::recursion:
        return {fmt::format("{} calls itself, directly or not, and WGSL has no recursion", quote(text_))};
      case Code::too_many_uses:
        return {fmt::format("following the entry points up to {} through their calls takes more than {} steps",
                            quote(text_), max_use_steps)};
    }
    return {};
  }

 private:
  /// The name of the attribute that the fault's range holds.
  std::string attribute() const {
    return printable(module_.text[Lexer(module_.text, fault_.range.begin + 1).token.range], 40);
  }
  Sentence cannot_hold(AddressSpace space, Holding held) const {
    constexpr std::string_view things[] = {"a bool",
                                           "an atomic",
                                           "an atomic vector",
                                           "an array",
                                           "an array without a length",
                                           "an array whose length is an override",
                                           "a texture, a sampler or a pointer"};
    constexpr std::string_view advice[] = {"use u32 for a bool",
                                           "an atomic needs var<storage, read_write> or var<workgroup>",
                                           "use var<storage, read_write>",
                                           "use vectors, or a uniform buffer",
                                           "give it a length, or use var<storage>",
                                           "declare the length with const",
                                           ""};
    const auto index = static_cast<std::size_t>(held);
    return {
        fmt::format("{} holds {}, which cannot be in {}{}", quote(subject_.empty() ? text_ : subject_), things[index],
                    space == AddressSpace::storage && held == Holding::atomic ? "read-only " : "the address space ",
                    address_space_names[static_cast<std::size_t>(space)]),
        std::string(advice[index])};
  }

  std::string field() const { return subject_.empty() ? "the return value" : quote(subject_); }
  const ShaderVariable& variable(std::uint64_t index) const {
    return module_.variables[static_cast<std::uint32_t>(index)];
  }

  /// The rule of the stages finds this too. With the same sentence, a report holds it once.
  static Sentence not_flat(const ShaderVariable& variable) {
    const Options options{.shader = EntryPoint{.outputs = {&variable, 1}}};
    ReportBuilder unused({}, {});
    Diagnostic worded = detail::describe(
        about_variable(Rule::interstage_interpolation, Cause::not_flat, ShaderStage::vertex, 0), {}, options, unused);
    return {std::move(worded.message), std::move(worded.help)};
  }

  const Fault& fault_;
  const Interface& module_;
  std::string_view text_;
  std::string_view subject_;
};

#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

/// What a module lacks is one cause, however many places need it. Other faults have no such key.
std::optional<std::pair<Code, std::string_view>> lack_of(const Fault& fault, const Text& text) {
  if (fault.code == Code::needs_enable) return std::pair(fault.code, extension_names[fault.number]);
  if (fault.code == Code::undeclared_name || fault.code == Code::undeclared_type)
    return std::pair(fault.code, text[fault.range]);
  return std::nullopt;
}

}  // namespace
}  // namespace wgsl

Diagnostic describe(const wgsl::Fault& fault, const ModuleData& module) {
  wgsl::Sentence sentence = wgsl::Wording(fault, module.found()).sentence();
  return {.rule = wgsl::rule_of(fault.code), .message = std::move(sentence.message), .help = std::move(sentence.help)};
}

Diagnostic describe_as_native(const ModuleData& module, ReportBuilder& builder) {
  const SourceRange range = module.native_fault()->range;
  Diagnostic notice{.rule = Rule::not_checked,
                    .message = fmt::format("{} is not checked, since only a native device takes it as it is used here",
                                           quote(module.found().text[range]))};
  notice.location = builder.locate(module.span(range));
  return notice;
}

const Report& report_of(const ModuleData& module) {
  module.wording.run([&] {
    ReportBuilder builder(module.path, {});
    std::set<std::pair<wgsl::Code, std::string_view>> lacks;
    for (const wgsl::Fault& fault : module.faults()) {
      const auto lack = wgsl::lack_of(fault, module.found().text);
      if ((lack && !lacks.insert(*lack).second) || !builder.admit(wgsl::rule_of(fault.code))) continue;
      Diagnostic diagnostic = describe(fault, module);
      if (!module.files().empty()) diagnostic.location = builder.locate(module.span(fault.range));
      builder.keep(std::move(diagnostic));
    }
    module.worded = std::move(builder).finish();
  });
  return module.worded;
}

}  // namespace vertexlint::detail
