#pragma once

#include "../tables/name_match.hpp"
#include "member_fit.hpp"

/// How `layout_by_name` chooses a member and a format for each vertex input.
namespace vertexlint::detail {

/// The bytes that one attribute could read: a member, or a column of one.
struct Feeder {
  std::size_t slot = none;
  std::size_t member = none;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  Likeness likeness = Likeness::unlike;
  std::size_t rival = none;  ///< A member that has as good a claim.
};

/// An exact name settles it. Short of that, any two usual names of the input's thing are rivals.
constexpr int strength_of(Likeness likeness) {
  return static_cast<int>(likeness == Likeness::affixes ? Likeness::usual : likeness);
}

constexpr void offer(Feeder& best, const Feeder& next) {
  if (strength_of(next.likeness) > strength_of(best.likeness)) {
    best = next;
  } else if (strength_of(next.likeness) == strength_of(best.likeness)) {
    best.rival = next.member;
  }
}

/// Fills in the feeder of each input, of which there are at most `max_count`.
template <class Index = WordIndex>
constexpr void find_feeders(View<ShaderVariable> inputs, View<StructLayout> structs, Feeder* feeders) {
  const NameList<Index> names(inputs);
  for (std::size_t slot = 0; slot < structs.size(); ++slot) {
    const bool per_instance = structs[slot].step_mode == VertexStepMode::instance;
    for (std::size_t index = 0; index < structs[slot].members.size() && !structs[slot].unused; ++index) {
      const StructMember& member = structs[slot].members[index];
      const Name name = parse_name<Index>(member.name);
      std::uint64_t step = column_step(member.type);
      if (step == 0 && member.size <= largest_format) {
        NameMatch match = names.find(name, per_instance);
        if (match.rival != none)
          match = {find_named(inputs, &ShaderVariable::name, member.name), none, Likeness::letters};
        if (match.is_clear()) {
          offer(feeders[match.index], {slot, index, member.offset, member.size, match.likeness});
          continue;
        }
      }
      // Where the type does not show its columns, there are as many as the shader has inputs for.
      std::size_t columns = 0;
      while (columns < inputs.size() && names.find_column(name, columns, per_instance).is_clear()) ++columns;
      if (step == 0 && columns != 0)
        step = member.size == 64 ? largest_format : member.size % columns == 0 ? member.size / columns : 0;
      for (std::size_t column = 0; step != 0 && column < columns && column < member.size / step; ++column) {
        const NameMatch match = names.find_column(name, column, per_instance);
        offer(feeders[match.index], {slot, index, member.offset + column * step, step, match.likeness});
      }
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
  if (type.scalar == ScalarKind::unknown) {
    // Three numbers may feed four, as a position does. Anything smaller could be packed in many ways.
    return size % 4 == 0 && size / 4 >= smaller(input.components, 3) && input.scalar != ScalarType::f16
               ? find_format(whole, 4, size / 4)
               : VertexFormat::undefined;
  }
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
