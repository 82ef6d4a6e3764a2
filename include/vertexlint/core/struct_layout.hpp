#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "layout.hpp"

/// A C or C++ struct as the rules see it. `VERTEXLINT_STRUCT` fills these in.
namespace vertexlint {

/// `unknown` is a type that says only how many bytes it has. `byte` is `char` or `std::byte`, which have no sign of
/// their own. `address` is a pointer, which means nothing to a shader.
enum class ScalarKind : std::uint8_t { unknown, floating, sint, uint, boolean, byte, address };

/// How a type falls into scalars. `float[3]` has 3 rows and 1 column, and `float[2][4][3]` has 3 rows, 8 columns and
/// a length of 2. The defaults say that nothing is known.
struct MemberType {
  ScalarKind scalar = ScalarKind::unknown;
  std::uint64_t scalar_size = 0;
  std::uint64_t rows = 1;  ///< The scalars that lie side by side in the innermost vector or array.
  std::uint64_t columns = 1;
  std::uint64_t column_stride = 0;
  std::uint64_t length = 0;  ///< Of the outermost vector or array, or 0 if the type is none.
  std::uint64_t stride = 0;  ///< The distance between its elements.
  /// What each column means, where the user or a `VertexTraits` has said so.
  VertexFormat format = VertexFormat::undefined;

  friend constexpr bool operator==(const MemberType&, const MemberType&) = default;
};

struct StructMember {
  std::string_view name{};  ///< Empty where the one member stands for a whole type, such as a vector or an array.
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  MemberType type{};
  std::string_view path{};  ///< Such as `light.color`, for one in a nested struct. If it is empty, it is the name.
  /// Those of the struct that this is, or is an array of. Their offsets count from the start of an element.
  View<StructMember> members{};
  std::uint64_t element_size = 0;

  constexpr std::string_view full_name() const { return path.empty() ? name : path; }
};

/// Members may come in any order, and padding may be left out.
struct StructLayout {
  std::string_view name{};
  std::uint64_t size = 0;
  View<StructMember> members{};
  std::optional<VertexStepMode> step_mode{};  ///< If left out, the slot may step either way.
  bool unused = false;                        ///< If set, the other members are ignored.
  bool is_listed = false;                     ///< The user listed the members, and may have left one out.
  bool is_c = false;                          ///< It comes from C, so the help offers nothing of C++.
};

/// Stands for a slot that has no struct.
inline constexpr StructLayout no_struct{.unused = true};

}  // namespace vertexlint
