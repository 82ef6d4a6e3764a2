#pragma once

#include "parts.hpp"

/// One way in which a C++ struct differs from a WGSL type, and its words. A report and GCC's error both have these.
namespace vertexlint::detail {

struct StructDifference : Difference {
  HostPiece host{};      ///< Its path is empty where the whole struct differs, or has nothing there.
  ShaderPiece shader{};  ///< The same.
  ShaderPiece filler{};  ///< Padding in the shader whose own alignment is the cause, if there is such.
  std::uint64_t filler_gap = 0;
  /// For `shader_only`, the shader's members that might be the new one, if the names leave more than one.
  FixedText<200> suspects{};
  FixedText<40> suspect_names{};  ///< The same in short, as `fog|knobs`.
};

/// How the words set off what the user wrote.
struct Quoted {
  std::string_view text;
};
struct Spelled {
  std::string_view text;
};

template <std::size_t Capacity>
constexpr FixedText<Capacity>& operator<<(FixedText<Capacity>& to, Quoted name) {
  return to << "`" << name.text << "`";
}
template <std::size_t Capacity>
constexpr FixedText<Capacity>& operator<<(FixedText<Capacity>& to, Spelled name) {
  return to << name.text;
}

/// `Text` takes numbers, text, `Quoted` and `Spelled` with `<<`.
template <class Text>
class DifferenceWords {
 public:
  constexpr DifferenceWords(const StructDifference& difference, const StructLayout& host, const ShaderStruct& shader)
      : d_(difference), host_(host), shader_(shader) {
    say();
    if (d_.filler_gap == 0) return;
    help = {};
    help << "the shader's filler `" << Spelled{d_.filler.path.view()} << "` is " << Spelled{d_.filler.member.type_name}
         << ", which WGSL moves from byte " << d_.filler.member.offset - d_.filler_gap << " to byte "
         << d_.filler.member.offset << "; write it as scalars, or remove it";
  }

  Text message{};
  Text help{};

 private:
  constexpr Text& whole() { return host_.name.empty() ? message << "the struct" : message << Quoted{host_.name}; }
  constexpr Text& member() { return d_.host.path.size() == 0 ? whole() : message << Quoted{d_.host.path.view()}; }
  constexpr Text& input() {
    return message << "the shader's " << Quoted{d_.shader.path.size() == 0 ? shader_.name : d_.shader.path.view()};
  }
  constexpr Text& but_input_is() {
    message << ", but ";
    return input() << " is " << Spelled{d_.shader.member.type_name};
  }
  constexpr Text& member_at(std::uint64_t offset) {
    member() << " is at byte " << offset << " of ";
    return whole();
  }
  static constexpr Text& counted(Text& text, std::uint64_t count, std::string_view noun) {
    return text << count << " " << noun << (count == 1 ? "" : "s");
  }
  constexpr void offer_alignas(std::string_view what, std::uint64_t align) {
    if (!host_.is_c && align_up(d_.actual, align) == d_.expected)
      help << ", or declare " << what << " `alignas(" << align << ")`";
  }

  /// The struct may be right, and only its list stale.
  constexpr void offer_listing() {
    bool is_unlisted = host_.is_listed && d_.expected < host_.size;
    for (const StructMember& listed : host_.members)
      is_unlisted = is_unlisted && d_.expected - listed.offset >= listed.size;
    if (is_unlisted) help << "; if a member is there already, add it to the list";
  }

  constexpr void say_shift() {
    member_at(d_.actual) << ", but ";
    input() << " is at byte " << d_.expected;
    const bool is_late = d_.actual > d_.expected;
    counted(help << (is_late ? "remove " : "add "), larger(d_.actual, d_.expected) - smaller(d_.actual, d_.expected),
            "byte")
        << " before `" << Spelled{d_.host.path.view()} << "`";
    if (!is_late) return offer_alignas("it", d_.shader.member.align);
    help << ": WGSL aligns " << Spelled{d_.shader.member.type_name} << " to only " << d_.shader.member.align;
    offer_listing();
  }

  constexpr void say_size() {
    const MemberType& type = d_.shader.member.type;
    counted(member() << " has ", d_.actual, "byte");
    but_input_is() << ", which has " << d_.expected;
    if (type.columns > 1 && column_size(type) != type.column_stride) {
      help << "each of its " << type.columns << " vectors takes " << type.column_stride << " bytes, so pad each from "
           << column_size(type);
    } else {
      help << "give it a type of " << d_.expected << " bytes";
    }
  }

  constexpr void say_scalars() {
    const MemberType& held = d_.host.member.type;
    const MemberType& read = d_.shader.member.type;
    member() << " holds ";
    if (held.scalar == ScalarKind::boolean || held.scalar == ScalarKind::address) {
      message << (held.scalar == ScalarKind::boolean ? "bool" : "a pointer");
    } else {
      message << 8 * held.scalar_size << "-bit " << (held.scalar == ScalarKind::floating ? "floats" : "integers");
    }
    but_input_is();
    help << "declare it with "
         << (read.scalar == ScalarKind::uint   ? "uint32_t"
             : read.scalar == ScalarKind::sint ? "int32_t"
             : read.scalar_size == 2           ? "a 16-bit float or uint16_t"
                                               : "float");
  }

  constexpr void say_lack() {
    if (d_.suspects.size() != 0) {
      whole() << " lacks one of the shader's members " << Spelled{d_.suspects.view()};
      help << "the names do not say which; add the one that is new at its offset, and give the others the shader's "
              "names";
      return;
    }
    whole() << " has no member for ";
    input() << ", which is " << Spelled{d_.shader.member.type_name} << " at byte " << d_.expected;
    help << "add `" << Spelled{d_.shader.path.view()} << "` at that offset";
    offer_listing();
  }

  constexpr void say_strides() {
    message << (d_.step == StructStep::stride ? "the elements of " : "the vectors of ");
    counted(member() << " are ", d_.actual, "byte") << " apart";
    but_input_is() << ", where they are " << d_.expected << " apart";
    d_.actual < d_.expected ? help << "pad each to " << d_.expected << " bytes"
                            : help << "make each " << d_.expected << " bytes, with no padding after it";
  }

  constexpr void say() {
    switch (d_.step) {
      case StructStep::offset: return say_shift();
      case StructStep::size: return say_size();
      case StructStep::scalar: return say_scalars();
      case StructStep::shader_only: return say_lack();
      case StructStep::stride:
      case StructStep::column_stride: return say_strides();
      case StructStep::order:
        member_at(d_.actual) << ", where ";
        input() << " comes next; the shader has it at byte " << d_.expected;
        help << "put the members in the shader's order, with `" << Spelled{d_.shader.path.view()} << "` before `"
             << Spelled{d_.host.path.view()} << "`";
        return;
      case StructStep::host_only:
        member_at(d_.actual) << ", but the shader's " << Quoted{shader_.name} << " has no such member";
        help << "add it to the shader or remove it; if it is padding, give it a name such as `_pad`";
        return;
      case StructStep::length:
        counted(member() << " has ", d_.actual, "element");
        but_input_is() << ", which has " << d_.expected;
        help << "give both the same length";
        return;
      case StructStep::struct_size:
        counted(whole() << " has ", d_.actual, "byte")
            << ", but the shader's " << Quoted{shader_.name} << " has " << d_.expected;
        counted(help << "add ", d_.expected - d_.actual, "byte") << " at the end";
        return offer_alignas("the struct", shader_.align);
      case StructStep::struct_stride:
        whole() << " has " << d_.actual << " bytes, but in the shader's array each " << Quoted{shader_.name} << " has "
                << d_.expected;
        counted(help << "remove ", d_.actual - d_.expected, "byte") << " at the end, or pad the shader's struct too";
        return;
    }
  }

  const StructDifference& d_;
  const StructLayout& host_;
  const ShaderStruct& shader_;
};

}  // namespace vertexlint::detail
