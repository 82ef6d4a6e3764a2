#include <span>

#include "../support/testing.hpp"
#include "vertexlint/fmt.hpp"

namespace {

// clang-format off
struct Vec3 { float x, y, z; };
struct Cell { int x, y, z; };
struct Lamp { Vec3 shade; float watts; };
struct Base { Vec3 pos, normal; };
struct Size { float width, height; };
struct Derived : Lamp {};
struct Extended : Lamp { float reach; };
#pragma pack(push, 1)
struct Packed { char tag; float value; std::uint16_t ids[3]; };
#pragma pack(pop)
struct Nested { Base base; alignas(32) Lamp lamps[2]; std::array<float, 2> uv; };

struct WithConstructor { WithConstructor() = default; explicit WithConstructor(int first) : x(first) {} int x = 0, y = 0; };
union Quad { float raw[4]; struct { float left, top, right, bottom; } sides; };
struct alignas(16) Coloured { explicit Coloured(float all) : x(all), y(all), z(all) {} float x, y, z; std::uint32_t tint = 0; };
class Hidden { public: Hidden(float a, float b) : values_{a, b} {} float operator[](int at) const { return values_[at]; } private: float values_[2]; };
using Simd = float __attribute__((vector_size(16)));
// clang-format on

std::string places_in(const vl::StructLayout& type) {
  std::string text;
  for (const vl::StructMember& member : type.members) text += fmt::format("{}@{} ", member.path, member.offset);
  return text;
}

template <class T>
constexpr bool holds(vl::ScalarKind kind, std::uint64_t rows) {
  constexpr vl::MemberType type = vl::detail::member_type_of<T>();
  return type.scalar == kind && type.rows == rows;
}

static_assert(holds<Cell>(vl::ScalarKind::sint, 3) && holds<WithConstructor>(vl::ScalarKind::sint, 2));
static_assert(holds<Quad>(vl::ScalarKind::floating, 4) && holds<Hidden>(vl::ScalarKind::floating, 2));
static_assert(holds<Simd>(vl::ScalarKind::floating, 4) && holds<void*>(vl::ScalarKind::address, 1));
static_assert(holds<Coloured>(vl::ScalarKind::unknown, 1) && holds<std::span<float>>(vl::ScalarKind::unknown, 1));

template <class Struct>
std::string said_of(const Struct& host, const std::string& code) {
  const vl::ShaderModule module = vl::read_wgsl("struct Lamp { shade: vec3f, watts: f32 }" + code);
  std::string text;
  for (const vl::Diagnostic& diagnostic : vl::validate(host, module.type("S")).diagnostics)
    text += diagnostic.message + "; " + diagnostic.help;
  return text;
}

template <class Struct>
std::string rules_for(const Struct& host, const std::vector<vl::VertexAttribute>& attributes, const char* inputs) {
  const vl::ShaderModule module =
      vl::read_wgsl(fmt::format("@vertex fn vs({}) -> @builtin(position) vec4f {{}}", inputs));
  const vl::VertexBufferLayout layout{.array_stride = host.size, .attributes = attributes};
  return rules_in(vl::validate(layout, module, host));
}

}  // namespace

TEST_CASE("an aggregate is walked, through its nested structs") {
  constexpr auto nested = VERTEXLINT_STRUCT(Nested);
  CHECK(places_in(nested) == fmt::format("base.pos@0 base.normal@{} lamps@{} uv@{} ", offsetof(Base, normal),
                                         offsetof(Nested, lamps), offsetof(Nested, uv)));
  constexpr auto derived = VERTEXLINT_STRUCT(Derived);
  CHECK(places_in(derived) == "shade@0 watts@12 ");
  constexpr auto packed = VERTEXLINT_STRUCT(Packed);
  CHECK(places_in(packed) == "tag@0 value@1 ids@5 ");
  constexpr auto extended = VERTEXLINT_STRUCT(Extended, shade, reach);
  CHECK(places_in(extended) == "shade@0 reach@16 ");
  constexpr auto renamed = nested.rename("base", "frame");
  CHECK(places_in(renamed).starts_with("frame@0 lamps@"));
}

TEST_CASE("a walked struct gives a layout") {
  struct Vertex {
    Base base;
    float _pad;
    std::uint8_t color[4];
  };
  static constexpr auto layout = vl::layout_of(VERTEXLINT_STRUCT(Vertex).as("color", Format::unorm8x4).per_instance());
  CHECK(fmt::format("{}", vl::VertexBufferLayout(layout)) ==
        "32 bytes per instance [pos: float32x3 at byte 0 for @location(0), normal: float32x3 at byte 12 for "
        "@location(1), color: unorm8x4 at byte 28 for @location(2)]");
}

// clang-format off
#define SAID(wgsl, ...) [] { struct S __VA_ARGS__; return said_of(VERTEXLINT_STRUCT(S), "struct S { " wgsl); }()
#define RULES(members, inputs, ...) [] { struct V members; return rules_for(VERTEXLINT_STRUCT(V), {__VA_ARGS__}, inputs); }()

TEST_CASE("the bytes are compared, and not the nesting") {
  CHECK(SAID("lamp: Lamp }", { Vec3 lampShade; float lampWatts; }).empty());
  CHECK(SAID("shade: vec3f, watts: f32 }", { Lamp lamp; }).empty());
  CHECK(SAID("lamp: Lamp }", { float lamp[4]; }).empty());
  CHECK(SAID("lamps: array<Lamp, 2> }", { Lamp key; Lamp fill; }).empty());
  CHECK(SAID("key: Lamp, fill: Lamp }", { Lamp lamps[2]; }).empty());
  CHECK(SAID("lamps: array<vec4f, 2> }", { Lamp lamps[2]; }).empty());
  CHECK(SAID("lamps: array<Lamp, 2> }", { float lamps[2][4]; }).empty());
  CHECK(SAID("size: vec2f }", { Size size; }).empty());
  CHECK(SAID("lamp: vec4f }", { Lamp lamp; }).empty());
  CHECK(SAID("x: f32, y: f32, z: f32 }", { Vec3 at; }).empty());
  CHECK(SAID("tint: u32, id: vec2u }", { std::uint8_t r, g, b, a; std::uint64_t id; }).empty());
  CHECK(SAID("lamp: Lamp }", { Lamp lamp; float more[4]; }).empty());
  CHECK(SAID("c: Camera } struct Camera { viewProj: mat4x4f }", { float c[16]; }).empty());
  CHECK(said_of(VERTEXLINT_STRUCT(Lamp), "@group(0) @binding(0) var<storage> S: array<Lamp>;").empty());
}

TEST_CASE("a mistake in a nested struct is named by its path") {
  CHECK(has_text(SAID("key: Lamp, fill: Lamp }", { Lamp fill; Lamp key; }), "with `key.shade` before `fill.shade`"));
  CHECK(has_text(SAID("b: B } struct B { normal: vec3f, pos: vec3f }", { Base base; }), "before `base.pos`"));
  CHECK(has_text(SAID("l: array<L, 2> } struct L { shade: vec3f, watts: u32 }", { Lamp l[2]; }), R"("l[0].watts" holds 32-bit floats)"));
  CHECK(has_text(SAID("l: array<vec4u, 2> }", { Lamp l[2]; }), "holds 32-bit floats"));
  CHECK(has_text(SAID("l: array<Lamp, 2> }", { int l[8]; }), R"("l[0].shade" is vec3f)"));
  CHECK(has_text(SAID("l: array<Lamp, 2> }", { Lamp l[3]; }), "give both the same length"));
  CHECK(has_text(said_of(VERTEXLINT_STRUCT(Lamp), "struct L { watts: f32, shade: vec3f } @group(0) @binding(0) var<storage> S: array<L>;"), "order"));
}

TEST_CASE("no type is taken for another") {
  CHECK(has_text(SAID("at: vec3f, w: f32 }", { Cell at; float w; }), "holds 32-bit integers"));
  CHECK(has_text(SAID("ids: array<u32> }", { std::uint64_t ids[4]; }), "holds 64-bit integers"));
  CHECK(has_text(SAID("id: u32 }", { void* id; }), "holds a pointer"));
  CHECK(has_text(SAID("uTime: f32, uGain: f32 }", { float gain, time; }), "order"));
  CHECK(has_text(SAID("size: f32, alignment: u32 }", { float size, alignment; }), "holds 32-bit floats"));
  CHECK(has_text(said_of(VERTEXLINT_STRUCT(Cell), "alias S = vec3f;"), "holds 32-bit integers"));
  CHECK(has_text(said_of(VERTEXLINT_STRUCT(Vec3), "@group(0) @binding(0) var<storage> S: array<vec3f>;"), "are 12 bytes apart"));

  CHECK(RULES({ std::int8_t n[4]; }, "@location(0) n: vec4f", {Format::unorm8x4, 0, 0}) == "data-mismatch");
  CHECK(RULES({ std::int8_t n[4]; }, "@location(0) n: vec4f", {Format::snorm8x4, 0, 0}).empty());
  CHECK(RULES({ float x; float y; float z; }, "@location(0) at: vec3f", {Format::float32x2, 0, 0}) == "data-mismatch");
  CHECK(RULES({ float x; float y; float angle; }, "@location(0) at: vec3f", {Format::float32x2, 0, 0}).empty());
  CHECK(RULES({ Base base; }, "@location(0) pos: vec3f, @location(1) normal: vec3f", {Format::float32x3, 0, 0}, {Format::float32x3, 12, 1}).empty());
  CHECK(has_text(RULES({ Base base; }, "@location(0) pos: vec3f, @location(1) normal: vec3f", {Format::float32x3, 0, 1}, {Format::float32x3, 12, 0}), "name-mismatch"));
  CHECK(RULES({ Vec3 at; float _pad; }, "@location(0) size: f32", {Format::float32, 12, 0}) == "data-mismatch");
}

TEST_CASE("the help names the filler, and each member that may be the new one") {
  CHECK(has_text(SAID("time: f32, pad: vec3f }", { float time; float pad[3]; }), "filler `pad` is vec3f, which WGSL moves from byte 4 to byte 16"));
  CHECK(has_text(SAID("time: f32, pad: vec3f, tint: vec4f }", { float time; float pad[3]; float tint[4]; }), "filler `pad`"));
  CHECK(has_text(SAID("view: mat4x4f, fog: vec4f, knobs: vec4f }", { float view[16]; float a, b, c, d; }), "`fog` (vec4f at byte 64), `knobs` (vec4f at byte 80)"));
}
// clang-format on
