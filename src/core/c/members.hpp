#pragma once

#include <vector>

#include "vertexlint/core/struct_layout.hpp"
#include "vertexlint/vertexlint.h"

namespace vertexlint::detail {

/// A struct that lists no members is one member, of which only the size is known.
std::vector<StructMember> members_of(const vertexlint_struct& given);

}  // namespace vertexlint::detail
