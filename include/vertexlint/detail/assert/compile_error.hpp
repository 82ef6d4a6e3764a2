#pragma once

#include <utility>

#include "misfit.hpp"

/// Turns a `Misfit` into an incomplete type, so that the compiler must print its arguments. GCC prints text in a
/// template argument as it is. Clang prints it as numbers, but prints enumerators and a pack of characters readably.
namespace vertexlint::detail {

template <Rule, class... Facts>
struct does_not_fit;

#if defined(__GNUC__) && !defined(__clang__)

template <std::size_t Size>
struct Sentence {
  constexpr explicit Sentence(std::string_view words) {
    for (std::size_t at = 0; at < Size; ++at) text[at] = words[at];
  }
  char text[Size + 1]{};
};

template <auto Text>
struct says;

template <std::size_t Capacity>
constexpr FixedText<Capacity> sentence_for(const Misfit& misfit) {
  FixedText<Capacity> text;
  text << name(misfit.rule);
  if (misfit.words.size() != 0) return text << ": " << misfit.words.view();
  const char* separator = ": ";
  const auto part = [&](std::string_view words) -> FixedText<Capacity>& {
    return text << std::exchange(separator, ", ") << words;
  };
  if (misfit.member.size() != 0) part("member ") << misfit.member.text;
  const bool is_input = misfit.buffer >= 0 || misfit.rule == Rule::missing_attribute;
  if (misfit.input.size() != 0) part(is_input ? "input " : "name ") << misfit.input.text;
  if (misfit.buffer >= 0) part("buffer ") << static_cast<std::uint64_t>(misfit.buffer);
  if (misfit.attribute >= 0) part("attribute ") << static_cast<std::uint64_t>(misfit.attribute);
  if (misfit.line != 0) part("line ") << misfit.line << " of the shader";
  if (misfit.source >= 0) part("in string ") << static_cast<std::uint64_t>(misfit.source);
  if (misfit.needed == Needed::nothing) return text << ": " << info(misfit.rule).summary;
  text << ": " << name_in(needed_words, misfit.needed);
  if (misfit.needed == Needed::format) return text << name(static_cast<VertexFormat>(misfit.value));
  return misfit.needed == Needed::step_mode ? text << name(static_cast<VertexStepMode>(misfit.value))
                                            : text << misfit.value;
}

template <Misfit Found>
auto error_type()
    -> does_not_fit<Found.rule, says<Sentence<sentence_for<480>(Found).size()>(sentence_for<480>(Found).view())>>*;

#else

template <char... Name>
struct member;
template <char... Name>
struct input;
template <char... Name>
struct shader_has;
template <char... Name>
struct moved_by_filler;
template <ScalarKind, std::uint64_t Bytes>
struct member_holds;
template <Needed, auto Value>
struct should_have;
template <int Buffer, int Attribute>
struct buffer_and_attribute;
template <std::uint32_t Line>
struct shader_line;
template <int Source>
struct in_string;

template <template <char...> class Fact, FixedText<40> Name, std::size_t... At>
auto spelled(std::index_sequence<At...>) -> Fact<Name.text[At]...>*;

template <Misfit Found>
constexpr auto needed_value() {
  if constexpr (Found.needed == Needed::format) {
    return static_cast<VertexFormat>(Found.value);
  } else if constexpr (Found.needed == Needed::step_mode) {
    return static_cast<VertexStepMode>(Found.value);
  } else {
    return Found.value;
  }
}

/// Adds a fact to the list if it applies.
template <bool Applies, class Fact, Rule Broken, class... Facts>
auto with(does_not_fit<Broken, Facts...>* list) {
  if constexpr (Applies) {
    return static_cast<does_not_fit<Broken, Facts..., Fact>*>(nullptr);
  } else {
    return list;
  }
}

template <template <char...> class Fact, FixedText<40> Name, class List>
auto with_name(List* list) {
  using Named = std::remove_pointer_t<decltype(spelled<Fact, Name>(std::make_index_sequence<Name.size()>()))>;
  return with<Name.size() != 0, Named>(list);
}

template <Misfit Found>
auto error_type() {
  auto* ours = with<Found.held != ScalarKind::unknown, member_holds<Found.held, Found.value>>(
      with_name<member, Found.member>(static_cast<does_not_fit<Found.rule>*>(nullptr)));
  auto* named = with_name<moved_by_filler, Found.filler>(
      with_name<shader_has, Found.input_type>(with_name<input, Found.input>(ours)));
  auto* advised = with<Found.needed != Needed::nothing, should_have<Found.needed, needed_value<Found>()>>(named);
  auto* placed = with<(Found.buffer >= 0), buffer_and_attribute<Found.buffer, Found.attribute>>(advised);
  return with<(Found.source >= 0), in_string<Found.source>>(with<Found.line != 0, shader_line<Found.line>>(placed));
}

#endif

/// A pointer to a complete type if nothing was found.
template <Misfit Found>
auto verdict_on() {
  if constexpr (Found.found) {
    return decltype(error_type<Found>())();
  } else {
    return "";
  }
}

}  // namespace vertexlint::detail
