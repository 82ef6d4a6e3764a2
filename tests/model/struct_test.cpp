#include "../support/testing.hpp"

namespace {

struct Rgba {
  std::uint32_t bits;
};
struct Float2 {
  float x, y;
};
enum class Material : std::uint16_t {};

struct Skinned {
  Float2 uv;
  std::array<std::int16_t, 2> cell;
  Material material;
  Rgba tint;
  std::uint32_t normal;
  float model[16];
  std::uint16_t halves[2][4];
};

}  // namespace

template <>
struct vl::VertexTraits<Rgba> {
  static constexpr VertexFormat format = VertexFormat::unorm8x4;
};
template <>
struct vl::VertexTraits<Float2> {
  using Element = float;
  static constexpr std::size_t count = 2;
};

TEST_CASE("a layout follows its struct") {
  static constexpr auto layout = vl::layout_of(
      VERTEXLINT_MEMBER(Skinned, uv), VERTEXLINT_MEMBER(Skinned, cell), VERTEXLINT_MEMBER(Skinned, material),
      VERTEXLINT_MEMBER(Skinned, tint), VERTEXLINT_MEMBER_AS(Skinned, normal, Format::unorm10_10_10_2),
      VERTEXLINT_MEMBER(Skinned, model).at(8), VERTEXLINT_MEMBER_AS(Skinned, halves, Format::float16x4));
  STATIC_REQUIRE(vl::is_valid(layout));
  std::string described;
  for (const vl::VertexAttribute& attribute : layout.attributes) {
    described += fmt::format("{} {} {} {}; ", attribute.label, vl::name(attribute.format), attribute.offset,
                             attribute.shader_location);
  }
  CHECK(described ==
        "uv float32x2 0 0; cell sint16x2 8 1; material uint16 12 2; tint unorm8x4 16 3; normal unorm10-10-10-2 20 4; "
        "model[0] float32x4 24 8; model[1] float32x4 40 9; model[2] float32x4 56 10; model[3] float32x4 72 11; "
        "halves[0] float16x4 88 12; halves[1] float16x4 96 13; ");
  CHECK(layout.array_stride == sizeof(Skinned));
  STATIC_REQUIRE_FALSE(std::is_convertible_v<decltype(layout), vl::VertexBufferLayout>);
}

TEST_CASE("a layout written by hand is compared with its struct at compile time") {
  static constexpr auto truth = vl::layout_of(VERTEXLINT_MEMBER(Skinned, uv), VERTEXLINT_MEMBER(Skinned, tint));
  static constexpr vl::VertexBufferLayout data[] = {truth};
  static constexpr vl::VertexAttribute right[] = {{Format::unorm8x4, 16, 0, "tint"}};
  static constexpr vl::VertexAttribute wrong[] = {{Format::unorm8x4, 14 + 6, 0, "tint"}};
  constexpr vl::Options options{.levels = vl::Levels().deny(Rule::data_mismatch), .data = data};
  STATIC_REQUIRE(vl::is_valid(vl::VertexBufferLayout{.array_stride = sizeof(Skinned), .attributes = right}, options));
  STATIC_REQUIRE_FALSE(
      vl::is_valid(vl::VertexBufferLayout{.array_stride = sizeof(Skinned), .attributes = wrong}, options));
}

TEST_CASE("the builder always aligns") {
  constexpr auto layout = vl::pack({Format::unorm8x2, Format::float32x3}).per_instance().at(3);
  STATIC_REQUIRE(layout.attributes[1].offset == 4);
  STATIC_REQUIRE(layout.array_stride == 16);
  STATIC_REQUIRE(layout.attributes[1].shader_location == 4);
  STATIC_REQUIRE(layout.step_mode == vl::VertexStepMode::instance);
  for (const vl::FormatInfo& first : vl::all_formats) {
    for (const vl::FormatInfo& second : vl::all_formats)
      REQUIRE(rules_in(vl::validate(vl::pack({first.format, second.format}))).empty());
  }
  CHECK_THAT(vl::validate(vl::pack({Format::undefined})), Breaks(Rule::unknown_format));
}
