#include <vertexlint/output.hpp>

#include "../support/testing.hpp"

namespace struct_mismatch {

struct Vec3 {
  float x, y, z;
};

/// The help of each diagnostic, so that an extra one shows too.
template <class Struct>
std::string help_for(const Struct& host, const std::string& code) {
  const vl::ShaderModule module = vl::read_wgsl("enable f16; struct Light { at: vec3f, power: f32 }" + code);
  std::string text;
  for (const vl::Diagnostic& diagnostic : vl::validate(host, module.type("S")).diagnostics) {
    CHECK(diagnostic.rule == Rule::struct_mismatch);
    CHECK(diagnostic.location);
    text += (text.empty() ? "" : " | ") + diagnostic.help;
  }
  return text;
}

// clang-format off
#define HELP(wgsl, members, ...) [] { struct S members; return help_for(VERTEXLINT_STRUCT(S __VA_OPT__(,) __VA_ARGS__), "struct S { " wgsl " }"); }()

TEST_CASE("a struct that shifts a member gets one diagnostic, which says what to write") {
  CHECK(HELP("time: f32, tint: vec4f, last: vec4f", { float time; float tint[4]; float last[4]; }, time, tint, last) == "add 12 bytes before `tint`, or declare it `alignas(16)`");
  CHECK(HELP("a: f32, b: vec2f", { float a; alignas(16) float b[2]; }, a, b) == "remove 8 bytes before `b`: WGSL aligns vec2f to only 8; if a member is there already, add it to the list");
  CHECK(HELP("m: mat3x3f, x: f32", { float m[3][3]; float x; }, m, x) == "pad each to 16 bytes");
  CHECK(HELP("m: mat3x3f", { float m[9]; float pad[3]; }, m, pad) == "each of its 3 vectors takes 16 bytes, so pad each from 12");
  CHECK(HELP("m: mat3x3f", { float m[4][3]; }, m) == "pad each to 16 bytes");
  CHECK(HELP("p: array<vec3f, 3>", { Vec3 p[4]; }, p) == "pad each to 16 bytes");
  CHECK(HELP("w: array<f32, 4>", { float w[4][4]; }, w) == "make each 4 bytes, with no padding after it");
  CHECK(HELP("p: array<vec4f, 4>", { float p[3][4]; }, p) == "give both the same length");
  CHECK(HELP("w: array<f32, 4>", { float w[8]; }, w) == "give both the same length");
  CHECK(HELP("a: vec4f, b: f32", { float a[4]; float b; }, a, b) == "add 12 bytes at the end, or declare the struct `alignas(16)`");
  CHECK(HELP("at: vec3f, power: f32", { float at[4]; float power; }, at, power) == "give it a type of 12 bytes");
  CHECK(HELP("light: Light", { Vec3 light; float pad; }, light) == "add `light.power` at that offset; if a member is there already, add it to the list");
}

TEST_CASE("a member of another kind, in another order or on one side only is found") {
  CHECK(HELP("n: u32, x: f32", { float n; int x; }, n, x) == "declare it with uint32_t | declare it with float");
  CHECK(HELP("on: u32, x: f32", { bool on; float x; }, on, x) == "declare it with uint32_t");
  CHECK(HELP("x: f32, y: f32", { double x; float y; }, x, y) == "declare it with float");
  CHECK(HELP("near: f32, far: f32", { float far; float near; }, far, near) == "put the members in the shader's order, with `near` before `far`");
  CHECK(HELP("viewMatrix: mat4x4f, modelMatrix: mat4x4f", { float model[16]; float view[16]; }, model, view) == "put the members in the shader's order, with `viewMatrix` before `model`");
  CHECK(!HELP("projection: mat4x4f, other: mat4x4f", { float second[16]; float proj_mat[16]; }, second, proj_mat).empty());
  CHECK(HELP("viewMatrix: mat4x4f, modelMatrix: mat4x4f", { float view[16]; float world[16]; }, view, world).empty());
  CHECK(HELP("a: f32, gain: f32, c: f32", { float a; float c; }, a, c) == "add `gain` at that offset");
  CHECK(HELP("at: vec3f, power: f32", { float at[3]; float _pad; }, at, _pad) == "add `power` at that offset");
  CHECK(HELP("a: f32, c: f32", { float a; float gain; float c; }, a, gain, c).starts_with("add it to the shader"));
  CHECK(HELP("at: vec3f", { float at[3]; float power; }, at, power).starts_with("add it to the shader"));
  CHECK(HELP("n: u32, items: array<vec3f>", { unsigned n; alignas(16) Vec3 items[4]; }, n, items) == "pad each to 16 bytes");
}

TEST_CASE("where no names pair, the sizes say which member is new") {
  CHECK(HELP("lens: mat4x4f", { float eye[4]; float camera[16]; }).starts_with("add it to the shader"));
  CHECK(HELP("lens: mat4x4f", { float time; alignas(16) float camera[16]; }).starts_with("add it to the shader"));
  CHECK(HELP("eye: vec4f, lens: mat4x4f", { float camera[16]; }) == "add `eye` at that offset");
  CHECK(HELP("lens: mat4x4f, time: f32", { float camera[16]; }) == "add `time` at that offset");
  CHECK(HELP("lens: mat4x4f, body: mat4x4f", { float camera[16]; }).starts_with("the names do not say which"));
  CHECK(HELP("n: f32", { int count; float gain; }).starts_with("declare it with float"));
}

TEST_CASE("only a list is suspected of leaving a member out") {
  CHECK(HELP("a: f32, b: f32", { float a; float b; }, a).ends_with("add it to the list"));
  CHECK(HELP("a: f32, b: f32", { float a; }, a) == "add `b` at that offset");
  CHECK(HELP("a: vec3f, b: f32", { alignas(16) float a[3]; }) == "add `b` at that offset");
}

TEST_CASE("a struct that works is accepted") {
  CHECK(HELP("time: f32, tint: vec4f", { float time; float gap[3]; float tint[4]; }, tint, time).empty());
  CHECK(HELP("time: f32, _0: f32, unused: vec2f, tint: vec4f", { float time; float _pad0[3]; float tint[4]; }, time, _pad0, tint).empty());
  CHECK(HELP("a: mat4x4f, b: mat4x4f, c: mat3x3f, d: mat3x3f", { float a[16]; float b[4][4]; float c[12]; float d[3][4]; }, a, b, c, d).empty());
  CHECK(HELP("at: vec3f, to: vec3f", { float at[4]; Vec3 to; float pad; }, at, to, pad).empty());
  CHECK(HELP("view_proj: mat4x4f, baseColor: vec4f", { float m_viewProj[16]; float albedo[4]; }, m_viewProj, albedo).empty());
  CHECK(HELP("count: u32, items: array<vec4f>", { unsigned count; }, count).empty());
  CHECK(HELP("count: u32, items: array<vec4f>", { int count; alignas(16) float items[8][4]; }, count, items).empty());
  CHECK(HELP("size: vec2f, color: u32, h: vec2h", { float width; float height; unsigned char color[4]; std::uint16_t h[2]; }, width, height, color, h).empty());
  CHECK(HELP("centre: vec3f, radius: f32", { float sphere[4]; }, sphere).empty());
  CHECK(HELP("time: f32", { float time; float pad[63]; }, time, pad).empty());
  CHECK(HELP("m: array<mat4x4f, 2>, n: atomic<u32>", { float m[2][16]; alignas(16) unsigned n; }, m, n).empty());
}
// clang-format on

TEST_CASE("a variable's type is checked as a whole") {
  const auto variable = [](const char* type) { return fmt::format("@group(0) @binding(0) var<storage> S: {};", type); };
  struct Padded {
    Vec3 at;
    float power;
    float pad[4];
  };
  CHECK(help_for(VERTEXLINT_STRUCT(float[16]), variable("mat4x4f")).empty());
  CHECK(help_for(VERTEXLINT_STRUCT((std::array<Padded, 2>)), variable("array<Light>")) ==
        "make each 16 bytes, with no padding after it");
  CHECK(help_for(VERTEXLINT_STRUCT(float[3][3]), variable("mat3x3f")) == "pad each to 16 bytes");
  CHECK(help_for(VERTEXLINT_STRUCT(Vec3), variable("vec4f")) == "give it a type of 16 bytes");
  CHECK(help_for(VERTEXLINT_STRUCT(Vec3), variable("Light")) == "add `power` at that offset");
  CHECK(help_for(VERTEXLINT_STRUCT(Padded, at, power), variable("Light")).empty());
  CHECK(help_for(VERTEXLINT_STRUCT(Padded, at, power), "alias S = Light; alias Lights = array<Light, 4>;")
            .starts_with("remove 16 bytes at the end"));
}

TEST_CASE("the examples on the pages of the struct rules are true") {
  const vl::ShaderModule shader = vl::read_wgsl("struct Uniforms { time: f32, tint: vec4f }");
  // clang-format off
  {
    struct Uniforms { float time; float tint[4]; };
    CHECK(rules_in(vl::validate(VERTEXLINT_STRUCT(Uniforms, time, tint), shader.type("Uniforms"))) == "struct-mismatch");
    CHECK(vl::validate(VERTEXLINT_STRUCT(Uniforms, time, tint), shader.type("Uniforms"), {.levels = vl::Levels().allow(Rule::struct_mismatch)}).clean());
  }
  struct Uniforms { float time; alignas(16) float tint[4]; };
  CHECK(rules_in(vl::validate(VERTEXLINT_STRUCT(Uniforms, time, tint), shader.type("Uniform"))) == "type-not-found");
  CHECK(vl::validate(VERTEXLINT_STRUCT(Uniforms, time, tint), shader.type("Uniforms")).clean());
  // clang-format on
}

}  // namespace struct_mismatch
