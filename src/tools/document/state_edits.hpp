#pragma once

#include "parsed_pipeline.hpp"

namespace vertexlint::detail {

/// Gives a fix the edits that make its state changes in the document's text. They leave comments where they are, and
/// lay out what they add as its neighbours are laid out. A fix may remove one member of an object.
void add_state_edits(Fix& fix, const ParsedPipeline& pipeline, ReportBuilder& builder);

}  // namespace vertexlint::detail
