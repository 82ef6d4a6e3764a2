#include <unordered_set>

#include "../support/testing.hpp"

TEST_CASE("formats match the specification's table") {
  // Name, family, components and bytes, from the table under "Vertex Formats".
  std::istringstream table(R"(
    uint8 u 1 1     uint8x2 u 2 2     uint8x4 u 4 4     sint8 i 1 1     sint8x2 i 2 2     sint8x4 i 4 4
    unorm8 f 1 1    unorm8x2 f 2 2    unorm8x4 f 4 4    snorm8 f 1 1    snorm8x2 f 2 2    snorm8x4 f 4 4
    uint16 u 1 2    uint16x2 u 2 4    uint16x4 u 4 8    sint16 i 1 2    sint16x2 i 2 4    sint16x4 i 4 8
    unorm16 f 1 2   unorm16x2 f 2 4   unorm16x4 f 4 8   snorm16 f 1 2   snorm16x2 f 2 4   snorm16x4 f 4 8
    float16 f 1 2   float16x2 f 2 4   float16x4 f 4 8
    float32 f 1 4   float32x2 f 2 8   float32x3 f 3 12  float32x4 f 4 16
    uint32 u 1 4    uint32x2 u 2 8    uint32x3 u 3 12   uint32x4 u 4 16
    sint32 i 1 4    sint32x2 i 2 8    sint32x3 i 3 12   sint32x4 i 4 16
    unorm10-10-10-2 f 4 4   unorm8x4-bgra f 4 4   snorm10-10-10-2 f 4 4)");
  const std::map<char, vl::Family> families{
      {'u', vl::Family::uint}, {'i', vl::Family::sint}, {'f', vl::Family::floating}};
  std::string name;
  char family = 0;
  int components = 0;
  int size = 0;
  std::uint32_t count = 0;
  while (table >> name >> family >> components >> size) {
    CAPTURE(name);
    const auto format = static_cast<Format>(++count);
    CHECK(vl::parse_format(name) == format);
    CHECK(vl::name(format) == name);
    CHECK(vl::info(format).family() == families.at(family));
    CHECK(vl::info(format).components == components);
    CHECK(vl::info(format).size == size);
  }
  CHECK(count == 42);
  CHECK(std::size(vl::all_formats) == 42);
  CHECK_FALSE(vl::parse_format("unorm8x3"));
}

TEST_CASE("a view refuses a temporary") {
  using Attributes = vl::View<vl::VertexAttribute>;
  STATIC_REQUIRE(std::is_constructible_v<Attributes, std::vector<vl::VertexAttribute>&>);
  STATIC_REQUIRE(std::is_constructible_v<Attributes, std::span<const vl::VertexAttribute>>);
  STATIC_REQUIRE_FALSE(std::is_constructible_v<Attributes, std::vector<vl::VertexAttribute>>);
  STATIC_REQUIRE_FALSE(std::is_constructible_v<Attributes, std::array<vl::VertexAttribute, 2>>);
}

TEST_CASE("owned layouts outlive their source and key a cache") {
  const auto make = [](std::uint64_t offset, const std::string& label) {
    const std::vector<vl::VertexAttribute> attributes{{Format::float32, offset, 0, label}};
    const vl::VertexBufferLayout buffers[] = {{.array_stride = 8, .attributes = attributes}, vl::unused_slot};
    return vl::Layouts(buffers);
  };
  const vl::Layouts first = make(0, "a label that is too long for a small string");
  CHECK(first[0].attributes[0].label == "a label that is too long for a small string");
  const std::unordered_set<vl::Layouts, vl::LayoutHash, vl::LayoutEqual> cache{first, make(0, "other"),
                                                                               make(4, "other")};
  CHECK(cache.size() == 2);
  const vl::VertexBufferLayout empty[1] = {};
  CHECK_FALSE(vl::LayoutEqual()(empty, {&vl::unused_slot, 1}));
}
