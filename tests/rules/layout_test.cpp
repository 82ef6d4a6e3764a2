#include "../support/testing.hpp"

namespace {

std::vector<vl::VertexAttribute> floats(std::uint32_t count) {
  std::vector<vl::VertexAttribute> attributes(count);
  for (std::uint32_t index = 0; index < count; ++index)
    attributes[index] = {Format::float32, std::uint64_t{4} * index, index};
  return attributes;
}

}  // namespace

TEST_CASE("stride-alignment and stride-limit") {
  CHECK(rules_of(12, {}).empty());
  CHECK(rules_of(14, {}) == "stride-alignment");
  CHECK(rules_of(2048, {}).empty());
  CHECK(rules_of(2052, {}) == "stride-limit");
  CHECK(rules_of(4096, {}, {.device = {{.max_vertex_buffer_array_stride = 4096}}}).empty());
  CHECK(rules_of(largest, {}) == "stride-alignment stride-limit");
}

TEST_CASE("offset-alignment") {
  for (const vl::FormatInfo& format : vl::all_formats) {
    for (std::uint64_t offset = 0; offset < 9; ++offset) {
      const bool aligned = offset % std::min<std::uint64_t>(4, format.size) == 0;
      REQUIRE(rules_of(32, {{format.format, offset}}) == (aligned ? "" : "offset-alignment"));
    }
  }
}

TEST_CASE("attribute-out-of-bounds") {
  const vl::Options quiet{.levels = vl::Levels().allow(Rule::zero_stride)};
  CHECK(rules_of(16, {{Format::float32x3, 4}}).empty());
  CHECK(rules_of(16, {{Format::float32x3, 8}}) == "attribute-out-of-bounds");
  CHECK(rules_of(0, {{Format::float32x4, 2032}}, quiet).empty());
  CHECK(rules_of(0, {{Format::float32x4, 2036}}, quiet) == "attribute-out-of-bounds");
  CHECK(rules_of(16, {{Format::float32x4, largest - 3}}) == "attribute-out-of-bounds");
}

TEST_CASE("location-limit and duplicate-location") {
  CHECK(rules_of(4, {{Format::float32, 0, 15}}).empty());
  CHECK(rules_of(4, {{Format::float32, 0, 16}}) == "location-limit");
  CHECK(rules_of(4, {{Format::float32, 0, ~0U}}) == "location-limit");
  const auto one = vl::pack({Format::float32});
  const auto other = one.at(1);
  CHECK(rules_in(vl::validate(std::array<vl::VertexBufferLayout, 2>{one, other})).empty());
  CHECK(rules_in(vl::validate(std::array<vl::VertexBufferLayout, 2>{one, one})) == "duplicate-location");
}

TEST_CASE("too-many-buffers and too-many-attributes") {
  CHECK_THAT(vl::validate(std::vector(8, vl::unused_slot)), IsValid());
  CHECK(rules_in(vl::validate(std::vector(9, vl::unused_slot))) == "too-many-buffers");
  CHECK(rules_of(128, floats(16)).empty());
  CHECK(rules_of(128, floats(17)) == "location-limit too-many-attributes");

  const vl::EntryPoint shader{.builtin_inputs = {vl::Builtin::vertex_index, vl::Builtin::instance_index}};
  const vl::Options compatibility{.shader = shader, .device = {.feature_level = vl::FeatureLevel::compatibility}};
  CHECK(rules_of(128, floats(16), {.shader = shader}).empty());
  CHECK(rules_of(128, floats(14), compatibility).empty());
  CHECK(rules_of(128, floats(15), compatibility) == "too-many-attributes");
}

TEST_CASE("raised limits work up to 256") {
  for (const std::uint32_t limit : {32U, 64U, 65U, 256U}) {
    const vl::Options options{.device = {{.max_vertex_attributes = limit}}};
    std::vector<vl::VertexAttribute> attributes = floats(limit);
    CHECK(rules_of(2048, attributes, options).empty());
    attributes[0].shader_location = limit - 1;
    CHECK(rules_of(2048, attributes, options) == "duplicate-location");
  }
  CHECK(rules_of(4, {}, {.device = {{.max_vertex_attributes = 257}}}) == "input-limit");
}

TEST_CASE("values that are no enumerator and null pointers are diagnostics") {
  CHECK(rules_of(4, {{}}) == "unknown-format");
  CHECK(rules_of(4, {{static_cast<Format>(43)}}) == "unknown-format");
  CHECK(rules_in(vl::validate(vl::VertexBufferLayout{.attributes = {nullptr, 3}})) == "invalid-value");
  {
    const vl::VertexBufferLayout buffer{.step_mode = static_cast<vl::VertexStepMode>(7)};
    CHECK(rules_in(vl::validate(buffer)) == "invalid-value");
  }
  const vl::VertexBufferLayout buffer{.step_mode = vl::VertexStepMode::instance};
  CHECK_THAT(vl::validate(buffer), IsValid());
}

TEST_CASE("missing-attribute and type-mismatch") {
  const vl::ShaderVariable inputs[] = {{.name = "id", .location = 3, .type = {vl::ScalarType::u32, 4}}};
  const vl::Options options{.shader = vl::EntryPoint{.inputs = inputs}};
  CHECK(rules_of(4, {{Format::uint8, 0, 3}}, options).empty());
  CHECK(rules_of(4, {{Format::uint8, 0, 2}}, options) == "missing-attribute");
  CHECK(rules_of(4, {{Format::sint8, 0, 3}}, options) == "type-mismatch");
  CHECK(rules_of(4, {{Format::unorm8, 0, 3}}, options) == "type-mismatch");
}

TEST_CASE("a faulty shader or a mistyped entry point cannot pass") {
  const vl::ShaderModule good = vl::read_wgsl(vertex_shader("") + "@fragment fn fs() {}");
  const vl::ShaderModule bad = vl::read_wgsl("@vertex fn vs(");
  CHECK(rules_of(4, {}, {.shader = good.vertex()}).empty());
  CHECK(rules_of(4, {}, {.shader = good.vertex("main")}) == "entry-point");
  CHECK(rules_of(4, {}, {.shader = good.vertex("fs")}) == "entry-point");
  CHECK(rules_of(4, {}, {.shader = bad.vertex()}) == "invalid-shader");
}

TEST_CASE("a report has 200 diagnostics at most and keeps the errors") {
  std::vector<vl::VertexAttribute> attributes = floats(256);
  for (std::size_t index = 0; index < 256; ++index) attributes[index].offset = index < 250 ? 0 : 1;
  const vl::Report report = vl::validate(vl::VertexBufferLayout{.array_stride = 8, .attributes = attributes},
                                         {.device = {{.max_vertex_attributes = 256}}});
  CHECK(report.diagnostics.size() == 200);
  CHECK(report.omitted == 249 + 6 - 200);
  CHECK(has_text(rules_in(report), repeat(" offset-alignment", 6)));
}
