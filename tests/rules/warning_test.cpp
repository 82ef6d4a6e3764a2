#include "../support/testing.hpp"

TEST_CASE("attribute-overlap counts only the components that a shader declares") {
  const std::vector<vl::VertexAttribute> widened{{Format::unorm16x4, 0, 0}, {Format::unorm16, 6, 1}};
  const vl::ShaderModule three = vl::read_wgsl(vertex_shader("@location(0) a: vec3f, @location(1) b: f32"));
  const vl::ShaderModule four = vl::read_wgsl(vertex_shader("@location(0) a: vec4f, @location(1) b: f32"));
  CHECK(rules_of(8, widened) == "attribute-overlap");
  CHECK(rules_of(8, widened, {.shader = three.vertex()}).empty());
  CHECK(rules_of(8, widened, {.shader = four.vertex()}) == "attribute-overlap");
}

TEST_CASE("two attributes that read one member are told apart") {
  struct Vertex {
    float color[2];
    float uv[2];
  };
  const vl::VertexAttribute attributes[] = {{Format::float32x2, 0, 0}, {Format::float32x2, 0, 1}};
  const vl::Report report = vl::validate(
      vl::VertexBufferLayout{.array_stride = 16, .attributes = attributes},
      vl::read_wgsl(vertex_shader("@location(0) color: vec2f, @location(1) uv: vec2f")), VERTEXLINT_STRUCT(Vertex));
  const auto overlap = std::ranges::find(report.diagnostics, Rule::attribute_overlap, &vl::Diagnostic::rule);
  REQUIRE(overlap != report.diagnostics.end());
  CHECK(overlap->message.find("\"color\" shares") == std::string::npos);
}

TEST_CASE("levels change the severity and never the verdict") {
  std::vector<vl::VertexAttribute> attributes{{Format::float32, 0, 0}, {Format::float32, 0, 1}};
  const vl::VertexBufferLayout buffer{.array_stride = 4, .attributes = attributes};
  const vl::Options denied{.levels = vl::Levels().allow(Rule::attribute_overlap).deny(Rule::attribute_overlap)};
  CHECK_THAT(vl::validate(buffer), IsValid() && Breaks(Rule::attribute_overlap));
  CHECK_THAT(vl::validate(buffer), !vl::catch2::IsClean());
  CHECK_FALSE(vl::is_valid(buffer, denied));
  CHECK(vl::validate(buffer, denied).verdict == vl::Verdict::accepted);
  attributes[0].allow = Rule::attribute_overlap;
  CHECK(vl::is_valid(buffer, denied));
  CHECK_THAT(vl::validate(buffer), vl::catch2::IsClean());
  CHECK(rules_of(2, {}, {.levels = vl::Levels().allow(Rule::stride_alignment)}) == "stride-alignment");
}

TEST_CASE("zero-stride spares a constant beside a buffer that advances") {
  const auto moving = vl::pack({Format::float32x3});
  auto constant = vl::pack({Format::float32x4}).at(1);
  constant.array_stride = 0;
  CHECK(rules_in(vl::validate(constant)) == "zero-stride");
  CHECK(rules_in(vl::validate(constant.per_instance())).empty());
  CHECK(rules_in(vl::validate(std::array<vl::VertexBufferLayout, 2>{moving, constant})).empty());
}

TEST_CASE("name-mismatch reports a swap once") {
  const vl::ShaderModule module = vl::read_wgsl(R"(
    struct Out { @builtin(position) p: vec4f, @location(0) a: f32, @location(1) b: f32 }
    @vertex fn vs(@location(0) a: f32, @location(1) b: f32) -> Out {}
    @fragment fn fs(@location(0) b: f32, @location(1) a: f32) {})");
  CHECK(rules_of(8, {{Format::float32, 0, 1, "a"}, {Format::float32, 4, 0, "b"}}, {.shader = module.vertex()}) ==
        "name-mismatch");
  CHECK(rules_of(8, {{Format::float32, 0, 0, "a"}, {Format::float32, 4, 1, "b"}},
                 {.shader = module.vertex(), .fragment = module.fragment()}) == "name-mismatch");
}

TEST_CASE("data-mismatch finds streams that are bound in another order") {
  const auto position = vl::pack({{Format::float32x3, "position"}});
  const auto normal = vl::pack({{Format::float32x3, "normal"}}).at(1);
  const vl::VertexBufferLayout data[] = {normal, position};
  CHECK(rules_in(vl::validate({normal, position}, {.data = data})).empty());
  CHECK(rules_in(vl::validate({position, normal}, {.data = data})) == "data-mismatch data-mismatch");
}

TEST_CASE("the warnings that are off by default") {
  const vl::ShaderModule module = vl::read_wgsl(vertex_shader("@location(0) a: vec4f"));
  const vl::Options on{
      .shader = module.vertex(),
      .levels = vl::Levels().warn({Rule::unused_attribute, Rule::component_filled, Rule::portability})};
  const std::vector<vl::VertexAttribute> all{{Format::float32x2, 0, 0}, {Format::unorm8x4_bgra, 8, 1}};
  CHECK(rules_of(12, all, {.shader = module.vertex()}).empty());
  CHECK(rules_of(12, all, on) == "component-filled unused-attribute portability");
  CHECK(rules_of(12, {{Format::float32x3}}, on).empty());
}

TEST_CASE("the required size leaves out the last padding and cannot overflow") {
  const vl::VertexAttribute attributes[] = {{Format::float32x3, 4}};
  const vl::VertexBufferLayout buffer{.array_stride = 32, .attributes = attributes};
  CHECK(vl::required_size(buffer, 0) == 0);
  CHECK(vl::required_size(buffer, 3) == 80);
  CHECK(vl::required_size(buffer, largest) == largest);

  for (const std::uint64_t size : {79U, 80U}) {
    const vl::BufferBinding bound[] = {{.buffer_size = size}};
    const vl::Draw draws[] = {{.vertex_buffers = bound, .vertex_count = 3}};
    CHECK(rules_in(vl::validate(buffer, {.draws = draws})) == (size == 80 ? "" : "draw-out-of-bounds"));
  }
}

TEST_CASE("index-out-of-range follows baseVertex and primitive restart") {
  const auto rules = [](std::vector<std::uint16_t> indices, std::int32_t base, vl::PrimitiveState primitive = {}) {
    const vl::BufferBinding three_vertices[] = {{.buffer_size = 12}};
    const vl::Draw draws[] = {{.vertex_buffers = three_vertices,
                               .index_buffer = {.buffer_size = 6},
                               .index_data = std::as_bytes(std::span(indices)),
                               .index_count = 3,
                               .base_vertex = base}};
    return rules_of(4, {{Format::float32}}, {.primitive = primitive, .draws = draws});
  };
  CHECK(rules({0, 1, 2}, 0).empty());
  CHECK(rules({0, 1, 3}, 0) == "index-out-of-range");
  CHECK(rules({0, 1, 2}, 1) == "index-out-of-range");
  CHECK(rules({1, 2, 3}, -1).empty());
  CHECK(rules({0, 1, 2}, -1) == "index-out-of-range");
  CHECK(rules({0, 0xFFFF, 2}, 0) == "index-out-of-range");
  CHECK(rules({0, 0xFFFF, 2}, 0, {vl::Topology::triangle_strip, vl::IndexFormat::uint16}).empty());
}

TEST_CASE("step-mode-mismatch works out the vertex count of an indexed draw") {
  const auto rules = [](std::uint32_t instances, std::vector<std::uint16_t> indices) {
    const vl::BufferBinding one_each[] = {{.buffer_size = std::uint64_t{4} * instances}};
    const vl::Draw draws[] = {{.vertex_buffers = one_each,
                               .index_buffer = {.buffer_size = 12},
                               .index_data = std::as_bytes(std::span(indices)),
                               .index_count = 6,
                               .instance_count = instances}};
    return rules_of(4, {{Format::float32}}, {.draws = draws});
  };
  CHECK(rules(4, {}).empty());
  CHECK(rules(6, {}).empty());
  CHECK(rules(7, {}) == "step-mode-mismatch");
  CHECK(rules(4, {0, 1, 2, 2, 1, 3}).empty());
  CHECK(rules(5, {0, 1, 2, 2, 1, 3}) == "step-mode-mismatch");
}

TEST_CASE("a fragment input's location is not confused with a vertex input's") {
  const vl::ShaderModule module =
      vl::read_wgsl(vertex_shader("@location(1) uv: vec2f") + "@fragment fn fs(@location(1) uv: vec2f) {}");
  const vl::Report report =
      vl::validate(vl::pack({Format::float32x2}).at(1), {.shader = module.vertex(), .fragment = module.fragment()});
  REQUIRE(rules_in(report) == "interstage-missing");
  CHECK(has_text(report.diagnostics[0].message, "fragment input \"uv\""));
  CHECK(has_text(report.diagnostics[0].message, "vertex output"));
}
