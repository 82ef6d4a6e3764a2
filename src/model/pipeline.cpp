#include "vertexlint/pipeline.hpp"

#include "pipeline_options.hpp"

namespace vertexlint {

Options options_of(const Pipeline& pipeline, const Levels& levels) {
  Options options{.device = pipeline.device,
                  .levels = Levels(levels).allow(pipeline.allow),
                  .data = pipeline.data,
                  .primitive = pipeline.primitive,
                  .draws = pipeline.draws};
  detail::set_stages(options, pipeline);
  return options;
}

}  // namespace vertexlint
