#include "vertexlint/gltf.hpp"

#include <fmt/format.h>

#include <deque>
#include <tuple>

#include "file.hpp"
#include "pipeline_set.hpp"
#include "vertexlint/core/validate.hpp"

namespace vertexlint {
namespace {

namespace gltf = detail::gltf;

/// Requires a layout that some device accepts.
bool has_overlap(BufferLayouts buffers) {
  const Device any_device{.limits = {detail::max_count, detail::max_count, ~std::uint32_t{0}}};
  return !is_valid(buffers, {.device = any_device, .levels = Levels().deny(Rule::attribute_overlap)});
}

}  // namespace

Report check_gltf(Source source, const GltfOptions& options) {
  gltf::File file(source, options);
  if (file.asset && options.buffer_file_size) file.asset->report_buffers_not_found();
  file.walk(/*keeps=*/false, [&](const gltf::Subject& /*subject*/, std::optional<std::size_t> /*node*/,
                                 const gltf::Primitive* primitive) {
    if (primitive != nullptr) gltf::bind(*primitive, file.options, file.faults);
  });
  return std::move(file).finish();
}

GltfImport import_gltf(Source source, const GltfOptions& options) {
  gltf::File file(source, options);
  gltf::PipelineSet pipelines;
  GltfImport result;
  std::deque<std::string> labels;
  const auto label_of = [&](std::size_t view) -> std::string_view {
    return labels.emplace_back(fmt::format("/bufferViews/{}", view));
  };
  file.walk(/*keeps=*/true, [&](const gltf::Subject& subject, std::optional<std::size_t> node,
                                const gltf::Primitive* primitive) {
    GltfPrimitive& entry = result.primitives.emplace_back(GltfPrimitive{subject.mesh, subject.primitive, node});
    std::optional<gltf::Binding> binding =
        primitive != nullptr ? gltf::bind(*primitive, file.options, file.faults) : std::nullopt;
    if (!binding) return;
    entry.buffer_views = binding->views;
    if (primitive->indices != nullptr) entry.index_view = primitive->indices->view->index;
    if (entry.index_view) binding->draw.index_buffer.label = label_of(*entry.index_view);
    for (std::size_t slot = 0; slot < binding->views.size(); ++slot)
      binding->bindings[slot].label = label_of(binding->views[slot]);
    std::tie(entry.pipeline, entry.draw) = pipelines.add(subject, node, std::move(*binding));
  });

  result.pipelines = std::move(pipelines).finish({.device = file.options.device});
  for (Pipeline& pipeline : result.pipelines) {
    if (has_overlap(pipeline.buffers)) pipeline.allow = Rule::attribute_overlap;
  }
  result.report = std::move(file).finish();
  return result;
}

}  // namespace vertexlint
