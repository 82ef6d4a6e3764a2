#pragma once

#include <span>
#include <string>

namespace vertexlint::command {

/// A Make rule, as Make, Ninja and CMake read one.
std::string depfile(const std::string& target, std::span<const std::string> dependencies);

}  // namespace vertexlint::command
