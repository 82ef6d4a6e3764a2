#include <fmt/format.h>

#include "../model/module_data.hpp"
#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "sentences.hpp"
#include "shader_source.hpp"
#include "vertexlint/core/fits.hpp"
#include "vertexlint/detail/rules/structs.hpp"

namespace vertexlint::detail {
namespace {

/// The findings of `run_struct_rules` are about a type, where all others are about a pipeline.
struct StructDescription : Description {
  const ShaderStruct& shader;

  const StructLayout& host() const { return options.structs[0]; }
  const StructMember& member() const { return host().members[finding.other]; }
  const ShaderMember& input() const { return shader.members[finding.input]; }

  std::string host_name() const { return host().name.empty() ? "the struct" : quote(host().name); }
  std::string member_name() const {
    return finding.other == none || member().name.empty() ? host_name() : quote(member().name);
  }
  std::string input_type() const { return printable(input().type_name, 80); }
  std::string input_name() const {
    return fmt::format("the shader's {}", quote(input().name.empty() ? shader.name : input().name));
  }
};

std::string scalars_of(const MemberType& type) {
  if (type.scalar == ScalarKind::boolean) return "bool";
  const std::string_view kind = type.scalar == ScalarKind::floating ? "float" : "integer";
  return type.scalar_size == 0 ? fmt::format("{}s", kind) : fmt::format("{}-bit {}s", 8 * type.scalar_size, kind);
}

std::string_view cpp_scalar_for(const MemberType& type) {
  if (type.scalar == ScalarKind::floating) return type.scalar_size == 2 ? "a 16-bit float or uint16_t" : "float";
  return type.scalar == ScalarKind::uint ? "uint32_t" : "int32_t";
}

void describe_shift(StructDescription& d) {
  const Finding& f = d.finding;
  const std::string name = printable(d.member().name, 80);
  d.values("offset", "shaderOffset");
  d.say(fmt::format("{} is at byte {} of {}, but {} is at byte {}", d.member_name(), f.actual, d.host_name(),
                    d.input_name(), f.expected));
  if (f.actual > f.expected) {
    d.diagnostic.help = fmt::format("remove {} before `{}`: WGSL aligns {} to only {}",
                                    counted(f.actual - f.expected, "byte"), name, d.input_type(), d.input().align);
    return;
  }
  d.diagnostic.help = fmt::format("add {} before `{}`", counted(f.expected - f.actual, "byte"), name);
  if (align_up(f.actual, d.input().align) == f.expected)
    d.diagnostic.help += fmt::format(", or declare it `alignas({})`", d.input().align);
}

void describe_size(StructDescription& d) {
  const Finding& f = d.finding;
  const MemberType& type = d.input().type;
  d.values("size", "shaderSize");
  d.say(fmt::format("{} has {}, but {} is {}, which has {}", d.member_name(), counted(f.actual, "byte"), d.input_name(),
                    d.input_type(), f.expected),
        type.columns > 1 && column_size(type) != type.column_stride
            ? fmt::format("each of its {} vectors takes {} bytes, so pad each from {}", type.columns,
                          type.column_stride, column_size(type))
            : fmt::format("give it a type of {} bytes", f.expected));
}

void describe_difference(StructDescription& d) {
  const Finding& f = d.finding;
  switch (static_cast<StructStep>(f.step)) {
    case StructStep::offset: return describe_shift(d);
    case StructStep::size: return describe_size(d);
    case StructStep::order:
      d.values("offset", "shaderOffset");
      return d.say(fmt::format("{} is at byte {} of {}, where {} comes next; the shader has it at byte {}",
                               d.member_name(), f.actual, d.host_name(), d.input_name(), f.expected),
                   fmt::format("put the members in the shader's order, with `{}` before `{}`",
                               printable(d.input().name, 80), printable(d.member().name, 80)));
    case StructStep::host_only:
      d.values("offset");
      return d.say(fmt::format("{} is at byte {} of {}, but the shader's {} has no such member", d.member_name(),
                               f.actual, d.host_name(), quote(d.shader.name)),
                   "add it to the shader or remove it; if it is padding, leave it out of the list");
    case StructStep::shader_only:
      d.values({}, "shaderOffset");
      return d.say(fmt::format("{} has no member for {}, which is {} at byte {}", d.host_name(), d.input_name(),
                               d.input_type(), f.expected),
                   fmt::format("add `{}` at that offset, and list it", printable(d.input().name, 80)));
    case StructStep::scalar:
      return d.say(fmt::format("{} holds {}, but {} is {}", d.member_name(), scalars_of(d.member().type),
                               d.input_name(), d.input_type()),
                   fmt::format("declare it with {}", cpp_scalar_for(d.input().type)));
    case StructStep::stride:
    case StructStep::column_stride:
      d.values("stride", "shaderStride");
      return d.say(fmt::format("the {} of {} are {} apart, but {} is {}, where they are {} apart",
                               static_cast<StructStep>(f.step) == StructStep::stride ? "elements" : "vectors",
                               d.member_name(), counted(f.actual, "byte"), d.input_name(), d.input_type(), f.expected),
                   f.actual < f.expected ? fmt::format("pad each to {} bytes", f.expected)
                                         : fmt::format("make each {} bytes, with no padding after it", f.expected));
    case StructStep::length:
      d.values("length", "shaderLength");
      return d.say(fmt::format("{} has {}, but {} is {}, which has {}", d.member_name(), counted(f.actual, "element"),
                               d.input_name(), d.input_type(), f.expected),
                   "give both the same length");
    case StructStep::struct_size:
      d.values("size", "shaderSize");
      return d.say(fmt::format("{} has {}, but the shader's {} has {}", d.host_name(), counted(f.actual, "byte"),
                               quote(d.shader.name), f.expected),
                   fmt::format("add {} at the end{}", counted(f.expected - f.actual, "byte"),
                               align_up(f.actual, d.shader.align) == f.expected
                                   ? fmt::format(", or declare the struct `alignas({})`", d.shader.align)
                                   : ""));
    case StructStep::struct_stride:
      d.values("size", "shaderSize");
      return d.say(
          fmt::format("{} has {} bytes, but in the shader's array each {} has {}", d.host_name(), f.actual,
                      quote(d.shader.name), f.expected),
          fmt::format("remove {} at the end, or pad the shader's struct too", counted(f.actual - f.expected, "byte")));
  }
}

/// The sink that words the findings about one struct.
struct StructDescriber {
  const Options& options;
  const ShaderStruct& shader;
  ReportBuilder& builder;

  void add(const Finding& finding) {
    if (finding.cause == Cause::module) {
      return describe_module_faults(shader.origin, finding.rule, builder,
                                    [&](Diagnostic diagnostic) { builder.keep(std::move(diagnostic)); });
    }
    if (!builder.admit(finding.rule)) return;
    StructDescription d{{finding, {}, options, builder, {.rule = finding.rule}}, shader};
    if (finding.rule == Rule::input_limit) {
      d.say(fmt::format("{} lists {} members, but vertexlint handles at most {}", d.host_name(), finding.actual,
                        finding.expected));
    } else if (finding.rule == Rule::invalid_value) {
      d.say(finding.cause == Cause::null_pointer ? "there are members, but the pointer to them is null"
                                                 : "the shader's type has no members, or one with no size");
    } else {
      describe_structs(d);
    }
    builder.keep(std::move(d.diagnostic));
  }
};

}  // namespace

void word(Description& description, For<Rule::struct_mismatch>) {
  auto& d = static_cast<StructDescription&>(description);
  d.diagnostic.location =
      locate_in_shader(d.shader.origin, d.finding.input == none ? d.shader.range : d.input().range, d.builder);
  describe_difference(d);
}

void word(Description& description, For<Rule::type_not_found>) {
  auto& d = static_cast<StructDescription&>(description);
  if (d.shader.range.end != 0) {
    d.diagnostic.location = locate_in_shader(d.shader.origin, d.shader.range, d.builder);
    return d.say(fmt::format("{} is not host-shareable, so no buffer holds it", quote(d.shader.name)),
                 "name a type of numbers alone, with no bool, texture or sampler");
  }
  std::vector<std::string_view> names;
  const std::shared_ptr<const ModuleData> module = module_of(d.shader.origin);
  if (module) {
    for (const wgsl::NamedType& type : module->named_types().types) {
      if (type.fault.code != wgsl::Code::not_shareable) names.push_back(module->found().text[type.name]);
    }
  }
  const std::string nearest_name = did_you_mean(d.shader.name, names);
  d.say(fmt::format("the module has no struct, alias or buffer variable named {}", quote(d.shader.name)),
        nearest_name.empty() && !names.empty() ? "it has " + quoted_list(names) : nearest_name);
}

void describe_structs(Description& d) { word_group<RuleGroup::structs>(d); }

Report validate_struct(const StructLayout& host, const ShaderStruct& shader, const Options& options) {
  const Options checked{.levels = options.levels, .structs = {&host, 1}};
  ReportBuilder builder({}, options.levels);
  StructDescriber sink{checked, shader, builder};
  run_struct_rules(Check<StructDescriber>{{}, checked, options.levels.reported(), sink}, shader);
  return std::move(builder).finish();
}

}  // namespace vertexlint::detail
