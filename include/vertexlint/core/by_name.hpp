#pragma once

#include <cstddef>

#include "../detail/base/fixed_text.hpp"
#include "struct.hpp"

VERTEXLINT_DETAIL_BEGIN_TEMPLATES
#include "../detail/assert/call.hpp"
#include "../detail/rules/by_name.hpp"
VERTEXLINT_DETAIL_END_TEMPLATES

namespace vertexlint {
namespace detail {

inline constexpr std::size_t max_named_inputs = 32;

enum class NamingFault : std::uint8_t {
  placed,
  shader,
  entry_point,
  too_many_inputs,
  no_member,
  two_members,
  uncertain_format,
  misaligned
};

/// What a failed `layout_by_name` returns on GCC, which refuses the dangling pointer and prints the whole value.
struct Complaint {
  const char* why = nullptr;
  FixedText<40> input{};
  const void* dangling = nullptr;
};

/// Elsewhere it calls one of these, which are not constexpr. The error has the name, and a note has the input's
/// location.
inline void the_shader_has_a_fault() {}
inline void the_shader_has_no_such_vertex_entry_point() {}
inline void the_shader_has_more_than_32_inputs() {}
inline void no_member_is_named_like_the_input() {}
inline void two_members_are_named_like_the_input() {}
inline void no_format_follows_from_the_types_of_the_member_and_the_input() {}
inline void the_member_or_the_size_of_its_struct_is_not_aligned_as_webgpu_needs() {}

constexpr void refuse_input_at_location(std::uint32_t /*location*/, NamingFault fault) {
  if (fault == NamingFault::shader) the_shader_has_a_fault();
  if (fault == NamingFault::entry_point) the_shader_has_no_such_vertex_entry_point();
  if (fault == NamingFault::too_many_inputs) the_shader_has_more_than_32_inputs();
  if (fault == NamingFault::no_member) no_member_is_named_like_the_input();
  if (fault == NamingFault::two_members) two_members_are_named_like_the_input();
  if (fault == NamingFault::uncertain_format) no_format_follows_from_the_types_of_the_member_and_the_input();
  if (fault == NamingFault::misaligned) the_member_or_the_size_of_its_struct_is_not_aligned_as_webgpu_needs();
}

inline constexpr const char* naming_faults[] = {
    "",
    "vertexlint: the shader has a fault; `vertexlint check` on this file says where",
    "vertexlint: the shader has no vertex entry point of this name, or has several and none is named",
    "vertexlint: the shader has more than 32 inputs",
    "vertexlint: no member is named like this input; add one, or use .rename(member, input)",
    "vertexlint: two members are named like this input; use .rename(member, input) on the right one",
    "vertexlint: no format follows from the types of this input and its member; use .as(member, format)",
    "vertexlint: the member for this input, or the size of its struct, is not aligned as WebGPU needs",
};

}  // namespace detail

/// What `layout_by_name` gives. It holds its attributes by value, so name it before you take a layout from it.
template <std::size_t Slots>
class NamedLayouts {
  using NamingFault = detail::NamingFault;

 public:
  constexpr NamedLayouts() = default;

  static constexpr std::size_t size() { return Slots; }

  constexpr VertexBufferLayout operator[](std::size_t slot) const& {
    const Slot& held = slots_[slot];
    return held.unused
               ? unused_slot
               : VertexBufferLayout{held.stride, held.step_mode, {attributes_ + held.first, held.count}, held.label};
  }
  void operator[](std::size_t temporary_would_dangle) const&& = delete;

  constexpr operator VertexBufferLayout() const& requires(Slots == 1) { return (*this)[0]; }
  operator VertexBufferLayout() const&& = delete;

  static constexpr NamedLayouts of(const EntryPoint& shader, View<StructLayout> structs) {
    NamedLayouts result;
    std::size_t input = detail::none;
    const NamingFault fault = result.place(shader, structs, input);
    if (fault == NamingFault::placed) return result;
#if defined(__GNUC__) && !defined(__clang__)
    result = {};
    result.complaint_.why = detail::naming_faults[static_cast<int>(fault)];
    result.complaint_.input << (input == detail::none ? shader.name : shader.inputs[input].name);
    result.complaint_.dangling = &shader;
#else
    detail::refuse_input_at_location(input == detail::none ? 0 : shader.inputs[input].location, fault);
#endif
    return result;
  }

 private:
  struct Slot {
    std::uint64_t stride = 0;
    VertexStepMode step_mode{};
    std::string_view label{};
    std::size_t first = 0;
    std::size_t count = 0;
    bool unused = false;
  };

  /// After a fault, `input` is the one that has it.
  constexpr NamingFault place(const EntryPoint& shader, View<StructLayout> structs, std::size_t& input) {
    if (!(shader.origin.faults & detail::refusals).empty()) return NamingFault::shader;
    if (!shader.origin.found || shader.stage != ShaderStage::vertex) return NamingFault::entry_point;
    if (shader.inputs.size() > detail::max_named_inputs) return NamingFault::too_many_inputs;
    detail::Feeder feeders[detail::max_named_inputs];
    detail::find_feeders(shader.inputs, structs, feeders);
    for (input = 0; input < shader.inputs.size(); ++input) {
      if (feeders[input].slot == detail::none) return NamingFault::no_member;
      if (feeders[input].has_rival) return NamingFault::two_members;
    }

    std::size_t count = 0;
    for (std::size_t slot = 0; slot < Slots; ++slot) {
      const StructLayout& type = structs[slot];
      slots_[slot] = {type.size, type.step_mode.value_or(VertexStepMode::vertex), type.name, count, 0, type.unused};
      for (input = 0; input < shader.inputs.size(); ++input) {
        const detail::Feeder& feeder = feeders[input];
        if (feeder.slot != slot) continue;
        const FormatInfo& format = info(detail::format_between(feeder.type, feeder.size, shader.inputs[input].type));
        if (format.size == 0 || format.family() != shader.inputs[input].type.family())
          return NamingFault::uncertain_format;
        if (feeder.offset % format.alignment() != 0 || type.size % 4 != 0) return NamingFault::misaligned;
        attributes_[count++] = {format.format, feeder.offset, shader.inputs[input].location, feeder.name};
        ++slots_[slot].count;
      }
    }
    return NamingFault::placed;
  }

  detail::Complaint complaint_{};
  Slot slots_[Slots]{};
  VertexAttribute attributes_[detail::max_named_inputs]{};
};

/// The layout that feeds each input of `shader` from the member of its name, with a slot for each `VERTEXLINT_STRUCT`.
/// A matrix feeds an input for each column, and members that no input reads are left out. An input with no member, with
/// two, or with no certain format is a compile error. Index the result by slot; with one struct it also converts to a
/// `VertexBufferLayout`.
template <class... Structs>
requires(sizeof...(Structs) > 0)
    [[nodiscard]] consteval NamedLayouts<sizeof...(Structs)> layout_by_name(EntryPoint shader,
                                                                            const Structs&... structs) {
  const StructLayout layouts[] = {structs...};
  return NamedLayouts<sizeof...(Structs)>::of(shader, layouts);
}

}  // namespace vertexlint
