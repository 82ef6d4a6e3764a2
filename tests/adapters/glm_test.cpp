#define GLM_FORCE_ALIGNED_GENTYPES
#define GLM_FORCE_INTRINSICS
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_aligned.hpp>
#include <vertexlint/glm.hpp>
#include <vertexlint/vertexlint.hpp>

namespace vl = vertexlint;
using Format = vl::VertexFormat;

struct Instance {
  glm::vec3 position;
  glm::aligned_vec3 scale;
  glm::aligned_mat3 basis;
  glm::u8vec4 color;
  glm::quat rotation;
  glm::mat4x3 bones;
};

constexpr auto layout =
    vl::layout_of(VERTEXLINT_MEMBER(Instance, position), VERTEXLINT_MEMBER(Instance, scale),
                  VERTEXLINT_MEMBER(Instance, basis), VERTEXLINT_MEMBER_AS(Instance, color, Format::unorm8x4),
                  VERTEXLINT_MEMBER(Instance, rotation), VERTEXLINT_MEMBER(Instance, bones))
        .per_instance();
VERTEXLINT_STATIC_ASSERT(layout);
static_assert(std::size(layout.attributes) == 11);

int main() {
  const Instance instance{};
  const std::pair<const void*, Format> expected[] = {
      {&instance.position, Format::float32x3}, {&instance.scale, Format::float32x3},
      {&instance.basis[0], Format::float32x3}, {&instance.basis[1], Format::float32x3},
      {&instance.basis[2], Format::float32x3}, {&instance.color, Format::unorm8x4},
      {&instance.rotation, Format::float32x4}, {&instance.bones[0], Format::float32x3},
      {&instance.bones[1], Format::float32x3}, {&instance.bones[2], Format::float32x3},
      {&instance.bones[3], Format::float32x3}};
  for (std::size_t index = 0; index < std::size(expected); ++index) {
    const vl::VertexAttribute& attribute = layout.attributes[index];
    if (reinterpret_cast<const char*>(&instance) + attribute.offset != expected[index].first ||
        attribute.format != expected[index].second)
      return 1;
  }
  return sizeof(instance.scale) == 16 && layout.array_stride == sizeof(Instance) ? 0 : 1;
}
