#include "repair.hpp"

#include <algorithm>
#include <set>

#include "vertexlint/detail/rules/draw_warnings.hpp"
#include "vertexlint/detail/rules/member_fit.hpp"
#include "vertexlint/detail/rules/names.hpp"

namespace vertexlint::detail {
namespace {

/// One mistake shows in its first few findings, so the search looks no further than this many of each kind.
constexpr std::size_t suspects_tried = 8;

/// Multiplying by 4 aligns anything, so it is a repair only where an attribute starts in the first half of another.
bool has_crowded_offsets(const VertexBufferLayout& buffer) {
  const std::vector<VertexAttribute> attributes = by_offset(buffer);
  return std::adjacent_find(attributes.begin(), attributes.end(), [](const auto& first, const auto& next) {
           return next.offset - first.offset <= info(first.format).size / 2U;
         }) != attributes.end();
}

class RepairSearch {
 public:
  RepairSearch(BufferLayouts buffers, const Options& options, std::span<const Finding> findings)
      : buffers_(buffers), options_(options), findings_(findings), inputs_(options), names_(buffers, options, inputs_) {
    index_attributes(buffers, by_location_);
    for (const Finding& finding : findings) {
      if (finding.rule == Rule::missing_attribute) missing_.push_back(finding.input);
    }
  }

  std::vector<Repair> run() && {
    for (const Finding& finding : findings_) suspect(finding);
    for (const std::size_t slot : slots_) mend_slot(slot);
    for (const auto& [slot, index] : misplaced_) mend_place(slot, index);
    for (const auto& [slot, index] : misdirected_) mend_location(slot, index);
    if (!misdirected_.empty() || !missing_.empty()) follow_names();
    for (std::size_t index = 0; index < missing_.size() && index < suspects_tried; ++index)
      move_strays(missing_[index]);
    if (!missing_.empty()) add_insertions(buffers_, options_, missing_, repairs_);
    if (step_changes_.size() > 1) propose(Mistake::step_mode, step_changes_, 0);
    return std::move(repairs_);
  }

 private:
  using Member = LayoutChange::Member;
  using Places = std::set<std::pair<std::size_t, std::size_t>>;

  template <class Set>
  static void note(Set& suspects, typename Set::value_type suspect) {
    if (suspects.size() < suspects_tried) suspects.insert(suspect);
  }

  void propose(Mistake mistake, LayoutChanges changes, int rarity) {
    std::erase_if(changes, [&](const LayoutChange& change) { return change.value == present_value(change); });
    if (!changes.empty()) repairs_.push_back({mistake, std::move(changes), rarity});
  }

  std::uint64_t present_value(const LayoutChange& change) const {
    const VertexBufferLayout& buffer = buffers_[change.buffer];
    if (change.member == Member::array_stride) return buffer.array_stride;
    if (change.member == Member::step_mode) return static_cast<std::uint32_t>(buffer.step_mode);
    const VertexAttribute& attribute = buffer.attributes[change.attribute];
    if (change.member == Member::format) return static_cast<std::uint32_t>(attribute.format);
    return change.member == Member::offset ? attribute.offset : attribute.shader_location;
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
      propose(change.member == Member::offset ? misplacing : Mistake::format, {change}, -6);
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
    propose(Mistake::step_mode, {step_changes_.back()}, 0);
  }

  void mend_slot(std::size_t slot) {
    const VertexBufferLayout& buffer = buffers_[slot];
    const SlotData data(options_, slot);
    const LayoutChange stride_in_bytes{Member::array_stride, slot, 0, multiply(buffer.array_stride, 4)};
    if (data.known) {
      const bool in_floats = stride_in_bytes.value == data.stride;
      propose(in_floats ? Mistake::counted_in_floats : Mistake::stride, {{Member::array_stride, slot, 0, data.stride}},
              0);
      propose(Mistake::unlike_the_data, changes_to_match_data(slot, findings_), 12);
    } else if (has_evident_stride(buffer)) {
      guess_stride(slot, stride_in_bytes);
    }

    LayoutChanges in_bytes;
    LayoutChanges packed;
    std::uint64_t end = 0;
    for (const VertexAttribute& attribute : attributes_of(buffer)) {
      const FormatInfo& format = info(attribute.format);
      if (format.size == 0) return;
      in_bytes.push_back({Member::offset, slot, in_bytes.size(), multiply(attribute.offset, 4)});
      packed.push_back({Member::offset, slot, packed.size(), align_up(end, format.alignment())});
      end = packed.back().value + format.size;
    }
    if (has_crowded_offsets(buffer)) {
      propose(Mistake::counted_in_floats, in_bytes, 0);
      in_bytes.insert(in_bytes.begin(), stride_in_bytes);
      propose(Mistake::counted_in_floats, in_bytes, 4);
    }
    if (align_up(end, 4) == buffer.array_stride && is_one_slip(packed)) propose(Mistake::offsets_not_set, packed, 3);
  }

  /// Whether the offsets that change were all left at one value, or all missed one change of size before them.
  bool is_one_slip(const LayoutChanges& packed) const {
    const auto moves = [&](const LayoutChange& change) { return change.value != present_value(change); };
    const auto first = std::find_if(packed.begin(), packed.end(), moves);
    const auto shift_of = [&](const LayoutChange& change) { return change.value - present_value(change); };
    return std::all_of(first, packed.end(),
                       [&](const LayoutChange& next) {
                         return !moves(next) || present_value(next) == present_value(*first);
                       }) ||
           std::all_of(first, packed.end(),
                       [&](const LayoutChange& next) { return shift_of(next) == shift_of(*first); });
  }

  void guess_stride(std::size_t slot, const LayoutChange& in_bytes) {
    const VertexBufferLayout& buffer = buffers_[slot];
    const std::uint64_t stride = buffer.array_stride;
    const std::uint64_t extent = align_up(extent_of(buffer), 4);
    const std::vector<VertexAttribute> attributes = by_offset(buffer);
    const bool omits_last = stride == attributes.back().offset;
    // A padded element explains a count of floats only where no small slip does.
    const bool is_far_out = stride <= extent / 2;
    if (in_bytes.value == extent || (is_far_out && !omits_last))
      propose(Mistake::counted_in_floats, {in_bytes}, in_bytes.value == extent ? 0 : -2);
    if (stride % 4 != 0 && stride > extent)
      propose(Mistake::stride, {{Member::array_stride, slot, 0, align_up(stride, 4)}}, 0);
    if (stride <= extent || stride % 4 == 0 || stride > max_vertex_buffer_array_stride(options_.device))
      propose(Mistake::stride, {{Member::array_stride, slot, 0, extent}}, omits_last ? 0 : 2);
  }

  void mend_place(std::size_t slot, std::size_t index) {
    const View<VertexAttribute> attributes = buffers_[slot].attributes;
    const VertexAttribute& attribute = attributes[index];
    const FormatInfo& format = info(attribute.format);
    if (format.size == 0) return;
    const auto move_to = [&](Mistake mistake, std::uint64_t offset, int rarity) {
      propose(mistake, {{Member::offset, slot, index, offset}}, rarity);
    };
    const std::uint64_t component = component_size(format);
    move_to(Mistake::counted_in_floats, multiply(attribute.offset, 4), 1);
    move_to(Mistake::offset, add(attribute.offset, component), 0);
    if (attribute.offset >= component) move_to(Mistake::offset, attribute.offset - component, 0);
    move_to(Mistake::offset, attribute.offset - attribute.offset % format.alignment(), 2);
    move_to(Mistake::offset, align_up(attribute.offset, format.alignment()), 2);
    if (const std::optional<std::uint64_t> gap = gap_for(slot, index)) move_to(Mistake::offset, *gap, 6);

    if (index > 0) swap_offsets(slot, index - 1);
    if (index + 1 < attributes.size()) swap_offsets(slot, index);
    const VertexFormat narrower = find_format(format.encoding, component, format.components - 1U);
    if (narrower != VertexFormat::undefined && component == 4 && inputs_.known)
      propose(Mistake::format, {{Member::format, slot, index, static_cast<std::uint32_t>(narrower)}}, 1);
  }

  /// With the next attribute. Most lists are in the order of their offsets.
  void swap_offsets(std::size_t slot, std::size_t index) {
    const std::uint64_t first = buffers_[slot].attributes[index].offset;
    const std::uint64_t second = buffers_[slot].attributes[index + 1].offset;
    propose(Mistake::offsets_swapped, {{Member::offset, slot, index, second}, {Member::offset, slot, index + 1, first}},
            first > second ? -1 : 3);
  }

  /// The start of the smallest gap that the other attributes leave and that this one fits.
  std::optional<std::uint64_t> gap_for(std::size_t slot, std::size_t index) const {
    const VertexAttribute& attribute = buffers_[slot].attributes[index];
    const FormatInfo& format = info(attribute.format);
    std::vector<VertexAttribute> others = by_offset(buffers_[slot]);
    others.erase(std::find_if(others.begin(), others.end(), [&](const VertexAttribute& other) {
      return other.offset == attribute.offset && other.format == attribute.format;
    }));
    others.push_back({.offset = buffers_[slot].array_stride});
    std::optional<std::uint64_t> best;
    std::uint64_t least = saturated;
    std::uint64_t end = 0;
    for (const VertexAttribute& other : others) {
      const std::uint64_t begin = align_up(end, format.alignment());
      if (other.offset >= add(begin, format.size) && other.offset - begin < least) {
        best = begin;
        least = other.offset - begin;
      }
      end = larger(end, end_of(other));
    }
    return best;
  }

  void mend_location(std::size_t slot, std::size_t index) {
    const View<VertexAttribute> attributes = buffers_[slot].attributes;
    const std::uint32_t location = attributes[index].shader_location;
    Places partners = misdirected_;
    for (const std::size_t neighbour : {index - 1, index + 1}) {
      if (neighbour < attributes.size()) partners.emplace(slot, neighbour);
    }
    const NameMatch meant = names_.claim_of(place_of(slot, index)).input;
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
              is_named ? -4 : 0);
    }
    // Of two attributes at one location, the later one is more often the copy.
    const bool is_first = by_location_.contains(location) && by_location_[location].buffer == slot &&
                          by_location_[location].attribute == index;
    for (std::size_t at = 0; at < missing_.size() && at < suspects_tried; ++at) {
      const int rarity = meant.index == missing_[at] ? -4 : is_first ? 3 : 1;
      propose(Mistake::location, {{Member::shader_location, slot, index, inputs_.list[missing_[at]].location}}, rarity);
    }
  }

  /// Gives every attribute the location of the input that it is named after.
  void follow_names() {
    LayoutChanges changes;
    for (std::size_t slot = 0; slot < buffers_.size(); ++slot) {
      for (std::size_t index = 0; index < attributes_of(buffers_[slot]).size(); ++index) {
        const Claim claim = names_.claim_of(place_of(slot, index));
        const std::size_t own = inputs_.at(buffers_[slot].attributes[index].shader_location);
        const Likeness suited = std::max(claim.input.likeness, Likeness::qualified);
        if (claim.input.is_clear() && names_.likeness_to(claim, own) < suited)
          changes.push_back({Member::shader_location, slot, index, inputs_.list[claim.input.index].location});
      }
    }
    propose(Mistake::location, std::move(changes), -3);
  }

  /// Attributes that no input reads may be meant for this one, unless their names say that they are something else.
  void move_strays(std::size_t input) {
    const ShaderVariable& variable = inputs_.list[input];
    std::size_t strays = 0;
    for (std::size_t slot = 0; slot < buffers_.size(); ++slot) {
      const View<VertexAttribute> attributes = attributes_of(buffers_[slot]);
      for (std::size_t index = 0; index < attributes.size() && strays < suspects_tried; ++index) {
        if (inputs_.at(attributes[index].shader_location) != none) continue;
        const Claim claim = names_.claim_of(place_of(slot, index));
        const bool is_named = claim.input.index == input;
        const bool is_other =
            !attributes[index].label.empty() || claim.name.thing != no_row || claim.input.index != none;
        if (!is_named && is_other && names_.likeness_to(claim, input) == Likeness::unlike) continue;
        propose(Mistake::location, {{Member::shader_location, slot, index, variable.location}}, is_named ? -4 : 2);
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

std::vector<VertexAttribute> by_offset(const VertexBufferLayout& buffer) {
  const View<VertexAttribute> attributes = attributes_of(buffer);
  std::vector<VertexAttribute> sorted(attributes.begin(), attributes.end());
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const VertexAttribute& a, const VertexAttribute& b) { return a.offset < b.offset; });
  return sorted;
}

bool seems_planar(const VertexBufferLayout& buffer) {
  // No one pads this much, and a mesh has at least three vertices.
  constexpr std::uint64_t far = 256;
  if (attributes_of(buffer).size() < 2 || attributes_of(buffer).size() > max_count) return false;
  const std::vector<VertexAttribute> attributes = by_offset(buffer);
  bool all_arrays = true;
  for (std::size_t index = 1; index < attributes.size(); ++index) {
    const std::uint64_t size = info(attributes[index - 1].format).size;
    const std::uint64_t distance = attributes[index].offset - attributes[index - 1].offset;
    if (distance >= far) return true;
    all_arrays = all_arrays && size != 0 && distance > largest_format && distance >= 3 * size && distance % size == 0;
  }
  return all_arrays;
}

bool has_evident_stride(const VertexBufferLayout& buffer) {
  const View<VertexAttribute> attributes = attributes_of(buffer);
  const auto has_format = [](const VertexAttribute& attribute) { return info(attribute.format).size != 0; };
  return !attributes.empty() && std::all_of(attributes.begin(), attributes.end(), has_format) && !seems_planar(buffer);
}

}  // namespace vertexlint::detail
