#pragma once

#include "describe.hpp"

namespace vertexlint::detail {

/// Where one mistake has misplaced a whole buffer, advice for each attribute alone would mislead. This replaces the
/// help and the fix with one for the buffer: for numbers that count floats, or offsets that were never set.
void suggest_repacking(Description& d);

}  // namespace vertexlint::detail
