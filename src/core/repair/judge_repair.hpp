#pragma once

#include "repair.hpp"

/// How likely a repair is to be what the author meant.
namespace vertexlint::detail {

/// Whether a struct, a name or a bound size confirms each change, and no doubt is left about the slots that change.
bool is_certain(const Repair& repair, const Outcome& outcome, BufferLayouts before, const Options& options);

}  // namespace vertexlint::detail
