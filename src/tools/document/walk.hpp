#pragma once

#include <functional>

#include "parsed_pipeline.hpp"
#include "vertexlint/document.hpp"

namespace vertexlint::detail {

using PipelineVisitor = std::function<void(const ParsedPipeline&, const Options&, json::Fields&)>;

/// Reads a document one pipeline at a time, and shows each one that is whole to `visit`, with the overrides and
/// the modules in place. The report has the reader's faults, and whatever `visit` adds.
Report walk_document(Source source, const DocumentOptions& options, const PipelineVisitor& visit);

}  // namespace vertexlint::detail
