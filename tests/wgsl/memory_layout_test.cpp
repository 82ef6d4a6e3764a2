#include <vertexlint/byte_map.hpp>
#include <vertexlint/output.hpp>

#include "../support/testing.hpp"

namespace memory_layout {

/// "size/align: offset+size ..." for the type `S`.
std::string numbers_of(const std::string& code) {
  const vl::ShaderModule module = vl::read_wgsl(code);
  const vl::ShaderStruct type = module.type("S");
  if (!type.origin.readable) return rules_in(vl::validate(VERTEXLINT_STRUCT(float), type));
  std::string text = fmt::format("{}/{}:", type.size, type.align);
  for (const vl::ShaderMember& member : type.members) text += fmt::format(" {}+{}", member.offset, member.size);
  return text;
}

Json reflected(const std::string& code) {
  const vl::ShaderModule module = vl::read_wgsl(code);
  return Json::parse(vl::to_json({&module, 1}))["files"][0];
}

TEST_CASE("types have the sizes and alignments in the specification's table") {
  const std::pair<const char*, const char*> table[] = {{"f16", "2/2"},
                                                       {"atomic<i32>", "4/4"},
                                                       {"vec2h", "4/4"},
                                                       {"vec3<f16>", "6/8"},
                                                       {"vec2u", "8/8"},
                                                       {"vec3f", "12/16"},
                                                       {"vec4i", "16/16"},
                                                       {"mat2x2f", "16/8"},
                                                       {"mat3x2h", "12/4"},
                                                       {"mat2x3f", "32/16"},
                                                       {"mat3x3h", "24/8"},
                                                       {"mat4x3<f32>", "64/16"},
                                                       {"array<f32, 9>", "36/4"},
                                                       {"array<vec3f, 2>", "32/16"},
                                                       {"array<array<vec3h, 2>, 3>", "48/8"},
                                                       {"array<vec3f>", "16/16"},
                                                       {"array<u32, (N << 1u) + 1>", "28/4"}};
  for (const auto& [type, numbers] : table) {
    CAPTURE(type);
    CHECK(numbers_of(fmt::format("enable f16; alias S = {}; const N = 3;", type))
              .starts_with(numbers + std::string(":")));
  }
}

TEST_CASE("members are placed by their alignment, @align and @size") {
  const std::string inner = "struct Inner { a: f32, b: vec2f, c: f32 }";
  CHECK(numbers_of(inner + "struct S { a: f32, b: vec3f, c: f32, d: Inner, e: array<Inner, 2>, f: u32 }") ==
        "112/16: 0+4 16+12 28+4 32+24 56+48 104+4");
  CHECK(numbers_of("struct S { @size(20) a: f32, b: vec2f, @align(2 * 32) c: u32 }") == "128/64: 0+20 24+8 64+4");
  CHECK(numbers_of("struct S { count: u32, items: array<vec3f> }") == "32/16: 0+4 16+16");
  CHECK(numbers_of(inner + "@group(0) @binding(0) var<uniform> S: Inner;") == "24/8: 0+4 8+8 16+4");
}

TEST_CASE("a type that has no layout says why") {
  for (const char* code : {"struct S { @align(3) a: f32 }", "struct S { @size(2) a: f32 }",
                           "struct S { a: array<f32, 0> }", "struct S { a: S }", "struct S { a: array<f32>, b: f32 }",
                           "struct S { a: Missing }", "alias S = array<array<f32>, 2>;", "struct S {"}) {
    CAPTURE(code);
    CHECK(numbers_of(code) == "invalid-shader");
  }
  for (const char* code :
       {"", "struct S { a: bool }", "fn S() {}", "@group(0) @binding(0) var S: sampler;", "var<private> S: f32;"}) {
    CAPTURE(code);
    CHECK(numbers_of(code) == "type-not-found");
  }
  CHECK(numbers_of("struct S { a: array<f32, firstLeadingBit(8u)> }") == "unevaluated-size");
  CHECK(numbers_of("alias A = array<vec4f, 0x40000000>; alias S = array<array<A, 0x40000000>, 16>;") ==
        "unevaluated-size");
  for (const bool inner_first : {false, true}) {
    std::string chain = "struct S { a: T0 }";
    for (int link = 0; link < 1000; ++link)
      chain.insert(inner_first ? 0 : chain.size(), fmt::format("struct T{} {{ a: T{} }}", link, link + 1));
    CHECK(numbers_of("struct T1000 { a: f32 }" + chain) == "input-limit");
  }
}

TEST_CASE("reflection leaves out the numbers that it cannot evaluate, and stays valid") {
  const Json file = reflected(R"(alias V = vec3f; struct Flags { on: bool }
    struct S { a: V, b: array<f32, firstLeadingBit(8u)>, c: array<mat2x2f, 1 + 1> }
    @group(1) @binding(2) var<storage> s: S; @group(0) @binding(0) var t: texture_storage_2d<r32float, write>;
    @group(0) @binding(1) var<storage> list: array<V>;)");
  CHECK(file["valid"] == true);
  CHECK(file["structs"] == Json::parse(R"json([{"name": "S", "align": 16, "members": [
    {"name": "a", "type": "vec3<f32>", "offset": 0, "size": 12, "align": 16},
    {"name": "b", "type": "array<f32, firstLeadingBit(8u)>", "offset": 12, "align": 4},
    {"name": "c", "type": "array<mat2x2<f32>, 2>", "size": 32, "align": 8}]}])json"));
  CHECK(file["resources"] == Json::parse(R"([{"name": "s", "group": 1, "binding": 2, "type": "S"},
    {"name": "t", "group": 0, "binding": 0, "type": "texture_storage_2d<r32float, write>"},
    {"name": "list", "group": 0, "binding": 1, "type": "array<vec3<f32>>", "minBindingSize": 16}])"));
}

TEST_CASE("a struct is drawn with its padding") {
  const vl::ShaderModule module = vl::read_wgsl("struct S { time: f32, basis: mat2x3f, rest: array<vec4f, 9> }");
  CHECK(vl::to_string(vl::map_bytes(module.type("S"))) ==
        "S: 192 bytes, aligned to 16\n"
        "     +0              +4              +8              +12\n"
        "   0 |A time         |padding .......................................|\n"
        "  16 |B basis.0x     |B basis.0y     |B basis.0z     |padding .......|\n"
        "  32 |B basis.1x     |B basis.1y     |B basis.1z     |padding .......|\n"
        "  48 |....................... 144 bytes of C ........................|\n"
        "  A  time   f32              bytes 0-3\n"
        "  B  basis  mat2x3f          bytes 16-47\n"
        "  C  rest   array<vec4f, 9>  bytes 48-191\n");
}

}  // namespace memory_layout
