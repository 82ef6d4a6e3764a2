#include "decoders.hpp"

#ifdef VERTEXLINT_HAS_MESHOPTIMIZER
#include <meshoptimizer.h>

namespace vertexlint::detail::gltf {
namespace {

/// The first byte of attributes in the second version of the format, which only `KHR_meshopt_compression` has.
constexpr std::byte newer_attribute_header{0xA1};

int decode_stream(const MeshoptStream& stream, std::span<const std::byte> compressed, std::byte* plain) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(compressed.data());
  if (stream.mode == MeshoptMode::attributes)
    return meshopt_decodeVertexBuffer(plain, stream.count, stream.stride, bytes, compressed.size());
  if (stream.mode == MeshoptMode::triangles)
    return meshopt_decodeIndexBuffer(plain, stream.count, stream.stride, bytes, compressed.size());
  return meshopt_decodeIndexSequence(plain, stream.count, stream.stride, bytes, compressed.size());
}

}  // namespace

std::optional<DecodeFault> decode_meshopt(const MeshoptStream& stream, std::span<const std::byte> compressed,
                                          std::byte* plain) {
  const bool is_newer = stream.filter == MeshoptFilter::color ||
                        (stream.mode == MeshoptMode::attributes && compressed[0] == newer_attribute_header);
  if (is_newer && MESHOPTIMIZER_VERSION < 1000)
    return DecodeFault{Rule::gltf_needs_decoding,
                       "it needs meshoptimizer 1.0 or later, and this build has an older one"};
  if (decode_stream(stream, compressed, plain) != 0)
    return DecodeFault{Rule::invalid_document, "its meshopt stream is corrupt"};

  if (stream.filter == MeshoptFilter::octahedral) meshopt_decodeFilterOct(plain, stream.count, stream.stride);
  if (stream.filter == MeshoptFilter::quaternion) meshopt_decodeFilterQuat(plain, stream.count, stream.stride);
  if (stream.filter == MeshoptFilter::exponential) meshopt_decodeFilterExp(plain, stream.count, stream.stride);
#if MESHOPTIMIZER_VERSION >= 1000
  if (stream.filter == MeshoptFilter::color) meshopt_decodeFilterColor(plain, stream.count, stream.stride);
#endif
  return std::nullopt;
}

}  // namespace vertexlint::detail::gltf
#endif
