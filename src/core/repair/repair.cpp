#include "repair.hpp"

#include <algorithm>
#include <set>

#include "vertexlint/detail/rules/draw_warnings.hpp"
#include "vertexlint/detail/rules/member_fit.hpp"
#include "vertexlint/detail/rules/names.hpp"

namespace vertexlint::detail {
namespace {

class RepairSearch {
 public:
  RepairSearch(BufferLayouts buffers, const Options& options, std::span<const Finding> findings)
      : buffers_(buffers), options_(options), findings_(findings), inputs_(options), names_(buffers, options, inputs_) {
    index_attributes(buffers, by_location_);
    for (const Finding& finding : findings) {
      if (finding.rule == Rule::missing_attribute) missing_.push_back(finding.input);
    }
  }

  std::vector<Repair> run() &&;

 private:
  using Member = LayoutChange::Member;
  using Places = std::set<std::pair<std::size_t, std::size_t>>;

  template <class Set>
  static void note(Set& suspects, typename Set::value_type suspect) {
    if (suspects.size() < suspects_tried) suspects.insert(suspect);
  }

  void propose(Mistake mistake, LayoutChanges changes, int price) {
    std::erase_if(changes, [&](const LayoutChange& change) {
      return change.value == value_before(change, buffers_[change.buffer]);
    });
    if (!changes.empty()) repairs_.push_back({mistake, std::move(changes), price});
  }

  auto slips_in(std::size_t slot) {
    return Slips(buffers_[slot], slot, options_, [this](Mistake mistake, View<LayoutChange> changes, int price) {
      propose(mistake, {changes.begin(), changes.end()}, price);
    });
  }

  void suspect(const Finding& f) {
    switch (f.rule) {
      case Rule::attribute_overlap: note(misplaced_, {f.buffer, f.other}); [[fallthrough]];
      case Rule::offset_alignment:
      case Rule::attribute_out_of_bounds: note(misplaced_, {f.buffer, f.attribute}); [[fallthrough]];
      case Rule::stride_alignment:
      case Rule::stride_limit:
      case Rule::zero_stride: return note(slots_, f.buffer);
      case Rule::duplicate_location:
        note(misdirected_, {by_location_[f.actual].buffer, by_location_[f.actual].attribute});
        [[fallthrough]];
      case Rule::location_limit:
      case Rule::type_mismatch:
      case Rule::name_mismatch: return note(misdirected_, {f.buffer, f.attribute});
      case Rule::data_mismatch: return suspect_data(f);
      case Rule::step_mode_mismatch: return change_step_mode(f.buffer);
      case Rule::draw_out_of_bounds: return suspect_draw(f);
      default: return;
    }
  }

  void suspect_data(const Finding& f) {
    note(slots_, f.buffer);
    if (f.attribute == none) return;
    note(misplaced_, {f.buffer, f.attribute});
    if (!misplaced_.contains({f.buffer, f.attribute})) return;
    for (const LayoutChange& change : changes_to_match_data(f.buffer, {&f, 1})) {
      const Mistake misplacing = multiply(f.actual, 4) == f.expected ? Mistake::counted_in_floats : Mistake::offset;
      propose(change.member == Member::offset ? misplacing : Mistake::format, {change}, cost::given_by_the_data);
    }
  }

  /// A range that is too short may be exactly right for the other step mode, or for a packed stride.
  void suspect_draw(const Finding& f) {
    const VertexBufferLayout& buffer = buffers_[f.buffer];
    const Draw& draw = options_.draws[f.draw];
    if (suits_other_step_mode(draw, buffer, f.actual)) change_step_mode(f.buffer);
    if (f.actual == multiply(elements_needed(draw, buffer), align_up(extent_of(buffer), 4))) note(slots_, f.buffer);
  }

  void change_step_mode(std::size_t slot) {
    const auto is_here = [&](const LayoutChange& change) { return change.buffer == slot; };
    if (step_changes_.size() == suspects_tried || std::any_of(step_changes_.begin(), step_changes_.end(), is_here))
      return;
    const bool per_vertex = buffers_[slot].step_mode == VertexStepMode::vertex;
    const VertexStepMode other = per_vertex ? VertexStepMode::instance : VertexStepMode::vertex;
    step_changes_.push_back({Member::step_mode, slot, 0, static_cast<std::uint32_t>(other)});
    propose(Mistake::step_mode, {step_changes_.back()}, cost::common);
  }

  void mend_slot(std::size_t slot) {
    const SlotData data(options_, slot);
    if (data.known) {
      const bool in_floats = multiply(buffers_[slot].array_stride, 4) == data.stride;
      propose(in_floats ? Mistake::counted_in_floats : Mistake::stride, {{Member::array_stride, slot, 0, data.stride}},
              cost::common);
      propose(Mistake::unlike_the_data, changes_to_match_data(slot, findings_), cost::many_slips);
    } else {
      slips_in(slot).in_stride();
    }
    slips_in(slot).in_all_offsets();
  }

  void mend_location(std::size_t slot, std::size_t index) {
    const View<VertexAttribute> attributes = buffers_[slot].attributes;
    const std::uint32_t location = attributes[index].shader_location;
    Places partners = misdirected_;
    for (const std::size_t neighbour : {index - 1, index + 1}) {
      if (neighbour < attributes.size()) partners.emplace(slot, neighbour);
    }
    const NameMatch meant = names_.intended_input_of(place_of(slot, index)).input;
    if (meant.is_clear() && by_location_.contains(inputs_.list[meant.index].location)) {
      const AttributeIndex feeder = by_location_[inputs_.list[meant.index].location];
      partners.emplace(feeder.buffer, feeder.attribute);
    }
    for (const auto& partner : partners) {
      if (misdirected_.contains(partner) && partner <= std::pair(slot, index)) continue;
      const std::uint32_t theirs = buffers_[partner.first].attributes[partner.second].shader_location;
      const bool is_named = meant.is_clear() && inputs_.list[meant.index].location == theirs;
      propose(Mistake::locations_swapped,
              {{Member::shader_location, slot, index, theirs},
               {Member::shader_location, partner.first, partner.second, location}},
              is_named ? cost::named_by_the_input : cost::common);
    }
    // Of two attributes at one location, the later one is more often the copy.
    const bool is_first = by_location_.contains(location) && by_location_[location].buffer == slot &&
                          by_location_[location].attribute == index;
    for (std::size_t at = 0; at < missing_.size() && at < suspects_tried; ++at) {
      const int unnamed = is_first ? cost::against_habit : cost::less_common;
      propose(Mistake::location, {{Member::shader_location, slot, index, inputs_.list[missing_[at]].location}},
              meant.index == missing_[at] ? cost::named_by_the_input : unnamed);
    }
  }

  /// Gives every attribute the location of the input that it is named after.
  void follow_names() {
    LayoutChanges changes;
    for (std::size_t slot = 0; slot < buffers_.size(); ++slot) {
      for (std::size_t index = 0; index < attributes_of(buffers_[slot]).size(); ++index) {
        const IntendedInput intended = names_.intended_input_of(place_of(slot, index));
        const std::size_t own = inputs_.at(buffers_[slot].attributes[index].shader_location);
        const Likeness suited = std::max(intended.input.likeness, Likeness::qualified);
        if (intended.input.is_clear() && names_.likeness_to(intended, own) < suited)
          changes.push_back({Member::shader_location, slot, index, inputs_.list[intended.input.index].location});
      }
    }
    propose(Mistake::location, std::move(changes), cost::all_named);
  }

  /// Attributes that no input reads may be meant for this one, unless their names say that they are something else.
  void move_strays(std::size_t input) {
    const ShaderVariable& variable = inputs_.list[input];
    std::size_t strays = 0;
    for (std::size_t slot = 0; slot < buffers_.size(); ++slot) {
      const View<VertexAttribute> attributes = attributes_of(buffers_[slot]);
      for (std::size_t index = 0; index < attributes.size() && strays < suspects_tried; ++index) {
        if (inputs_.at(attributes[index].shader_location) != none) continue;
        const IntendedInput intended = names_.intended_input_of(place_of(slot, index));
        const bool is_named = intended.input.index == input;
        const bool is_other =
            !attributes[index].label.empty() || intended.name.thing != no_row || intended.input.index != none;
        if (!is_named && is_other && names_.likeness_to(intended, input) == Likeness::unlike) continue;
        propose(Mistake::location, {{Member::shader_location, slot, index, variable.location}},
                is_named ? cost::named_by_the_input : cost::unsupported);
        ++strays;
      }
    }
  }

  static AttributeIndex place_of(std::size_t slot, std::size_t index) {
    return {static_cast<std::uint32_t>(slot), static_cast<std::uint32_t>(index)};
  }

  BufferLayouts buffers_;
  const Options& options_;
  std::span<const Finding> findings_;
  VertexInputs inputs_;
  InputNames<> names_;
  AttributeTable by_location_;

  std::set<std::size_t> slots_;
  Places misplaced_;
  Places misdirected_;
  std::vector<std::size_t> missing_;
  LayoutChanges step_changes_;
  std::vector<Repair> repairs_;
};

std::vector<Repair> RepairSearch::run() && {
  for (const Finding& finding : findings_) suspect(finding);
  for (const std::size_t slot : slots_) mend_slot(slot);
  for (const auto& [slot, index] : misplaced_) slips_in(slot).in_attribute(index, inputs_.known);
  for (const auto& [slot, index] : misdirected_) mend_location(slot, index);
  if (!misdirected_.empty() || !missing_.empty()) follow_names();
  for (std::size_t index = 0; index < missing_.size() && index < suspects_tried; ++index) move_strays(missing_[index]);
  if (!missing_.empty()) add_insertions(buffers_, options_, missing_, repairs_);
  if (step_changes_.size() > 1) propose(Mistake::step_mode, step_changes_, cost::common);
  return std::move(repairs_);
}

}  // namespace

std::vector<Repair> possible_repairs(BufferLayouts buffers, const Options& options, std::span<const Finding> findings) {
  return RepairSearch(buffers, options, findings).run();
}

LayoutChanges changes_to_match_data(std::size_t slot, std::span<const Finding> findings) {
  using Member = LayoutChange::Member;
  LayoutChanges changes;
  for (const Finding& f : findings) {
    if (f.rule != Rule::data_mismatch || f.buffer != slot) continue;
    if (f.cause == Cause::stride) changes.push_back({Member::array_stride, slot, 0, f.expected});
    if (f.cause == Cause::offset) changes.push_back({Member::offset, slot, f.attribute, f.expected});
    if (f.cause == Cause::format && f.expected != 0) changes.push_back({Member::format, slot, f.attribute, f.expected});
  }
  return changes;
}

}  // namespace vertexlint::detail
