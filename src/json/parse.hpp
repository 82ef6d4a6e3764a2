#pragma once

#include <span>
#include <string_view>

#include "../diagnostics/report_builder.hpp"
#include "value.hpp"

namespace vertexlint::detail::json {

/// Reads JSON with comments and a byte order mark into `tree`, and returns its root. After a fault, which goes to
/// `builder`, the root is absent. Members named in `skipped` take no memory: they are left empty.
Value parse(const SourceFile& file, std::size_t max_size, Tree& tree, ReportBuilder& builder,
            std::span<const std::string_view> skipped = {});

}  // namespace vertexlint::detail::json
