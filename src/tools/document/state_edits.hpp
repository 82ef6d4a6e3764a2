#pragma once

#include "parsed_pipeline.hpp"

namespace vertexlint::detail {

/// Gives a fix the edits that make its state changes in the document's text. They leave comments where they are, and
/// lay out what they add as its neighbours are laid out. A fix may remove one member of an object.
void add_state_edits(Fix& fix, const ParsedPipeline& pipeline, ReportBuilder& builder);

/// The edits that remove a child of an object or an array, or that add one, as its text, after the last.
void add_removal(Fix& fix, json::Value container, json::Value child, ReportBuilder& builder);
void add_appending(Fix& fix, json::Value container, const std::string& child, ReportBuilder& builder);

}  // namespace vertexlint::detail
