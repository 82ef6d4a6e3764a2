#include "primitive.hpp"

#include <fmt/format.h>

#include <set>

#include "../../core/text/utf8.hpp"
#include "../../core/text/words.hpp"

namespace vertexlint::detail::gltf {
namespace {

/// The count that the columns of one step mode share, as glTF demands. It is unset if they differ.
std::optional<std::uint32_t> common_count(json::Fields& fields, std::span<const Column> columns, VertexStepMode mode,
                                          std::uint32_t otherwise) {
  const Column* first = nullptr;
  for (const Column& column : columns) {
    if (column.step_mode != mode) continue;
    if (first == nullptr) first = &column;
    if (column.accessor->count == first->accessor->count) continue;
    fields.fault(column.reference,
                 fmt::format("{} has {}, but {} has {}; glTF needs the same count", quote(column.label),
                             counted(column.accessor->count, "element"), quote(first->label), first->accessor->count));
    return std::nullopt;
  }
  return first == nullptr ? otherwise : first->accessor->count;
}

const Accessor* read_indices(json::Fields& fields, Asset& asset, json::Value reference) {
  const Accessor* indices = asset.accessor(reference);
  if (indices == nullptr) return nullptr;
  if (indices->rows != 1 || indices->encoding != Encoding::uint) {
    fields.fault(reference, "indices must be SCALAR unsigned integers that are not normalized");
  } else if (indices->view != nullptr && indices->stride() != indices->component_size) {
    fields.fault(reference, "the buffer view of indices must not have a byteStride");
  }
  return indices;
}

/// Marks what only the primitive's Draco stream holds. Morph targets and instances are never there.
void find_in_draco(Primitive& primitive, const Asset& asset) {
  primitive.draco = primitive.subject.value["extensions"][draco_extension];
  if (!primitive.draco) return;
  const auto lacks_fallback = [&](const Accessor& accessor) {
    return asset.requires_draco() || accessor.view == nullptr || accessor.view->buffer->home == Home::nowhere;
  };
  const json::Value ids = primitive.draco["attributes"];
  std::set<std::string_view> listed;
  for (const json::Value id : ids.is(json::Type::object) ? ids : json::Value()) listed.insert(id.key().string());
  for (Column& column : primitive.columns)
    column.in_draco = (!ids || listed.contains(column.reference.key().string())) && lacks_fallback(*column.accessor);
  primitive.indices_in_draco = primitive.indices != nullptr && lacks_fallback(*primitive.indices);
}

}  // namespace

std::optional<Primitive> read_primitive(json::Fields& fields, Asset& asset, const Subject& subject, bool morph_targets,
                                        json::Value instances) {
  const std::size_t faults = fields.faults();
  const json::Value value = fields.object(subject.value);
  Primitive primitive{.subject = subject,
                      .indices = read_indices(fields, asset, value["indices"]),
                      .mode = fields.integer<std::uint32_t>(value["mode"]).value_or(4)};
  if (primitive.mode > 6) fields.fault(value["mode"], fmt::format("{} is not a primitive mode", primitive.mode));

  bool whole = primitive.indices != nullptr || !value["indices"];
  const auto read = [&](json::Value semantics, std::string_view suffix, VertexStepMode mode) {
    whole = read_columns(fields, asset, semantics, suffix, mode, primitive.columns) && whole;
  };
  read(fields.required(value, "attributes", "a primitive"), {}, VertexStepMode::vertex);
  if (whole) find_in_draco(primitive, asset);
  std::size_t target = 0;
  for (const json::Value semantics : morph_targets ? fields.array(value["targets"]) : json::Value()) {
    read(semantics, fmt::format("@{}", target++), VertexStepMode::vertex);
  }
  if (instances) read(instances, {}, VertexStepMode::instance);
  if (!whole) return std::nullopt;

  primitive.vertex_count = common_count(fields, primitive.columns, VertexStepMode::vertex, 0).value_or(0);
  primitive.instance_count = common_count(fields, primitive.columns, VertexStepMode::instance, 1).value_or(1);
  return fields.faults() == faults ? std::optional(std::move(primitive)) : std::nullopt;
}

Storage storage_of(const Accessor& accessor, bool in_draco) {
  if (in_draco) return Storage::draco;
  if (accessor.view != nullptr && accessor.view->compressed) return Storage::meshopt;
  if (accessor.sparse) return Storage::sparse;
  if (accessor.view == nullptr) return Storage::no_view;
  return accessor.view->buffer->home == Home::nowhere ? Storage::no_bytes : Storage::plain;
}

VertexFormat format_of(const Column& column) {
  const Accessor& accessor = *column.accessor;
  if (accessor.rows != 3 || accessor.component_size > 2)
    return find_format(accessor.encoding, accessor.component_size, accessor.rows);
  const std::uint64_t widened = std::uint64_t{4} * accessor.component_size;
  const std::uint64_t last = add(column.offset(), multiply(larger(accessor.count, 1) - 1, accessor.stride()));
  const bool fits = widened <= accessor.stride() && add(last, widened) <= accessor.view->size;
  return fits ? find_format(accessor.encoding, accessor.component_size, 4) : VertexFormat::undefined;
}

std::optional<IndexFormat> index_format_of(const Accessor& indices) {
  if (indices.component_size == 1) return std::nullopt;
  return indices.component_size == 2 ? IndexFormat::uint16 : IndexFormat::uint32;
}

std::optional<Topology> topology_of(const Primitive& primitive) {
  switch (primitive.mode) {
    case 0: return Topology::point_list;
    case 1: return Topology::line_list;
    case 3: return Topology::line_strip;
    case 4: return Topology::triangle_list;
    case 5: return Topology::triangle_strip;
    default: return std::nullopt;
  }
}

}  // namespace vertexlint::detail::gltf
