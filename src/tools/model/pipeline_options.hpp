#pragma once

#include "vertexlint/core/options.hpp"

namespace vertexlint::detail {

/// Points `options` at the entry points, constants and targets of a `Pipeline`, or of one that is still being read.
template <class AnyPipeline>
void set_stages(Options& options, const AnyPipeline& pipeline) {
  if (pipeline.vertex.module) options.shader = pipeline.vertex.module->vertex(pipeline.vertex.entry_point);
  if (pipeline.fragment && pipeline.fragment->module) {
    options.fragment = pipeline.fragment->module->fragment(pipeline.fragment->entry_point);
  }
  options.vertex_constants = pipeline.vertex.constants;
  if (pipeline.fragment) options.fragment_constants = pipeline.fragment->constants;
  if (pipeline.targets) options.targets.emplace(*pipeline.targets);
}

}  // namespace vertexlint::detail
