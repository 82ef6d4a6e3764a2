#pragma once

#include "../tables/padding_names.hpp"
#include "member_fit.hpp"

/// `data-mismatch`: the pipeline's layout against the one that the bytes really have. In its findings, `other` is the
/// member, `input` is the one that the attribute feeds, and `expected` is the right stride, offset or format.
namespace vertexlint::detail {

/// Holds the attributes of one slot against its members.
template <class Sink>
class SlotComparison {
 public:
  constexpr SlotComparison(const Check<Sink>& check, std::size_t slot, const SlotData& data, const VertexInputs& inputs)
      : check_(check), slot_(slot), buffer_(check.buffers[slot]), data_(data), inputs_(inputs) {}

  constexpr void compare(std::size_t index) {
    const Reading reading = reading_of(buffer_, index, inputs_);
    const VertexAttribute& attribute = reading.attribute;
    const std::size_t tied = member_tied_to(data_, attribute, index);
    if ((tied == none || !is_labelled_as(data_, tied, attribute)) && is_in_another_slot(index)) return;
    if (tied != none) return compare_tied(index, tied, reading);

    const std::size_t member = member_at(data_, attribute, index);
    const MemberFit fit = member == none || is_padding(member, reading) ? MemberFit{} : fit_of(data_, member, reading);
    if (const std::size_t named = member_named(reading, fit.in_place ? member : none); named != none) {
      // If another attribute reads that member and this one reads its own well, the fault is a `name-mismatch`.
      const bool is_meant = !fit.in_place || (fits_at_start(named, reading) && !(fit.as_stored && is_read(named)));
      if (is_meant && data_.offset(named) != attribute.offset) return misplaced(index, named, data_.offset(named));
    }
    if (fit.in_place) return compare_format(index, member, fit);
    compare_stray(index, member != none ? member : member_overlapped(attribute), reading);
  }

 private:
  constexpr void differs(Cause cause, std::size_t index, std::size_t member, std::uint64_t actual,
                         std::uint64_t expected) const {
    check_.warn({.rule = Rule::data_mismatch,
                 .cause = cause,
                 .buffer = slot_,
                 .attribute = index,
                 .input = inputs_.at(buffer_.attributes[index].shader_location),
                 .other = member,
                 .actual = actual,
                 .expected = expected});
  }

  constexpr void misplaced(std::size_t index, std::size_t member, std::uint64_t offset) const {
    differs(Cause::offset, index, member, buffer_.attributes[index].offset, offset);
  }

  /// An attribute with no format has broken `unknown-format`.
  constexpr void compare_format(std::size_t index, std::size_t member, const MemberFit& fit) const {
    const VertexFormat format = buffer_.attributes[index].format;
    if (fit.as_stored || info(format).size == 0) return;
    differs(Cause::format, index, member, static_cast<std::uint32_t>(format), static_cast<std::uint32_t>(fit.format));
  }

  /// The member is known, so its offset and its format can each be wrong.
  constexpr void compare_tied(std::size_t index, std::size_t member, Reading reading) const {
    MemberFit fit = fit_of(data_, member, reading);
    if (!fit.in_place) {
      reading.attribute.offset = nearest_start(member, reading.attribute);
      misplaced(index, member, reading.attribute.offset);
      fit = fit_of(data_, member, reading);
    }
    if (fit.in_place) compare_format(index, member, fit);
  }

  /// Whether an input that means something reads a member that does not.
  constexpr bool is_padding(std::size_t member, const Reading& reading) const {
    return data_.is_struct && reading.has_input && data_.name(member) != reading.input->name &&
           padding_in(data_.name(member)) == Padding::surely && padding_in(reading.input->name) == Padding::no;
  }

  /// For an attribute that starts where no member does. The bytes that a struct leaves out are padding, but `data` may
  /// leave out an attribute.
  constexpr void compare_stray(std::size_t index, std::size_t overlapped, const Reading& reading) {
    const VertexAttribute& attribute = reading.attribute;
    const bool is_inside = data_.stride == 0 || attribute.offset < data_.stride;
    if (overlapped == none && is_inside && (!data_.is_struct || reading.taken() == 0)) return;
    const bool is_part = overlapped != none && column_read(data_, overlapped, attribute) != none;
    const std::size_t member = is_part ? overlapped : nearest_unread(reading);
    if (member != none && nearest_start(member, attribute) != attribute.offset)
      return misplaced(index, member, nearest_start(member, attribute));
    differs(Cause::absent, index, overlapped, attribute.offset,
            overlapped == none ? data_.stride : data_.offset(overlapped));
  }

  /// Reports a label that only another slot's data has, unless that slot reads it.
  constexpr bool is_in_another_slot(std::size_t index) const {
    const VertexAttribute& attribute = buffer_.attributes[index];
    for (std::size_t slot = 0; slot < max_count && !attribute.label.empty(); ++slot) {
      if (slot >= check_.options.data.size() && slot >= check_.options.structs.size()) break;
      if (slot == slot_) continue;
      const SlotData there(check_.options, slot);
      const std::size_t member = member_tied_to(there, attribute, none);
      if (member == none || !is_labelled_as(there, member, attribute)) continue;
      if (slot < check_.buffers.size() && is_read_in(check_.buffers[slot], there, member)) continue;
      differs(Cause::location, index, member, slot_, slot);
      return true;
    }
    return false;
  }

  static constexpr bool is_read_in(const VertexBufferLayout& buffer, const SlotData& data, std::size_t member) {
    for (const VertexAttribute& attribute : attributes_of(buffer)) {
      if (attribute.label.empty() ? attribute.offset == data.offset(member) : is_labelled_as(data, member, attribute))
        return true;
    }
    return false;
  }

  /// The member that the attribute's label or its input is named after. It is `none` if either name suits `found`.
  constexpr std::size_t member_named(const Reading& reading, std::size_t found) {
    const std::string_view input = reading.has_input ? reading.input->name : std::string_view();
    if (found != none && (data_.name(found).empty() || data_.name(found) == input)) return none;
    if (input.empty() && reading.attribute.label.empty()) return none;
    const Name names[] = {parse_name(reading.attribute.label), parse_name(input)};
    if (found != none) {
      const Name own = found < names_.size() ? names_[found] : parse_name(data_.name(found));
      if (likeness(own, names[0]) != Likeness::unlike || likeness(own, names[1]) != Likeness::unlike) return none;
    }
    while (names_.size() < smaller(data_.count, max_count)) names_.add(data_.name(names_.size()));
    for (const Name& name : names) {
      const NameMatch match = names_.find(name);
      if (match.is_clear() && match.likeness >= Likeness::usual) return match.index;
    }
    return none;
  }

  constexpr std::size_t member_overlapped(const VertexAttribute& attribute) const {
    for (std::size_t member = 0; member < data_.count; ++member) {
      if (data_.offset(member) < end_of(attribute) && attribute.offset < data_.end(member)) return member;
    }
    return none;
  }

  /// Whether an attribute starts at the member.
  constexpr bool is_read(std::size_t member) {
    for (; marked_ < buffer_.attributes.size(); ++marked_) {
      const std::size_t read = member_at(data_, buffer_.attributes[marked_], marked_);
      if (read != none && data_.offset(read) == buffer_.attributes[marked_].offset) read_.insert(read, true);
    }
    return read_.contains(member);
  }

  constexpr bool fits_at_start(std::size_t member, Reading reading) const {
    reading.attribute.offset = data_.offset(member);
    reading.siblings = {};
    return fit_of(data_, member, reading).as_stored;
  }

  /// Of the members that the attribute could read and no other does, the nearest, and one of its size before others.
  constexpr std::size_t nearest_unread(const Reading& reading) {
    const VertexAttribute& attribute = reading.attribute;
    std::size_t nearest = none;
    std::uint64_t least = saturated;
    for (std::size_t member = 0; member < data_.count && member < max_count; ++member) {
      const std::uint64_t offset = data_.offset(member);
      std::uint64_t distance = larger(offset, attribute.offset) - smaller(offset, attribute.offset);
      if (offset == multiply(attribute.offset, 4)) distance = 0;  // It was counted in floats.
      if (data_.size(member) != info(attribute.format).size) distance = add(distance, data_.stride);
      if (distance >= least || is_read(member) || !fits_at_start(member, reading)) continue;
      nearest = member;
      least = distance;
    }
    return nearest;
  }

  /// The start of the member, or of its column that is nearest to the attribute.
  constexpr std::uint64_t nearest_start(std::size_t member, const VertexAttribute& attribute) const {
    const std::uint64_t begin = data_.offset(member);
    std::uint64_t step = column_step(data_.type(member));
    if (step == 0 && data_.size(member) > largest_format) step = info(attribute.format).size;
    if (step == 0 || step > data_.size(member) || attribute.offset <= begin) return begin;
    return add(begin, smaller(add(attribute.offset - begin, step / 2) / step, data_.size(member) / step - 1) * step);
  }

  const Check<Sink>& check_;
  std::size_t slot_;
  const VertexBufferLayout& buffer_;
  const SlotData& data_;
  const VertexInputs& inputs_;
  // These are filled in when they are first needed, which for most layouts is never.
  NameList<> names_;
  LocationTable<bool> read_;
  std::size_t marked_ = 0;
};

template <class Sink>
constexpr void check_slot_data(const Check<Sink>& check, std::size_t slot, const VertexInputs& inputs) {
  const VertexBufferLayout& buffer = check.buffers[slot];
  const SlotData data(check.options, slot);
  if (buffer.unused || !data.known) return;
  if (data.step_mode && buffer.step_mode != *data.step_mode && buffer.step_mode <= VertexStepMode::instance) {
    check.warn({.rule = Rule::step_mode_mismatch,
                .cause = Cause::step_mode,
                .buffer = slot,
                .actual = static_cast<std::uint32_t>(buffer.step_mode),
                .expected = static_cast<std::uint32_t>(*data.step_mode)});
  }
  if (!check.wanted.contains(Rule::data_mismatch)) return;
  if (buffer.array_stride != data.stride) {
    check.warn({.rule = Rule::data_mismatch,
                .cause = Cause::stride,
                .buffer = slot,
                .actual = buffer.array_stride,
                .expected = data.stride});
  }
  SlotComparison<Sink> comparison(check, slot, data, inputs);
  for (std::size_t index = 0; index < attributes_of(buffer).size(); ++index) comparison.compare(index);
}

template <class Sink>
constexpr void check_data(const Check<Sink>& check) {
  const Options& options = check.options;
  if (!check.has_layout || (options.data.empty() && options.structs.empty())) return;
  const VertexInputs inputs(options);
  for (std::size_t slot = 0; slot < check.buffers.size(); ++slot) check_slot_data(check, slot, inputs);

  // A struct that no slot takes would pass for one that was checked.
  std::size_t structs = is_null(options.structs) ? 0 : options.structs.size();
  while (structs > check.buffers.size() && options.structs[structs - 1].unused) --structs;
  if (structs > check.buffers.size())
    check.warn(
        {.rule = Rule::data_mismatch, .cause = Cause::count, .actual = check.buffers.size(), .expected = structs});
}

}  // namespace vertexlint::detail
