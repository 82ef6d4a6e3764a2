#pragma once

#include <cstddef>
#include <string_view>

#include "vertexlint/detail/base/names.hpp"

/// WebGPU's spellings, in the order of the enumerators. A list of binding types starts after `unused`.
namespace vertexlint::detail {

inline constexpr std::string_view front_face_names[] = {"ccw", "cw"};
inline constexpr std::string_view cull_mode_names[] = {"none", "front", "back"};
inline constexpr std::string_view blend_operation_names[] = {"add", "subtract", "reverse-subtract", "min", "max"};
inline constexpr std::string_view compare_names[] = {"never",   "less",      "equal",         "less-equal",
                                                     "greater", "not-equal", "greater-equal", "always"};
inline constexpr std::string_view stencil_operation_names[] = {
    "keep", "zero", "replace", "invert", "increment-clamp", "decrement-clamp", "increment-wrap", "decrement-wrap"};
inline constexpr std::string_view view_dimension_names[] = {"1d", "2d", "2d-array", "cube", "cube-array", "3d"};

inline constexpr std::string_view buffer_type_names[] = {"uniform", "storage", "read-only-storage"};
inline constexpr std::string_view sampler_type_names[] = {"filtering", "non-filtering", "comparison"};
inline constexpr std::string_view sample_type_names[] = {"float", "unfilterable-float", "depth", "sint", "uint"};
inline constexpr std::string_view storage_access_names[] = {"write-only", "read-only", "read-write"};

template <class Type, std::size_t N>
constexpr std::string_view binding_type_name(const std::string_view (&names)[N], Type type) {
  return name_in(names, static_cast<std::size_t>(type) - 1);
}

}  // namespace vertexlint::detail
