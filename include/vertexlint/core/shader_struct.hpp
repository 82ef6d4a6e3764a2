#pragma once

#include <cstdint>
#include <string_view>

#include "shader.hpp"
#include "struct_layout.hpp"

namespace vertexlint {

struct ShaderMember {
  std::string_view name{};       ///< Empty where the one member stands for a type that is no struct.
  std::string_view type_name{};  ///< For messages.
  std::uint64_t offset = 0;
  std::uint64_t size = 0;  ///< With the room that `@size` adds.
  std::uint64_t align = 0;
  MemberType type{};           ///< A struct is an `unknown` scalar.
  bool runtime_sized = false;  ///< It is an array without a length, and counts as one element.
  SourceRange range{};
  /// Those of the struct that this is, or is an array of. Their offsets count from the start of an element.
  View<ShaderMember> members{};
};

/// Where WGSL puts the bytes of a type. It comes from a module's `type`, or from `vertexlint reflect --format cpp`.
struct ShaderStruct {
  std::string_view name{};
  std::uint64_t size = 0;
  std::uint64_t align = 0;
  View<ShaderMember> members{};  ///< In order.
  bool is_element = false;       ///< The shader has an array of it, so its size is a stride too.
  SourceRange range{};
  detail::Origin origin{};
};

}  // namespace vertexlint
