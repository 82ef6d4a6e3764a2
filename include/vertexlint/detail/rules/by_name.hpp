#pragma once

#include "../structs/member_values.hpp"
#include "member_fit.hpp"

/// How `layout_by_name` chooses a member and a format for each vertex input.
namespace vertexlint::detail {

/// The bytes that one attribute could read: a member, or a column of one.
struct Feeder {
  std::size_t slot = none;
  std::string_view name{};  ///< This and the type are those of the whole member.
  MemberType type{};
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  Likeness likeness = Likeness::unlike;
  bool has_rival = false;  ///< Another member has as good a claim.
};

/// An exact name settles it. Short of that, any two usual names of the input's thing are rivals.
constexpr int strength_of(Likeness likeness) {
  return static_cast<int>(likeness == Likeness::affixes ? Likeness::usual : likeness);
}

constexpr void offer(Feeder& best, const Feeder& next) {
  if (strength_of(next.likeness) > strength_of(best.likeness)) {
    best = next;
  } else if (strength_of(next.likeness) == strength_of(best.likeness)) {
    best.has_rival = best.has_rival || best.slot != next.slot || best.offset != next.offset;
  }
}

/// The distance between the columns of a flat array that `columns` inputs read, or 0 unless they tile it exactly.
constexpr std::uint64_t step_in_flat_array(const StructMember& member, std::uint64_t columns, ShaderType input) {
  const MemberType& type = member.type;
  const std::uint64_t step = (type.rows == 16 && columns <= 4 ? 4 : input.components) * type.scalar_size;
  return type.rows == 16 || step * columns == member.size ? step : 0;
}

/// Offers a member, or its columns, to the inputs that are called `spelling`.
template <class Index>
constexpr void offer_member(const NameList<Index>& names, View<ShaderVariable> inputs, std::string_view spelling,
                            const StructMember& member, std::size_t slot, bool per_instance, Feeder* feeders) {
  const Name name = parse_name<Index>(spelling);
  std::uint64_t step = column_step(member.type);
  if (step == 0 && member.size <= largest_format) {
    NameMatch match = names.find(name, per_instance);
    if (match.rival != none) match = {find_named(inputs, &ShaderVariable::name, spelling), none, Likeness::letters};
    if (match.is_clear())
      return offer(feeders[match.index], {slot, member.name, member.type, member.offset, member.size, match.likeness});
  }
  std::size_t columns = 0;
  while (columns < inputs.size() && names.find_column(name, columns, per_instance).is_clear()) ++columns;
  if (columns == 0) return;
  const std::size_t first = names.find_column(name, 0, per_instance).index;
  if (step == 0) step = step_in_flat_array(member, columns, inputs[first].type);
  if (step == 0) return;
  // Inputs count from 1 only if they read every column. The number of a set, as in `uv1`, always counts from 0.
  const bool is_set = name.thing != no_row && usual_words[name.thing].has_sets;
  if (names[first].number != 0 && (is_set || columns != member.size / step)) return;
  for (std::size_t column = 0; column < columns && column < member.size / step; ++column) {
    const NameMatch match = names.find_column(name, column, per_instance);
    offer(feeders[match.index], {slot, member.name, member.type, member.offset + column * step, step, match.likeness});
  }
}

/// Fills in the feeder of each input, of which there are at most `max_count`.
template <class Index = WordIndex>
constexpr void find_feeders(View<ShaderVariable> inputs, View<StructLayout> structs, Feeder* feeders) {
  const NameList<Index> names(inputs);
  for (std::size_t slot = 0; slot < structs.size(); ++slot) {
    if (structs[slot].unused) continue;
    const bool per_instance = structs[slot].step_mode == VertexStepMode::instance;
    std::string_view parent;
    for (const StructMember& member : structs[slot].members) {
      offer_member(names, inputs, member.name, member, slot, per_instance, feeders);
      if (member.full_name() != member.name)
        offer_member(names, inputs, member.path, member, slot, per_instance, feeders);
      // A nested struct may be one value, as `size.width` and `size.height` are.
      if (parent == parent_of(member.path) || (parent = parent_of(member.path)).empty()) continue;
      const StructMember whole = joined(members_in(structs[slot].members, parent), parent);
      if (is_known(whole.type)) offer_member(names, inputs, whole.name, whole, slot, per_instance, feeders);
    }
  }
}

/// The format that follows from the types on both sides, or `undefined` where any choice would be a guess.
constexpr VertexFormat format_between(const MemberType& type, std::uint64_t size, ShaderType input) {
  if (type.format != VertexFormat::undefined) return type.format;
  const Family family = input.family();
  const Encoding whole = family == Family::floating ? Encoding::floating
                         : family == Family::uint   ? Encoding::uint
                                                    : Encoding::sint;
  if (type.scalar == ScalarKind::unknown || type.scalar == ScalarKind::address) return VertexFormat::undefined;
  std::uint64_t each = type.scalar_size;
  std::uint64_t count = smaller(type.rows, size / each);
  if (type.scalar == ScalarKind::floating) return find_format(Encoding::floating, each, count);
  const bool is_signed = type.scalar == ScalarKind::sint;
  if (type.scalar == ScalarKind::uint && each == 4 && count == 1 && input.components == 4) {
    // A colour or four indices, packed into a word.
    each = 1;
    count = 4;
  }
  if (family != Family::floating) {
    const bool sign_fits = type.scalar == ScalarKind::byte || is_signed == (family == Family::sint);
    return sign_fits ? find_format(whole, each, count) : VertexFormat::undefined;
  }
  if (type.scalar == ScalarKind::uint && each == 2 && input.scalar == ScalarType::f16)
    return find_format(Encoding::floating, 2, count);
  return type.scalar == ScalarKind::boolean ? VertexFormat::undefined
                                            : find_format(is_signed ? Encoding::snorm : Encoding::unorm, each, count);
}

}  // namespace vertexlint::detail
