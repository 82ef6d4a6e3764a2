#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "buffer_reader.hpp"
#include "codecs.hpp"

namespace vertexlint::detail::gltf {

/// Reads ranges of buffer views, and decodes those that are compressed. A null result means a fault, which has been
/// reported.
class ViewReader {
 public:
  ViewReader(File& file, const GltfRepackOptions& options);

  /// The range must be inside the view, and not empty. The bytes last until the next call.
  const std::byte* read(const BufferView& view, std::uint64_t offset, std::size_t size);

  /// The first call for a Draco extension. `declared` is how many vertices and indices its accessors say that it has.
  std::optional<std::uint32_t> count_draco_vertices(json::Value extension, std::uint64_t declared);
  /// The mesh in a Draco extension. It lasts until another is asked for.
  const DracoMesh* read_draco(json::Value extension, std::uint64_t plausible = saturated);

  /// Frees the decoded views if they have grown large. Call it between blocks, when no bytes are in use.
  void trim();

 private:
  const BufferView* view_of_draco(json::Value extension);
  bool decode_meshopt(const BufferView& view, std::vector<std::byte>& plain);
  std::optional<MeshoptStream> read_stream(const BufferView& view);
  /// Gives no bytes after a fault.
  std::span<const std::byte> read_compressed(json::Value extension, const Buffer& buffer, std::uint64_t offset,
                                             std::uint64_t size);
  void report_no_decoder(json::Value extension, std::string_view library, std::string_view package);
  void report(json::Value extension, const BufferView& view, const DecodeFault& fault);
  bool admit_decoded(json::Value extension, std::uint64_t size);

  File& file_;
  MeshDecoders decoders_;
  BufferReader buffers_;
  std::map<std::size_t, std::vector<std::byte>> decoded_;  ///< By view. Many primitives share one.
  std::uint64_t decoded_size_ = 0;
  std::uint64_t held_size_ = 0;
  const BufferView* draco_view_ = nullptr;
  DracoMesh draco_;
  std::map<const BufferView*, std::uint32_t> draco_counts_;
};

}  // namespace vertexlint::detail::gltf
