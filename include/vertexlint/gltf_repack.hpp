#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "gltf.hpp"
#include "repack.hpp"

namespace vertexlint {

struct MeshDecoders;

/// The decoders for meshopt and Draco compression that this build has. Only a program that calls this needs to link
/// `vertexlint::decoders`.
[[nodiscard]] const MeshDecoders* mesh_decoders();

struct GltfRepackOptions {
  /// With a `pipeline`, the bytes have its layout. With a `shader`, they have what it reads. With neither, they have
  /// every attribute, in its own format or the nearest that WebGPU has.
  GltfOptions gltf{};
  std::vector<RepackDefault> defaults{};  ///< For the attributes that a primitive lacks.
  /// Fills `bytes` from `offset` in a file, or returns false. `path` is one that `gltf.buffer_file_size` would get, or
  /// the source's own name for the part of a GLB that the source's text leaves out. Ranges come in any order.
  std::function<bool(const std::string& path, std::uint64_t offset, std::span<std::byte> bytes)> read{};
  const MeshDecoders* decoders = nullptr;  ///< Without them, a compressed mesh is `gltf-needs-decoding`.
  std::string file{};  ///< What the document of the result is to call the output. Each bound buffer gets it.
  /// Applies the scale and the offset that a quantized mesh keeps in its node and its material.
  bool dequantize = false;
};

/// How many primitives lacked an attribute and took its default, and which did so first.
struct DefaultTaken {
  std::string name{};
  std::size_t primitives = 0;
  std::size_t first_mesh = 0;
  std::size_t first_primitive = 0;
};

struct GltfRepack {
  /// As `import_gltf` gives them, but with every primitive, and each bound buffer is a range of the output. If the
  /// output is past the default `maxBufferSize`, their device raises it. There are none if the report has an error.
  std::vector<Pipeline> pipelines{};
  std::vector<GltfPrimitive> primitives{};  ///< Which draw is whose. They name no buffer views.
  std::uint64_t size = 0;                   ///< Of the output.
  Report report{};
  std::vector<DefaultTaken> defaults_taken{};
};

/// Converts the meshes of a glTF or GLB file into one buffer that WebGPU can draw. `write` gets its bytes in order, a
/// piece at a time, and returns false to stop. Apart from decoded compressed data, only a piece is in memory at once.
/// The file may be untrusted. A fault in its data can come to light after some bytes have been written, so keep them
/// only if the report is `ok`.
[[nodiscard]] GltfRepack repack_gltf(Source source, const std::function<bool(std::span<const std::byte> bytes)>& write,
                                     const GltfRepackOptions& options = {});

}  // namespace vertexlint
