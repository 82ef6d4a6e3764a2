#pragma once

#include "../structs/difference.hpp"
#include "entry_point.hpp"

/// `struct-mismatch`: a C++ struct against the WGSL type that its bytes are read as. The C++ struct is the first of
/// `Options::structs`. The sink takes a `StructDifference` as well as a `Finding`.
namespace vertexlint::detail {

/// Walks both lists of parts in the order of their offsets, leaving out padding. Names pair parts where they can, and
/// places pair the rest. It stops at the first difference that moves what follows.
template <class Sink>
class StructComparison {
 public:
  /// What is compared: a whole struct, or the first element of an array in it.
  struct Subject {
    View<StructMember> host;
    View<ShaderMember> shader;
    std::uint64_t shader_size;
    std::uint64_t offset = 0;
    MemberPath host_path{};
    MemberPath shader_path{};
  };

  constexpr StructComparison(const Check<Sink>& in_check, const Subject& subject)
      : check_(in_check),
        end_(add(subject.offset, subject.shader_size)),
        parts_(subject.host, subject.host_path, subject.shader, subject.shader_path, subject.offset) {}

  /// Returns whether every member is in its place.
  constexpr bool run() {
    if (parts_.is_too_large) {
      check_.error({.rule = Rule::input_limit, .expected = max_struct_parts});
      return false;
    }
    for (skip_padding(); at_ < parts_.host.size && input_ < parts_.shader.size; skip_padding()) {
      if (!compare_next()) return false;
    }
    // The head of a struct stands without the array that ends it, and C++ may go on past the shader's end.
    if (input_ < parts_.shader.size)
      return input().runtime_sized || differs({StructStep::shader_only, 0, input().offset});
    return at_ == parts_.host.size || member().offset >= end_ || parts_.shader[input_ - 1].member.runtime_sized ||
           differs({StructStep::host_only, member().offset});
  }

  /// Always false.
  constexpr bool differs(const Difference& how) const {
    StructDifference difference{how};
    const bool is_whole = how.step >= StructStep::struct_size;
    if (!is_whole && how.step != StructStep::shader_only) difference.host = parts_.host[at_];
    if (!is_whole && how.step != StructStep::host_only) difference.shader = parts_.shader[input_];
    if (how.step == StructStep::shader_only) list_suspects(difference);
    if ((how.step == StructStep::offset || how.step == StructStep::struct_size) && how.actual < how.expected)
      find_filler(difference);
    check_.sink.add(difference);
    return false;
  }

 private:
  constexpr const StructMember& member() const { return parts_.host[at_].member; }
  constexpr const ShaderMember& input() const { return parts_.shader[input_].member; }
  constexpr bool is_named(std::uint32_t index) const { return parts_.shader[index].partner != none; }

  template <class Piece>
  static constexpr std::uint32_t past_padding(const Table<Piece>& parts, std::uint32_t index) {
    while (index < parts.size && parts[index].pads()) ++index;
    return index;
  }

  constexpr void skip_padding() {
    at_ = past_padding(parts_.host, at_);
    input_ = past_padding(parts_.shader, input_);
  }

  /// Where places alone have paired the members before this one, any of its size may be the one that C++ lacks.
  constexpr void list_suspects(StructDifference& difference) const {
    FixedText<200>& text = difference.suspects;
    std::uint32_t first = input_;
    std::uint32_t count = 0;
    const auto may_be_new = [&](const ShaderPiece& part) {
      const ShaderMember& other = part.member;
      return part.pads() ||
             (part.partner == none && align_up(other.size, other.align) == align_up(input().size, input().align));
    };
    while (first > 0 && may_be_new(parts_.shader[first - 1])) --first;
    for (std::uint32_t index = first; index < input_; ++index) count += parts_.shader[index].pads() ? 0U : 1U;
    for (std::uint32_t index = first; count != 0 && index < parts_.shader.size && !is_named(index); ++index) {
      const ShaderPiece& part = parts_.shader[index];
      if (part.pads()) continue;
      difference.suspect_names << (text.size() == 0 ? "" : "|") << part.path.view();
      text << (text.size() == 0 ? "" : ", ") << Quoted{part.path.view()} << " (" << part.member.type_name << " at byte "
           << part.member.offset << ")";
    }
  }

  /// Looks back over the shader's padding for a vector that its own alignment has moved.
  constexpr void find_filler(StructDifference& difference) const {
    for (std::uint32_t index = input_; index > 0; --index) {
      if (index == parts_.shader.size) continue;
      const ShaderPiece& part = parts_.shader[index];
      if (part.padding == Padding::no && index != input_) return;
      const ShaderMember& before = parts_.shader[index - 1].member;
      const std::uint64_t free_from = add(before.offset, before.size);
      if (part.padding == Padding::no || part.member.offset <= free_from) continue;
      difference.filler = part;
      difference.filler_gap = part.member.offset - free_from;
    }
  }

  template <class Piece>
  static constexpr std::size_t count_from(const Table<Piece>& parts, std::uint32_t first) {
    std::size_t count = 0;
    for (std::uint32_t index = first; index < parts.size; ++index) count += parts[index].pads() ? 0U : 1U;
    return count;
  }

  /// Where places alone have paired two members of different sizes, one may be new, and the one after it the partner.
  constexpr std::optional<Difference> new_member() const {
    const std::size_t host_left = count_from(parts_.host, at_);
    const std::size_t shader_left = count_from(parts_.shader, input_);
    if (is_named(input_) || host_left == shader_left) return std::nullopt;
    const bool is_in_host = host_left > shader_left;
    const HostPiece& host = parts_.host[is_in_host ? past_padding(parts_.host, at_ + 1) : at_];
    const ShaderPiece& shader = parts_.shader[is_in_host ? input_ : past_padding(parts_.shader, input_ + 1)];
    if (host.partner != none || shader.partner != none || member().size == type_size(input().type) ||
        compare_types(host.member, shader.member, type_size(shader.member.type)))
      return std::nullopt;
    if (is_in_host) return Difference{StructStep::host_only, member().offset};
    return Difference{StructStep::shader_only, 0, input().offset};
  }

  /// Why the next two members, which are not at one offset or have other partners, cannot be paired.
  constexpr Difference misplacement() const {
    const std::uint64_t offset = member().offset;
    const std::size_t partner = parts_.host[at_].partner;
    if (partner != none && is_named(input_)) {
      if (partner == input_) return {StructStep::offset, offset, input().offset};
      return {StructStep::order, offset, parts_.shader.items[partner].member.offset};
    }
    const std::size_t host_left = count_from(parts_.host, at_);
    const std::size_t shader_left = count_from(parts_.shader, input_);
    if (partner != none || (shader_left > host_left && !is_named(input_) && input().offset < offset))
      return {StructStep::shader_only, 0, input().offset};
    if (is_named(input_) || (host_left > shader_left && offset < input().offset))
      return {StructStep::host_only, offset};
    return {StructStep::offset, offset, input().offset};
  }

  constexpr bool compare_next() {
    const std::size_t partner = parts_.host[at_].partner;
    if ((partner == none ? is_named(input_) : partner != input_) || member().offset != input().offset)
      return differs(misplacement());
    if (!compare_elements()) return false;

    const std::uint32_t next = past_padding(parts_.shader, input_ + 1);
    const std::uint64_t room = next < parts_.shader.size ? parts_.shader[next].member.offset - input().offset
                                                         : larger(end_ - input().offset, 16);
    const std::optional<Difference> difference = compare_types(member(), input(), room);
    if (difference && (fills_in_parts() || holds_several())) return true;
    if (const std::optional<Difference> lone = difference ? new_member() : std::nullopt) return differs(*lone);
    difference ? differs(*difference) : compare_inner_scalars(parts_.host[at_], parts_.shader[input_]);
    const bool moves_the_rest = difference && (difference->step != StructStep::scalar || member().size > room);
    ++at_;
    ++input_;
    return !moves_the_rest;
  }

  /// Compares the first elements, if both sides have structs there.
  constexpr bool compare_elements() const {
    if (member().members.empty() || input().members.empty()) return true;
    Subject element{member().members, input().members,       input().type.scalar_size,
                    member().offset,  parts_.host[at_].path, parts_.shader[input_].path};
    if (member().size != member().element_size) element.host_path << "[0]";
    element.shader_path << "[0]";
    return StructComparison(check_, element).run();
  }

  /// Where only one side has structs, the other has scalars of one kind, which each of their members must fit.
  constexpr bool compare_inner_scalars(const HostPiece& host, const ShaderPiece& shader, bool is_inner = false) const {
    if (host.member.members.empty() == shader.member.members.empty()) {
      const bool may_be_packed = host.member.size % 4 == 0;
      if (!is_inner || scalars_fit(host.member.type, shader.member.type, may_be_packed)) return true;
      check_.sink.add(StructDifference{{StructStep::scalar}, host, shader});
      return false;
    }
    for (const StructMember& inner : host.member.members) {
      if (padding_in(own_name(inner.full_name())) == Padding::no && !is_known(host.member.type) &&
          !compare_inner_scalars({inner, path_to(MemberPath(host.path) << "[0]", inner.full_name())}, shader, true))
        return false;
    }
    for (const ShaderMember& inner : shader.member.members) {
      if (padding_in(inner.name) == Padding::no &&
          !compare_inner_scalars(host, {inner, path_to(MemberPath(shader.path) << "[0]", inner.name)}, true))
        return false;
    }
    return true;
  }

  /// Takes the C++ members that are together the shader's next: `width` and `height` for a `vec2f`, or one a column.
  constexpr bool fills_in_parts() {
    const MemberType& type = input().type;
    const bool is_vector = is_scalar_or_vector(input());
    const std::uint64_t unit = is_vector ? type.scalar_size : type.columns > 1 ? type.column_stride : type.stride;
    std::uint64_t end = 0;
    std::uint32_t at = at_;
    for (; at < parts_.host.size && unit != 0 && end < data_size(type); ++at) {
      const StructMember& part = parts_.host[at].member;
      const bool pads = at != at_ && parts_.host[at].pads();
      if (pads && !is_vector) continue;
      // A part may be whole columns, or some scalars of one column, or some bytes of a word.
      const bool starts_unit = part.offset == input().offset + align_up(end, unit) &&
                               (part.size % unit == 0 || part.size == column_size(type));
      const std::uint64_t filled = end % unit == column_size(type) ? 0 : end % unit;
      const bool fills_unit = part.offset == input().offset + (filled == 0 ? align_up(end, unit) : end) &&
                              is_known(part.type) && part.type.columns == 1 &&
                              filled + part.size <= smaller(unit, column_size(type));
      if ((at != at_ && parts_.host[at].partner != none) || (!starts_unit && !fills_unit) ||
          (!pads && (!scalars_fit(part.type, type, part.size < 4) ||
                     (!is_vector && part.size > unit && compare_strides(part.type, type))))) {
        break;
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
    std::uint32_t index = input_;
    for (; index < parts_.shader.size && parts_.shader[index].member.offset < end; ++index) {
      const ShaderPiece& part = parts_.shader[index];
      if (part.pads()) continue;
      if ((is_named(index) && !(index == input_ && part.is_paired_as_group)) ||
          part.member.offset + data_size(part.member.type) > end)
        return false;
    }
    // A nested struct with one member may still be larger than that member.
    if (index - input_ < 2 && (parts_.shader[input_].scope.end != end || data_size(input().type) > member().size))
      return false;
    const bool is_meant = parts_.shader[input_].is_paired_as_group || parts_.shader[input_].scope.end == end ||
                          parts_.host[at_].path.size() == 0;
    for (std::uint32_t each = input_; each < index; ++each) {
      const ShaderPiece& part = parts_.shader[each];
      if (part.pads() || scalars_fit(member().type, part.member.type, member().size % 4 == 0)) continue;
      if (!is_meant) return false;
      check_.sink.add(StructDifference{{StructStep::scalar}, parts_.host[at_], part});
      break;
    }
    ++at_;
    input_ = index;
    return true;
  }

  const Check<Sink>& check_;
  std::uint64_t end_;  ///< Of the shader's struct.
  Parts<std::conditional_t<true, WordIndex, Sink>> parts_;
  std::uint32_t at_ = 0;
  std::uint32_t input_ = 0;
};

constexpr bool is_possible(const ShaderMember& member) {
  const MemberType& type = member.type;
  return type.scalar_size != 0 && type.rows != 0 && type.columns != 0 && type.column_stride != 0 &&
         (type.stride != 0 || (type.length == 0 && !member.runtime_sized));
}

/// Whether a struct is one member at its start, apart from padding.
constexpr bool is_one_member(const StructLayout& host) {
  std::size_t count = 0;
  for (const StructMember& member : host.members) {
    if (padding_in(own_name(member.name)) == Padding::no) count += member.offset == 0 ? 1U : 2U;
  }
  return count == 1;
}

template <class Sink>
constexpr void compare_structs(const Check<Sink>& check, const StructLayout& host, const ShaderStruct& shader) {
  typename StructComparison<Sink>::Subject subject{host.members, shader.members, shader.size};
  const ShaderMember& last = shader.members[shader.members.size() - 1];
  StructMember whole{.size = host.size, .type = unknown_type(host.size)};
  if (host.members.empty()) subject.host = {&whole, 1};
  if (subject.host[0].name.empty() && !is_known(subject.host[0].type) && subject.host[0].type.length == 0 &&
      !last.runtime_sized) {
    // Only the size is known, and what follows the value may be padding.
    whole.size = shader.size;
    subject.host = {&whole, 1};
    subject.shader = {&last, last.name.empty() ? 1U : 0U};
    if (last.name.empty()) whole.size = smaller(host.size, shader.size);
  }
  // A struct that is held against a bare array without a length is one of its elements.
  const bool is_element = last.name.empty() && last.runtime_sized && !subject.host[0].name.empty() &&
                          !(is_one_member(host) && subject.host[0].size == host.size && host.size > last.type.stride);
  ShaderMember element = last;
  if (is_element) {
    element.runtime_sized = false;
    element.size = subject.shader_size = last.type.stride;
    element.type.length = last.type.columns > 1 ? last.type.columns : last.type.rows > 1 ? last.type.rows : 0;
    element.type.stride = last.type.columns > 1 ? last.type.column_stride : last.type.scalar_size;
    subject.shader = last.members.empty() ? View<ShaderMember>(&element, 1) : last.members;
  }
  StructComparison<Sink> comparison(check, subject);
  if (!subject.shader.empty() && !comparison.run()) return;

  if (is_element && host.size != last.type.stride)
    return check.sink.add(StructDifference{{StructStep::stride, host.size, last.type.stride}, {}, {last}});
  // A larger C++ struct does no harm, unless the shader has an array of them.
  if (!last.runtime_sized && (host.size < shader.size || (host.size > shader.size && shader.is_element)))
    comparison.differs(
        {host.size < shader.size ? StructStep::struct_size : StructStep::struct_stride, host.size, shader.size});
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
  bool possible = !shader.members.empty();
  for (const ShaderMember& member : shader.members) possible = possible && is_possible(member);
  if (!possible) return check.error({.rule = Rule::invalid_value});
  if (check.wanted.contains(Rule::struct_mismatch)) compare_structs(check, host, shader);
}

}  // namespace vertexlint::detail
