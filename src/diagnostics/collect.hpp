#pragma once

#include <functional>

#include "report_builder.hpp"
#include "vertexlint/options.hpp"

namespace vertexlint::detail {

/// Lets a reader tie a diagnostic to its own source before it is kept.
using Place = std::function<void(Diagnostic&)>;

/// Runs the rules into `builder`. `skipped` are the rules that the reader has reported in its own words.
void collect(BufferLayouts buffers, const Options& options, ReportBuilder& builder, const Place& place = {},
             RuleSet skipped = {});

/// Runs only the rules about the stages in `options`, as for a shader that has no layout yet.
void collect_stages(const Options& options, ReportBuilder& builder);

/// Runs the one rule that WGSL itself has for what passes between the stages, and returns it if it is broken.
RuleSet collect_entry_point(const EntryPoint& entry, ReportBuilder& builder);

}  // namespace vertexlint::detail
