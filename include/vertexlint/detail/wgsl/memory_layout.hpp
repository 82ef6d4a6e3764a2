#pragma once

#include "../base/arithmetic.hpp"
#include "constants.hpp"

/// The WGSL specification's "Memory Layout".
namespace vertexlint::detail::wgsl {

/// The largest size that JSON and JavaScript hold exactly. No buffer comes near it.
inline constexpr std::uint64_t max_type_size = std::uint64_t{1} << 53;

/// Lays each type out once, into the module's tables. After a fault it still gives the numbers that do not depend on
/// it.
class LayoutReader : public Evaluator {
 public:
  using Evaluator::Evaluator;

  /// `use` is where a fault of the type as a whole is reported.
  constexpr Layout layout_of(std::uint32_t index, SourceRange use) {
    const Type type = module.types.items[index];
    if (type.kind != TypeKind::structure && type.kind != TypeKind::array && type.kind != TypeKind::buffer)
      return plain(type);
    if (type.layout != no_index) return module.layouts.items[type.layout];
    const Fault too_deep{Code::too_deep, use, {}, static_cast<std::uint64_t>(Nesting::types)};
    if (depth_ >= max_nesting) return {.fault = too_deep};

    // Whoever finds this is inside the type.
    const std::uint32_t slot = module.layouts.add({.fault = {Code::cycle, use}});
    module.types.items[index].layout = slot;
    ++depth_;
    Layout layout =
        type.kind == TypeKind::structure ? of_struct(module.declarations.items[type.inner]) : of_array(type, use);
    --depth_;
    if (layout.depth > max_nesting) refuse(layout, too_deep);
    if (layout.size > max_type_size) refuse(layout, {Code::size_overflow, use});
    return module.layouts.items[slot] = layout;
  }

 private:
  /// In a member's `size` or `align` until it is placed: the attribute is there, and its value is not known.
  static constexpr std::uint64_t unknown = saturated;

  static constexpr void note(Layout& layout, const Fault& fault) {
    // A real fault is reported in place of a size that only could not be evaluated.
    const bool is_beyond = fault.code == Code::unevaluated || fault.code == Code::unevaluated_size;
    if (fault.code == Code::none ||
        (layout.fault.code != Code::none && (is_beyond || layout.fault.code != Code::unevaluated_size)))
      return;
    layout.fault = fault;
    if (fault.code == Code::unevaluated) layout.fault.code = Code::unevaluated_size;
  }

  static constexpr void refuse(Layout& layout, const Fault& fault) {
    note(layout, fault);
    layout.size = 0;
  }

  static constexpr void include(Layout& layout, const Layout& part) {
    note(layout, part.fault);
    layout.holds |= part.holds;
    if (part.depth >= layout.depth) layout.depth = part.depth + 1;
  }

  static constexpr Layout plain(const Type& type) {
    if (type.kind == TypeKind::other || type.kind >= TypeKind::handle) return {.holds = Holding::opaque};
    EnumSet<Holding> holds;
    if (type.kind == TypeKind::boolean) holds |= Holding::boolean;
    if (type.kind == TypeKind::atomic) holds |= Holding::atomic;
    if (type.kind == TypeKind::atomic && type.numeric.components == 2) holds |= Holding::wide_atomic;
    const std::uint64_t scalar = scalar_size(type);
    const std::uint64_t align = scalar * (type.numeric.components == 3 ? 4 : type.numeric.components);
    return {.size = type.kind == TypeKind::matrix ? type.columns * align : scalar * type.numeric.components,
            .align = align,
            .holds = holds};
  }

  /// A `buffer<N>` is laid out as an array of bytes.
  constexpr Layout of_array(const Type& type, SourceRange use) {
    const Layout element = type.kind == TypeKind::array ? layout_of(type.inner, use) : Layout{1, 1};
    Layout layout{.align = element.align, .length = 1, .runtime_sized = type.length_at == 0};
    include(layout, element);
    if (element.member_count != 0) module.layouts.items[module.types.items[type.inner].layout].is_element = true;
    if (element.runtime_sized) note(layout, {Code::inner_runtime_array, use});
    if (element.holds.contains(Holding::opaque) || element.holds.contains(Holding::override_array))
      note(layout, {Code::not_plain, use});
    if (type.kind == TypeKind::array) {
      layout.holds |= Holding::array;
      if (type.length_at == 0) layout.holds |= Holding::runtime_array;
      if (align_up(element.size, element.align) % 16 != 0) layout.holds |= Holding::tight_uniform;
    }
    if (type.length_at != 0) {
      Parser parser(module.text, type.length_at);
      const Number length = overridable(parser, true);
      if (met_override) layout.holds |= Holding::override_array;
      if (length.type == Number::Type::not_integer || length.value < 1)
        parser.fail({Code::array_length, {type.length_at, parser.previous_end}});
      parser.take(',');
      if (parser.token.kind != '>') parser.unexpected(Expected::template_close);
      note(layout, parser.fault);
      layout.length = parser.failed() ? 0 : static_cast<std::uint64_t>(length.value);
    } else if (type.kind == TypeKind::buffer) {
      // Its least size follows from how function bodies view it.
      return {.fault = {Code::unevaluated_size, use}};
    }
    layout.size = multiply(align_up(element.size, element.align), layout.length);
    return layout;
  }

  constexpr std::uint64_t stated(const Field& field, Word word, Layout& layout) {
    if (!field.attributes.has(word)) return 0;
    Fault fault;
    const std::uint64_t value = unsigned_argument(field.attributes[word], fault);
    if (fault.code == Code::none && (value == 0 || (word == Word::align && (value & (value - 1)) != 0))) {
      fault = {word == Word::align ? Code::member_align : Code::member_size, field.attributes[word].range(), field.name,
               1};
    }
    note(layout, fault);
    return fault.code == Code::none ? value : unknown;
  }

  constexpr Layout of_struct(const Declaration& structure) {
    // The members are listed before any is laid out, since that may list those of another struct.
    Layout layout{.align = 1, .first_member = module.members.size};
    Parser parser(module.text, structure.name_end);
    parser.next();
    for (Field field; parser.next_field('}', field); ++layout.member_count) {
      Parser spelling(module.text, field.type.begin);
      MemberLayout member{field.name, field.type, type(spelling)};
      if (spelling.fault.code != Code::none) note(layout, spelling.fault);
      if (field.attributes.present != 0) {
        layout.has_locations =
            layout.has_locations || field.attributes.has(Word::location) || field.attributes.has(Word::builtin);
        member.size = stated(field, Word::size, layout);
        member.align = stated(field, Word::align, layout);
      }
      module.members.add(member);
    }

    bool placed = true;
    Fault loose;
    std::uint64_t uniform_from = 0;  // Where the strict layout of a uniform buffer lets the next member start.
    for (std::uint32_t index = layout.first_member; index < layout.first_member + layout.member_count; ++index) {
      const Layout inner = layout_of(module.members.items[index].type, module.members.items[index].spelling);
      MemberLayout& member = module.members.items[index];
      include(layout, inner);
      if (layout.runtime_sized || (inner.runtime_sized && inner.member_count != 0))
        note(layout, {Code::inner_runtime_array, member.name});
      layout.runtime_sized = inner.runtime_sized;
      const TypeKind kind = module.types.items[member.type].kind;
      if (inner.holds.contains(Holding::opaque) || inner.holds.contains(Holding::override_array) ||
          kind == TypeKind::buffer)
        note(layout, {Code::not_plain, member.spelling});
      if (member.size != 0 && inner.runtime_sized) note(layout, {Code::size_of_runtime_array, member.name});
      if (member.align != 0 && member.align < inner.align && loose.code == Code::none)
        loose = {Code::loose_align, member.name, member.name, inner.align};
      if (member.size != 0 && member.size < inner.size)
        note(layout, {Code::member_size, member.name, member.name, inner.size});
      member.size = member.size == 0 ? inner.size : member.size == unknown ? 0 : member.size;
      member.align = member.align == 0 ? inner.align : member.align == unknown ? 0 : member.align;
      member.offset = align_up(layout.size, member.align);
      member.has_offset = placed && (member.align != 0 || layout.size == 0) && member.offset <= max_type_size;
      if (member.offset < uniform_from ||
          (member.offset % 16 != 0 && (kind == TypeKind::array || kind == TypeKind::structure)))
        layout.holds |= Holding::tight_uniform;
      if (kind == TypeKind::structure) uniform_from = add(member.offset, align_up(inner.size, 16));
      placed = placed && member.size != 0 && member.align != 0;
      layout.size = add(member.offset, member.size);
      layout.align = layout.align == 0 || member.align == 0 ? 0 : larger(layout.align, member.align);
    }
    // WGSL asks this only of a struct that a buffer or a value can be.
    if (layout.is_shareable() || (!layout.holds.contains(Holding::atomic) && !layout.runtime_sized))
      note(layout, loose);
    layout.size = placed ? align_up(layout.size, layout.align) : 0;
    return layout;
  }
};

}  // namespace vertexlint::detail::wgsl
