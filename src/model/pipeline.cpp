#include "vertexlint/pipeline.hpp"

namespace vertexlint {

Options options_of(const Pipeline& pipeline, const Levels& levels) {
  Options options{.device = pipeline.device,
                  .levels = Levels(levels).allow(pipeline.allow),
                  .data = pipeline.data,
                  .primitive = pipeline.primitive,
                  .draws = pipeline.draws};
  if (pipeline.vertex.module) options.shader = pipeline.vertex.module->vertex(pipeline.vertex.entry_point);
  if (pipeline.fragment && pipeline.fragment->module) {
    options.fragment = pipeline.fragment->module->fragment(pipeline.fragment->entry_point);
  }
  if (pipeline.targets) options.targets.emplace(*pipeline.targets);
  return options;
}

}  // namespace vertexlint
