#pragma once

#include "layout.hpp"
#include "options.hpp"
#include "report.hpp"

VERTEXLINT_DETAIL_BEGIN_TEMPLATES
#include "../detail/rules/run.hpp"
VERTEXLINT_DETAIL_END_TEMPLATES

namespace vertexlint {

/// Whether `validate` would report no error. It never allocates, and takes any values, however wrong. Like `validate`,
/// it takes a list of layouts, one layout, a list written in place, a `StaticLayout` or `NamedLayouts`.
[[nodiscard]] constexpr bool is_valid(BufferLayouts buffers) { return !detail::breaks_any(buffers); }
[[nodiscard]] constexpr bool is_valid(const VertexBufferLayout& buffer) { return is_valid(BufferLayouts(&buffer, 1)); }
[[nodiscard]] constexpr bool is_valid(std::initializer_list<VertexBufferLayout> buffers) {
  return is_valid(BufferLayouts(buffers.begin(), buffers.size()));
}
template <detail::HoldsLayouts Layouts>
[[nodiscard]] constexpr bool is_valid(const Layouts& layouts) {
  return is_valid(BufferLayouts(detail::list_of(layouts)));
}

/// The same with options. These are templates so that only a file which calls one compiles all the rules.
template <class Sink = detail::AnyFinding>
[[nodiscard]] constexpr bool is_valid(BufferLayouts buffers, const Options& options) {
  return !detail::breaks_any<Sink>(buffers, options, options.levels.errors());
}
template <class Sink = detail::AnyFinding>
[[nodiscard]] constexpr bool is_valid(const VertexBufferLayout& buffer, const Options& options) {
  return is_valid<Sink>(BufferLayouts(&buffer, 1), options);
}
template <class Sink = detail::AnyFinding>
[[nodiscard]] constexpr bool is_valid(std::initializer_list<VertexBufferLayout> buffers, const Options& options) {
  return is_valid<Sink>(BufferLayouts(buffers.begin(), buffers.size()), options);
}
template <detail::HoldsLayouts Layouts>
[[nodiscard]] constexpr bool is_valid(const Layouts& layouts, const Options& options) {
  using Sink = std::conditional_t<true, detail::AnyFinding, Layouts>;
  return is_valid<Sink>(BufferLayouts(detail::list_of(layouts)), options);
}

/// Reports every fault, one diagnostic per cause. It allocates only if there is something to report.
[[nodiscard]] Report validate(BufferLayouts buffers, const Options& options = {});
[[nodiscard]] Report validate(const VertexBufferLayout& buffer, const Options& options = {});
[[nodiscard]] Report validate(std::initializer_list<VertexBufferLayout> buffers, const Options& options = {});
template <detail::HoldsLayouts Layouts>
[[nodiscard]] Report validate(const Layouts& layouts, const Options& options = {}) {
  return validate(BufferLayouts(detail::list_of(layouts)), options);
}

}  // namespace vertexlint
