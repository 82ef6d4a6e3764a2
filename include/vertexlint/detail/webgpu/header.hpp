#pragma once

#include <cstdint>
#include <optional>

#include "../assert/call.hpp"
#include "names.h"

/// What the numbers of one webgpu.h mean. Nothing here needs the header itself.
namespace vertexlint::detail::webgpu {

using Header = vertexlint_detail_header;

#define VERTEXLINT_DETAIL_INDEX(generations, type, name) type##_##name,
enum Value : std::uint16_t { VERTEXLINT_DETAIL_WEBGPU_VALUES(VERTEXLINT_DETAIL_INDEX) };
enum Member : std::uint16_t { VERTEXLINT_DETAIL_WEBGPU_MEMBERS(VERTEXLINT_DETAIL_INDEX) };
#undef VERTEXLINT_DETAIL_INDEX

static_assert(VertexStepMode_Vertex == std::size(all_formats));

constexpr bool has(const Header& header, Value value) { return header.values[value] >= 0; }

/// The place of `number` among the values from `first` up to `end`.
constexpr std::optional<std::uint32_t> index_of(const Header& header, Value first, Value end, std::uint64_t number) {
  for (std::uint32_t index = first; index < end; ++index) {
    if (header.values[index] == static_cast<std::int64_t>(number)) return index - first;
  }
  return std::nullopt;
}

constexpr VertexFormat format_of(const Header& header, std::uint64_t number) {
  const std::optional<std::uint32_t> index = index_of(header, VertexFormat_Uint8, VertexStepMode_Vertex, number);
  return index ? all_formats[*index].format : VertexFormat::undefined;
}

/// What marks a slot with no attributes as unused, or -1: the oldest header has nothing.
constexpr std::int64_t unused_mode(const Header& header) {
  return header.values[has(header, VertexStepMode_VertexBufferNotUsed) ? VertexStepMode_VertexBufferNotUsed
                                                                       : VertexStepMode_Undefined];
}

/// A `WGPUVertexBufferLayout`, but for its attributes. An unknown step mode stays unknown.
constexpr VertexBufferLayout slot_of(const Header& header, std::uint64_t stride, std::uint32_t mode,
                                     std::uint64_t attributes, const Device& device) {
  if (mode == unused_mode(header) && attributes == 0) {
    // Dawn still validates the stride, so a slot with a faulty one is left for the rules to find.
    const VertexBufferLayout empty{stride};
    const Options options{.device = device};
    AnyFinding sink;
    check_stride(Check<AnyFinding>{{&empty, 1}, options, refusals, sink}, 0);
    return sink.found ? empty : unused_slot;
  }
  if (mode == header.values[VertexStepMode_Instance]) return {stride, VertexStepMode::instance};
  const bool per_vertex =
      mode == header.values[VertexStepMode_Vertex] || mode == header.values[VertexStepMode_Undefined];
  return {stride, per_vertex ? VertexStepMode::vertex : static_cast<VertexStepMode>(~std::uint32_t{0})};
}

/// A limit that is 0, as wgpu-native leaves one, or undefined keeps WebGPU's default.
constexpr bool is_given(std::uint64_t limit, std::size_t size) {
  return limit != 0 && limit != (size == 8 ? saturated : ~std::uint32_t{0});
}

/// A check of the user's structs, which only the library follows.
struct Request {
  enum class Kind : std::uint8_t { buffers, vertex_state, descriptor, compute, groups };

  const Header& header;
  Kind kind;
  const void* subject;
  std::size_t count = 1;
  StageSource vertex{};  ///< This is also the module of a compute stage.
  StageSource fragment{};
  /// `WGPUBindGroupLayoutDescriptor`s by group, with null for one that is unused.
  std::optional<View<const void*>> groups{};
};

Report validate(const Request& request, Options options);

/// Those of a `WGPUCompatibilityModeLimits` in the chain of a `WGPULimits`.
void add_chained_limits(const Header& header, const void* chain, Limits& limits);

}  // namespace vertexlint::detail::webgpu
