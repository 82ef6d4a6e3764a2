#pragma once

#include <optional>

#include "../../core/shader_struct.hpp"

/// Whether the bytes of one C++ member can be those of one WGSL member.
namespace vertexlint::detail {

/// The ways in which a C++ struct can differ from a WGSL one.
enum class StructStep : std::uint8_t {
  offset,
  order,
  host_only,
  shader_only,
  scalar,
  stride,
  column_stride,
  length,
  size,
  struct_size,
  struct_stride
};

/// `actual` is the C++ side.
struct Difference {
  StructStep step;
  std::uint64_t actual = 0;
  std::uint64_t expected = 0;
};

constexpr std::uint64_t column_size(const MemberType& type) { return type.rows * type.scalar_size; }

/// Where the last scalar ends.
constexpr std::uint64_t data_size(const MemberType& type) {
  return (type.columns - 1) * type.column_stride + column_size(type);
}

constexpr std::uint64_t type_size(const MemberType& type) {
  return type.length == 0 ? type.scalar_size : type.length * type.stride;
}

/// An array of scalars has the same shape as a vector, but only their alignment.
constexpr bool is_scalar_or_vector(const ShaderMember& member) {
  const MemberType& type = member.type;
  return type.scalar != ScalarKind::unknown && type.columns == 1 && type.rows <= 4 &&
         (type.length == 0 || member.align > type.scalar_size) && (type.length == 0 || type.stride == type.scalar_size);
}

/// An integer may hold an f16, which C++20 has no type for.
constexpr bool scalars_fit(const MemberType& host, const MemberType& shader, bool same_size) {
  if (shader.scalar == ScalarKind::unknown) return true;
  const bool shader_floats = shader.scalar == ScalarKind::floating;
  // Small values may be packed into a word, and one of 64 bits is a `vec2u` to a shader.
  const bool is_packed =
      same_size && (host.scalar_size < shader.scalar_size || (host.scalar_size == 8 && shader.rows == 2));
  switch (host.scalar) {
    case ScalarKind::unknown:
    case ScalarKind::byte: return true;
    case ScalarKind::address:
    case ScalarKind::boolean: return false;
    case ScalarKind::floating:
      return shader_floats ? host.scalar_size == shader.scalar_size || host.scalar_size == 0
                           : host.scalar_size == 2 && is_packed;
    default:
      return (!shader_floats || shader.scalar_size == 2) &&
             (host.scalar_size == shader.scalar_size || host.scalar_size == 0 || is_packed);
  }
}

/// Scalars in a flat array can be arranged in any way, so only an array of something larger has a stride to get wrong.
constexpr std::optional<Difference> compare_strides(const MemberType& host, const MemberType& shader) {
  if (host.length == 0 || shader.length == 0 || host.stride == 0) return std::nullopt;
  const bool host_flat = host.scalar != ScalarKind::unknown && host.stride == host.scalar_size;
  const bool shader_flat = shader.scalar != ScalarKind::unknown && shader.stride == shader.scalar_size;
  const Difference outer{StructStep::stride, host.stride, shader.stride};
  if (host.stride != shader.stride && host.length == shader.length) return outer;
  if (host_flat || shader_flat) return std::nullopt;
  if (shader.scalar == ScalarKind::unknown) return host.stride == shader.stride ? std::nullopt : std::optional(outer);
  if (host.stride % shader.column_stride != 0)
    return host.stride < shader.column_stride ? Difference{StructStep::column_stride, host.stride, shader.column_stride}
                                              : outer;
  if (host.scalar == ScalarKind::unknown || host.column_stride % shader.column_stride == 0) return std::nullopt;
  return Difference{StructStep::column_stride, host.column_stride, shader.column_stride};
}

/// `room` is the distance to the next thing that the shader reads.
constexpr std::optional<Difference> compare_types(const StructMember& host, const ShaderMember& shader,
                                                  std::uint64_t room) {
  const MemberType& type = shader.type;
  const std::uint64_t whole = type_size(type);
  if (!scalars_fit(host.type, type, shader.runtime_sized || host.size == whole)) return Difference{StructStep::scalar};
  if (shader.runtime_sized) {
    MemberType endless = type;
    endless.length = saturated;
    if (const std::optional<Difference> strides = compare_strides(host.type, endless)) return strides;
    if (host.size % type.stride == 0) return std::nullopt;
    const bool is_one_element = host.type.length == 0 || host.type.stride == host.type.scalar_size;
    return Difference{StructStep::stride, is_one_element ? host.size : host.type.stride, type.stride};
  }
  if (is_scalar_or_vector(shader)) {
    if (host.size >= whole && host.size <= room) return std::nullopt;
  } else {
    if (const std::optional<Difference> strides = compare_strides(host.type, type)) return strides;
    if (host.size >= data_size(type) && host.size <= larger(whole, shader.size)) return std::nullopt;
    if (type.length != 0 && host.type.stride == type.stride)
      return Difference{StructStep::length, host.type.length, type.length};
  }
  return Difference{StructStep::size, host.size, whole};
}

}  // namespace vertexlint::detail
