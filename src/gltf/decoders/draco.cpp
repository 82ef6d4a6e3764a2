#include "decoders.hpp"

#ifdef VERTEXLINT_HAS_DRACO
#include <draco/compression/decode.h>

#include <cstring>
#include <exception>

#include "../../mesh/little_endian.hpp"
#include "vertexlint/input_limits.hpp"

namespace vertexlint::detail::gltf {
namespace {

DecodeFault corrupt_draco() { return {Rule::invalid_document, "its Draco stream is corrupt"}; }

std::optional<Encoding> encoding_of(draco::DataType type) {
  switch (type) {
    case draco::DT_INT8:
    case draco::DT_INT16:
    case draco::DT_INT32: return Encoding::sint;
    case draco::DT_UINT8:
    case draco::DT_UINT16:
    case draco::DT_UINT32: return Encoding::uint;
    case draco::DT_FLOAT32:
    case draco::DT_FLOAT64: return Encoding::floating;
    default: return std::nullopt;
  }
}

/// Draco keeps each distinct value once. This gives every vertex its own, and returns false if one has none.
bool expand(const draco::PointAttribute& stored, std::uint32_t count, DracoAttribute& attribute) {
  const std::size_t size = attribute.type.size();
  if (!stored.is_mapping_identity() && stored.indices_map_size() < count) return false;
  if (count != 0 && (stored.buffer() == nullptr || stored.buffer()->data_size() < stored.size() * size)) return false;
  attribute.bytes.resize(count * size);
  for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
    const draco::AttributeValueIndex value = stored.mapped_index(draco::PointIndex(vertex));
    if (value.value() >= stored.size()) return false;
    std::memcpy(&attribute.bytes[vertex * size], stored.GetAddress(value), size);
  }
  return true;
}

std::optional<DecodeFault> take_vertices(const draco::PointCloud& cloud, DracoMesh& mesh) {
  mesh.vertex_count = cloud.num_points();
  std::uint64_t total = 0;
  for (std::int32_t index = 0; index < cloud.num_attributes(); ++index) {
    const draco::PointAttribute& stored = *cloud.attribute(index);
    const std::optional<Encoding> encoding = encoding_of(stored.data_type());
    if (!encoding) continue;
    DracoAttribute& attribute = mesh.attributes[stored.unique_id()];
    attribute.type = {*encoding, static_cast<std::uint32_t>(draco::DataTypeLength(stored.data_type())),
                      stored.num_components()};
    total += std::uint64_t{mesh.vertex_count} * attribute.type.size();
    if (total > max_repacked_size) return DecodeFault{Rule::input_limit, "it has too many vertices"};
    if (!expand(stored, mesh.vertex_count, attribute)) return corrupt_draco();
  }
  return std::nullopt;
}

std::optional<DecodeFault> decode_geometry(std::span<const std::byte> compressed, DracoMesh& mesh) {
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(compressed.data()), compressed.size());
  const auto type = draco::Decoder::GetEncodedGeometryType(&buffer);
  if (!type.ok()) return corrupt_draco();
  draco::Decoder decoder;
  if (type.value() == draco::POINT_CLOUD) {
    const auto cloud = decoder.DecodePointCloudFromBuffer(&buffer);
    return cloud.ok() ? take_vertices(*cloud.value(), mesh) : corrupt_draco();
  }
  const auto decoded = decoder.DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) return corrupt_draco();
  const draco::Mesh& triangles = *decoded.value();
  mesh.indices.resize(std::size_t{12} * triangles.num_faces());
  std::byte* next = mesh.indices.data();
  for (std::uint32_t face = 0; face < triangles.num_faces(); ++face) {
    for (const draco::PointIndex& corner : triangles.face(draco::FaceIndex(face))) {
      store_little<std::uint32_t>(next, corner.value());
      next += 4;
    }
  }
  return take_vertices(triangles, mesh);
}

}  // namespace

std::optional<DecodeFault> decode_draco(std::span<const std::byte> compressed, DracoMesh& mesh) {
  // Draco makes room for the counts in a stream before it has seen whether they are true.
  try {
    return decode_geometry(compressed, mesh);
  } catch (const std::exception&) {
    return corrupt_draco();
  }
}

}  // namespace vertexlint::detail::gltf
#endif
