#pragma once

#include <string>

#include "workspace.hpp"

namespace vertexlint::command {

/// The text of `--depfile`: a Make rule, as Make, Ninja and CMake read one. Unless the run `passed`, the rule keeps
/// its target out of date.
std::string depfile(const Arguments& arguments, const Workspace& workspace, bool passed);

/// For a run that failed, once the depfile is written. If that is its own target, Make starts again each time that its
/// date changes, and so it is given an old one that holds all day.
void backdate_depfile(const Arguments& arguments);

}  // namespace vertexlint::command
