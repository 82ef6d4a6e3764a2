#pragma once

#include "vertexlint/options.hpp"
#include "vertexlint/report.hpp"

namespace vertexlint::detail {

/// Whether WebGPU would have a new reason to refuse the layout, or one of its draws, after `fix`.
bool brings_error(const Fix& fix, BufferLayouts buffers, const Options& options);

}  // namespace vertexlint::detail
