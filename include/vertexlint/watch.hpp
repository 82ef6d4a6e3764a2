#pragma once

#include "core/report.hpp"
#include "core/struct.hpp"

/// For a program that `vertexlint_watch` has been called on. It needs this header only to name its structs.
namespace vertexlint {

/// What has been found so far, in every pipeline. A struct that has fitted nothing is reported only at the end.
[[nodiscard]] Report watch_report();

namespace detail {

void watch_struct(const StructLayout& type);

template <class... Structs>
bool watch_structs(const Structs&... structs) {
  (watch_struct(structs), ...);
  return true;
}

}  // namespace detail
}  // namespace vertexlint

/// Names the `VERTEXLINT_STRUCT`s that the program puts in vertex, uniform and storage buffers. Write it once, outside
/// any function.
#define VERTEXLINT_WATCH(...) VERTEXLINT_DETAIL_WATCH_AT(__LINE__, __VA_ARGS__)
#define VERTEXLINT_DETAIL_WATCH_AT(line, ...) VERTEXLINT_DETAIL_WATCH_AS(line, __VA_ARGS__)
#define VERTEXLINT_DETAIL_WATCH_AS(line, ...) \
  [[maybe_unused]] static const bool vertexlint_watched_##line = ::vertexlint::detail::watch_structs(__VA_ARGS__)
