#pragma once

#include <functional>

#include "model/findings.hpp"
#include "report/builder.hpp"

namespace vertexlint::detail {

/// A reader's say in what the rules find. Either part may be left out.
struct Placement {
  /// False drops a finding before it is worded, as one that the reader has reported in its own words.
  std::function<bool(const Finding&)> wants{};
  /// Ties the diagnostic to the reader's own source, by what the finding says, before it is kept.
  std::function<void(const Finding&, Diagnostic&)> place{};
};

/// Runs the rules into `builder`. Findings of one rule that one change to the layout would clear become one diagnostic.
void collect(BufferLayouts buffers, const Options& options, ReportBuilder& builder, const Placement& placement = {});

/// Adds the faults of the stages' modules that `collect` leaves out when it checks the vertex side alone.
void collect_modules(const Options& options, ReportBuilder& builder, const Placement& placement);

/// Runs only the rules about the stages in `options`, as for a shader that has no layout yet.
void collect_stages(const Options& options, ReportBuilder& builder);

}  // namespace vertexlint::detail
