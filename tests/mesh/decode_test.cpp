#include <cmath>
#include <vertexlint/decode.hpp>

#include "../support/testing.hpp"

namespace {

vl::Components decoded(Format format, std::vector<std::uint8_t> bytes) {
  return vl::decode(format, std::as_bytes(std::span(bytes))).value();
}

}  // namespace

// tests/wgpu compares every format with a real implementation. These values follow from the specification.
TEST_CASE("decoding fills and scales and swizzles") {
  CHECK(decoded(Format::uint8, {200}) == vl::Components{200, 0, 0, 1});
  CHECK(decoded(Format::sint16x2, {0xFE, 0xFF, 0x00, 0x80}) == vl::Components{-2, -32768, 0, 1});
  CHECK(decoded(Format::uint32, {0xFF, 0xFF, 0xFF, 0xFF}) == vl::Components{4294967295, 0, 0, 1});
  CHECK(decoded(Format::snorm8x4, {0x80, 0x81, 0x7F, 0}) == vl::Components{-1, -1, 1, 0});
  CHECK(decoded(Format::unorm8x4_bgra, {255, 0, 51, 0}) == vl::Components{0.2F, 0, 1, 0});
  CHECK(decoded(Format::unorm10_10_10_2, {0xFF, 0x03, 0xF0, 0xFF}) == vl::Components{1, 0, 1, 1});
  CHECK(decoded(Format::snorm10_10_10_2, {0xFF, 0x01, 0x08, 0x80}) == vl::Components{1, -1, 0, -1});
  CHECK(decoded(Format::float16x4, {0x00, 0x3C, 0xFF, 0xFB, 0x01, 0x00, 0x00, 0x7C}) ==
        vl::Components{1, -65504, 0x1p-24, HUGE_VAL});
  CHECK(std::isnan(decoded(Format::float16, {0x01, 0x7E})[0]));
}

TEST_CASE("decoding steps per vertex or per instance and stops at the end") {
  const std::uint8_t bytes[] = {1, 0, 0, 0, 2, 0, 0, 0, 3};
  const std::span<const std::byte> bound[] = {std::as_bytes(std::span(bytes)), std::as_bytes(std::span(bytes))};
  const auto per_vertex = vl::pack({Format::uint8});
  const auto per_instance = vl::pack({Format::uint16}).per_instance().at(1);
  const vl::VertexBufferLayout buffers[] = {per_vertex, per_instance};
  CHECK(vl::decode(buffers, bound, 2, 1)[0].value.value()[0] == 3);
  CHECK(vl::decode(buffers, bound, 2, 1)[1].value.value()[0] == 2);
  CHECK_FALSE(vl::decode(buffers, bound, 0, 2)[1].value);
  CHECK_FALSE(vl::decode(buffers, bound, largest / 4 + 1)[0].value);
  CHECK_FALSE(vl::decode(buffers, std::span(bound).first(1), 0)[1].value);
}

TEST_CASE("a run of vertices is decoded from the range that the pipeline binds") {
  const vl::Document document = vl::read_document({"a.json", R"({
    "arrayStride": 4, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "uint8"}],
    "draws": [{"vertexBuffers": [{"bufferSize": 100, "offset": 8, "size": 12}], "vertexCount": 3},
              {"vertexBuffers": [{"bufferSize": 100, "offset": 40, "size": 4}], "vertexCount": 1}]})"});
  // Each byte holds its own offset, and -1 stands for no value.
  const auto values = [&](vl::SlotBuffer buffer, vl::VertexSelection vertices) {
    const auto read = [](std::size_t /*slot*/, std::uint64_t offset, std::span<std::byte> bytes) {
      bytes[0] = static_cast<std::byte>(offset);
      return true;
    };
    std::vector<double> list;
    for (const auto& vertex : vl::decode_vertices(document.pipelines.at(0), {&buffer, 1}, read, vertices))
      list.push_back(vertex.at(0).value.value_or(vl::Components{-1})[0]);
    return list;
  };
  CHECK(values({100}, {}) == std::vector<double>{8, 12, 16});
  CHECK(values({100}, {.draw = 1}) == std::vector<double>{40});
  CHECK(values({100}, {.draw = 2}) == std::vector<double>{-1});
  CHECK(values({13}, {}) == std::vector<double>{8, 12});
  CHECK(values({100}, {.first = 2, .count = 2}) == std::vector<double>{16, -1});
  CHECK(values({100, 92}, {}) == std::vector<double>{92, 96});
  CHECK(values({100, 0}, {}).size() == 16);
  CHECK(values({100}, {.first = largest, .count = 2}) == std::vector<double>{-1, -1});
}
