#pragma once

#include "vertexlint/gltf.hpp"

namespace vertexlint::detail::gltf {

std::optional<std::uint32_t> location_in(const GltfMapping& mapping);

/// A sentence for each entry that no mesh could follow. Names of inputs are checked only against a `shader`.
std::vector<std::string> faults_of(std::span<const GltfMapping> mapping, const std::optional<EntryPoint>& shader);

}  // namespace vertexlint::detail::gltf
