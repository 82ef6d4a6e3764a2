#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "primitive.hpp"

namespace vertexlint::detail::gltf {

/// The warnings that guess at what an author meant. They have no place where a file says what the bytes are.
inline constexpr RuleSet guesses{Rule::attribute_overlap, Rule::name_mismatch, Rule::step_mode_mismatch,
                                 Rule::partial_element};

/// A layout that was made for a primitive.
struct DerivedLayout {
  BufferLayouts buffers{};
  std::vector<std::vector<const Column*>> columns{};  ///< By slot and attribute. It is null for a default.
  std::set<std::uint32_t> refused{};                  ///< The locations whose columns have been reported already.
};

/// Runs the rules, and reports each cause at the semantic that it comes from. `advise` may give other help than the
/// rule's own, or an empty string.
void run_layout_rules(const Primitive& primitive, const DerivedLayout& layout, Options options, SharedFaults& faults,
                      const std::function<std::string(const Finding&)>& advise);

/// `"POSITION" and "NORMAL"`, or `no attributes`.
std::string semantics_of(const Primitive& primitive);

}  // namespace vertexlint::detail::gltf
