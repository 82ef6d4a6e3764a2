#pragma once

#include <string>

#include "../repair/diagnose.hpp"
#include "describe.hpp"

namespace vertexlint::detail {

/// Such as `set the stride to 32 and the offset of "uv" to 24`. Changes to the finding's own attribute come first.
std::string spell_changes(const Description& d, LayoutChanges changes);

/// Puts the mistake behind a finding first in its diagnostic, which has been worded from the finding alone: in the
/// help, as the first fix, and with a note for each finding that is folded into it.
void describe_explanation(Description& d, const Explanation& explanation);

}  // namespace vertexlint::detail
