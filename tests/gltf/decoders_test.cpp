// The streams were made from the values below by meshoptimizer's and Draco's own encoders, from npm.
#include <set>

#include "scene.hpp"

namespace scenes {

Json data_buffer(std::string_view digits) {
  return {{"uri", fmt::format("data:application/octet-stream;base64,{}", digits)},
          {"byteLength", digits.size() * 3 / 4}};
}

/// Adds a compressed view whose fallback is a placeholder, and gives the members of an accessor that reads it.
Json meshopt_view(Scene& scene, std::string_view digits, const char* mode, std::size_t count, std::size_t stride,
                  const char* filter = "NONE") {
  scene.json["buffers"][0] = {{"byteLength", 1000}};
  scene.json["buffers"].push_back(data_buffer(digits));
  const Json extension{{"buffer", scene.json["buffers"].size() - 1},
                       {"byteLength", digits.size() * 3 / 4},
                       {"mode", mode},
                       {"filter", filter},
                       {"count", count},
                       {"byteStride", stride}};
  scene.json["bufferViews"].push_back({{"buffer", 0},
                                       {"byteLength", count * stride},
                                       {"byteStride", stride},
                                       {"extensions", {{"EXT_meshopt_compression", extension}}}});
  return {{"bufferView", scene.json["bufferViews"].size() - 1}};
}

Scene meshopt_quad() {
  Scene scene;
  scene.attribute("POSITION") = scene.accessor(
      f32, "VEC3", 4,
      meshopt_view(scene, "oAAAAAEzAAAAgH8AAAEMAAAA/wEMAAAAfgAAAAEDAAAAfgAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA",
                   "ATTRIBUTES", 4, 12));
  scene.primitive()["indices"] =
      scene.accessor(u16, "SCALAR", 6, meshopt_view(scene, "4fAAAHaHVmd4qYZliWiYAWkAAA", "TRIANGLES", 6, 2));
  return scene;
}

constexpr std::string_view draco_digits =
    "RFJBQ08CAgEBAAAABAIBAgAAAR//ARH/AREC/wAAAAAAAQAJAwAAAgECAgMAAQEBAQEAAwMBMAEQAwAogpgEAAAAAP8/"
    "AAAAAAAAAAAAAAAAAAAAAIA/"
    "DgEBAQADAwEwARADACiCmAQAAAAA/wAAAA";

Scene draco_quad() {
  Scene scene;
  scene.json["buffers"][0] = data_buffer(draco_digits);
  scene.json["bufferViews"][0] = {{"buffer", 0}, {"byteLength", 112}};
  scene.attribute("POSITION") = scene.accessor(f32, "VEC3", 4);
  scene.attribute("COLOR_0") = scene.accessor(u8, "VEC3", 4, {{"normalized", true}});
  scene.primitive()["indices"] = scene.accessor(u8, "SCALAR", 6);
  scene.primitive()["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", 0},
                                                                   {"attributes", {{"POSITION", 0}, {"COLOR_0", 1}}}};
  return scene;
}

TEST_CASE("a compressed mesh with no decoder names the package") {
  for (const auto& [scene, package] :
       {std::pair(meshopt_quad(), "libmeshoptimizer-dev"), std::pair(draco_quad(), "libdraco-dev")}) {
    const vl::Report report = scene.repack().report;
    REQUIRE(rules_in(report) == "gltf-needs-decoding");
    CHECK(has_text(report.diagnostics[0].help, package));
  }
}

TEST_CASE("a fallback is repacked with no decoder") {
  Scene scene = triangle().with("/bufferViews/0/extensions/EXT_meshopt_compression", Json::object());
  scene.primitive()["extensions"]["KHR_draco_mesh_compression"]["attributes"]["POSITION"] = 0;
  CHECK(scene.repack().bytes == triangle().binary);
}

#ifdef HAS_MESHOPTIMIZER
TEST_CASE("meshopt's modes and filters are decoded") {
  Scene scene = meshopt_quad();
  scene.attribute("_EXP") = scene.accessor(
      f32, "VEC3", 4,
      meshopt_view(
          scene,
          "oAABMwAAAIB/AAExAAAAzAABDwAAAEBAAAExAAAAzAABAwAAAEAAATEAAADMAAAAAAAAAAAAAAAAAAAAAAAAAAAAAACNAAAAjQAAAI0",
          "ATTRIBUTES", 4, 12, "EXPONENTIAL"));
  scene.attribute("_OCT") =
      scene.accessor(i8, "VEC3", 4,
                     meshopt_view(scene, "oAE/AAAA/f79AT8AAAD9A/0AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAB/AH8A",
                                  "ATTRIBUTES", 4, 4, "OCTAHEDRAL"));
  scene.attribute("_QUAT") =
      scene.accessor(i16, "VEC4", 4,
                     meshopt_view(scene, "oAAAAAAAAAEqAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAPx/", "ATTRIBUTES",
                                  4, 8, "QUATERNION"));
  scene.primitive(1) = scene.primitive();
  scene.primitive(1)["indices"] =
      scene.accessor(u16, "SCALAR", 6, meshopt_view(scene, "0QAEBAYIBAAAAAA", "INDICES", 6, 2));

  // The second has a fallback that is not there.
  for (const Scene& variant : {scene, scene.with("/buffers/0/uri", "fallback.bin")}) {
    const Repacked result = variant.repack({.decoders = vl::mesh_decoders()});
    CHECK(result.values("POSITION", 3) == Numbers{0, 0, 0, 2, 0, 0, 2, 1, 0, 0, 1, 0.5});
    CHECK(result.values("_EXP", 3) == Numbers{0, 0, 0, 2, 0, 0, 2, 1, 0, 0, 1, 0.5});
    CHECK(result.values("_OCT", 3) == Numbers{127, 0, 0, 0, -127, 0, 0, 0, -127, 0, 0, 127});
    CHECK(result.values("_QUAT", 2) == Numbers{32767, 0, 0, 32767, 0, 0, 0, 0});
    CHECK(result.indices(0) == Indices{0, 1, 2, 0, 2, 3});
    CHECK(result.indices(1) == Indices{0, 1, 2, 0, 2, 3});
  }
}

TEST_CASE("a meshopt stream that breaks the extension is a diagnostic") {
  const vl::GltfRepackOptions options{.decoders = vl::mesh_decoders()};
  const std::pair<const char*, Json> faults[] = {{"count", 5},          {"byteLength", 65}, {"byteLength", 67},
                                                 {"byteLength", 0},     {"byteOffset", 1},  {"buffer", 9},
                                                 {"mode", "TRIANGLES"}, {"mode", "ZIP"},    {"filter", "QUATERNION"}};
  for (const auto& [key, value] : faults) {
    const std::string pointer = fmt::format("/bufferViews/0/extensions/EXT_meshopt_compression/{}", key);
    INFO(pointer);
    CHECK(meshopt_quad().with(pointer.c_str(), value).rules(options) == "invalid-document");
  }
  const auto inflated = [&](std::uint64_t count) {
    return meshopt_quad()
        .with("/buffers/0/byteLength", 12 * count)
        .with("/bufferViews/0/byteLength", 12 * count)
        .with("/bufferViews/0/extensions/EXT_meshopt_compression/count", count)
        .rules(options);
  };
  CHECK(inflated(100'000'000) == "invalid-document");
  CHECK(inflated(1'000'000'000) == "input-limit");
}
#endif

#ifdef HAS_DRACO
TEST_CASE("a Draco stream is decoded, whatever counts its accessors have") {
  const Scene stale =
      draco_quad().with("/accessors/0/count", 6).with("/accessors/1/count", 6).with("/accessors/2/count", 9);
  for (const Scene& scene : {draco_quad(), stale, draco_quad().with("/meshes/0/primitives/0/mode", 5)}) {
    const Repacked result = scene.repack({.decoders = vl::mesh_decoders()});
    CHECK(result.layout() == "|16 POSITION:float32x3@0 COLOR_0:unorm8x4@1");
    CHECK(result.pipeline().primitive.topology == vl::Topology::triangle_list);
    const Numbers points = result.values("POSITION", 3);
    CHECK(points.size() == 12);
    CHECK(result.values("COLOR_0", 3) == points);

    // The encoder may reorder the triangles, and start each at any corner. Here a point's digits are its name.
    std::multiset<std::string> triangles;
    const Indices indices = result.indices();
    for (std::size_t first = 0; first < indices.size(); first += 3) {
      std::vector<std::string> corners;
      for (const std::uint32_t at : std::span(indices).subspan(first, 3))
        corners.push_back(
            fmt::format("{:.0f}{:.0f}{:.0f}", points.at(3 * at), points.at(3 * at + 1), points.at(3 * at + 2)));
      std::rotate(corners.begin(), std::min_element(corners.begin(), corners.end()), corners.end());
      triangles.insert(fmt::format("{} {} {}", corners[0], corners[1], corners[2]));
    }
    CHECK(triangles == std::multiset<std::string>{"000 100 110", "000 110 011"});
  }
}

TEST_CASE("a Draco stream that is cut short or does not fit its primitive is a diagnostic") {
  const vl::GltfRepackOptions options{.decoders = vl::mesh_decoders()};
  for (std::size_t size = 0; size < 108; size += 3)
    CHECK(draco_quad().with("/bufferViews/0/byteLength", size).rules(options) == "invalid-document");
  CHECK(draco_quad()
            .with("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression/attributes/POSITION", 2)
            .rules(options) == "invalid-document");
  CHECK(draco_quad().with("/accessors/0/type", "VEC4").rules(options) == "invalid-document");
  // The header of a stream with a billion triangles.
  const Scene inflated =
      draco_quad().with("/buffers/0", data_buffer("RFJBQ08CAgEBAAAAgJTr3AOAlOvcAwGAlOvcAwAA" + repeat("A", 112)));
  CHECK(has_text(vl::to_string(inflated.repack(options).report), "far more than the accessors"));
  CHECK(inflated.with("/accessors/2/count", 999'999'999).rules(options) == "input-limit");
  Scene mixed = draco_quad();
  mixed.attribute("_ID") = mixed.accessor(f32, "SCALAR", 4);
  CHECK(mixed.repack(options).values("_ID", 1) == Numbers(4));
  CHECK(
      mixed.with("/accessors/0/count", 5).with("/accessors/1/count", 5).with("/accessors/3/count", 5).rules(options) ==
      "invalid-document");
}
#endif

}  // namespace scenes
