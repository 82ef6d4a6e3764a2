#include <vertexlint/fmt.hpp>
#include <vertexlint/static_wgsl.hpp>

#include "../support/testing.hpp"

namespace by_name {

constexpr char source[] = R"(
  struct Mesh { @location(3) a_position: vec4f, @location(1) texCoord0: vec2f, @location(0) color: vec4f, @location(2) bones: vec4u }
  struct Copy {
    @location(4) model0: vec4f, @location(5) model1: vec4f, @location(6) model2: vec4f, @location(7) model3: vec4f,
    @location(8) instanceColor: vec4f, @location(9) normalMatrix_1: vec3f, @location(10) normalMatrix_2: vec3f, @location(11) normalMatrix_3: vec3f,
  }
  @vertex fn plain(mesh: Mesh) -> @builtin(position) vec4f { return mesh.a_position; }
  @vertex fn instanced(mesh: Mesh, copy: Copy) -> @builtin(position) vec4f { return mesh.a_position; })";
constexpr auto& shader = vl::static_wgsl<source>;

struct Vec3 {
  float x, y, z;
};

struct Mat3 {
  Vec3 first, second, third;
};

struct Vertex {
  Vec3 pos;
  float unread;
  unsigned char color[4];
  std::uint16_t uv[2];
  std::uint8_t joints[4];
};

struct Instance {
  float model[16];
  std::uint32_t color;
  Mat3 normal_matrix;
};

constexpr auto vertex = VERTEXLINT_STRUCT(Vertex, pos, unread, color, uv, joints);
constexpr auto instance = VERTEXLINT_STRUCT(Instance, model, color, normal_matrix).per_instance();
constexpr auto one = vl::layout_by_name(shader.vertex("plain"), vertex.as("uv", Format::float16x2));
constexpr auto three = vl::layout_by_name(shader.vertex("instanced"), vertex, vl::no_struct, instance);

VERTEXLINT_ASSERT_FITS(one, shader.vertex("plain"), vertex);
VERTEXLINT_ASSERT_FITS(three, shader.vertex("instanced"), vertex, vl::no_struct, instance, {.device = {}});
VERTEXLINT_ASSERT_FITS({three[0], vl::unused_slot, three[2]}, shader.vertex("instanced"));
VERTEXLINT_STATIC_ASSERT(three);
static_assert(vl::is_valid(one) && vl::is_valid(three, {.shader = shader.vertex("instanced")}) && three.size() == 3);

TEST_CASE("names give the locations, and types the formats") {
  const vl::VertexBufferLayout converted = one;
  CHECK(fmt::format("{}", converted) ==
        "28 bytes per vertex [color: unorm8x4 at byte 16 for @location(0), uv: float16x2 at byte 20 for @location(1), "
        "joints: uint8x4 at byte 24 for @location(2), pos: float32x3 at byte 0 for @location(3)]");
  CHECK(three[0].attributes[1].format == Format::unorm16x2);
  CHECK(three[1].unused);
  std::string places;
  for (const vl::VertexAttribute& attribute : three[2].attributes)
    places += fmt::format("{}@{} ", vl::name(attribute.format), attribute.offset);
  CHECK(places ==
        "float32x4@0 float32x4@16 float32x4@32 float32x4@48 unorm8x4@64 float32x3@68 float32x3@80 float32x3@92 ");
  CHECK((three[2].step_mode == vl::VertexStepMode::instance && three[2].array_stride == 104));
}

TEST_CASE("validate takes what the assertion takes, with either kind of module") {
  const vl::ShaderModule module = vl::read_wgsl(source);
  CHECK(vl::validate(three, module.vertex("instanced"), vertex, vl::no_struct, instance).clean());
  CHECK(vl::validate(three).clean());
  CHECK(rules_in(vl::validate(one, module)) == "entry-point");
  CHECK(rules_in(vl::validate(one, shader.vertex("plain"), vertex, {.device = {{.max_vertex_attributes = 3}}})) ==
        "location-limit too-many-attributes");

  vl::VertexBufferLayout wrong = one;
  wrong.array_stride = 32;
  const vl::Report report = vl::validate(wrong, shader.vertex("plain"), vertex);
  CHECK((!report.ok() && report.has(Rule::data_mismatch)));
}

constexpr char header[] = "struct In { @location(0) a: f32 }";
constexpr std::string_view broken = "\n@vertex fn vs(in: In, @location(1) b: Missing) -> @builtin(position) vec4f {}";

TEST_CASE("a shader that the compiler read has places and faults at run time") {
  const vl::Report report = vl::validate(vl::pack({Format::float32}), vl::static_wgsl<header, broken>.vertex());
  CHECK(vl::to_string(report).starts_with("shader[1]:2:39: error: the type \"Missing\" is not declared"));
  CHECK(has_text(vl::to_string(vl::validate(one, shader.vertex("plane"))), R"(name "plain" or "instanced")"));
}

}  // namespace by_name
