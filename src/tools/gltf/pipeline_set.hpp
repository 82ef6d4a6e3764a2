#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "primitive.hpp"
#include "vertexlint/core/layout_key.hpp"

namespace vertexlint::detail::gltf {

/// Sorts the draws of primitives into the distinct pipelines.
class PipelineSet {
 public:
  /// Returns the index of the pipeline, and that of the draw among its own. The labels of the bound buffers must
  /// last until `finish`.
  std::pair<std::size_t, std::size_t> add(const Subject& subject, std::optional<std::size_t> node, Binding binding);

  /// Each is a copy of `model` with its own layout, topology and draws.
  std::vector<Pipeline> finish(const Pipeline& model) &&;

 private:
  struct Entry {
    Layouts buffers;
    PrimitiveState state;
    std::vector<Draw> draws{};
  };

  std::vector<Entry> entries_;
  std::map<std::string, std::unordered_map<Layouts, std::size_t, LayoutHash, LayoutEqual>> known_;
  std::deque<std::vector<BufferBinding>> bindings_;
  std::deque<std::string> labels_;
};

}  // namespace vertexlint::detail::gltf
