#include "repair.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "../repair/side_effects.hpp"
#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "sentences.hpp"
#include "vertexlint/detail/rules/slot_data.hpp"

namespace vertexlint::detail {
namespace {

constexpr std::size_t changes_spelt = 4;
constexpr std::size_t folded_notes = 4;

/// The member at a wrong offset would lend the attribute a name that is not its own, so only a location gets that.
std::string subject_of(const Description& d, const LayoutChange& change) {
  return change.member == LayoutChange::Member::offset ? d.attribute_label(change.buffer, change.attribute)
                                                       : d.attribute_name(change.buffer, change.attribute);
}

std::string spell_change(const Description& d, const LayoutChange& change) {
  using Member = LayoutChange::Member;
  const std::string of_buffer = change.buffer == d.finding.buffer ? "" : fmt::format(" of buffer {}", change.buffer);
  if (change.member == Member::array_stride) return fmt::format("the stride{} to {}", of_buffer, change.value);
  if (change.member == Member::step_mode) {
    return fmt::format("the step mode of buffer {} to \"{}\"", change.buffer,
                       name(static_cast<VertexStepMode>(change.value)));
  }
  const bool is_own = change.buffer == d.finding.buffer && change.attribute == d.finding.attribute;
  const std::string of_attribute = is_own ? "" : " of " + subject_of(d, change);
  if (change.member == Member::format)
    return fmt::format("the format{} to {}", of_attribute, name(static_cast<VertexFormat>(change.value)));
  return fmt::format("the {}{} to {}", change.member == Member::offset ? "offset" : "location", of_attribute,
                     change.value);
}

std::string advise_bytes(const Description& d, const LayoutChanges& changes) {
  const LayoutChange& first = changes[0];
  const bool has_stride = first.member == LayoutChange::Member::array_stride;
  if (changes.size() > 1) {
    return fmt::format("the numbers look like counts of floats, and must count bytes: multiply {} by 4",
                       has_stride ? "the stride and the offsets" : "the offsets");
  }
  return fmt::format("{} looks like a count of floats; in bytes it is {}, so {}", first.value / 4, first.value,
                     spell_changes(d, changes));
}

std::string advise_insertion(const Description& d, const LayoutChanges& changes) {
  const auto feeds_input = [&](const LayoutChange& change) {
    return d.finding.input != none && change.added.shader_location == d.variable().location;
  };
  const auto own = std::find_if(changes.begin(), changes.end(), feeds_input);
  const LayoutChange& change = own != changes.end() ? *own : changes[0];
  const SlotData data(d.options, change.buffer);
  const std::size_t member = member_at(data, change.added, none);
  const std::string place =
      member == none || data.name(member).empty()
          ? "no attribute reads"
          : fmt::format("the {} has {}", data.is_struct ? "struct" : "data", quote(data.name(member)));
  return fmt::format("add a {} with shaderLocation {} to buffer {}, at offset {}, where {}{}",
                     name(change.added.format), change.added.shader_location, change.buffer, change.added.offset, place,
                     changes.size() == 1 ? "" : fmt::format("; {} more are missing too", changes.size() - 1));
}

/// Why the one new value is right, as the start of a sentence.
std::string ground_for(const Description& d, const Repair& repair) {
  const LayoutChange& change = repair.changes[0];
  const SlotData data(d.options, change.buffer);
  const std::string_view truth = data.is_struct ? "struct" : "data";
  if (repair.mistake == Mistake::step_mode && repair.changes.size() > 1) return "more than one step mode seems wrong";
  if (repair.mistake == Mistake::step_mode && !data.step_mode) {
    return fmt::format("buffer {} holds exactly one element for each {}", change.buffer,
                       name(static_cast<VertexStepMode>(change.value)));
  }
  if (repair.mistake == Mistake::location) return "inputs are fed by location";
  if (data.known) return fmt::format("the layout differs from the {}", truth);
  if (repair.mistake == Mistake::stride) return fmt::format("the attributes need {} bytes", change.value);
  if (repair.mistake == Mistake::format)
    return fmt::format("{} has room for one component less", subject_of(d, change));
  return fmt::format("{} fits at byte {}", subject_of(d, change), change.value);
}

std::string advise_repair(const Description& d, const Repair& repair) {
  const LayoutChanges& changes = repair.changes;
  switch (repair.mistake) {
    case Mistake::counted_in_floats: return advise_bytes(d, changes);
    case Mistake::attribute_left_out: return advise_insertion(d, changes);
    case Mistake::unlike_the_data: return spell_changes(d, changes);
    case Mistake::offsets_swapped: return "two offsets seem to be swapped; " + spell_changes(d, changes);
    case Mistake::stride_swapped_with_offset:
      return "the stride and the offset seem to be swapped; " + spell_changes(d, changes);
    case Mistake::locations_swapped: return "two locations seem to be swapped; " + spell_changes(d, changes);
    case Mistake::offsets_not_set:
      return "packed in order, the attributes fill the stride; " + spell_changes(d, changes);
    default: return fmt::format("{}; {}", ground_for(d, repair), spell_changes(d, changes));
  }
}

std::string title_of_repair(const Description& d, const Repair& repair) {
  const LayoutChanges& changes = repair.changes;
  switch (repair.mistake) {
    case Mistake::counted_in_floats: return "Count in bytes";
    case Mistake::unlike_the_data: return "Match the data";
    case Mistake::offsets_swapped: return "Swap the offsets";
    case Mistake::stride_swapped_with_offset: return "Swap the stride and the offset";
    case Mistake::locations_swapped: return "Swap the locations";
    case Mistake::offsets_not_set: return "Pack the attributes in order";
    case Mistake::attribute_left_out:
      if (changes.size() > 1) return fmt::format("Add {} attributes", changes.size());
      return fmt::format("Add a {} at offset {}", name(changes[0].added.format), changes[0].added.offset);
    default: return "S" + spell_changes(d, changes).substr(1);
  }
}

bool are_same_changes(const LayoutChanges& a, const LayoutChanges& b) {
  return std::is_permutation(a.begin(), a.end(), b.begin(), b.end(), [](const LayoutChange& x, const LayoutChange& y) {
    return x.member == y.member && x.buffer == y.buffer && x.attribute == y.attribute && x.value == y.value;
  });
}

void note_folded(Description& d, const Explanation& explanation) {
  const Finding& own = d.finding;
  std::size_t notes = 0;
  for (const Finding& f : explanation.findings) {
    const bool is_own =
        f.buffer == own.buffer && f.attribute == own.attribute && (f.buffer != none || f.input == own.input);
    if (f.rule != own.rule || is_own || !explanation.folds(f) || notes++ >= folded_notes) continue;
    if (f.buffer == none && f.input != none) {
      const ShaderVariable& input = d.entry().inputs[f.input];
      d.relate_shader(d.entry(), input.range, "the same fix feeds " + variable_name(ShaderStage::vertex, true, input));
    } else if (f.attribute != none) {
      d.diagnostic.related.push_back(
          {"the same fix mends " + d.attribute_label(f.buffer, f.attribute), attribute_pointer(f.buffer, f.attribute)});
    } else if (f.buffer != none) {
      d.diagnostic.related.push_back({fmt::format("the same fix mends buffer {}", f.buffer), buffer_pointer(f.buffer)});
    }
  }
}

}  // namespace

std::string spell_changes(const Description& d, LayoutChanges changes) {
  std::stable_partition(changes.begin(), changes.end(), [&](const LayoutChange& change) {
    const bool of_slot = change.member <= LayoutChange::Member::step_mode;
    return change.buffer == d.finding.buffer && (of_slot ? none : change.attribute) == d.finding.attribute;
  });
  std::string text = "set ";
  for (std::size_t index = 0; index < changes.size(); ++index) {
    if (index == changes_spelt)
      return fmt::format("{}, and make {}", text, counted(changes.size() - index, "more change"));
    if (index > 0) text += index + 1 == changes.size() ? ", and " : ", ";
    text += spell_change(d, changes[index]);
  }
  return text;
}

void describe_explanation(Description& d, const Explanation& explanation) {
  const Repair& repair = explanation.repair;
  if (d.finding.rule == Rule::draw_out_of_bounds) {
    // The draw's own count or range is as likely to be at fault, so the layout's diagnostics have the fix.
    if (repair.mistake != Mistake::step_mode)
      d.diagnostic.help += "; the range is long enough if you " + spell_changes(d, repair.changes);
    return;
  }
  std::vector<Fix> others = std::exchange(d.diagnostic.fixes, {});
  const bool was_evident = !others.empty() && are_same_changes(others[0].changes, repair.changes);
  Fix fix{title_of_repair(d, repair), explanation.safe, repair.changes};
  if (was_evident && repair.mistake != Mistake::counted_in_floats) {
    fix.title = others[0].title;
  } else {
    d.diagnostic.help = advise_repair(d, repair);
    if (d.finding.rule == Rule::attribute_overlap && !explanation.safe) d.diagnostic.help += if_overlap_is_meant;
  }
  d.offer(std::move(fix));
  // The repair may be a guess, and then the plain way out is worth having too.
  for (Fix& other : others) {
    if (!was_evident && !explanation.safe && !brings_error(other, d.buffers, d.options)) d.offer(std::move(other));
  }
  note_folded(d, explanation);
}

}  // namespace vertexlint::detail
