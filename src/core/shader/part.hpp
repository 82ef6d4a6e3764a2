#pragma once

#include <optional>

#include "vertexlint/core/shader_module.hpp"

namespace vertexlint::detail {

/// The report on a module that needs a preprocessor, or a name or an `enable` from another file: `partial-shader`, and
/// the faults that would remain. Unset for a module that needs none of these.
std::optional<Report> report_as_part(const ShaderModule& module, const Levels& levels);

bool needs_preprocessor(const ShaderModule& module);

}  // namespace vertexlint::detail
