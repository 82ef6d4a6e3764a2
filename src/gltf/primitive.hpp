#pragma once

#include <optional>
#include <span>
#include <vector>

#include "faults.hpp"
#include "semantics.hpp"

namespace vertexlint::detail::gltf {

/// A primitive as the file states it, with the instance attributes of a node if it has one.
struct Primitive {
  Subject subject{};
  std::vector<Column> columns{};
  const Accessor* indices = nullptr;
  std::uint32_t mode = 4;
  std::uint32_t vertex_count = 0;
  std::uint32_t instance_count = 1;
};

/// How WebGPU draws a primitive. The draw's view of `bindings` is left to the caller.
struct Binding {
  Layouts buffers{};
  PrimitiveState state{};
  Draw draw{};
  std::vector<BufferBinding> bindings{};
  std::vector<std::size_t> views{};
};

/// Returns nothing after a fault in the file.
std::optional<Primitive> read_primitive(json::Fields& fields, Asset& asset, const Subject& subject, bool morph_targets,
                                        json::Value instances);

/// Returns nothing if the primitive cannot be bound as it is stored.
std::optional<Binding> bind(const Primitive& primitive, const GltfOptions& options, SharedFaults& faults);

/// The format that reads a column in place, widened if need be, or `undefined`.
VertexFormat format_of(const Column& column);
/// Whether a column's bytes lie in a buffer view as they are.
bool is_stored(const Accessor& accessor);
std::optional<IndexFormat> index_format_of(const Accessor& indices);
std::optional<Topology> topology_of(const Primitive& primitive);

/// Reports where `options.pipeline` cannot draw the primitive, and returns the columns that it reads.
std::vector<Choice> compare(const Primitive& primitive, const GltfOptions& options, SharedFaults& faults);

}  // namespace vertexlint::detail::gltf
