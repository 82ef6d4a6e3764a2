#pragma once

#include "vertexlint/core/report.hpp"
#include "vertexlint/vertexlint.h"

namespace vertexlint::detail {

/// The caller frees the result with `vertexlint_report_free`.
vertexlint_report* hand_to_c(Report report);

}  // namespace vertexlint::detail
