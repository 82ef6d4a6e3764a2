// Each case is a twin: `good_or_bad` gives its second argument only in the case that CASE names. With no CASE, the
// file compiles. A comment gives each case's number and what its one error must say.
#include <vector>
#include <vertexlint/vertexlint.hpp>

#ifndef CASE
#define CASE 0
#endif

namespace vl = vertexlint;
using Format = vl::VertexFormat;

template <int Case, class T>
constexpr T good_or_bad(T good, T bad) {
  return Case == CASE ? bad : good;
}

// clang-format off
constexpr vl::VertexAttribute attributes[] = {{Format::float32, 0, 0}, {Format::float32, good_or_bad<1>(4U, 6U), 7}};
constexpr vl::VertexBufferLayout buffers[] = {vl::unused_slot, {.array_stride = 12, .attributes = attributes}};
VERTEXLINT_STATIC_ASSERT(buffers);  // case 1: offset_alignment.*(buffer 1, attribute 1|buffer_and_attribute<1, 1>)

constexpr vl::ShaderVariable inputs[] = {{"id", 0, {good_or_bad<2>(vl::ScalarType::u32, vl::ScalarType::f32)}}};
constexpr vl::Options options{.shader = vl::EntryPoint{.inputs = inputs}};
constexpr auto ids = vl::pack({Format::uint32}).at(good_or_bad<3>(0U, 1U));
VERTEXLINT_STATIC_ASSERT(ids, options);  // case 2: type_mismatch  // case 3: missing_attribute.*(location should be 0|location, 0)

struct Vertex {
  std::uint8_t color[good_or_bad<4>(4U, 3U)];
  std::uint16_t uv[2];
};
constexpr auto color = VERTEXLINT_MEMBER(Vertex, color);  // case 4: no vertex format fits
constexpr auto uv = VERTEXLINT_MEMBER_AS(Vertex, uv, good_or_bad<5>(Format::unorm16x2, Format::unorm8x2));  // case 5: not the size

int main() {
  using Attributes = std::vector<vl::VertexAttribute>;
  Attributes named;
  using Argument = std::conditional_t<CASE == 6, Attributes&&, Attributes&>;
  const vl::VertexBufferLayout buffer{.attributes = static_cast<Argument>(named)};  // case 6: deleted
  return vl::is_valid(buffer) && vl::is_valid(vl::layout_of(color, uv)) ? 0 : 1;
}
