#pragma once

#include <functional>

#include "../report/builder.hpp"
#include "vertexlint/core/shader.hpp"

/// The way from an entry point back to the text that it was read from. One that was filled in by hand has none.
namespace vertexlint::detail {

std::optional<Location> locate_in_shader(const Origin& origin, SourceRange range, ReportBuilder& builder);

/// Words the module's own faults of one rule, unless `builder` has had them, and hands each that it admits to `keep`.
void describe_module_faults(const Origin& origin, Rule rule, ReportBuilder& builder,
                            const std::function<void(Diagnostic)>& keep);

}  // namespace vertexlint::detail
