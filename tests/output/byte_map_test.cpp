#include <vertexlint/byte_map.hpp>

#include "../support/testing.hpp"

TEST_CASE("the byte map has components and padding and overlaps and overruns") {
  const vl::VertexAttribute attributes[] = {
      {Format::unorm8x4_bgra, 0, 0}, {Format::float32x2, 8, 1}, {Format::float32x2, 12, 2}};
  const vl::VertexBufferLayout buffers[] = {{.array_stride = 16, .attributes = attributes}};
  const vl::ShaderModule module = vl::read_wgsl(vertex_shader("@location(1) uv: vec2f"));
  const vl::ByteMap map = vl::map_bytes(buffers, module.vertex());
  std::string runs;
  for (const vl::ByteRun& run : map.buffers.at(0).runs)
    runs +=
        fmt::format("{}-{}:{}{}{} ", run.begin, run.end, run.attributes.size(), run.components, run.overrun ? "!" : "");
  CHECK(runs == "0-1:1z 1-2:1y 2-3:1x 3-4:1w 4-8:0 8-12:1x 12-16:2y 16-20:1y! ");
  CHECK(map.buffers[0].attributes[1].input_name == "uv");
  CHECK_FALSE(map.buffers[0].attributes[2].input_type);
}

TEST_CASE("a picture stays small whatever the numbers and labels") {
  const std::string label(5000, 'w');
  for (const std::uint64_t stride : {std::uint64_t{0}, std::uint64_t{2048}, largest}) {
    const vl::VertexAttribute attributes[] = {
        {Format::float32x4, 0, 0, label}, {Format::undefined, 1000}, {Format::uint32x4, largest - 5}};
    const vl::VertexBufferLayout buffers[] = {
        {.array_stride = stride, .attributes = attributes, .label = label}, vl::unused_slot, {}};
    CHECK(vl::to_string(vl::map_bytes(buffers)).size() < 2000);
    CHECK(vl::to_svg(vl::map_bytes(buffers)).size() < 8000);
  }
}
