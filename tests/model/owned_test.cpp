#include "../support/testing.hpp"

namespace {

vl::Layouts position_and_uv() {
  const std::string position = "a position, with a label too long for a small string";
  const vl::VertexAttribute attributes[] = {{Format::float32x3, 0, 0, position}, {Format::float32x2, 12, 1, "uv"}};
  return vl::Layouts{{.array_stride = 20, .attributes = attributes}};
}

TEST_CASE("layouts are edited in place, and a copy keeps what it had") {
  vl::Layouts buffers = position_and_uv();
  const vl::Layouts before = buffers;
  buffers[0].array_stride = 24;
  buffers.attributes(0)[1].offset = 16;
  buffers.attributes(0)[1].label = buffers.keep(std::string(40, 'u'));
  buffers.add_attribute(0, {Format::unorm8x4, 12, 2, std::string(40, 'c').c_str()});
  buffers.remove_attribute(0, 0);
  buffers.push_back(vl::unused_slot);
  buffers.push_back(before[0]);
  buffers.erase(1);

  const vl::VertexAttribute edited[] = {{Format::float32x2, 16, 1}, {Format::unorm8x4, 12, 2}};
  CHECK(vl::LayoutEqual()(buffers, vl::Layouts{{.array_stride = 24, .attributes = edited}, before[0]}));
  CHECK(buffers[0].attributes[0].label == std::string(40, 'u'));
  CHECK(buffers[0].attributes[1].label == std::string(40, 'c'));
  CHECK(vl::LayoutEqual()(before, position_and_uv()));
}

TEST_CASE("editing a slot changes no array that was assigned to it") {
  static constexpr vl::VertexAttribute constant[] = {{Format::float32, 0, 7}};
  vl::Layouts buffers = position_and_uv();
  buffers.push_back({});
  buffers[1] = buffers[0];
  buffers.attributes(1)[0].offset = 4;
  CHECK(buffers[0].attributes[0].offset == 0);
  buffers[1].attributes = constant;
  buffers.attributes(1)[0].offset = 4;
  CHECK((buffers[1].attributes[0].offset == 4 && constant[0].offset == 0));
}

}  // namespace
