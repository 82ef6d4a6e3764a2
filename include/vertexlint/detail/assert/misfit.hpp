#pragma once

#include "../base/fixed_text.hpp"
#include "../rules/cause.hpp"
#include "../rules/structs.hpp"
#include "call.hpp"

/// What a compile-time assertion finds, as a value that can be a template argument.
namespace vertexlint::detail {

/// What `Misfit::value` is. It begins as `Remedy` does, and `needed_words` is in the same order.
enum class Needed : std::uint8_t {
  nothing,
  stride,
  step_mode,
  offset,
  format,
  location,
  size,
  length,
  multiple_of,
  ends_at,
  at_most,
  a_member_at_byte,
  no_member_at_byte
};

inline constexpr std::string_view needed_words[] = {"",
                                                    "the stride should be ",
                                                    "the step mode should be ",
                                                    "the offset should be ",
                                                    "the format should be ",
                                                    "the location should be ",
                                                    "the size should be ",
                                                    "the length should be ",
                                                    "it should be a multiple of ",
                                                    "the attribute ends at byte ",
                                                    "the limit is "};

struct Misfit {
  bool found = false;
  Rule rule{};
  FixedText<40> member{};
  FixedText<40> input{};  ///< In the shader: an input, a member, or a name that was asked for in vain.
  Needed needed{};
  std::uint64_t value = 0;
  int buffer = -1;
  int attribute = -1;
  std::uint32_t line = 0;  ///< In the shader.
  int source = -1;         ///< Which of several strings that line is in.
  // For a struct that differs. GCC prints the report's own words, and Clang the facts.
  FixedText<440> words{};
  FixedText<40> input_type{};
  ScalarKind held = ScalarKind::unknown;  ///< What the member holds, where that is the fault.
  FixedText<40> filler{};
};

/// Only a module that the compiler read has its text at hand.
constexpr void locate(Misfit& misfit, const Origin& origin, std::size_t offset) {
  if (origin.module.empty()) return;
  const View<std::string_view> sources = origin.module[0].sources;
  std::size_t source = 0;
  for (; source < sources.size() && offset > sources[source].size(); ++source) offset -= sources[source].size() + 1;
  if (source == sources.size()) return;
  if (sources.size() > 1) misfit.source = static_cast<int>(source);
  misfit.line = 1;
  const char* const text = sources[source].data();
  for (std::size_t at = 0; at < offset; ++at) misfit.line += text[at] == '\n' ? 1 : 0;
}

constexpr void need(Misfit& misfit, Needed needed, std::uint64_t value) {
  misfit.needed = needed;
  misfit.value = value;
}

/// Where only the run-time search can find the cause, the error gives the rule's own bound, and no advice.
constexpr void need_bound(Misfit& misfit, const Finding& finding) {
  switch (finding.rule) {
    case Rule::stride_alignment:
    case Rule::offset_alignment: return need(misfit, Needed::multiple_of, finding.expected);
    case Rule::attribute_out_of_bounds: return need(misfit, Needed::ends_at, finding.actual);
    case Rule::missing_attribute: return need(misfit, Needed::location, finding.actual);
    case Rule::stride_limit:
    case Rule::location_limit:
    case Rule::too_many_buffers:
    case Rule::too_many_attributes: return need(misfit, Needed::at_most, finding.expected);
    default: return;
  }
}

template <class Sink>
constexpr Misfit layout_misfit(BufferLayouts buffers, const Options& options, RuleSet rules) {
  const MainFinding main = main_finding<Sink>(buffers, options, rules);
  if (!main.found) return {};
  const Finding& finding = main.finding;
  Misfit misfit{.found = true,
                .rule = finding.rule,
                .buffer = static_cast<int>(finding.buffer),
                .attribute = static_cast<int>(finding.attribute)};
  if (main.member != none) {
    misfit.member << SlotData(options, finding.buffer).path(main.member);
  } else if (finding.attribute != none) {
    misfit.member << buffers[finding.buffer].attributes[finding.attribute].label;
  }
  main.remedy == Remedy::unknown ? need_bound(misfit, finding)
                                 : need(misfit, static_cast<Needed>(main.remedy), main.value);

  const std::optional<EntryPoint>& entry = entry_point_of(options, finding.stage);
  if (finding.cause == Cause::module) {
    if (entry->origin.faults.contains(finding.rule)) locate(misfit, entry->origin, entry->origin.fault_at);
  } else if (finding.rule == Rule::entry_point) {
    misfit.input << entry->name;
  } else if (finding.input != none || finding.output != none) {
    misfit.input << (finding.input != none ? entry->inputs[finding.input] : entry->outputs[finding.output]).name;
  }
  return misfit;
}

constexpr Needed needed_for(StructStep step) {
  switch (step) {
    case StructStep::offset:
    case StructStep::order: return Needed::offset;
    case StructStep::shader_only: return Needed::a_member_at_byte;
    case StructStep::host_only: return Needed::no_member_at_byte;
    case StructStep::stride:
    case StructStep::column_stride: return Needed::stride;
    case StructStep::length: return Needed::length;
    case StructStep::size:
    case StructStep::struct_size:
    case StructStep::struct_stride: return Needed::size;
    default: return Needed::nothing;
  }
}

/// The sink that keeps the first thing that is wrong with a struct.
template <class Text>
struct FirstStructFault {
  const StructLayout& host;
  const ShaderStruct& shader;
  Misfit misfit{};

  constexpr void add(const Finding& finding) {
    if (misfit.found) return;
    misfit = {.found = true, .rule = finding.rule, .input = FixedText<40>(shader.name)};
    if (finding.cause == Cause::module) locate(misfit, shader.origin, shader.origin.fault_at);
  }

  constexpr void add(const StructDifference& difference) {
    if (misfit.found) return;
    misfit = {.found = true, .rule = Rule::struct_mismatch, .member = FixedText<40>(difference.host.path.view())};
    const DifferenceWords<Text> words(difference, host, shader);
    misfit.words << words.message.view() << "; " << words.help.view();
    misfit.input << (difference.shader.path.size() == 0 ? shader.name : difference.shader.path.view());
    misfit.filler << difference.filler.path.view();
    need(misfit, needed_for(difference.step),
         difference.step == StructStep::host_only ? difference.actual : difference.expected);
    if (difference.suspects.size() != 0) misfit.input = FixedText<40>(difference.suspect_names.view());
    if (difference.step != StructStep::scalar) return;
    misfit.input_type << difference.shader.member.type_name;
    misfit.held = difference.host.member.type.scalar;
    misfit.value = difference.host.member.type.scalar_size;
  }
};

template <class Dependent>
constexpr Misfit struct_misfit(const StructLayout& host, const ShaderStruct& shader, RuleSet rules) {
  using Sink = FirstStructFault<std::conditional_t<true, FixedText<280>, Dependent>>;
  Sink sink{host, shader};
  const Options options{.structs = {&host, 1}};
  run_struct_rules(Check<Sink>{{}, options, rules, sink}, shader);
  return sink.misfit;
}

/// Which diagnostics fail an assertion.
enum class FailsOn : std::uint8_t { errors, faults };

/// Takes the arguments of `validate`.
template <FailsOn Level, class Subject = std::initializer_list<VertexBufferLayout>,
          VERTEXLINT_DETAIL_EXTRAS(VERTEXLINT_DETAIL_EXTRA_TYPE)>
constexpr Misfit misfit_of(const Subject& subject, VERTEXLINT_DETAIL_EXTRAS(VERTEXLINT_DETAIL_EXTRA_PARAMETER)) {
  // Once the sink depends on the call, a file that asserts nothing does not instantiate the rules.
  using Sink = std::conditional_t<true, NearestFinding, Subject>;
  const auto rules = [](const Options& given) {
    return Level == FailsOn::errors ? given.levels.errors() : given.levels.faults();
  };
  if constexpr (std::is_same_v<Extra0, ShaderStruct>) {
    return struct_misfit<Sink>(subject, extra0, rules(extra1));
  } else {
    Extras extras(VERTEXLINT_DETAIL_EXTRAS(VERTEXLINT_DETAIL_EXTRA_ARGUMENT));
    Options& options = extras.options;
    select_stages(options, VERTEXLINT_DETAIL_EXTRAS(VERTEXLINT_DETAIL_EXTRA_ARGUMENT));
    if constexpr (IsForeign<Subject>) {
      return layout_misfit<Sink>(typename Foreign<Subject>::Layouts(subject, options.device).list, options,
                                 rules(options));
    } else {
      return layout_misfit<Sink>(list_of(subject), options, rules(options));
    }
  }
}

/// For one layout written in place, whose type cannot be deduced.
template <FailsOn Level, VERTEXLINT_DETAIL_EXTRAS(VERTEXLINT_DETAIL_EXTRA_TYPE)>
constexpr Misfit misfit_of(const VertexBufferLayout& buffer,
                           VERTEXLINT_DETAIL_EXTRAS(VERTEXLINT_DETAIL_EXTRA_PARAMETER)) {
  return misfit_of<Level>(BufferLayouts(&buffer, 1), VERTEXLINT_DETAIL_EXTRAS(VERTEXLINT_DETAIL_EXTRA_ARGUMENT));
}

}  // namespace vertexlint::detail
