#pragma once

#include "../../mesh/feeds.hpp"
#include "element_reader.hpp"
#include "scene.hpp"

/// Fills one attribute of the output, with the care that its meaning needs.
namespace vertexlint::detail::gltf {

enum class Meaning : std::uint8_t { other, position, joints, weights };

Meaning meaning_of(std::string_view label);

/// `JOINTS_n` and `WEIGHTS_n`.
struct InfluenceSet {
  ValueSource joints;
  ValueSource weights;
};

struct Care {
  Meaning meaning = Meaning::other;
  std::optional<Transform> transform{};
  std::uint32_t taken = 0;  ///< How many components the shader's input takes, if that is known.
  /// Where the output's sets of influences cannot each be converted alone: all of the mesh's, how many of them the
  /// output has, and which of those this attribute is.
  std::vector<InfluenceSet> influences{};
  std::size_t kept_sets = 0;
  std::size_t set = 0;
};

/// What came to light in the values.
struct Observed {
  Losses losses{};
  std::optional<std::uint64_t> not_finite{};  ///< The first vertex whose position is not.
  std::optional<Components> dropped{};        ///< The first value that loses a component which the input takes.
  std::uint32_t highest_joint = 0;
};

class AttributeWriter {
 public:
  /// Gives nothing after a fault, which has been reported. With no `source`, the conversion's fill is written.
  static std::optional<AttributeWriter> open(File& file, ViewReader& views, const ValueSource* source,
                                             Conversion conversion, const Care& care, Observed& observed);

  std::size_t piece_size() const;
  /// Returns false after a fault.
  bool write(Output output, std::size_t count);

 private:
  AttributeWriter(Conversion conversion, const Care& care, Observed& observed)
      : conversion_(conversion), care_(&care), observed_(&observed) {}

  void observe(Input input, std::size_t count);
  bool read_influences(std::size_t count);
  void write_values(Output output, std::uint32_t components);

  Conversion conversion_;
  const Care* care_;
  Observed* observed_;
  std::vector<ElementReader>
      readers_{};  ///< The source, and then the joints and the weights of each set of influences.
  std::vector<Components> values_{};
  std::uint64_t done_ = 0;
};

/// The first vertex that gives weight to a joint from `least_joint` on, and that joint. Unset after a fault too.
std::optional<std::pair<std::uint64_t, double>> find_influence(File& file, ViewReader& views, const InfluenceSet& set,
                                                               std::size_t least_joint);

}  // namespace vertexlint::detail::gltf
