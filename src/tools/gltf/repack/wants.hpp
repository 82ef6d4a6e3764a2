#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scene.hpp"
#include "vertexlint/repack.hpp"

namespace vertexlint::detail::gltf {

/// An attribute that the output should have.
struct Want {
  std::uint32_t location = 0;
  std::string label{};  ///< The column's, or else the semantic that the attribute's name stands for.
  const Column* column = nullptr;
  std::optional<Components> otherwise{};  ///< Its value if there is no column.
  VertexStepMode step_mode = VertexStepMode::vertex;
  std::optional<ShaderType> input{};     ///< Set if a shader decides the layout.
  const RepackDefault* given = nullptr;  ///< The default that `otherwise` is, if it is one.
  const Column* displaced = nullptr;     ///< As in a `Supply`.
  std::optional<Transform> transform{};  ///< What is to be applied to the column's values.
};

/// The attributes of the pipeline in their order, or the inputs of the shader, or every column and every default.
std::vector<Want> wants_of(const Primitive& primitive, const GltfOptions& options,
                           std::span<const RepackDefault> defaults);

}  // namespace vertexlint::detail::gltf
