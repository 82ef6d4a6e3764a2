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
  const StructDifference* difference = nullptr;
};

struct ReportText {
  ReportText& operator<<(std::string_view more) {
    text += more;
    return *this;
  }
  ReportText& operator<<(std::uint64_t number) { return *this << std::to_string(number); }
  ReportText& operator<<(Quoted name) { return *this << quote(name.text); }
  ReportText& operator<<(Spelled name) { return *this << printable(name.text, 200); }

  std::string text;
};

void name_values(Description& d, StructStep step) {
  switch (step) {
    case StructStep::offset:
    case StructStep::order: return d.values("offset", "shaderOffset");
    case StructStep::host_only: return d.values("offset");
    case StructStep::shader_only: return d.values({}, "shaderOffset");
    case StructStep::stride:
    case StructStep::column_stride: return d.values("stride", "shaderStride");
    case StructStep::length: return d.values("length", "shaderLength");
    case StructStep::scalar: return;
    default: return d.values("size", "shaderSize");
  }
}

/// The sink that words the findings about one struct.
struct StructDescriber {
  const Options& options;
  const ShaderStruct& shader;
  ReportBuilder& builder;

  void add(const StructDifference& difference) {
    add({.rule = Rule::struct_mismatch, .actual = difference.actual, .expected = difference.expected}, &difference);
  }

  void add(const Finding& finding, const StructDifference* difference = nullptr) {
    if (finding.cause == Cause::module) {
      return describe_module_faults(shader.origin, finding.rule, builder,
                                    [&](Diagnostic diagnostic) { builder.keep(std::move(diagnostic)); });
    }
    if (!builder.admit(finding.rule)) return;
    StructDescription d{{finding, {}, options, builder, {.rule = finding.rule}}, shader, difference};
    if (finding.rule == Rule::input_limit) {
      d.say(fmt::format("vertexlint compares at most {} members, counting those of nested structs", finding.expected));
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
  const SourceRange range = d.difference->shader.member.range;
  d.diagnostic.location = locate_in_shader(d.shader.origin, range.end == 0 ? d.shader.range : range, d.builder);
  name_values(d, d.difference->step);
  DifferenceWords<ReportText> words(*d.difference, d.options.structs[0], d.shader);
  d.say(std::move(words.message.text), std::move(words.help.text));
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
