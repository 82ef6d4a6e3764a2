#include "format_names.hpp"

#include <fmt/format.h>

#include "words.hpp"

namespace vertexlint::detail {
namespace {

/// For "float3", as in HLSL and Metal, and for "vec3f" and "vec3f32", as WGSL's names fold.
VertexFormat format_of_shader_type(std::string_view folded) {
  struct Scalar {
    std::string_view word, letter, wgsl;
    Encoding encoding;
    std::uint32_t size;
  };
  constexpr Scalar scalars[] = {{"float", "f", "f32", Encoding::floating, 4},
                                {"half", "h", "f16", Encoding::floating, 2},
                                {"uint", "u", "u32", Encoding::uint, 4},
                                {"int", "i", "i32", Encoding::sint, 4}};
  for (const Scalar& scalar : scalars) {
    if (folded == scalar.word || folded == scalar.wgsl) return find_format(scalar.encoding, scalar.size, 1);
    for (const std::uint32_t count : {2U, 3U, 4U}) {
      if (folded == fmt::format("{}{}", scalar.word, count) || folded == fmt::format("vec{}{}", count, scalar.letter) ||
          folded == fmt::format("vec{}{}", count, scalar.wgsl)) {
        return find_format(scalar.encoding, scalar.size, count == 3 && scalar.size < 4 ? 4 : count);
      }
    }
  }
  return VertexFormat::undefined;
}

}  // namespace

VertexFormat nearest_format(std::string_view typed) {
  std::string wanted = fold_name(typed);
  if (const VertexFormat format = format_of_shader_type(wanted); format != VertexFormat::undefined) return format;
  if (wanted.starts_with("int")) wanted.insert(0, "s");
  if (const std::size_t x = wanted.rfind('x');
      x != std::string::npos && x + 2 == wanted.size() && wanted.back() > '4') {
    return VertexFormat::undefined;
  }
  // By spelling x2 is as near as x4, but only x4 holds three components.
  if (wanted.ends_with("8x3") || wanted.ends_with("16x3")) wanted.back() = '4';
  if (wanted.ends_with("x1")) wanted.resize(wanted.size() - 2);
  return parse_format(nearest(wanted, names_of(all_formats))).value_or(VertexFormat::undefined);
}

}  // namespace vertexlint::detail
