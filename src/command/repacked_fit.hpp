#pragma once

#include "vertexlint/document.hpp"

/// Holds further pipelines, such as a shadow pass, to the bytes that `repack` wrote for another.
namespace vertexlint::command {

struct NamedPipeline {
  std::string path;
  Pipeline pipeline;
};

/// Whether the draws of a document name the file that has their bytes, as those of `repack` do.
bool is_repacked(const Document& document);

/// Where `reader` would misread the buffers of `bytes`, if they are bound to the same slots.
Report differences_from(const Pipeline& bytes, const Pipeline& reader, const Levels& levels);

/// Adds the diagnostics that `all` does not have yet, and says in each which pipeline it is about.
void add_differences(Report& all, const Report& found, const std::string& pipeline_path);

}  // namespace vertexlint::command
