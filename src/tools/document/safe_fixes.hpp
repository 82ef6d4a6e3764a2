#pragma once

#include <functional>

#include "vertexlint/core/report.hpp"

namespace vertexlint::detail {

/// A fix that respells a key or a format makes the reader see something new, so only reading the fixed text tells
/// whether it is safe. This leaves `safe` on such a fix only if `check` then gives no error that `report` lacks. In a
/// large document, those that there is no time to try lose it too.
void confirm_safe_fixes(Report& report, std::string_view text, const std::function<Report(std::string_view)>& check);

}  // namespace vertexlint::detail
