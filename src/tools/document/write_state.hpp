#pragma once

#include "../json/write.hpp"
#include "vertexlint/tools/pipeline.hpp"

namespace vertexlint::detail {

template <class Range, class Write>
json::Json list_of(const Range& items, Write write) {
  json::Json list = json::Json::array();
  if (is_null(items)) return list;
  for (const auto& item : items) list.push_back(write(item));
  return list;
}

/// Each leaves out the members that have WebGPU's defaults.
json::Json write_target(const ColorTarget& target);
json::Json write_depth_stencil(const DepthStencilState& state);
json::Json write_multisample(const MultisampleState& state);
json::Json write_constants(View<PipelineConstant> constants);
json::Json write_pipeline_layout(const PipelineLayout& layout, bool complete);
/// `states_topology` writes even the default one.
json::Json write_primitive(const PrimitiveState& state, bool states_topology);

}  // namespace vertexlint::detail
