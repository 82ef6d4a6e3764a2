#pragma once

#include <string>

#include "workspace.hpp"

namespace vertexlint::command {

/// The text of `--depfile`: a Make rule, as Make, Ninja and CMake read one. Unless the run `passed`, the rule keeps
/// its target out of date.
std::string depfile(const Arguments& arguments, const Workspace& workspace, bool passed);

}  // namespace vertexlint::command
