#pragma once

#include <string>

#include "workspace.hpp"

namespace vertexlint::command {

/// The text of `--depfile`: a Make rule, as Make, Ninja and CMake read one. Unless the run `passed`, the rule keeps
/// its target out of date.
std::string depfile(const Arguments& arguments, const Workspace& workspace, bool passed);

/// For a run that failed, once the depfile is written. Make restarts whenever a depfile that is its own target gets a
/// new date, which would never end. So such a depfile is given an old date, which stays the same all day.
void backdate_depfile(const Arguments& arguments);

}  // namespace vertexlint::command
