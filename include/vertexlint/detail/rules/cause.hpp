#pragma once

#include "run.hpp"
#include "slips.hpp"

/// One mistake can break several rules. This chooses the finding that names the cause, and the value that mends it.
/// The compile error, the text of a report and the glTF reader all ask here.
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

/// The rules whose breaking is often enough to break `rule` too.
constexpr RuleSet causes_of(Rule rule) {
  if (rule == Rule::location_limit) return {Rule::too_many_attributes};
  if (rule == Rule::attribute_out_of_bounds) return {Rule::offset_alignment, Rule::stride_alignment};
  return {};
}

/// How near a finding is to the cause, nearest first. A struct is the truth, so a difference from it comes before the
/// errors that follow from that difference.
enum class Nearness : std::uint8_t {
  unreadable,
  stride_of_data,
  offset_in_data,
  name_of_attribute,
  format_of_data,
  missing_attribute,
  refusal,
  consequence,
  suspicion,
  nothing_found,
};

constexpr Nearness nearness_of(const Finding& finding) {
  switch (finding.rule) {
    case Rule::invalid_value:
    case Rule::input_limit:
    case Rule::entry_point:
    case Rule::invalid_shader:
    case Rule::unevaluated_location:
    case Rule::unknown_format: return Nearness::unreadable;
    case Rule::data_mismatch:
      if (finding.cause == Cause::stride || finding.cause == Cause::count) return Nearness::stride_of_data;
      return finding.cause == Cause::offset ? Nearness::offset_in_data : Nearness::format_of_data;
    case Rule::name_mismatch: return finding.buffer != none ? Nearness::name_of_attribute : Nearness::suspicion;
    case Rule::missing_attribute: return Nearness::missing_attribute;
    case Rule::draw_out_of_bounds: return Nearness::consequence;
    default:
      if (!refusals.contains(finding.rule)) return Nearness::suspicion;
      return causes_of(finding.rule).empty() ? Nearness::refusal : Nearness::consequence;
  }
}

/// The sink that keeps the first of the findings that are nearest to the cause.
struct NearestFinding {
  Finding finding{};
  Nearness nearness = Nearness::nothing_found;

  constexpr void add(const Finding& next) {
    if (nearness <= nearness_of(next)) return;
    finding = next;
    nearness = nearness_of(next);
  }
  constexpr bool found() const { return nearness != Nearness::nothing_found; }
  constexpr bool done() const { return nearness == Nearness::unreadable; }
};

/// The rules that the stride and the offsets of one slot can break by themselves.
inline constexpr RuleSet placement_rules{Rule::stride_alignment,        Rule::stride_limit,      Rule::offset_alignment,
                                         Rule::attribute_out_of_bounds, Rule::attribute_overlap, Rule::zero_stride};

/// One mistake shows in its first few findings, so a search looks no further than this many suspects of each kind.
inline constexpr std::size_t suspects_tried = 8;

/// The sink that notes which attributes of one slot break `placement_rules`.
struct Misplaced {
  bool any = false;
  std::size_t count = 0;
  LocationTable<bool> attributes{};

  constexpr void add(const Finding& finding) {
    if (!placement_rules.contains(finding.rule)) return;
    any = true;
    if (finding.rule == Rule::attribute_overlap && attributes.insert(finding.other, true)) ++count;
    if (finding.attribute != none && attributes.insert(finding.attribute, true)) ++count;
  }
  static constexpr bool done() { return false; }
};

template <class Sink>
constexpr void find_misplaced(Sink& sink, const VertexBufferLayout& buffer, const Options& options,
                              const VertexInputs& inputs) {
  LowLocations locations;
  const Check<Sink> context{{&buffer, 1}, options, options.levels.reported(), sink};
  check_layout(context, locations);
  check_overlap(context, 0, inputs);
}

/// For a slot with no struct or data: the value that mends it, if the cheapest slip that explains all its faults is one
/// offset, the stride, or a count of floats. Only the search at run time can weigh a slip against draws.
template <class Sink = Misplaced>
constexpr void find_plain_slip(MainFinding& main, const VertexBufferLayout& buffer, const Options& options,
                               const VertexInputs& inputs) {
  constexpr std::size_t most_attributes = 32;
  if (!options.draws.empty() || buffer.attributes.size() > most_attributes) return;
  Sink misplaced;
  find_misplaced(misplaced, buffer, options, inputs);
  int least_cost = 0;
  std::size_t least_count = none;
  Mistake best_mistake{};
  LayoutChange best{};
  const auto weigh = [&](Mistake mistake, View<LayoutChange> changes, int price) {
    VertexAttribute attributes[most_attributes];
    for (std::size_t index = 0; index < buffer.attributes.size(); ++index) attributes[index] = buffer.attributes[index];
    VertexBufferLayout mended = buffer;
    mended.attributes = {attributes, buffer.attributes.size()};
    std::size_t count = 0;
    LayoutChange told{};
    for (const LayoutChange& change : changes) {
      using Member = LayoutChange::Member;
      if (change.value == value_before(change, buffer)) continue;
      if (count++ == 0 || (change.member == Member::offset && change.attribute == main.finding.attribute))
        told = change;
      if (change.member == Member::array_stride) mended.array_stride = change.value;
      if (change.member == Member::offset) attributes[change.attribute].offset = change.value;
      if (change.member == Member::format)
        attributes[change.attribute].format = static_cast<VertexFormat>(change.value);
    }
    if (count == 0) return;
    Sink left;
    find_misplaced(left, mended, options, inputs);
    if (left.any) return;
    price += untidiness(mended, inputs);
    if (least_count != none && (price > least_cost || (price == least_cost && count >= least_count))) return;
    least_cost = price;
    least_count = count;
    best_mistake = mistake;
    best = told;
  };
  Slips slips(buffer, main.finding.buffer, options, weigh);
  slips.in_stride();
  slips.in_all_offsets();
  for (std::size_t index = 0; index < buffer.attributes.size() && misplaced.count <= suspects_tried; ++index) {
    if (misplaced.attributes.contains(index)) slips.in_attribute(index, inputs.known);
  }
  const bool is_plain_slip =
      best_mistake == Mistake::stride || best_mistake == Mistake::offset || best_mistake == Mistake::counted_in_floats;
  if (least_count == none || !is_plain_slip) return;
  main.remedy = best.member == LayoutChange::Member::offset ? Remedy::offset : Remedy::stride;
  main.value = best.value;
  if (main.remedy == Remedy::offset) main.finding.attribute = best.attribute;
}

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
        format_of_span(data.type(main.member), span_at(data, main.member, reading).size, reading);
    if (format != VertexFormat::undefined &&
        (!reading.has_input || info(format).family() == reading.input->type.family()))
      advise(Remedy::format, static_cast<std::uint32_t>(format));
  }
}

/// Runs the rules in `wanted`.
template <class Sink = NearestFinding>
constexpr MainFinding main_finding(BufferLayouts buffers, const Options& options, RuleSet wanted) {
  Sink sink;
  run_rules(Check<Sink>{buffers, options, wanted, sink});
  MainFinding main{sink.found(), sink.finding};
  Finding& finding = main.finding;
  if (!main.found || finding.rule == Rule::invalid_value) return main;

  const VertexInputs inputs(options);
  if (finding.rule == Rule::missing_attribute && inputs.known) find_feed(main, buffers, options, inputs);
  if (finding.buffer >= buffers.size()) return main;
  if (placement_rules.contains(finding.rule) && !SlotData(options, finding.buffer).known)
    find_plain_slip(main, buffers[finding.buffer], options, inputs);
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
