#pragma once

#include <span>

#include "../text/source.hpp"
#include "vertexlint/core/shader_module.hpp"

namespace vertexlint::detail {

/// `read_wgsl` for sources that may be strings inside a document.
ShaderModule read_module(std::span<const SourceFile> sources);

}  // namespace vertexlint::detail
