#include "vertexlint/tools/pipeline.hpp"

namespace vertexlint {

Options options_of(const Pipeline& pipeline, const Levels& levels) {
  Options options{.device = pipeline.device,
                  .levels = Levels(levels).allow(pipeline.allow),
                  .data = pipeline.data,
                  .primitive = pipeline.primitive,
                  .draws = pipeline.draws,
                  .multisample = pipeline.multisample,
                  .vertex_constants = pipeline.vertex.constants,
                  .complete = pipeline.complete};
  if (pipeline.targets) options.targets.emplace(*pipeline.targets);
  if (!pipeline.depth_stencil.empty()) options.depth_stencil = pipeline.depth_stencil[0];
  if (!pipeline.layout.empty()) options.layout = pipeline.layout[0];
  if (pipeline.vertex.module) options.shader = pipeline.vertex.module->vertex(pipeline.vertex.entry_point);
  if (const std::optional<Stage>& stage = pipeline.fragment) {
    if (stage->module) options.fragment = stage->module->fragment(stage->entry_point);
    options.fragment_constants = stage->constants;
  }
  if (const std::optional<Stage>& stage = pipeline.compute) {
    // Without a module there is nothing to hold the layout to, but it is still no render pipeline.
    options.compute =
        stage->module ? stage->module->compute(stage->entry_point) : EntryPoint{.stage = ShaderStage::compute};
    options.compute_constants = stage->constants;
  }
  return options;
}

}  // namespace vertexlint
