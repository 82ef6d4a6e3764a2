#pragma once

#include <fmt/format.h>

#include <concepts>

#include "vertexlint.hpp"

/// fmt formatters for the public types. They take the width and alignment of a string.
namespace vertexlint::detail {

template <class T, class... Types>
concept OneOf = (std::same_as<T, Types> || ...);

template <class T>
concept Named = OneOf<T, VertexFormat, VertexStepMode, Rule, Severity, Verdict, ShaderStage, ShaderType, Interpolation,
                      Sampling, Builtin, Feature, FeatureLevel, Topology, IndexFormat>;

template <Named T>
std::string text_of(T value) {
  return name(value).empty() ? "unknown" : std::string(name(value));
}

inline std::string text_of(const Diagnostic& diagnostic) { return to_string(diagnostic); }
inline std::string text_of(const Report& report) { return to_string(report); }
inline std::string text_of(const Location& location) {
  return fmt::format("{}:{}:{}", location.file, location.line, location.column);
}

inline std::string text_of(const VertexAttribute& attribute) {
  return fmt::format("{}{}{} at byte {} for @location({})", attribute.label, attribute.label.empty() ? "" : ": ",
                     text_of(attribute.format), attribute.offset, attribute.shader_location);
}

inline std::string text_of(const VertexBufferLayout& buffer) {
  if (buffer.unused) return "unused";
  std::string list;
  for (const VertexAttribute& attribute : attributes_of(buffer))
    list.append(list.empty() ? "" : ", ").append(text_of(attribute));
  return fmt::format("{} bytes per {} [{}]", buffer.array_stride, text_of(buffer.step_mode), list);
}

template <std::size_t N>
std::string text_of(const StaticLayout<N>& layout) {
  return text_of(static_cast<VertexBufferLayout>(layout));
}

inline std::string text_of(const ShaderVariable& variable) {
  return fmt::format("@location({}) {}{}{}", variable.location, variable.name, variable.name.empty() ? "" : ": ",
                     text_of(variable.type));
}

template <class T>
inline constexpr bool is_static_layout = false;
template <std::size_t N>
inline constexpr bool is_static_layout<StaticLayout<N>> = true;

template <class T>
concept Formatted = is_static_layout<T> ||
    OneOf<T, Diagnostic, Report, Location, VertexAttribute, VertexBufferLayout, ShaderVariable> || Named<T>;

}  // namespace vertexlint::detail

template <vertexlint::detail::Formatted T>
struct fmt::formatter<T> : fmt::formatter<fmt::string_view> {
  template <class Context>
  auto format(const T& value, Context& context) const {
    return fmt::formatter<fmt::string_view>::format(vertexlint::detail::text_of(value), context);
  }
};
