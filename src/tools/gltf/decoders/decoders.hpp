#pragma once

#include "../repack/codecs.hpp"

/// The only code that uses meshoptimizer and Draco. The build defines a macro for each library that it has found.
namespace vertexlint::detail::gltf {

std::optional<DecodeFault> decode_meshopt(const MeshoptStream& stream, std::span<const std::byte> compressed,
                                          std::byte* plain);
std::optional<DecodeFault> decode_draco(std::span<const std::byte> compressed, std::uint64_t plausible,
                                        DracoMesh& mesh);

}  // namespace vertexlint::detail::gltf
