#include "vertexlint/tools/pipeline.hpp"

#include "pipeline_options.hpp"

namespace vertexlint {

Options options_of(const Pipeline& pipeline, const Levels& levels) {
  Options options{.device = pipeline.device,
                  .levels = Levels(levels).allow(pipeline.allow),
                  .data = pipeline.data,
                  .primitive = pipeline.primitive,
                  .draws = pipeline.draws,
                  .multisample = pipeline.multisample,
                  .complete = pipeline.complete};
  if (!pipeline.depth_stencil.empty()) options.depth_stencil = pipeline.depth_stencil[0];
  if (!pipeline.layout.empty()) options.layout = pipeline.layout[0];
  detail::set_stages(options, pipeline);
  return options;
}

}  // namespace vertexlint
