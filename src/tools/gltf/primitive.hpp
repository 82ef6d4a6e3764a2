#pragma once

#include <cstdint>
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
  json::Value draco{};  ///< The extension.
  bool indices_in_draco = false;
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

/// How an accessor's values are held. Only plain ones can be bound.
enum class Storage : std::uint8_t { plain, draco, meshopt, sparse, no_view, no_bytes };
Storage storage_of(const Accessor& accessor, bool in_draco);
inline bool is_plain(const Column& column) { return storage_of(*column.accessor, column.in_draco) == Storage::plain; }

std::optional<IndexFormat> index_format_of(const Accessor& indices);
std::optional<Topology> topology_of(const Primitive& primitive);

/// What a primitive has for one attribute of a pipeline.
struct Supply {
  const Column* column = nullptr;
  bool is_engines_own = false;        ///< It steps per instance, and is not the file's to give.
  std::string_view input{};           ///< The name of the shader input that the attribute feeds, if that is known.
  const Column* displaced = nullptr;  ///< What the mesh has of that name for each vertex, if it is the engine's own.
};

/// By slot and attribute of `options.pipeline`.
std::vector<std::vector<Supply>> supplies_for(const Primitive& primitive, const GltfOptions& options);

/// Reports, as `rule`, an attribute of the pipeline that nothing feeds. With no label, it goes by `input`.
void report_lack(Rule rule, const Subject& subject, const VertexAttribute& attribute, std::string_view input,
                 SharedFaults& faults);

/// Reports, as `rule`, a column that the pipeline reads with the other step mode.
void report_step_mode(Rule rule, const Subject& subject, const Column& column, SharedFaults& faults);

/// Reports that the pipeline draws another topology than the primitive has.
void report_topology(const Subject& subject, Topology own, Topology drawn, SharedFaults& faults);

/// Reports where `options.pipeline` cannot draw the primitive, and returns the columns that it reads.
std::vector<Choice> compare(const Primitive& primitive, const GltfOptions& options, SharedFaults& faults);

}  // namespace vertexlint::detail::gltf
