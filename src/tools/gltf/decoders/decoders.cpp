#include "decoders.hpp"

#include "vertexlint/gltf_repack.hpp"

namespace vertexlint {

const MeshDecoders* mesh_decoders() {
  static constexpr MeshDecoders decoders{
#ifdef VERTEXLINT_HAS_MESHOPTIMIZER
      .meshopt = detail::gltf::decode_meshopt,
#endif
#ifdef VERTEXLINT_HAS_DRACO
      .draco = detail::gltf::decode_draco,
#endif
  };
  return &decoders;
}

}  // namespace vertexlint
