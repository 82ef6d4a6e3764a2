#pragma once

#include "../tables/padding_names.hpp"
#include "entry_point.hpp"
#include "member_types.hpp"

/// `struct-mismatch`: a C++ struct against the WGSL type that its bytes are read as. The C++ struct is the first of
/// `Options::structs`. In a finding, `other` is its member and `input` the shader's.
namespace vertexlint::detail {

/// Walks both lists of members in the order of their offsets, leaving out padding. Names pair members where they can,
/// and places pair the rest. It stops at the first difference that moves what follows.
template <class Sink>
class StructComparison {
 public:
  constexpr StructComparison(const Check<Sink>& in_check, const StructLayout& host_side,
                             const ShaderStruct& shader_side)
      : check_(in_check), host_(host_side), shader_(shader_side) {
    for (std::size_t index = 0; index < count(); ++index) {
      std::size_t at = index;
      for (; at > 0 && host_.members[order_[at - 1]].offset > host_.members[index].offset; --at)
        order_[at] = order_[at - 1];
      order_[at] = index;
    }
    pair_by_name();
  }

  /// Returns whether every member is in its place.
  constexpr bool run() {
    for (skip_padding(); at_ < count() && input_ < shader_.members.size(); skip_padding()) {
      if (!compare_next()) return false;
    }
    if (at_ < count() && !ends_in_array()) return differs({StructStep::host_only, member().offset});
    // The head of a struct stands without the array that ends it.
    if (input_ < shader_.members.size() && !input().runtime_sized)
      return differs({StructStep::shader_only, 0, input().offset});
    return true;
  }

 private:
  constexpr std::size_t count() const { return host_.members.size(); }
  constexpr const StructMember& member() const { return host_.members[order_[at_]]; }
  constexpr const ShaderMember& input() const { return shader_.members[input_]; }
  constexpr bool ends_in_array() const { return shader_.members[shader_.members.size() - 1].runtime_sized; }
  constexpr bool is_named(std::size_t input) const { return named_.contains(input); }

  constexpr void pair_by_name() {
    using Index = std::conditional_t<true, WordIndex, Sink>;
    const NameList<Index> names(shader_.members);
    for (std::size_t at = 0; at < count(); ++at) partners_[at] = none;
    // An exact name has the first claim, so that `uv` does not take what `texCoord` is there for.
    for (const Likeness least : {Likeness::letters, Likeness::usual}) {
      for (std::size_t at = 0; at < count(); ++at) {
        const std::string_view name = host_.members[order_[at]].name;
        if (partners_[at] != none || padding_in(name) == Padding::surely) continue;
        const NameMatch match = names.find(parse_name<Index>(name));
        if (match.is_clear() && match.likeness >= least && named_.insert(match.index, true))
          partners_[at] = match.index;
      }
    }
    for (std::size_t at = 0; at < count(); ++at) {
      if (partners_[at] != none) continue;
      const std::size_t matrix = matrix_named_like<Index>(host_.members[order_[at]]);
      if (matrix != none && named_.insert(matrix, true)) partners_[at] = matrix;
    }
  }

  /// The shader's one unpaired matrix of this size whose name differs only by saying so, as `viewMatrix` from `view`.
  template <class Index>
  constexpr std::size_t matrix_named_like(const StructMember& host_member) const {
    const Name own = parse_name<Index>(host_member.name);
    std::size_t found = none;
    for (std::size_t index = 0; index < smaller(shader_.members.size(), max_count); ++index) {
      const ShaderMember& other = shader_.members[index];
      if (is_named(index) || other.type.columns < 2 || type_size(other.type) != host_member.size) continue;
      if (!name_one_matrix(own, parse_name<Index>(other.name))) continue;
      if (found != none) return none;
      found = index;
    }
    return found;
  }

  constexpr bool host_pads(std::size_t at) const {
    return partners_[at] == none && padding_in(host_.members[order_[at]].name) != Padding::no;
  }
  constexpr bool shader_pads(std::size_t index) const {
    return !is_named(index) && padding_in(shader_.members[index].name) != Padding::no;
  }

  constexpr void skip_padding() {
    while (at_ < count() && host_pads(at_)) ++at_;
    while (input_ < shader_.members.size() && shader_pads(input_)) ++input_;
  }

  /// Always false.
  constexpr bool differs(const Difference& difference) const {
    check_.warn({.rule = Rule::struct_mismatch,
                 .step = static_cast<std::uint8_t>(difference.step),
                 .input = difference.step == StructStep::host_only ? none : input_,
                 .other = difference.step == StructStep::shader_only ? none : order_[at_],
                 .actual = difference.actual,
                 .expected = difference.expected});
    return false;
  }

  /// Why the next two members, which are not at one offset or have other partners, cannot be paired.
  constexpr Difference misplacement() const {
    const std::uint64_t offset = member().offset;
    const bool host_named = partners_[at_] != none;
    if (host_named && is_named(input_)) {
      if (partners_[at_] == input_) return {StructStep::offset, offset, input().offset};
      return {StructStep::order, offset, shader_.members[partners_[at_]].offset};
    }
    std::size_t host_left = 0;
    std::size_t shader_left = 0;
    for (std::size_t at = at_; at < count(); ++at) host_left += host_pads(at) ? 0U : 1U;
    for (std::size_t index = input_; index < shader_.members.size(); ++index)
      shader_left += shader_pads(index) ? 0U : 1U;
    if (host_named || (shader_left > host_left && !is_named(input_) && input().offset < offset))
      return {StructStep::shader_only, 0, input().offset};
    if (is_named(input_) || (host_left > shader_left && offset < input().offset))
      return {StructStep::host_only, offset};
    return {StructStep::offset, offset, input().offset};
  }

  constexpr bool compare_next() {
    const bool paired = partners_[at_] == none ? !is_named(input_) : partners_[at_] == input_;
    if (!paired || member().offset != input().offset) return differs(misplacement());

    std::size_t next = input_ + 1;
    while (next < shader_.members.size() && shader_pads(next)) ++next;
    const std::uint64_t room = next < shader_.members.size() ? shader_.members[next].offset - input().offset
                                                             : larger(shader_.size - input().offset, 16);
    const std::optional<Difference> difference = compare_types(member(), input(), room);
    if (difference && (fills_in_parts() || holds_several())) return true;
    if (difference) differs(*difference);
    const bool moves_the_rest = difference && (difference->step != StructStep::scalar || member().size > room);
    ++at_;
    ++input_;
    return !moves_the_rest;
  }

  /// Takes the C++ members that are together the shader's next: `width` and `height` for a `vec2f`, or one a column.
  constexpr bool fills_in_parts() {
    const MemberType& type = input().type;
    const bool is_vector = is_scalar_or_vector(input());
    const std::uint64_t unit = is_vector ? type.scalar_size : type.columns > 1 ? type.column_stride : type.stride;
    std::uint64_t end = 0;
    std::size_t at = at_;
    for (; at < count() && unit != 0 && end < data_size(type); ++at) {
      const StructMember& part = host_.members[order_[at]];
      const bool pads = at != at_ && host_pads(at);
      if (pads && !is_vector) continue;
      const bool is_whole_units = part.size % unit == 0 || part.size == column_size(type);
      if ((at != at_ && partners_[at] != none) || part.offset != input().offset + align_up(end, unit) ||
          !is_whole_units ||
          (!pads && (!scalars_fit(part.type, type, false) ||
                     (!is_vector && part.size > unit && compare_strides(part.type, type))))) {
        return false;
      }
      end = add(part.offset - input().offset, part.size);
    }
    if (at - at_ < 2 || end < data_size(type) || end > type_size(type)) return false;
    at_ = at;
    ++input_;
    return true;
  }

  /// Takes the shader's members that one C++ member with a name of its own holds, as `sphere` may `centre` and
  /// `radius`.
  constexpr bool holds_several() {
    const std::uint64_t end = add(member().offset, member().size);
    std::size_t index = input_;
    for (; index < shader_.members.size() && shader_.members[index].offset < end; ++index) {
      const ShaderMember& part = shader_.members[index];
      if (shader_pads(index)) continue;
      if (is_named(index) || part.offset + data_size(part.type) > end || !scalars_fit(member().type, part.type, false))
        return false;
    }
    if (index - input_ < 2) return false;
    ++at_;
    input_ = index;
    return true;
  }

  const Check<Sink>& check_;
  const StructLayout& host_;
  const ShaderStruct& shader_;
  std::size_t order_[max_count];     ///< The C++ members by offset.
  std::size_t partners_[max_count];  ///< In that order, the shader's member of the same name.
  LocationTable<bool> named_;        ///< The shader's members that have a partner.
  std::size_t at_ = 0;
  std::size_t input_ = 0;
};

/// A larger C++ struct does no harm, unless the shader has an array of them.
template <class Sink>
constexpr void check_struct_size(const Check<Sink>& check, const StructLayout& host, const ShaderStruct& shader) {
  if (shader.members[shader.members.size() - 1].runtime_sized || host.size == shader.size ||
      (host.size > shader.size && !shader.is_element))
    return;
  const StructStep step = host.size < shader.size ? StructStep::struct_size : StructStep::struct_stride;
  check.warn({.rule = Rule::struct_mismatch,
              .step = static_cast<std::uint8_t>(step),
              .actual = host.size,
              .expected = shader.size});
}

/// For a side that is one thing with no members: a bare matrix or array, or a C++ type whose members were not listed.
template <class Sink>
constexpr bool check_whole_type(const Check<Sink>& check, const StructLayout& host, const ShaderStruct& shader) {
  const ShaderMember& input = shader.members[0];
  if (shader.members.size() > 1 || (host.members.size() != 1 && !input.name.empty())) return true;
  std::size_t only = none;
  std::size_t count = 0;
  for (std::size_t index = 0; index < host.members.size(); ++index) {
    if (padding_in(host.members[index].name) != Padding::no) continue;
    only = index;
    ++count;
  }
  const bool is_one_member =
      count == 1 && host.members[only].offset == 0 && (!input.runtime_sized || host.members[only].size == host.size);
  StructMember whole = is_one_member ? host.members[only] : StructMember{.size = host.size};
  // What follows the value in a type that is not known may be padding.
  if (whole.type.scalar == ScalarKind::unknown && whole.type.length == 0 && !input.runtime_sized)
    whole.size = smaller(whole.size, shader.size);
  if (input.runtime_sized && !is_one_member && host.size != input.type.stride)
    whole.type = {.length = 1, .stride = host.size};
  const std::optional<Difference> difference = compare_types(whole, input, larger(shader.size, 16));
  if (!difference) return true;
  check.warn({.rule = Rule::struct_mismatch,
              .step = static_cast<std::uint8_t>(difference->step),
              .input = 0,
              .other = is_one_member ? only : none,
              .actual = difference->actual,
              .expected = difference->expected});
  return false;
}

constexpr bool is_possible(const ShaderMember& member) {
  const MemberType& type = member.type;
  return type.scalar_size != 0 && type.rows != 0 && type.columns != 0 && type.column_stride != 0 &&
         (type.stride != 0 || (type.length == 0 && !member.runtime_sized));
}

/// Runs every rule about a struct that the shader reads from a buffer.
template <class Sink>
constexpr void run_struct_rules(const Check<Sink>& check, const ShaderStruct& shader) {
  const StructLayout& host = check.options.structs[0];
  check_module(check, shader.origin, ShaderStage::vertex);
  if (!shader.origin.found) return check.error({.rule = Rule::type_not_found});
  if (!shader.origin.readable || host.unused) return;
  if (is_null(host.members) || is_null(shader.members))
    return check.error({.rule = Rule::invalid_value, .cause = Cause::null_pointer});
  if (host.members.size() > max_count)
    return check.error({.rule = Rule::input_limit, .actual = host.members.size(), .expected = max_count});
  bool possible = !shader.members.empty();
  for (const ShaderMember& member : shader.members) possible = possible && is_possible(member);
  if (!possible) return check.error({.rule = Rule::invalid_value});

  const bool is_whole = shader.members[0].name.empty() || host.members.empty() ||
                        (host.members.size() == 1 && host.members[0].name.empty());
  if (is_whole ? check_whole_type(check, host, shader) : StructComparison<Sink>(check, host, shader).run())
    check_struct_size(check, host, shader);
}

}  // namespace vertexlint::detail
