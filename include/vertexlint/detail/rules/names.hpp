#pragma once

#include "../tables/name_match.hpp"
#include "slot_data.hpp"

/// `name-mismatch` at the vertex inputs. A label may be free text or stale, so a name must clearly belong elsewhere.
namespace vertexlint::detail {

/// What an attribute's name says about the input that it is for.
struct IntendedInput {
  Name name;
  NameMatch input{};
  std::size_t member = none;  ///< The member that gave it the name, if its label did not.
};

/// A label without the remark that may follow its name, as in "uv: tiled twice" or "color (linear)".
constexpr std::string_view head_of(std::string_view label) {
  const char* const text = label.data();
  for (std::size_t at = 1; at + 1 < label.size(); ++at) {
    if (text[at] == ':' ? text[at + 1] == ' ' : text[at] == '(' && text[at - 1] == ' ') return {text, at};
  }
  return label;
}

/// A member of a slot's data, and where it or one of its columns starts.
struct MemberPlace {
  std::size_t slot = none;
  std::size_t member = none;
  std::uint64_t offset = 0;
};

/// Finds the inputs that attributes are named after. An attribute whose label says nothing has its member's name.
template <class Index = WordIndex>
class InputNames {
 public:
  constexpr InputNames(BufferLayouts of_buffers, const Options& with_options, const VertexInputs& to_inputs)
      : buffers_(of_buffers), options_(with_options), inputs_(to_inputs) {}

  /// A quick test that settles most attributes: they have no name, or exactly that of their input.
  constexpr bool is_beyond_doubt(AttributeIndex at, const SlotData& data) const {
    const VertexAttribute& attribute = buffers_[at.buffer].attributes[at.attribute];
    if (attribute.label.empty() && !data.known) return true;
    const std::size_t own = inputs_.at(attribute.shader_location);
    if (own == none) return false;
    if (!attribute.label.empty()) return attribute.label == inputs_.list[own].name;
    const std::size_t member = member_of(data, attribute, at.attribute);
    return member == none || (data.name(member) == inputs_.list[own].name && data.size(member) <= largest_format);
  }

  constexpr IntendedInput intended_input_of(AttributeIndex at) {
    const VertexBufferLayout& buffer = buffers_[at.buffer];
    const VertexAttribute& attribute = buffer.attributes[at.attribute];
    const bool per_instance = buffer.step_mode == VertexStepMode::instance;
    const std::size_t own = inputs_.at(attribute.shader_location);
    IntendedInput intended{parse_name<Index>(head_of(attribute.label))};
    if (intended.name.word_count != 0) {
      intended.input = find(attribute.label, intended.name, per_instance);
      if (intended.input.index != none || likeness_to(intended, own) != Likeness::unlike) return intended;
    }

    const SlotData data(options_, at.buffer);
    const std::size_t member = member_of(data, attribute, at.attribute);
    if (member == none || attribute.offset < data.offset(member)) return intended;
    const std::size_t column = column_read(data, member, attribute);
    if (column == none && attribute.offset != data.offset(member)) return intended;
    intended = {parse_name<Index>(head_of(data.name(member))), {}, member};
    intended.input = column == none ? find(data.name(member), intended.name, per_instance)
                                    : list().find_column(intended.name, column, per_instance);
    return intended;
  }

  /// An attribute that is named after an input and does not feed it, unless its name suits the one that it feeds.
  constexpr std::optional<AttributeIndex> attribute_for(std::size_t input) {
    for (std::uint32_t slot = 0; slot < buffers_.size(); ++slot) {
      std::uint32_t index = 0;
      for (const VertexAttribute& attribute : attributes_of(buffers_[slot])) {
        const AttributeIndex at{slot, index++};
        const IntendedInput intended = intended_input_of(at);
        if (!intended.input.is_clear() || intended.input.index != input) continue;
        const std::size_t own = inputs_.at(attribute.shader_location);
        if (likeness_to(intended, own) < Likeness::qualified) return at;
      }
    }
    return std::nullopt;
  }

  /// A member, or a column of one, that is named after an input and that no attribute starts at.
  constexpr MemberPlace member_for(std::size_t input) {
    for (std::size_t slot = 0; slot < buffers_.size() && input < list().size(); ++slot) {
      const SlotData data(options_, slot);
      const bool per_instance = buffers_[slot].step_mode == VertexStepMode::instance;
      for (std::size_t member = 0; member < data.count && member < max_count && !buffers_[slot].unused; ++member) {
        const std::optional<std::uint64_t> offset = offset_for(data, member, input, per_instance);
        if (offset && !starts_an_attribute(buffers_[slot], *offset)) return {slot, member, *offset};
      }
    }
    return {};
  }

  /// `input` may be `none`.
  constexpr Likeness likeness_to(const IntendedInput& intended, std::size_t input) {
    return input < list().size() ? likeness(intended.name, names_[input]) : Likeness::unlike;
  }

  constexpr const NameList<Index>& list() {
    while (names_.size() < inputs_.list.size() && names_.size() < max_count)
      names_.add(inputs_.list[names_.size()].name);
    return names_;
  }

 private:
  constexpr std::optional<std::uint64_t> offset_for(const SlotData& data, std::size_t member, std::size_t input,
                                                    bool per_instance) {
    const Name name = parse_name<Index>(data.name(member));
    const auto is_input = [&](const NameMatch& match) { return match.is_clear() && match.index == input; };
    std::uint64_t step = column_step(data.type(member));
    if (step == 0 && data.size(member) <= largest_format) {
      if (is_input(find(data.name(member), name, per_instance))) return data.offset(member);
      return std::nullopt;
    }
    // Columns that the type does not show are padded to 16 bytes, or else as long as the input.
    const std::uint64_t packed = std::uint64_t{4} * inputs_.list[input].type.components;
    if (step == 0) step = data.size(member) % largest_format == 0 ? largest_format : packed;
    for (std::size_t column = 0; column < data.size(member) / step && column < max_count; ++column) {
      if (is_input(names_.find_column(name, column, per_instance))) return add(data.offset(member), column * step);
    }
    return std::nullopt;
  }

  /// Of two inputs that differ only in case or underscores, the very spelling decides.
  constexpr NameMatch find(std::string_view spelling, const Name& name, bool per_instance) {
    const NameMatch match = list().find(name, per_instance);
    if (match.rival == none || inputs_.list.size() > max_count) return match;
    const std::size_t exact = find_named(inputs_.list, &ShaderVariable::name, spelling);
    return exact == none ? match : NameMatch{exact, none, Likeness::letters};
  }

  BufferLayouts buffers_;
  const Options& options_;
  const VertexInputs& inputs_;
  NameList<Index> names_;
};

constexpr bool has_shape_of(VertexFormat format, ShaderType type) {
  return info(format).components == type.components && info(format).family() == type.family();
}

/// Whether two names differ only in their numbers.
constexpr bool are_of_one_series(const Name& a, const Name& b) {
  return a.qualifier == b.qualifier &&
         (a.stem == b.stem || (a.thing != no_row && a.thing == b.thing) || (a.matrix != 0 && a.matrix == b.matrix));
}

/// An attribute, the input that its name points to, and the input that it feeds.
struct NamedAttribute {
  const VertexBufferLayout& buffer;
  const VertexAttribute& attribute;
  IntendedInput intended;
  std::size_t input;
};

/// Whether `own` is named after the input that `other` feeds, when `other` is not named after that of `own`.
template <class Index>
constexpr bool is_misdirected(const NamedAttribute& own, const NamedAttribute& other, InputNames<Index>& names,
                              const VertexInputs& inputs) {
  const Name& meant = names.list()[other.input];
  const bool in_series = own.input < names.list().size() && are_of_one_series(names.list()[own.input], meant);
  if (own.intended.input.likeness < Likeness::usual && !in_series) return false;
  if (names.likeness_to(own.intended, own.input) >= (in_series ? Likeness::qualified : Likeness::related)) return false;

  const bool other_is_astray = other.intended.input.is_clear() && other.intended.input.index != other.input;
  if (!other_is_astray) {
    // Both may have a right to the name: the columns of a matrix share one, and a mesh and its instances each have a
    // position.
    const bool other_suits =
        other.intended.input.index != none || names.likeness_to(other.intended, other.input) != Likeness::unlike;
    if (other_suits || own.buffer.step_mode != other.buffer.step_mode) return false;
  }
  if (own.input == none) return true;
  // One side counts from 0, and the other from 1.
  if (in_series && own.intended.name.number != no_number && other.intended.name.number != no_number &&
      own.intended.name.number - names.list()[own.input].number == other.intended.name.number - meant.number) {
    return false;
  }
  // A stale label shows where the formats suit the inputs as they are, and would not if they were exchanged.
  const ShaderType meant_type = inputs.list[other.input].type;
  return !has_shape_of(own.attribute.format, inputs.list[own.input].type) ||
         !has_shape_of(other.attribute.format, meant_type) || has_shape_of(own.attribute.format, meant_type);
}

template <class Sink, class Index>
constexpr void check_name(const Check<Sink>& check, AttributeIndex at, InputNames<Index>& names,
                          const VertexInputs& inputs, const AttributeTable& by_location) {
  const auto named_attribute_at = [&](AttributeIndex index) {
    const VertexBufferLayout& buffer = check.buffers[index.buffer];
    const VertexAttribute& attribute = buffer.attributes[index.attribute];
    return NamedAttribute{buffer, attribute, names.intended_input_of(index), inputs.at(attribute.shader_location)};
  };
  const NamedAttribute own = named_attribute_at(at);
  const std::size_t meant = own.intended.input.index;
  // An input that nothing feeds is `missing-attribute`, whose help points at this attribute.
  if (!own.intended.input.is_clear() || meant == own.input || !by_location.contains(inputs.list[meant].location))
    return;
  const AttributeIndex feeder = by_location[inputs.list[meant].location];
  const NamedAttribute other = named_attribute_at(feeder);

  if (other.intended.input.is_clear() && other.intended.input.index == own.input) {
    // A swap is one mistake, and is reported on the first of the two.
    const bool other_is_first =
        feeder.buffer != at.buffer ? feeder.buffer < at.buffer : feeder.attribute < at.attribute;
    if (other_is_first && !(other.attribute.allow | other.buffer.allow).contains(Rule::name_mismatch)) return;
  } else if (!is_misdirected(own, other, names, inputs)) {
    return;
  }
  check.warn({.rule = Rule::name_mismatch,
              .buffer = at.buffer,
              .attribute = at.attribute,
              .input = meant,
              .other = own.intended.member,
              .actual = own.attribute.shader_location,
              .expected = inputs.list[meant].location});
}

/// Where only the inputs have names, the columns of a matrix still show by their numbers which comes first. This
/// compares an attribute with the one before it.
template <class Sink, class Index>
constexpr void check_column_order(const Check<Sink>& check, AttributeIndex at, InputNames<Index>& names,
                                  const VertexInputs& inputs) {
  const VertexAttribute& before = check.buffers[at.buffer].attributes[at.attribute - 1];
  const VertexAttribute& own = check.buffers[at.buffer].attributes[at.attribute];
  const bool is_later = own.offset > before.offset;
  if (is_later == (own.shader_location > before.shader_location) || own.format != before.format) return;
  const FormatInfo& format = info(own.format);
  const std::uint64_t distance = is_later ? own.offset - before.offset : before.offset - own.offset;
  if (format.components < 3 || distance == 0 || (distance % format.size != 0 && distance % largest_format != 0)) return;

  const std::size_t input = inputs.at(own.shader_location);
  const std::size_t other = inputs.at(before.shader_location);
  if (input == none || other == none) return;
  const Name& name = names.list()[input];
  const Name& other_name = names.list()[other];
  if (!is_matrix_column<Index>(name) || !is_matrix_column<Index>(other_name) || !are_of_one_series(name, other_name))
    return;
  if (is_later == (name.number > other_name.number) || before.allow.contains(Rule::name_mismatch)) return;
  if (names.intended_input_of(at).input.index != none &&
      names.intended_input_of({at.buffer, at.attribute - 1}).input.index != none)
    return;
  check.warn({.rule = Rule::name_mismatch,
              .cause = Cause::offset,
              .buffer = at.buffer,
              .attribute = at.attribute,
              .input = other,
              .actual = own.shader_location,
              .expected = before.shader_location});
}

template <class Sink>
constexpr void check_names(const Check<Sink>& check, const VertexInputs& inputs, const AttributeTable& by_location) {
  InputNames<> names(check.buffers, check.options, inputs);
  for (std::uint32_t slot = 0; slot < check.buffers.size(); ++slot) {
    const SlotData data(check.options, slot);
    const std::size_t count = attributes_of(check.buffers[slot]).size();
    for (std::uint32_t index = 0; index < count; ++index) {
      if (!names.is_beyond_doubt({slot, index}, data)) check_name(check, {slot, index}, names, inputs, by_location);
      if (index > 0) check_column_order(check, {slot, index}, names, inputs);
    }
  }
}

}  // namespace vertexlint::detail
