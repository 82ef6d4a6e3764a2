#pragma once

#include <functional>

#include "declarations.hpp"

namespace vertexlint::detail::wgsl {

/// Fills in `module.entry_points` and `module.variables`. An entry point with a fault is marked unreadable.
void read_entry_points(ModuleData& module, const Declarations& declarations,
                       const std::function<void(const Fault&)>& report);

}  // namespace vertexlint::detail::wgsl
