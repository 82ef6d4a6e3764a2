#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "../file.hpp"
#include "vertexlint/gltf_repack.hpp"
#include "vertexlint/plan.hpp"
#include "wants.hpp"

namespace vertexlint::detail::gltf {

/// What fills one attribute of the output.
struct Filling {
  const Column* column = nullptr;
  Components value{0, 0, 0, 1};  ///< The whole value if there is no column, and otherwise the components that it lacks.
  std::optional<Transform> transform{};
  const RepackDefault* given = nullptr;  ///< The default that `value` is, if it is one.
};

/// The layout that a primitive is repacked into.
struct Arrangement {
  Layouts buffers{};
  std::vector<std::vector<Filling>> fillings{};  ///< By slot and attribute.
};

/// Decides what each primitive's bytes will be.
class Arranger {
 public:
  Arranger(File& file, Scene& scene, const GltfRepackOptions& options)
      : file_(file), scene_(scene), defaults_(options.defaults), dequantizes_(options.dequantize) {}

  /// Every primitive comes here before any is arranged: what they share, and what the others have, shapes a layout.
  void survey(const Primitive& primitive);
  /// Gives nothing after a fault, which has been reported.
  std::optional<Arrangement> arrange(const Primitive& primitive);

 private:
  /// Which primitives use an accessor.
  struct Use {
    std::size_t company = 0;  ///< It is the same for accessors that just the same primitives use.
    std::uint32_t first_user = 0;
    bool is_shared = false;
  };

  /// The column that stands for a want: its own, or else the first that another primitive has for it.
  const Column* model_of(const Want& want) const;
  std::string key_of(const Want& want) const;
  PlanAttribute plan_attribute(const Want& want) const;
  /// The wants that share each slot, in the order of the slots.
  std::vector<std::vector<const Want*>> group(std::span<const Want> wants) const;

  std::optional<Arrangement> follow_pipeline(const Primitive& primitive, std::span<const Want> wants);
  std::optional<Arrangement> interleave_wants(const Primitive& primitive, std::span<const Want> wants);

  /// Gives the want its transform, or reports that the output would lack one.
  void settle_scale(const Primitive& primitive, Want& want);
  void check_displaced(const Primitive& primitive, std::span<const Want> wants);

  File& file_;
  Scene& scene_;
  std::span<const RepackDefault> defaults_;
  bool dequantizes_;
  std::map<const Accessor*, Use> uses_;
  std::size_t companies_ = 0;
  std::map<std::string, Column> models_;
};

}  // namespace vertexlint::detail::gltf
