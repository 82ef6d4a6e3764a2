#pragma once

#include <optional>

#include "trial.hpp"

namespace vertexlint::detail {

/// A new reason that WebGPU would have to refuse the layout, or one of its draws, after `changes`. Requires a layout
/// that is not `is_past_any_device`.
std::optional<Rule> error_brought(const LayoutChanges& changes, BufferLayouts buffers, const Options& options);

/// Whether `fix` brings such an error, or the layout is too large to tell.
bool brings_error(const Fix& fix, BufferLayouts buffers, const Options& options);

}  // namespace vertexlint::detail
