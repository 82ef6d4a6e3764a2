#include <vertexlint/webgl.hpp>

#include "../support/testing.hpp"

namespace {

enum Gl : std::uint32_t {
  gl_byte = 0x1400,
  gl_unsigned_byte,
  gl_short,
  gl_unsigned_short,
  gl_int,
  gl_unsigned_int,
  gl_float,
  gl_half = 0x140B,
  gl_packed = 0x8368
};

/// The format, or the pointer of the one fault.
std::string converted(const vl::WebGlAttribute& attribute) {
  const vl::WebGlImport result = vl::import_webgl(std::span(&attribute, 1));
  if (result.report.ok()) return std::string(vl::name(result.buffers[0].attributes[0].format));
  CHECK_FALSE((result.report.has(Rule::webgl_unsupported) && result.report.diagnostics[0].help.empty()));
  return rules_in(result.report) + " " + result.report.diagnostics[0].pointer;
}

}  // namespace

TEST_CASE("WebGL types become formats or say why not") {
  CHECK(converted({.size = 3, .type = gl_float, .normalized = true}) == "float32x3");
  CHECK(converted({.size = 2, .type = gl_half}) == "float16x2");
  CHECK(converted({.type = gl_byte, .normalized = true}) == "snorm8x4");
  CHECK(converted({.size = 3, .type = gl_int, .integer = true}) == "sint32x3");
  CHECK(converted({.type = gl_packed, .normalized = true}) == "unorm10-10-10-2");
  CHECK(converted({.size = 3, .type = gl_half}) == "webgl-unsupported /attributes/0/size");
  CHECK(converted({.type = gl_short}) == "webgl-unsupported /attributes/0/type");
  CHECK(converted({.type = gl_unsigned_int, .normalized = true}) == "webgl-unsupported /attributes/0/normalized");
  CHECK(converted({.divisor = 2}) == "webgl-unsupported /attributes/0/divisor");
  CHECK(converted({.size = 2, .type = gl_unsigned_byte, .normalized = true}) ==
        "webgl-unsupported /attributes/0/stride");
  CHECK(converted({.size = 2, .type = gl_unsigned_short, .normalized = true, .offset = 2}) ==
        "webgl-unsupported /attributes/0/offset");
  CHECK(converted({.size = 5}) == "invalid-value /attributes/0/size");
  CHECK(converted({.integer = true}) == "invalid-value /attributes/0/type");
}

TEST_CASE("WebGL attributes group by buffer and stride and divisor") {
  const vl::WebGlAttribute calls[] = {{.index = 1, .size = 2, .stride = 20, .offset = 1012, .buffer = 7},
                                      {.index = 0, .size = 3, .stride = 20, .offset = 1000, .buffer = 7},
                                      {.index = 2, .size = 1, .stride = 20, .offset = 1004, .buffer = 7, .divisor = 1},
                                      {.index = 3, .size = 3, .buffer = 8}};
  const vl::WebGlImport result = vl::import_webgl(calls);
  REQUIRE(result.buffers.size() == 3);
  CHECK(result.bindings[0].offset == 1000);
  CHECK(result.buffers[0].attributes[1].offset == 12);
  CHECK(result.buffers[1].step_mode == vl::VertexStepMode::instance);
  CHECK(result.buffers[2].array_stride == 12);
  CHECK(result.bindings[2].buffer == 8);
}

TEST_CASE("a call that WebGL itself refuses is told so") {
  CHECK(converted({.stride = 252}) == "float32x4");
  CHECK(converted({.stride = 256}) == "invalid-value /attributes/0/stride");
  CHECK(converted({.stride = 18}) == "invalid-value /attributes/0/stride");
  CHECK(converted({.offset = 2}) == "invalid-value /attributes/0/offset");
  CHECK(converted({.type = gl_short, .normalized = true, .offset = 1}) == "invalid-value /attributes/0/offset");
  CHECK(converted({.type = gl_packed, .normalized = true, .offset = 2}) == "invalid-value /attributes/0/offset");
  CHECK(converted({.type = gl_byte, .normalized = true, .stride = 255}) == "webgl-unsupported /attributes/0/stride");

  const vl::Report report =
      vl::import_webgl(vl::Source{"a.json", R"([{"index": 0, "size": 1, "type": "FLOAT", "offset": 2}])"}).report;
  REQUIRE(rules_in(report) == "invalid-document");
  CHECK(has_text(report.diagnostics[0].message, "WebGL itself refuses"));
  CHECK(report.diagnostics[0].pointer == "/0/offset");
}

TEST_CASE("the last WebGL call for an index wins, unless WebGL refuses it") {
  const vl::WebGlAttribute calls[] = {
      {.size = 3, .type = gl_byte}, {.size = 2, .buffer = 1}, {.size = 3, .buffer = 2}, {.stride = 256, .buffer = 3}};
  CHECK(vl::import_webgl(std::span(calls).first(3)).report.clean());
  const vl::WebGlImport result = vl::import_webgl(calls);
  CHECK(rules_in(result.report) == "invalid-value");
  REQUIRE(result.buffers.size() == 1);
  CHECK(result.buffers[0].attributes[0].format == Format::float32x3);
  CHECK(result.bindings[0].buffer == 2);
}
