#pragma once

#include <concepts>

#include "shader_struct.hpp"
#include "struct.hpp"
#include "validate.hpp"

namespace vertexlint {
namespace detail {
Report validate_struct(const StructLayout& host, const ShaderStruct& shader, const Options& options);
}

/// Checks a `VERTEXLINT_STRUCT` against the WGSL type that a shader reads its bytes as. Of the options, only the levels
/// apply.
template <class Struct, std::same_as<ShaderStruct> Type>
[[nodiscard]] Report validate(const Struct& host, const Type& shader, const Options& options = {}) {
  return detail::validate_struct(host, shader, options);
}

}  // namespace vertexlint
