#pragma once

#include "run.hpp"

/// One mistake can break several rules. Where there is room for only one finding, as in a compile error, this is the
/// one that best names the cause.
namespace vertexlint::detail {

/// What `MainFinding::value` is the right value of.
enum class Remedy : std::uint8_t { unknown, stride, step_mode, offset, format, location };

struct MainFinding {
  bool found = false;
  /// Its `buffer`, `attribute` and `input` are set wherever they are known, even if the rule left them out. For
  /// `name-mismatch`, `input` is the one that the attribute should feed.
  Finding finding{};
  std::size_t member = none;  ///< Of the struct, or of the data, in slot `finding.buffer`.
  Remedy remedy = Remedy::unknown;
  std::uint64_t value = 0;  ///< A number, or a `VertexFormat` or `VertexStepMode` cast to one.
};

/// Lower is nearer to the cause. A struct is the truth, so a difference from it comes before the errors that follow
/// from that difference.
constexpr int distance_from_cause(const Finding& finding) {
  switch (finding.rule) {
    case Rule::invalid_value:
    case Rule::input_limit:
    case Rule::entry_point:
    case Rule::invalid_shader:
    case Rule::unevaluated_location:
    case Rule::unknown_format: return 0;
    case Rule::data_mismatch:
      if (finding.cause == Cause::stride || finding.cause == Cause::count) return 1;
      return finding.cause == Cause::offset ? 2 : 4;
    case Rule::name_mismatch: return finding.buffer != none ? 3 : 7;
    case Rule::missing_attribute: return 5;
    default: return refusals.contains(finding.rule) ? 6 : 7;
  }
}

/// The sink that keeps the first of the findings that are nearest to the cause.
struct NearestFinding {
  Finding finding{};
  int distance = -1;

  constexpr void add(const Finding& next) {
    if (distance >= 0 && distance <= distance_from_cause(next)) return;
    finding = next;
    distance = distance_from_cause(next);
  }
  constexpr bool done() const { return distance == 0; }
};

/// For an input that nothing feeds: the attribute that is named after it, or else the member.
template <class Index = WordIndex>
constexpr void find_feed(MainFinding& main, BufferLayouts buffers, const Options& options, const VertexInputs& inputs) {
  Finding& finding = main.finding;
  InputNames<Index> names(buffers, options, inputs);
  if (const std::optional<AttributeIndex> stray = names.attribute_for(finding.input)) {
    finding.buffer = stray->buffer;
    finding.attribute = stray->attribute;
    main.remedy = Remedy::location;
    main.value = inputs.list[finding.input].location;
  } else if (const MemberPlace place = names.member_for(finding.input); place.member != none) {
    finding.buffer = place.slot;
    main.member = place.member;
    main.remedy = Remedy::offset;
    main.value = place.offset;
  }
}

template <class = void>
constexpr void find_remedy(MainFinding& main, BufferLayouts buffers, const Options& options,
                           const VertexInputs& inputs) {
  const Finding& finding = main.finding;
  const auto advise = [&](Remedy remedy, std::uint64_t value) {
    main.remedy = remedy;
    main.value = value;
  };
  if (finding.rule == Rule::name_mismatch) return advise(Remedy::location, finding.expected);
  if (finding.rule == Rule::step_mode_mismatch) {
    return advise(Remedy::step_mode,
                  finding.draw == none ? finding.expected : static_cast<std::uint32_t>(VertexStepMode::instance));
  }
  if (finding.rule == Rule::data_mismatch) {
    if (finding.cause == Cause::stride) advise(Remedy::stride, finding.expected);
    if (finding.cause == Cause::offset) advise(Remedy::offset, finding.expected);
    if (finding.cause == Cause::format && finding.expected != 0) advise(Remedy::format, finding.expected);
  } else if ((finding.rule == Rule::unknown_format || finding.rule == Rule::type_mismatch) && main.member != none) {
    const SlotData data(options, finding.buffer);
    const Reading reading = reading_of(buffers[finding.buffer], finding.attribute, inputs);
    const VertexFormat format =
        format_of_portion(data.type(main.member), portion_at(data, main.member, reading).size, reading);
    if (format != VertexFormat::undefined &&
        (!reading.has_input || info(format).family() == reading.input->type.family()))
      advise(Remedy::format, static_cast<std::uint32_t>(format));
  }
}

/// Runs the rules in `wanted`, which for an assertion that fails on warnings is `options.levels.reported()`.
template <class Sink = NearestFinding>
constexpr MainFinding main_finding(BufferLayouts buffers, const Options& options, RuleSet wanted) {
  Sink sink;
  run_rules(Check<Sink>{buffers, options, wanted, sink});
  MainFinding main{sink.distance >= 0, sink.finding};
  Finding& finding = main.finding;
  if (!main.found || finding.rule == Rule::invalid_value) return main;

  const VertexInputs inputs(options);
  if (finding.rule == Rule::missing_attribute && inputs.known) find_feed(main, buffers, options, inputs);
  if (finding.buffer >= buffers.size()) return main;
  if (finding.attribute != none) {
    const VertexAttribute& attribute = buffers[finding.buffer].attributes[finding.attribute];
    const bool names_member = finding.rule == Rule::data_mismatch && finding.cause != Cause::location;
    main.member =
        names_member ? finding.other : member_of(SlotData(options, finding.buffer), attribute, finding.attribute);
    if (finding.input == none) finding.input = inputs.at(attribute.shader_location);
  }
  find_remedy(main, buffers, options, inputs);
  return main;
}

}  // namespace vertexlint::detail
