#pragma once

#include "parsed_pipeline.hpp"

namespace vertexlint::detail {

/// Gives a fix the edits that make its changes to the layouts in the document's text.
void add_layout_edits(Fix& fix, const ParsedPipeline& pipeline, ReportBuilder& builder);

}  // namespace vertexlint::detail
