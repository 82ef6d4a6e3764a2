#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/owned.hpp"
#include "core/report.hpp"

namespace vertexlint {

/// How attributes are spread over buffers. Those per instance never share one with those per vertex.
enum class Streams : std::uint8_t {
  interleaved,
  separate,        ///< One buffer each.
  position_split,  ///< The position alone and the rest interleaved, so that a depth pass fetches less.
};

namespace detail {
inline constexpr std::string_view streams_names[] = {"interleaved", "separate", "position-split"};
}
constexpr std::string_view name(Streams streams) { return detail::name_in(detail::streams_names, streams); }

/// An attribute that has no place yet.
struct PlanAttribute {
  VertexFormat format = VertexFormat::undefined;
  std::uint32_t shader_location = 0;
  std::string_view label{};
  VertexStepMode step_mode = VertexStepMode::vertex;
};

/// An attribute for each location that any of the passes reads, in a format as precise as its input. Change the
/// formats and the step modes before planning. Labels point into the entry points.
[[nodiscard]] std::vector<PlanAttribute> attributes_for(std::span<const EntryPoint> passes);
[[nodiscard]] std::vector<PlanAttribute> attributes_for(const EntryPoint& shader);

struct PlanOptions {
  Streams streams = Streams::interleaved;
  Device device{};
  std::vector<EntryPoint> passes{};  ///< The vertex shaders that the layout must feed.
};

struct Plan {
  Layouts buffers{};  ///< Empty if the report has an error.
  Report report{};
};

/// Lays the attributes out with the least padding.
[[nodiscard]] Plan plan_layout(std::span<const PlanAttribute> attributes, const PlanOptions& options = {});

/// The strides of the per-vertex buffers that `pass` reads anything from, added up.
[[nodiscard]] std::uint64_t bytes_per_vertex(BufferLayouts buffers, const EntryPoint& pass);

}  // namespace vertexlint
