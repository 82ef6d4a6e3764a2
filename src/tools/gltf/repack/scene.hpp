#pragma once

#include <array>
#include <map>

#include "../file.hpp"
#include "vertexlint/decode.hpp"

/// What the nodes, skins and materials of a file say about the values in its meshes.
namespace vertexlint::detail::gltf {

/// Scales, then skews x and y, then moves.
struct Transform {
  std::array<double, 3> scale{1, 1, 1};
  std::array<double, 2> skew{};  ///< What y adds to x, and what x adds to y.
  std::array<double, 3> offset{};

  void apply(Components& value) const {
    value = {value[0] * scale[0] + value[1] * skew[0] + offset[0], value[1] * scale[1] + value[0] * skew[1] + offset[1],
             value[2] * scale[2] + offset[2], value[3]};
  }

  friend bool operator==(const Transform&, const Transform&) = default;
};

/// The scale that the stored values of a quantized attribute need.
struct Quantization {
  Transform transform{};
  std::string home{};      ///< Such as "node 3".
  std::string obstacle{};  ///< Why there is no one transform to apply, if there is not.
};

class Scene {
 public:
  explicit Scene(File& file);

  /// Unset if the column's values are right as they are stored.
  std::optional<Quantization> quantization_of(const Primitive& primitive, const Column& column);

  /// The joints of the smallest skin that the mesh is drawn with, if it is drawn with any.
  std::optional<std::size_t> joint_count(std::size_t mesh) const;

  /// Whether there is an animation or a skin, for which a file may be exported with no mesh.
  bool has_motion() const;

 private:
  struct MeshUse {
    Quantization placement{};
    bool is_instanced = false;
    std::optional<std::size_t> joint_count{};
  };
  /// By the set of texture coordinates.
  using Mappings = std::map<std::uint64_t, Quantization>;

  void read_node(json::Value node, std::size_t index, const std::vector<std::size_t>& joint_counts);
  std::optional<Quantization> of_positions(const Primitive& primitive, bool is_displacement) const;
  std::optional<Quantization> of_coordinates(const Primitive& primitive, std::uint64_t set, bool is_displacement);
  const Mappings& mappings_of(std::size_t material);

  File& file_;
  std::map<std::uint64_t, MeshUse> meshes_;
  std::vector<json::Value> materials_;
  std::map<std::size_t, Mappings> mappings_;
};

}  // namespace vertexlint::detail::gltf
