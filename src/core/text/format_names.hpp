#pragma once

#include <string_view>

#include "vertexlint/core/format.hpp"

namespace vertexlint::detail {

/// The format that a name which is none was most likely meant as, or `undefined`.
VertexFormat nearest_format(std::string_view typed);

}  // namespace vertexlint::detail
