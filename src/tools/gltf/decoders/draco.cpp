#include "decoders.hpp"

#ifdef VERTEXLINT_HAS_DRACO
#include <draco/compression/decode.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <algorithm>
#include <cstring>
#include <exception>

#include "../../mesh/little_endian.hpp"
#include "vertexlint/core/input_limits.hpp"

namespace vertexlint::detail::gltf {
namespace {

DecodeFault corrupt_draco() { return {Rule::invalid_document, "its Draco stream is corrupt"}; }
DecodeFault too_large_draco() { return {Rule::input_limit, "its Draco stream has too many vertices or triangles"}; }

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
    if (total > max_repacked_size) return too_large_draco();
    if (!expand(stored, mesh.vertex_count, attribute)) return corrupt_draco();
  }
  return std::nullopt;
}

/// The largest of the counts of vertices and triangles that a stream opens with. Draco fills memory for them before
/// it has seen whether they are true, and has no call that reads only them.
std::optional<std::uint32_t> claimed_count(draco::DecoderBuffer buffer) {
  draco::DracoHeader header{};
  const bool has_header = buffer.Decode(header.draco_string, 5) && buffer.Decode(&header.version_major) &&
                          buffer.Decode(&header.version_minor) && buffer.Decode(&header.encoder_type) &&
                          buffer.Decode(&header.encoder_method) && buffer.Decode(&header.flags);
  const int version = 100 * header.version_major + header.version_minor;
  draco::GeometryMetadata metadata;
  const bool has_metadata = version >= 103 && (header.flags & METADATA_FLAG_MASK) != 0;
  if (!has_header || (has_metadata && !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)))
    return std::nullopt;

  int counts = 1;
  bool are_varints = false;
  if (header.encoder_type == draco::TRIANGULAR_MESH) {
    const bool is_edgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
    if (std::uint8_t traversal = 0; is_edgebreaker && !buffer.Decode(&traversal)) return std::nullopt;
    counts = is_edgebreaker && version < 202 ? 3 : 2;
    are_varints = version >= (is_edgebreaker ? 200 : 202);
  }
  std::uint32_t largest = 0;
  for (std::uint32_t count = 0; counts-- > 0; largest = std::max(largest, count)) {
    if (!(are_varints ? draco::DecodeVarint(&count, &buffer) : buffer.Decode(&count))) return std::nullopt;
  }
  return largest;
}

std::optional<DecodeFault> decode_geometry(std::span<const std::byte> compressed, std::uint64_t plausible,
                                           DracoMesh& mesh) {
  // Draco's tables take about this much for each triangle.
  constexpr std::uint64_t bytes_per_count = 32;
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(compressed.data()), compressed.size());
  const auto type = draco::Decoder::GetEncodedGeometryType(&buffer);
  const std::optional<std::uint32_t> claimed = type.ok() ? claimed_count(buffer) : std::nullopt;
  if (!claimed) return corrupt_draco();
  if (*claimed > plausible)
    return DecodeFault{Rule::invalid_document, "its Draco stream claims far more than the accessors have"};
  if (*claimed > max_repacked_size / bytes_per_count) return too_large_draco();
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

std::optional<DecodeFault> decode_draco(std::span<const std::byte> compressed, std::uint64_t plausible,
                                        DracoMesh& mesh) {
  // A corrupt stream can still make one of Draco's containers throw.
  try {
    return decode_geometry(compressed, plausible, mesh);
  } catch (const std::exception&) {
    return corrupt_draco();
  }
}

}  // namespace vertexlint::detail::gltf
#endif
