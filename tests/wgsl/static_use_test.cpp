#include "../support/testing.hpp"

namespace static_use {

const std::string resources = R"(
  struct U { x: f32, u: f32 }
  alias Image = texture_2d<f32>;
  @group(0) @binding(0) var<uniform> u: U;
  @group(0) @binding(1) var<uniform> x: vec4f;
  @group(1) @binding(0) var a: Image;
  @group(1) @binding(1) var b: texture_2d<f32>;
  @group(1) @binding(2) var s: sampler;
)";

/// The resources, then "texture+sampler" or "texture:load" for each use, then the overrides that are used.
std::string uses_in(const std::string& body, const std::string& more = "") {
  const vl::ShaderModule module = vl::read_wgsl(resources + more + "@fragment fn fs() {" + body + "}");
  if (const vl::Report report = module.report(); !report.ok()) return rules_in(report);
  vl::detail::UseStorage storage;
  const vl::detail::Scan scan = vl::detail::scan(module.fragment("fs"), storage);
  if (scan.fault) return std::string(vl::name(*scan.fault));
  std::string text;
  for (const vl::ShaderResource& resource : scan.uses->resources) text += fmt::format("{} ", resource.name);
  for (const vl::TextureUse& use : scan.uses->texture_uses) {
    text += fmt::format("{}{}{} ", scan.uses->resources[use.texture].name,
                        use.sampler   ? "+"
                        : use.is_load ? ":load"
                                      : ":",
                        use.sampler ? scan.uses->resources[*use.sampler].name : "");
  }
  for (const vl::ShaderOverride& constant : scan.uses->overrides)
    text += constant.used ? fmt::format("{} ", constant.name) : "";
  return text.substr(0, text.size() - 1);
}

TEST_CASE("a local, a parameter, a member or a swizzle is no use of a resource") {
  CHECK(uses_in("_ = u.x;") == "u");
  CHECK(uses_in("let v = U(); _ = v.u + v . /* */ u + vec2f().x + 1.e1; // u\n").empty());
  CHECK(uses_in("let u = 1; _ = u; var<function> x: array<f32, 2>; _ = x;").empty());
  CHECK(uses_in("let u = u.x;") == "u");
  CHECK(uses_in("{ const u = 1; } _ = u;") == "u");
  CHECK(uses_in("for (var x = 0; x < 2; x++) { for (var u = 0; ; ) { { } _ = u; } _ = x; } _ = u;") == "u");
  CHECK(uses_in("loop { let x = 1; continuing { break if x > 0; } }").empty());
  CHECK(uses_in("@diagnostic(off, u) { f(1); }", "fn f(x: f32) { _ = x; } fn never() { _ = x; }").empty());
  CHECK(uses_in("_ = 1\xE2\x80\x8E*\xE2\x80\xA8x;") == "x");
}

TEST_CASE("textures and samplers are followed to the builtins that pair them") {
  const std::string helpers = R"(
    fn inner(n: array<f32, 2>, a: Image, t: sampler) -> vec4f { return textureSample((a), t, vec2f()); }
    fn outer(t: texture_2d<f32>) -> vec4f { return inner(array<f32, 2>(1, 2), t, s); })";
  CHECK(uses_in("_ = outer(b); _ = outer(b);", helpers) == "b s b+s");
  CHECK(uses_in("_ = textureGather(0, a, s, vec2f(textureDimensions(b)));") == "a b s b: a+s");
  CHECK(uses_in("let t = (b); let a = t; _ = textureLoad(a, vec2u(), 0);") == "b b:load");
  CHECK(uses_in("textureLoad(a);", "fn textureLoad(t: Image) {}") == "a");
}

TEST_CASE("an override is used through the defaults and initialisers that name it") {
  CHECK(uses_in("_ = p;",
                "override first: f32; override second = first * 2; override other = 1; var<private> p = second;") ==
        "first second");
}

TEST_CASE("an override with no stated type has that of its default") {
  using enum vl::OverrideType;
  const std::pair<const char*, vl::OverrideType> cases[] = {{"1", i32},
                                                            {"-1.5", f32},
                                                            {"2 * 1u", u32},
                                                            {"1h", f16},
                                                            {"0x1f", i32},
                                                            {"true", boolean},
                                                            {"(n + 1) * 2", u32},
                                                            {"n > 2", boolean},
                                                            {"1 << n", i32},
                                                            {"f32(n)", f32},
                                                            {"c + 1", f32},
                                                            {"sqrt(2)", unknown},
                                                            {"bitcast<u32>(1f)", unknown},
                                                            {"max(n, 1) + n", u32}};
  for (const auto& [value, type] : cases) {
    CAPTURE(value);
    const vl::ShaderModule module = vl::read_wgsl(fmt::format(
        "enable f16; @id(7) override o = {}; override n: u32; const c = 0.5; @fragment fn fs() {{}}", value));
    vl::detail::UseStorage storage;
    const vl::StaticUse uses = vl::detail::uses_of(module.fragment(), storage).value();
    CHECK(uses.overrides[0].type == type);
    CHECK((uses.overrides[0].id == 7U && uses.overrides[0].has_default && !uses.overrides[1].has_default));
  }
}

TEST_CASE("long chains and wide graphs of calls are followed, and recursion is refused") {
  std::string chain = "fn g20000(t: Image) { _ = textureSample(t, s, vec2f()); }";
  for (int link = 0; link < 20'000; ++link)
    chain += fmt::format("fn g{0}(t: Image) {{ g{1}(t); g{1}(t); }}", link, link + 1);
  CHECK(uses_in("g0(a);", chain) == "a s a+s");
  CHECK(rules_in(vl::read_wgsl("fn f() { g(); } fn g() { f(); }").report()) == "invalid-shader");
  CHECK(uses_in("_ = lost;", "var<uniform> lost: f32;") == "invalid-shader");

  // Each entry point walks the whole chain.
  for (int entry = 0; entry < 1000; ++entry) chain += fmt::format("@fragment fn e{}() {{ g0(a); }}", entry);
  CHECK(uses_in("g0(a);", chain) == "input-limit");
}

}  // namespace static_use
