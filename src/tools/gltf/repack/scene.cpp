#include "scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace vertexlint::detail::gltf {
namespace {

using json::Value;

/// The array's numbers take the place of `numbers`, if it is there.
template <std::size_t Size>
std::array<double, Size> numbers_in(json::Fields& fields, Value array, std::array<double, Size> numbers) {
  if (!fields.array(array)) return numbers;
  if (array.size() != Size) fields.fault(array, fmt::format("this must have {} numbers", Size));
  std::size_t index = 0;
  for (const Value number : array) {
    if (index < Size && fields.expect(number, json::Type::number)) numbers[index++] = number.real();
  }
  return numbers;
}

Quantization placement_of(json::Fields& fields, Value node, std::size_t index) {
  Quantization placement{.home = fmt::format("node {}", index)};
  Transform& transform = placement.transform;
  bool turns = false;
  if (node["matrix"]) {
    const auto m = numbers_in<16>(fields, node["matrix"], {});
    transform = {.scale = {m[0], m[5], m[10]}, .offset = {m[12], m[13], m[14]}};
    for (const std::size_t at : {1U, 2U, 4U, 6U, 8U, 9U}) turns = turns || std::abs(m[at]) > 1e-6 * std::abs(m[0]);
  } else {
    transform = {.scale = numbers_in<3>(fields, node["scale"], {1, 1, 1}),
                 .offset = numbers_in<3>(fields, node["translation"], {})};
    const auto rotation = numbers_in<4>(fields, node["rotation"], {0, 0, 0, 1});
    turns = std::hypot(rotation[0], rotation[1], rotation[2]) > 1e-6;
  }
  if (turns || *std::min_element(transform.scale.begin(), transform.scale.end()) < 0)
    placement.obstacle = "that node also turns or mirrors the mesh";
  return placement;
}

/// Adds another user's transform to those that must agree.
void agree(Quantization& first, const Quantization& next, std::string_view users) {
  if (first.home.empty() || (first.transform == Transform() && first.obstacle.empty())) {
    const bool differs = !first.home.empty() && next.transform != Transform();
    first = next;
    if (differs) first.obstacle = fmt::format("{} disagree", users);
  } else if (first.obstacle.empty()) {
    first.obstacle = first.transform == next.transform ? next.obstacle : fmt::format("{} disagree", users);
  }
}

std::optional<Quantization> unless_plain(Quantization needed, bool is_displacement) {
  if (needed.transform == Transform() && needed.obstacle.empty()) return std::nullopt;
  if (is_displacement) needed.transform.offset = {};
  return needed;
}

bool holds_integers(const Primitive& primitive, std::string_view label) {
  return std::any_of(primitive.columns.begin(), primitive.columns.end(), [&](const Column& column) {
    return column.label == label && column.accessor->encoding != Encoding::floating;
  });
}

/// The array was left unread, so only its text says whether it has items.
bool has_objects(Value array) {
  return array.is(json::Type::array) && array.text().find('{') != std::string_view::npos;
}

}  // namespace

Scene::Scene(File& file) : file_(file), materials_(file.root()["materials"].children()) {
  std::vector<std::size_t> joint_counts;
  for (const Value skin : file.root()["skins"]) joint_counts.push_back(skin["joints"].size());
  std::size_t index = 0;
  for (const Value node : file.root()["nodes"]) read_node(node, index++, joint_counts);
}

void Scene::read_node(Value node, std::size_t index, const std::vector<std::size_t>& joint_counts) {
  if (!node["mesh"].is(json::Type::number)) return;
  MeshUse& use = meshes_[node["mesh"].integer().magnitude];
  Quantization placement = placement_of(file_.fields, node, index);
  if (const std::optional<std::size_t> skin = file_.asset->index(node["skin"], joint_counts.size(), "skin")) {
    use.joint_count = std::min(use.joint_count.value_or(none), joint_counts[*skin]);
    placement = {.home = fmt::format("the inverse bind matrices of skin {}", *skin),
                 .obstacle = "those are the engine's to apply"};
  } else if (node["extensions"]["EXT_mesh_gpu_instancing"]) {
    use.is_instanced = true;
    placement = {.home = fmt::format("the instances of node {}", index), .obstacle = "each instance has its own"};
  }
  agree(use.placement, placement, "the nodes that draw the mesh");
}

std::optional<std::size_t> Scene::joint_count(std::size_t mesh) const {
  const auto found = meshes_.find(mesh);
  return found == meshes_.end() ? std::nullopt : found->second.joint_count;
}

bool Scene::has_motion() const { return has_objects(file_.root()["animations"]) || has_objects(file_.root()["skins"]); }

std::optional<Quantization> Scene::quantization_of(const Primitive& primitive, const Column& column) {
  const std::string base = column.label.substr(0, column.label.find('@'));
  const bool is_displacement = base != column.label;
  if ((base != "POSITION" && !base.starts_with("TEXCOORD_")) || !holds_integers(primitive, base)) return std::nullopt;
  if (base == "POSITION") return of_positions(primitive, is_displacement);
  return of_coordinates(primitive, std::strtoull(base.c_str() + base.find('_') + 1, nullptr, 10), is_displacement);
}

std::optional<Quantization> Scene::of_positions(const Primitive& primitive, bool is_displacement) const {
  const auto found = meshes_.find(primitive.subject.mesh);
  // With the instances in the output, the scale is there too.
  if (found == meshes_.end() || (found->second.is_instanced && file_.options.instancing)) return std::nullopt;
  Quantization needed = found->second.placement;
  const auto [least, most] = std::minmax_element(needed.transform.scale.begin(), needed.transform.scale.end());
  if (needed.obstacle.empty() && *most - *least > 1e-5 * *most && primitive.subject.value["attributes"]["NORMAL"])
    needed.obstacle = "that scale is not the same on each axis, so it would bend the normals";
  return unless_plain(std::move(needed), is_displacement);
}

std::optional<Quantization> Scene::of_coordinates(const Primitive& primitive, std::uint64_t set, bool is_displacement) {
  Quantization needed;
  const auto take = [&](Value reference) {
    const std::optional<std::size_t> material = file_.asset->index(reference, materials_.size(), "material");
    if (!material || !mappings_of(*material).contains(set)) return;
    agree(needed, mappings_of(*material).at(set), "the variants of the material");
  };
  take(primitive.subject.value["material"]);
  for (const Value variant : primitive.subject.value["extensions"]["KHR_materials_variants"]["mappings"])
    take(variant["material"]);
  return unless_plain(std::move(needed), is_displacement);
}

const Scene::Mappings& Scene::mappings_of(std::size_t material) {
  const auto [entry, is_new] = mappings_.try_emplace(material);
  // A texture may stand in the material, in its model or in an extension.
  std::vector<Value> objects(is_new ? 1 : 0, materials_[material]);
  while (!objects.empty()) {
    const Value object = objects.back();
    objects.pop_back();
    for (const Value member : object.is(json::Type::object) ? object : Value()) {
      if (!member.key().string().ends_with("Texture")) {
        objects.push_back(member);
        continue;
      }
      const Value given = member["extensions"]["KHR_texture_transform"];
      const auto scale = numbers_in<2>(file_.fields, given["scale"], {1, 1});
      const auto offset = numbers_in<2>(file_.fields, given["offset"], {});
      const double angle = file_.fields.expect(given["rotation"], json::Type::number) ? given["rotation"].real() : 0;
      const Transform transform{{std::cos(angle) * scale[0], std::cos(angle) * scale[1], 1},
                                {std::sin(angle) * scale[1], -std::sin(angle) * scale[0]},
                                {offset[0], offset[1], 0}};
      const std::uint64_t set =
          file_.fields.integer<std::uint32_t>(given["texCoord"] ? given["texCoord"] : member["texCoord"]).value_or(0);
      agree(entry->second[set], {transform, fmt::format("the texture transform of material {}", material)},
            "the textures of the material");
    }
  }
  return entry->second;
}

}  // namespace vertexlint::detail::gltf
