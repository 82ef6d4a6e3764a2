#pragma once

#include <string>
#include <string_view>

#include "owned.hpp"
#include "report.hpp"

namespace vertexlint {

/// A copy of `buffers` with the fix's changes made.
[[nodiscard]] Layouts apply_fix(const Fix& fix, BufferLayouts buffers);

/// A copy of `text`, the document that was checked, with the fix's edits made. Check the result again before
/// applying another fix: the offsets have moved, and one fix may settle several diagnostics.
[[nodiscard]] std::string apply_fix(const Fix& fix, std::string_view text);

}  // namespace vertexlint
