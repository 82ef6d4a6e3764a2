#pragma once

#include <vector>

#include "../json/write.hpp"

namespace vertexlint::detail {

/// For each item of the array `after`, the index of the item of `before` that it was edited from, or `none`.
std::vector<std::size_t> origins_of(const json::Json& before, const json::Json& after);

}  // namespace vertexlint::detail
