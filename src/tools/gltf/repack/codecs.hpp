#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "../../mesh/convert.hpp"
#include "vertexlint/core/rule.hpp"

/// What the core asks of the libraries that decode compressed meshes, which it does not link.
namespace vertexlint {
namespace detail::gltf {

enum class MeshoptMode : std::uint8_t { attributes, triangles, indices };
enum class MeshoptFilter : std::uint8_t { none, octahedral, quaternion, exponential, color };

/// The parameters of a compressed buffer view, which keep the extension's constraints.
struct MeshoptStream {
  MeshoptMode mode{};
  MeshoptFilter filter{};
  std::size_t count = 0;
  std::size_t stride = 0;
};

struct DracoAttribute {
  ElementType type{};
  std::vector<std::byte> bytes{};  ///< Packed, with an element for each vertex.
};

struct DracoMesh {
  std::uint32_t vertex_count = 0;
  std::vector<std::byte> indices{};                      ///< A triangle list, of 32 bits each.
  std::map<std::uint32_t, DracoAttribute> attributes{};  ///< By unique id.
};

struct DecodeFault {
  Rule rule = Rule::invalid_document;
  std::string reason{};
};

}  // namespace detail::gltf

/// Each is null in a build that lacks its library.
struct MeshDecoders {
  std::optional<detail::gltf::DecodeFault> (*meshopt)(const detail::gltf::MeshoptStream& stream,
                                                      std::span<const std::byte> compressed,
                                                      std::byte* plain) = nullptr;
  /// It refuses a stream that claims more vertices or triangles than `plausible`.
  std::optional<detail::gltf::DecodeFault> (*draco)(std::span<const std::byte> compressed, std::uint64_t plausible,
                                                    detail::gltf::DracoMesh& mesh) = nullptr;
};

}  // namespace vertexlint
