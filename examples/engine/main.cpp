// A layout that comes from its struct, and is checked against its shader at compile time.
#include <cstdio>
#include <vertexlint/byte_map.hpp>
#include <vertexlint/vertexlint.hpp>

#include "sprite.wgsl.hpp"

namespace vl = vertexlint;

struct Vertex {
  float position[3];
  std::uint8_t color[4];
  float uv[2];
};

constexpr auto layout = vl::layout_of(VERTEXLINT_STRUCT(Vertex).as("color", vl::VertexFormat::unorm8x4));
VERTEXLINT_ASSERT_FITS(layout, {.shader = shaders::sprite::vs::entry_point});

int main() {
  const vl::VertexBufferLayout buffers[] = {layout};
  std::fputs(vl::to_string(vl::map_bytes(buffers, shaders::sprite::vs::entry_point)).c_str(), stdout);
}
