#pragma once

#include "builder.hpp"
#include "by_name.hpp"

// GCC then reports an error inside the macro at the line that uses it.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC system_header
#endif

namespace vertexlint::detail {

/// What a compile error names. Each number is -1 where the fault has none.
template <int Slot>
struct buffer;
template <int Index>
struct attribute;
template <long long Location>
struct location;

inline constexpr auto no_rule = static_cast<Rule>(0xFF);

/// Defined only for success, so that a compiler must print the arguments of a failure.
template <Rule, class Buffer, class Attribute, class Location>
struct layout_breaks;
template <>
struct layout_breaks<no_rule, buffer<-1>, attribute<-1>, location<-1>> {};

/// The sink that keeps the first finding.
struct FirstFault {
  BufferLayouts buffers;
  const Options* options;
  Rule rule = no_rule;
  int buffer = -1;
  int attribute = -1;
  long long location = -1;

  constexpr bool done() const { return rule != no_rule; }
  constexpr void add(const Finding& finding) {
    if (done()) return;
    rule = finding.rule;
    buffer = static_cast<int>(finding.buffer);
    attribute = static_cast<int>(finding.attribute);
    const std::optional<EntryPoint>& entry = finding.stage == ShaderStage::vertex ? options->shader : options->fragment;
    if (finding.input != none) location = entry->inputs[finding.input].location;
    if (finding.output != none) location = entry->outputs[finding.output].location;
    if (finding.attribute != none) location = buffers[finding.buffer].attributes[finding.attribute].shader_location;
  }
};

/// These are templates so that a file which asserts nothing does not compile the rules for this sink.
template <class Sink = FirstFault>
constexpr Sink first_fault(BufferLayouts buffers, const Options& options = {}) {
  Sink fault{buffers, &options};
  run_rules(Check<Sink>{buffers, options, options.levels.errors(), fault});
  return fault;
}
template <class Sink = FirstFault>
constexpr Sink first_fault(std::initializer_list<VertexBufferLayout> buffers, const Options& options = {}) {
  return first_fault<Sink>(BufferLayouts(buffers.begin(), buffers.size()), options);
}
template <class Sink = FirstFault>
constexpr Sink first_fault(const VertexBufferLayout& layout, const Options& options = {}) {
  return first_fault<Sink>(BufferLayouts(&layout, 1), options);
}
template <class Sink = FirstFault, std::size_t N>
constexpr Sink first_fault(const StaticLayout<N>& layout, const Options& options = {}) {
  return first_fault<Sink>(static_cast<VertexBufferLayout>(layout), options);
}

template <class Sink = FirstFault, std::size_t Slots>
constexpr Sink first_fault(const NamedLayouts<Slots>& layouts, const Options& options = {}) {
  return first_fault<Sink>(OwnLayouts(layouts).list, options);
}

}  // namespace vertexlint::detail

/// `static_assert(is_valid(...))`, with an error that names the rule, the buffer, the attribute and the location.
#define VERTEXLINT_STATIC_ASSERT(...)                                                                             \
  static_assert(sizeof(::vertexlint::detail::layout_breaks<                                                       \
                       ::vertexlint::detail::first_fault(__VA_ARGS__).rule,                                       \
                       ::vertexlint::detail::buffer<::vertexlint::detail::first_fault(__VA_ARGS__).buffer>,       \
                       ::vertexlint::detail::attribute<::vertexlint::detail::first_fault(__VA_ARGS__).attribute>, \
                       ::vertexlint::detail::location<::vertexlint::detail::first_fault(__VA_ARGS__).location>>) != 0)
