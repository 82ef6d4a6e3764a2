#include "pipeline_set.hpp"

#include <fmt/format.h>

namespace vertexlint::detail::gltf {

std::pair<std::size_t, std::size_t> PipelineSet::add(const Subject& subject, std::optional<std::size_t> node,
                                                     Binding binding) {
  // Two meshes whose bytes agree still need two shaders if one has normals where the other has colours.
  std::string key(name(binding.state.topology));
  if (binding.state.strip_index_format) key += name(*binding.state.strip_index_format);
  for (const VertexBufferLayout& buffer : binding.buffers) {
    for (const VertexAttribute& attribute : attributes_of(buffer))
      key += fmt::format(" {}:{}", attribute.label.size(), attribute.label);
  }
  const std::size_t index = known_[key].emplace(binding.buffers, entries_.size()).first->second;
  if (index == entries_.size()) entries_.push_back({binding.buffers, binding.state});

  std::string& label = labels_.emplace_back(fmt::format("/meshes/{}/primitives/{}", subject.mesh, subject.primitive));
  if (node) label += fmt::format(" at /nodes/{}", *node);
  binding.draw.label = label;
  binding.draw.vertex_buffers = bindings_.emplace_back(std::move(binding.bindings));
  entries_[index].draws.push_back(binding.draw);
  return {index, entries_[index].draws.size() - 1};
}

std::vector<Pipeline> PipelineSet::finish(const Pipeline& model) && {
  std::vector<Pipeline> pipelines(entries_.size(), model);
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    Pipeline& pipeline = pipelines[index];
    pipeline.buffers = entries_[index].buffers;
    pipeline.primitive = entries_[index].state;
    pipeline.draws = Owned<Draw>(entries_[index].draws);
  }
  return pipelines;
}

}  // namespace vertexlint::detail::gltf
