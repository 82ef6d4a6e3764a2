#pragma once

#include "layout.hpp"
#include "options.hpp"
#include "report.hpp"

VERTEXLINT_DETAIL_BEGIN_TEMPLATES
#include "../detail/rules/run.hpp"
VERTEXLINT_DETAIL_END_TEMPLATES

namespace vertexlint {

/// Whether `validate` would report no error. It never allocates, and takes any values, however wrong.
/// The overloads with options are templates so that only a file which calls one compiles all the rules.
template <class Sink = detail::AnyFinding>
[[nodiscard]] constexpr bool is_valid(BufferLayouts buffers, const Options& options) {
  return !detail::breaks_any<Sink>(buffers, options, options.levels.errors());
}
[[nodiscard]] constexpr bool is_valid(BufferLayouts buffers) { return !detail::breaks_any(buffers); }

/// Reports every fault, one diagnostic per cause. It allocates only if there is something to report.
[[nodiscard]] Report validate(BufferLayouts buffers, const Options& options = {});

/// The same for a pipeline with one buffer.
template <class Sink = detail::AnyFinding>
[[nodiscard]] constexpr bool is_valid(const VertexBufferLayout& buffer, const Options& options = {}) {
  return is_valid<Sink>(BufferLayouts(&buffer, 1), options);
}
template <class = void>
[[nodiscard]] Report validate(const VertexBufferLayout& buffer, const Options& options = {}) {
  return validate(BufferLayouts(&buffer, 1), options);
}

/// The same for a list written in place.
template <class Sink = detail::AnyFinding>
[[nodiscard]] constexpr bool is_valid(std::initializer_list<VertexBufferLayout> buffers, const Options& options = {}) {
  return is_valid<Sink>(BufferLayouts(buffers.begin(), buffers.size()), options);
}
[[nodiscard]] Report validate(std::initializer_list<VertexBufferLayout> buffers, const Options& options = {});

}  // namespace vertexlint
