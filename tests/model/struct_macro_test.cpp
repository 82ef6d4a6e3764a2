#include "../support/testing.hpp"

namespace struct_macro {

struct Vec3 {
  float x, y, z;
};

template <class A, class B>
struct Two {
  A first;
  B second;
};

struct Mixed {
  Vec3 position;
  unsigned char color[4];
  float padding;
  std::array<float, 3> basis[2][4];
  bool flag;
};

struct Wide {
  float m0, m1, m2, m3, m4, m5, m6, m7, m8, m9, m10, m11, m12, m13, m14, m15, m16, m17, m18, m19, m20, m21, m22, m23,
      m24, m25, m26, m27, m28, m29, m30, m31, m32, m33, m34, m35, m36, m37, m38, m39, m40, m41, m42, m43, m44, m45, m46,
      m47, m48, m49, m50, m51, m52, m53, m54, m55, m56, m57, m58, m59, m60, m61, m62, m63;
};

constexpr auto mixed = VERTEXLINT_STRUCT(Mixed, position, color, basis, flag);
static_assert(mixed.name == "Mixed" && mixed.size == sizeof(Mixed) && !mixed.step_mode);
static_assert(mixed.members[0].type.scalar == vl::ScalarKind::floating && mixed.members[0].size == 12);
static_assert(mixed.members[1].name == "color" && mixed.members[1].offset == 12 && mixed.members[1].type.rows == 4);
constexpr vl::MemberType basis = mixed.members[2].type;
static_assert(basis.rows == 3 && basis.columns == 8 && basis.column_stride == 12 && basis.length == 2 &&
              basis.stride == 48);
static_assert(mixed.members[3].type.scalar == vl::ScalarKind::boolean);

static_assert(mixed.per_instance().step_mode == vl::VertexStepMode::instance);
static_assert(mixed.as("color", Format::unorm8x4_bgra).members[1].type.format == Format::unorm8x4_bgra);
static_assert(mixed.rename("color", "tint").members[1].name == "tint");

static_assert(VERTEXLINT_STRUCT((Two<int, float>), second).members[0].offset == 4);
static_assert(VERTEXLINT_STRUCT(Mixed, position.y, color[2]).members[1].offset == 14);
static_assert(VERTEXLINT_STRUCT(float[16]).members[0].type.rows == 16);
static_assert(VERTEXLINT_STRUCT(Wide, m0, m1, m2, m3, m4, m5, m6, m7, m8, m9, m10, m11, m12, m13, m14, m15, m16, m17,
                                m18, m19, m20, m21, m22, m23, m24, m25, m26, m27, m28, m29, m30, m31, m32, m33, m34,
                                m35, m36, m37, m38, m39, m40, m41, m42, m43, m44, m45, m46, m47, m48, m49, m50, m51,
                                m52, m53, m54, m55, m56, m57, m58, m59, m60, m61, m62, m63)
                  .members[63]
                  .offset == 252);

}  // namespace struct_macro
