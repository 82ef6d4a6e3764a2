#include <vertexlint/plan.hpp>

#include "../support/testing.hpp"

TEST_CASE("a plan is valid and has the least padding") {
  for (std::uint32_t seed = 0; seed < 300; ++seed) {
    Dice dice(seed);
    std::vector<vl::PlanAttribute> attributes(1 + dice.below(8));
    for (std::uint32_t index = 0; index < attributes.size(); ++index)
      attributes[index] = {dice.format(), index, {}, static_cast<vl::VertexStepMode>(dice.below(2))};
    const vl::Plan plan = vl::plan_layout(attributes, {.streams = static_cast<vl::Streams>(seed % 3)});
    REQUIRE(rules_in(vl::validate(plan.buffers)).empty());
    std::size_t placed = 0;
    for (const vl::VertexBufferLayout& buffer : plan.buffers) {
      std::uint64_t used = 0;
      for (const vl::VertexAttribute& attribute : buffer.attributes) {
        REQUIRE(attributes[attribute.shader_location].step_mode == buffer.step_mode);
        used += vl::info(attribute.format).size;
        ++placed;
      }
      REQUIRE(buffer.array_stride - used < 4);
    }
    REQUIRE(placed == attributes.size());
  }
}

TEST_CASE("splitting the position off lets a depth pass fetch 12 bytes instead of 32") {
  const vl::ShaderModule lit = vl::read_wgsl(
      vertex_shader("@location(0) uv: vec2f, @location(1) normal: vec3f, @location(2) inPosition: vec3f"));
  const vl::ShaderModule depth = vl::read_wgsl(vertex_shader("@location(2) p: vec3f"));
  const std::vector<vl::PlanAttribute> attributes = vl::attributes_for(lit.vertex());
  CHECK(vl::bytes_per_vertex(vl::plan_layout(attributes).buffers, depth.vertex()) == 32);
  CHECK(vl::bytes_per_vertex(vl::plan_layout(attributes, {.streams = vl::Streams::position_split}).buffers,
                             depth.vertex()) == 12);
  const vl::Plan unnamed = vl::plan_layout(std::span(attributes).first(2), {.streams = vl::Streams::position_split});
  CHECK(unnamed.buffers[0].attributes[0].label == "uv");
}

TEST_CASE("the position is found by any name that says so") {
  const auto split_off = [](std::string_view first, std::string_view second) {
    const vl::PlanAttribute attributes[] = {{Format::float32x3, 0, first}, {Format::float32x3, 1, second}};
    return vl::plan_layout(attributes, {.streams = vl::Streams::position_split})
        .buffers[0]
        .attributes[0]
        .shader_location;
  };
  for (const char* name : {"local_position", "worldPos", "position0", "positionOS", "aVertexPosition", "pos_radius"})
    CHECK(split_off("uv", name) == 1);
  CHECK(split_off("previous_position", "position") == 1);
  CHECK(split_off("uv", "pose") == 0);
}

TEST_CASE("a plan that cannot fit says why") {
  std::vector<vl::PlanAttribute> attributes(17);
  for (std::uint32_t index = 0; index < 17; ++index) attributes[index] = {Format::float32, index};
  CHECK(rules_in(vl::plan_layout(attributes).report) == "too-many-attributes");
  const vl::Plan separate = vl::plan_layout(std::span(attributes).first(9), {.streams = vl::Streams::separate});
  CHECK(has_text(vl::to_string(separate.report), "the separate plan needs 9 buffers"));
  CHECK(separate.buffers.empty());
  const vl::ShaderModule module = vl::read_wgsl(vertex_shader("@location(0) id: u32"));
  CHECK(rules_in(vl::plan_layout(std::span(attributes).first(1), {.passes = {module.vertex()}}).report) ==
        "type-mismatch");
}
