#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/report.hpp"
#include "tools/pipeline.hpp"

namespace vertexlint {

/// Says which vertex input a semantic feeds, where the usual names do not.
struct GltfMapping {
  std::string semantic{};  ///< Such as "TEXCOORD_1". A morph target's is "POSITION@0", and a column's "_MATRIX[2]".
  std::string input{};     ///< The name of an input or of a pipeline's attribute, or a location in decimal.
};

struct GltfOptions {
  /// With a shader, the layout has the attributes that it reads, at its locations. Without, it has them all.
  std::optional<EntryPoint> shader{};
  Device device{};
  Levels levels{};
  std::vector<GltfMapping> mapping{};
  /// If given, `data-mismatch` says where this pipeline cannot draw a primitive. Its own shader and device apply.
  std::optional<Pipeline> pipeline{};
  bool morph_targets = false;
  bool instancing = false;  ///< `EXT_mesh_gpu_instancing`.

  /// The size of the whole file, of which the source may be only the metadata. With it, a GLB that is cut short is a
  /// fault, and plain JSON is known not to be a GLB's, so its buffers have no bytes unless they have a `uri`.
  std::optional<std::uint64_t> file_size{};
  /// Is asked about every buffer file that the mesh names by a relative `uri`, and has no answer for one that is
  /// absent. `path` is the folder in the source's name, joined with the decoded `uri`. A short file is a fault.
  std::function<std::optional<std::uint64_t>(const std::string& path)> buffer_file_size{};
  /// Says whether such a path may be opened, since a mesh from a stranger can name any file. Without it, a `uri` with
  /// a ".." in it is refused. The library cannot see links, so a caller that minds them must resolve them here.
  std::function<bool(const std::string& path)> may_open{};
};

struct GltfPrimitive {
  std::size_t mesh = 0;
  std::size_t primitive = 0;
  std::optional<std::size_t> node{};        ///< The node whose instances are drawn.
  std::optional<std::size_t> pipeline{};    ///< Set if the primitive can be bound as it is stored.
  std::size_t draw = 0;                     ///< Among that pipeline's draws.
  std::vector<std::size_t> buffer_views{};  ///< What to bind, by slot. Offsets count from the start of the view.
  std::optional<std::size_t> index_view{};
};

struct GltfImport {
  std::vector<Pipeline> pipelines{};  ///< Each distinct one, with a draw for each primitive that shares it.
  std::vector<GltfPrimitive> primitives{};
  Report report{};
};

/// Derives each primitive's layout and draw from the metadata of a glTF or GLB file, and runs the rules on them.
/// The bytes may be untrusted.
[[nodiscard]] Report check_gltf(Source source, const GltfOptions& options = {});
/// `check_gltf`, keeping what it derived. It does not mind a buffer file that is absent.
[[nodiscard]] GltfImport import_gltf(Source source, const GltfOptions& options = {});

inline constexpr std::size_t glb_header_size = 20;

/// Given the first `glb_header_size` bytes of a file, how many from its start the functions above look at. It is
/// unset if the file is no GLB, and so is needed whole.
[[nodiscard]] std::optional<std::size_t> glb_metadata_size(std::string_view start);

}  // namespace vertexlint
