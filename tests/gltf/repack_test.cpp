#include <numeric>
#include <vertexlint/core/input_limits.hpp>

#include "glb.hpp"
#include "scene.hpp"

namespace scenes {

constexpr auto positions = vl::pack({{Format::float32x3, "position"}});

/// The corners of each shape, by the equations of the glTF specification.
Indices corners_of(std::uint32_t mode, const Indices& v) {
  Indices corners;
  const auto add = [&](std::initializer_list<std::uint32_t> shape) { corners.insert(corners.end(), shape); };
  for (std::size_t i = 0; i < v.size(); ++i) {
    if (mode == 0) add({v[i]});
    if (mode == 1 && 2 * i + 1 < v.size()) add({v[2 * i], v[2 * i + 1]});
    if (mode == 2 && v.size() > 1) add({v[i], v[(i + 1) % v.size()]});
    if (mode == 3 && i + 1 < v.size()) add({v[i], v[i + 1]});
    if (mode == 4 && 3 * i + 2 < v.size()) add({v[3 * i], v[3 * i + 1], v[3 * i + 2]});
    if (mode == 5 && i + 2 < v.size()) add({v[i], v[i + 1 + i % 2], v[i + 2 - i % 2]});
    if (mode == 6 && i + 2 < v.size()) add({v[i + 1], v[i + 2], v[0]});
  }
  return corners;
}

Indices corners_drawn(const Repacked& result) {
  constexpr std::uint32_t modes[] = {0, 1, 3, 4, 5};
  const vl::PrimitiveState& state = result.pipeline().primitive;
  std::vector<Indices> runs(1);
  for (const std::uint32_t index : result.indices()) {
    if (state.strip_index_format &&
        index == (state.strip_index_format == vl::IndexFormat::uint16 ? 0xFFFF : 0xFFFFFFFF)) {
      runs.emplace_back();
    } else {
      runs.back().push_back(index);
    }
  }
  Indices corners;
  for (const Indices& run : runs) {
    const Indices more = corners_of(modes[static_cast<std::size_t>(state.topology)], run);
    corners.insert(corners.end(), more.begin(), more.end());
  }
  return corners;
}

TEST_CASE("a repacked mesh keeps each format, or takes the nearest") {
  Scene scene;
  scene.attribute("POSITION") = scene.packed<std::int16_t>(i16, 3, {1, -2, 3, 4, 5, -6});
  scene.attribute("COLOR_0") = scene.packed<std::uint8_t>(u8, 3, {255, 0, 255, 0, 255, 0}, true);
  scene.attribute("_ID") = scene.packed<std::uint8_t>(u8, 1, {7, 8});
  scene.attribute("_TIME") = scene.packed<double>(f64, 1, {0.5, 1e9});
  scene.attribute("_WIDE") = scene.packed<std::uint32_t>(u32, 1, {0, 0xFFFFFFFF}, true);
  scene.attribute("_M") = scene.accessor(
      i8, "MAT2", 2, {{"bufferView", scene.view<std::int8_t>({1, 2, 9, 9, 3, 4, 9, 9, 5, 6, 9, 9, 7, 8})}});
  const Repacked result = scene.repack();
  CHECK(result.layout() ==
        "|28 POSITION:sint16x4@0 COLOR_0:unorm8x4@1 _TIME:float32@5 _WIDE:float32@6 _M[0]:sint8x2@3 _M[1]:sint8x2@4 "
        "_ID:uint8@2");
  CHECK(result.values("POSITION", 4) == Numbers{1, -2, 3, 1, 4, 5, -6, 1});
  CHECK(result.values("COLOR_0", 4) == Numbers{1, 0, 1, 1, 0, 1, 0, 1});
  CHECK(result.values("_ID", 1) == Numbers{7, 8});
  CHECK(result.values("_TIME", 1) == Numbers{0.5, 1e9});
  CHECK(result.values("_WIDE", 1) == Numbers{0, 1});
  CHECK(result.values("_M[1]", 2) == Numbers{3, 4, 7, 8});
  CHECK(result.bytes.substr(25, 3) == std::string(3, '\0'));
  CHECK(result.draw().label == "/meshes/0/primitives/0");
}

TEST_CASE("strides, offsets and counts of buffers that WebGPU refuses are repacked") {
  Scene scene;
  std::vector<std::uint8_t> bytes(8000);
  std::iota(bytes.begin(), bytes.end(), 0);
  for (const std::size_t stride : {1U, 2U, 3U, 5U, 6U, 7U, 9U, 254U, 2047U}) {
    const std::size_t view = scene.view(bytes);
    scene.json["bufferViews"][view]["byteStride"] = stride;
    scene.attribute(fmt::format("_{}", stride).c_str()) =
        scene.accessor(u8, "SCALAR", 3, {{"bufferView", view}, {"byteOffset", 3}});
  }
  CHECK_THAT(vl::check_gltf({"a.gltf", scene.json.dump()}), Breaks(Rule::too_many_buffers));
  const Repacked result = scene.repack();
  CHECK(result.values("_5", 1) == Numbers{3, 8, 13});
  CHECK(result.values("_254", 1) == Numbers{3, 1, 255});
  CHECK(result.values("_2047", 1) == Numbers{3, 2050 % 256, 4097 % 256});
  CHECK(scene.rules({.gltf = {.device = {.limits = {.max_vertex_attributes = 8}}}}) == "too-many-attributes");
}

TEST_CASE("every glTF mode draws the same shapes with every topology of its kind") {
  Dice dice(15);
  constexpr int corners[] = {1, 2, 2, 2, 3, 3, 3};
  constexpr int topology_corners[] = {1, 2, 2, 3, 3};
  for (std::uint32_t round = 0; round < 7 * 6 * 8; ++round) {
    const std::uint32_t mode = round % 7;
    const std::uint32_t topology = round / 7 % 6;
    const std::size_t count = 1 + round / 42;
    const std::uint32_t width = dice.below(4);
    Indices indices(count);
    for (std::uint32_t at = 0; at < count; ++at) indices[at] = width == 0 ? at : 255 - dice.below(2) * dice.below(256);
    Scene scene;
    scene.attribute("POSITION") = scene.accessor(f32, "VEC3", width == 0 ? count : 256);
    scene.primitive()["mode"] = mode;
    if (width == 1)
      scene.primitive()["indices"] = scene.packed(u8, 1, std::vector<std::uint8_t>(indices.begin(), indices.end()));
    if (width == 2)
      scene.primitive()["indices"] = scene.packed(u16, 1, std::vector<std::uint16_t>(indices.begin(), indices.end()));
    if (width == 3) scene.primitive()["indices"] = scene.packed(u32, 1, indices);

    INFO(scene.json << " with topology " << topology);
    const bool has_pipeline = topology < 5;
    vl::GltfRepackOptions options;
    if (has_pipeline) options = for_pipeline({positions}, {static_cast<vl::Topology>(topology)});
    options.gltf.levels.warn(Rule::data_mismatch);
    const Repacked result = scene.repack(options);
    REQUIRE(corners_drawn(result) == corners_of(mode, indices));
    const bool fits = !has_pipeline || corners[mode] == topology_corners[topology];
    REQUIRE(rules_in(result.report) == (fits ? "" : "data-mismatch"));
    if (has_pipeline && fits) REQUIRE(result.pipeline().primitive.topology == static_cast<vl::Topology>(topology));
  }
}

TEST_CASE("vertex 65535 is never taken for a restart") {
  Scene scene;
  scene.attribute("POSITION") = scene.accessor(u8, "SCALAR", 65536);
  scene.primitive()["mode"] = 6;
  const Repacked fan = scene.repack();
  Indices in_order(65536);
  std::iota(in_order.begin(), in_order.end(), 0);
  CHECK((corners_drawn(fan) == corners_of(6, in_order)));

  scene.primitive()["mode"] = 5;
  scene.primitive()["indices"] = scene.packed<std::uint16_t>(u16, 1, {0, 65535, 1});
  CHECK(corners_drawn(scene.repack()) == Indices{0, 65535, 1});
  const auto narrow = for_pipeline({positions}, {vl::Topology::triangle_strip, vl::IndexFormat::uint16});
  CHECK(scene.rules(narrow) == "strip-index-format");
  scene.primitive()["indices"] = scene.packed<std::uint32_t>(u32, 1, {0, 65534, 1});
  CHECK(scene.repack(narrow).draw().index_format == vl::IndexFormat::uint16);
}

TEST_CASE("sparse values replace a view's, or zeros") {
  Scene scene;
  constexpr std::uint32_t count = 40'000;
  const Json sparse{
      {"count", 3},
      {"indices", {{"bufferView", scene.view<std::uint16_t>({1, 32'768, count - 1})}, {"componentType", u16}}},
      {"values", {{"bufferView", scene.view<float>({9, 5, 6, 7})}, {"byteOffset", 4}}}};
  scene.attribute("_A") = scene.accessor(f32, "SCALAR", count, {{"sparse", sparse}});
  scene.attribute("_B") = scene.accessor(
      f32, "SCALAR", count, {{"sparse", sparse}, {"bufferView", scene.view(std::vector<float>(count, 2))}});
  const Repacked result = scene.repack();
  for (const auto& [label, base] : {std::pair("_A", 0), std::pair("_B", 2)}) {
    Numbers expected(count, base);
    std::tie(expected[1], expected[32'768], expected.back()) = std::tuple(5, 6, 7);
    CHECK((result.values(label, 1) == expected));
  }
  CHECK(scene.with("/accessors/0/sparse/count", 4).rules() == "invalid-document invalid-document");
  CHECK(scene.with("/accessors/0/count", count - 1).with("/accessors/1/count", count - 1).rules() ==
        "invalid-document");
  CHECK(scene.with("/accessors/0/sparse/indices/componentType", u8).rules() == "invalid-document");
  CHECK(scene.with("/accessors/0/sparse/indices/componentType", f32).rules() == "invalid-document");
  CHECK(scene.with("/accessors/0/sparse", Json::object()).repack().report.verdict == vl::Verdict::unknown);
}

TEST_CASE("a buffer gives the same bytes from a file, a GLB or a data URI") {
  Scene scene;
  scene.view<std::uint8_t>({0xFF});
  scene.attribute("_A") = scene.packed<std::uint8_t>(u8, 1, {0xFF, 0xFF, 0xFB, 0xE0, 1, 2});
  const std::string expected = scene.repack().bytes;
  const auto embedded = [&](std::string_view uri) {
    std::string text = scene.json.dump();
    return repack_text({"a.gltf", text.replace(text.find("a.bin"), 5, uri)});
  };
  CHECK(embedded("data:application/octet-stream;base64,////++ABAg==").bytes == expected);
  CHECK(embedded(R"(data:application\/gltf-buffer;base64,\/\/\/\/++AB\r\nAg)").bytes == expected);
  CHECK(embedded("data:;base64,////++ABAg" + repeat("A", 10'000) + R"(\/A)").bytes == expected);
  for (const char* bad :
       {"data:;base64,////++AB", R"(data:;base64,\/\/\/\/++AB)", "data:;base64,////+!ABAg==", "data:,abcdefg"})
    CHECK(rules_in(embedded(bad).report) == "invalid-document");

  scene.json["buffers"][0].erase("uri");
  CHECK(scene.rules() == "gltf-needs-decoding");
  std::string glb = glb_of(scene.json.dump(), scene.binary);
  const std::size_t metadata = vl::glb_metadata_size(glb).value();
  const auto read = [&](const std::string& path, std::uint64_t offset, std::span<std::byte> bytes) {
    return path == "a.glb" && glb.copy(reinterpret_cast<char*>(bytes.data()), bytes.size(), offset) == bytes.size();
  };
  CHECK(repack_text({"a.glb", glb}).bytes == expected);
  CHECK(repack_text({"a.glb", glb.substr(0, metadata)}, {.read = read}).bytes == expected);
  glb[metadata] = 4;
  CHECK(rules_in(repack_text({"a.glb", glb}).report) == "invalid-document");
  glb[metadata] = 8;
  glb.resize(glb.size() - 4);
  CHECK(rules_in(repack_text({"a.glb", glb}).report) == "invalid-document");
  CHECK(rules_in(repack_text({"a.glb", glb.substr(0, metadata)}, {.read = read}).report) == "invalid-document");
}

TEST_CASE("a mesh is repacked into a pipeline's layout") {
  Scene scene = triangle();
  scene.attribute("TEXCOORD_1") = scene.packed<float>(f32, 2, {0, 1, 4, 0, -1, 1});
  scene.attribute("JOINTS_0") = scene.packed<std::uint16_t>(u16, 1, {0, 300, 2});
  const auto rest =
      vl::pack({{Format::unorm16x2, "lightmap"}, {Format::uint8, "bones"}, {Format::unorm8x4_bgra, "color"}}).at(1);
  const auto own = vl::pack({{Format::float32x2, "shift"}}).at(4).per_instance();
  vl::GltfRepackOptions options = for_pipeline({positions, vl::unused_slot, rest, own});
  options.gltf.mapping = {{"TEXCOORD_1", "lightmap"}};
  CHECK(scene.rules(options) == "missing-attribute");

  options.defaults = {{"COLOR_0", {1, 0, 0, 1}}};
  CHECK(scene.repack(options).pipelines.empty());
  options.gltf.levels.warn(Rule::repack_range);
  const Repacked result = scene.repack(options);
  CHECK(result.layout() ==
        "|12 POSITION:float32x3@0|0|12 TEXCOORD_1:unorm16x2@1 JOINTS_0:uint8@2 COLOR_0:unorm8x4-bgra@3|8 "
        "shift:float32x2@4");
  CHECK(result.values("TEXCOORD_1", 2) == Numbers{0, 1, 1, 0, 0, 1});
  CHECK(result.values("JOINTS_0", 1) == Numbers{0, 255, 2});
  CHECK(result.values("COLOR_0", 2) == Numbers{1, 0, 1, 0, 1, 0});
  CHECK(result.values("shift", 2) == Numbers{0, 0});
  CHECK(rules_in(result.report) == "repack-range repack-range");

  scene.primitive(1) = scene.primitive();
  scene.attribute("TEXCOORD_1", 1) = scene.packed<float>(f32, 2, {0, 9, 0, 0, 0, 0});
  const vl::Report both = scene.repack(options).report;
  REQUIRE(rules_in(both) == "repack-range repack-range");
  CHECK(has_text(both.diagnostics[1].message,
                 "3 values of \"TEXCOORD_1\" do not fit unorm16x2, and are clamped; the worst is 9"));
}

TEST_CASE("a pipeline that cannot hold a mesh gets no bytes") {
  const auto rules = [](std::uint64_t stride, const std::vector<vl::VertexAttribute>& attributes,
                        vl::VertexStepMode mode = {}) {
    Scene scene = triangle();
    scene.attribute("NORMAL") = scene.packed(f32, 3, std::vector<float>(9));
    const Repacked result = scene.repack(for_pipeline({{stride, mode, attributes}}));
    CHECK(result.bytes.empty());
    return rules_in(result.report);
  };
  CHECK(rules(12, {{Format::uint32x3, 0, 0, "position"}}) == "type-mismatch");
  CHECK(rules(0, {{Format::float32x3, 0, 0, "position"}}) == "invalid-value");
  CHECK(rules(8, {{Format::float32x3, 0, 0, "position"}}) == "attribute-out-of-bounds");
  CHECK(rules(12, {{Format::float32x3, 0, 0, "position"}}, vl::VertexStepMode::instance) == "missing-attribute");
  CHECK(rules(20, {{Format::float32x3, 0, 0, "position"}, {Format::float32x3, 8, 1, "normal"}}) == "invalid-value");
}

TEST_CASE("a mesh is repacked into what a shader reads") {
  Scene scene;
  scene.attribute("POSITION") = scene.packed<std::uint16_t>(u16, 3, {1, 2, 65535});
  scene.attribute("NORMAL") = scene.packed<std::int8_t>(i8, 3, {0, -128, 127}, true);
  scene.attribute("_UNREAD") = scene.packed<float>(f32, 1, {1});
  const vl::ShaderModule module =
      vl::read_wgsl(vertex_shader("@location(3) pos: vec3f, @location(1) normal: vec3f, @location(2) id: u32"));
  CHECK(scene.rules({.gltf = {.shader = module.vertex()}}) == "missing-attribute");
  CHECK(scene.rules({.gltf = {.shader = module.vertex(), .mapping = {{"_UNREAD", "id"}}}}) == "type-mismatch");
  const Repacked result = scene.repack({.gltf = {.shader = module.vertex()}, .defaults = {{"2", {7}}}});
  CHECK(result.layout() == "|20 NORMAL:snorm8x4@1 id:uint32@2 POSITION:float32x3@3");
  CHECK(result.values("POSITION", 3) == Numbers{1, 2, 65535});
  CHECK(result.values("NORMAL", 3) == Numbers{0, -1, 1});
  CHECK(result.values("id", 1) == Numbers{7});
}

TEST_CASE("a default gives a primitive the pipeline of those that have the attribute") {
  Scene scene = triangle();
  scene.attribute("_ID") = scene.packed<float>(f32, 1, {1, 2, 3});
  scene.attribute("POSITION", 1) = scene.packed<float>(f32, 3, {0, 0, 0});
  scene.attribute("COLOR_0", 1) = scene.packed<std::uint8_t>(u8, 4, {0, 0, 0, 0}, true);
  scene.attribute("_ID", 1) = scene.packed<float>(f32, 1, {4});
  CHECK(scene.repack().pipelines.size() == 2);
  const Repacked result = scene.repack({.defaults = {{"color", {1, 1, 0, 1}}, {"uv", {0.5, 2}}}});
  CHECK(result.pipelines.size() == 1);
  CHECK(result.layout() == "|36 POSITION:float32x3@0 TEXCOORD_0:float32x4@1 COLOR_0:unorm8x4@2 _ID:float32@3");
  CHECK(result.values("COLOR_0", 1) == Numbers{1, 1, 1});
  CHECK(result.values("COLOR_0", 1, 1) == Numbers{0});
  CHECK(result.values("TEXCOORD_0", 2, 1) == Numbers{0.5, 2});
  CHECK(scene.rules({.defaults = {{"3"}}}) == "invalid-value");
}

TEST_CASE("accessors that primitives share are written once") {
  Scene scene = triangle();
  scene.attribute("NORMAL") = scene.packed(f32, 3, std::vector<float>(9, 1));
  scene.primitive()["indices"] = scene.packed<std::uint8_t>(u8, 1, {0, 1, 2});
  scene.primitive(1) = scene.primitive();
  CHECK(scene.repack().size == 72 + 8);
  CHECK(scene.repack(for_pipeline({positions})).size == 36 + 8);

  scene.attribute("_ID", 1) = scene.packed<float>(f32, 1, {1, 2, 3});
  const Repacked result = scene.repack();
  CHECK(result.size == 72 + 8 + 12);
  CHECK(result.layout(1) == "|24 POSITION:float32x3@0 NORMAL:float32x3@1|4 _ID:float32@2");
  CHECK(scene.repack({.gltf = {.device = {.limits = {.max_vertex_buffers = 1}}}}).size == 72 + 8 + 84);

  // The indices are in range for the first primitive, and must be for each.
  scene.primitive(1)["attributes"] = {{"POSITION", scene.accessor(f32, "VEC3", 2)}};
  CHECK(scene.rules() == "invalid-document");
}

TEST_CASE("morph targets and instances are repacked on request") {
  Scene scene = triangle();
  scene.primitive()["targets"][0]["COLOR_0"] = scene.packed(i8, 3, std::vector<std::int8_t>(9, 127), true);
  scene.json["nodes"] = {{{"mesh", 0}, {"translation", {5, 5, 5}}}, {{"mesh", 0}}};
  scene.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"] =
      scene.packed<float>(f32, 3, {2, 2, 2, 3, 3, 3});
  CHECK(scene.repack().layout() == "|12 POSITION:float32x3@0");
  CHECK(scene.repack({.gltf = {.morph_targets = true}}).values("COLOR_0@0", 4) ==
        Numbers{1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0});

  const vl::ShaderModule module =
      vl::read_wgsl(vertex_shader("@location(0) position: vec3f, @location(1) scale: vec3f"));
  const Repacked result = scene.repack({.gltf = {.shader = module.vertex(), .instancing = true}});
  CHECK(result.pipelines.size() == 1);
  CHECK(result.size == 36 + 24 + 12);
  CHECK(result.draw().instance_count == 2);
  CHECK(result.draw().label == "/meshes/0/primitives/0 at /nodes/0");
  CHECK(result.values("POSITION", 1) == Numbers{0, 1, 0});
  CHECK(result.values("SCALE", 1) == Numbers{2, 3});
  CHECK(result.values("SCALE", 3, 1) == Numbers{1, 1, 1});
}

TEST_CASE("a mesh with bad data gives a diagnostic and no pipelines") {
  Scene scene = triangle();
  scene.primitive()["indices"] = scene.packed<std::uint16_t>(u16, 1, {0, 1, 2, 0, 1, 3});
  const auto fault = [](const Scene& broken) {
    const Repacked result = broken.repack();
    REQUIRE(rules_in(result.report) == "invalid-document");
    CHECK(result.pipelines.empty());
    return result.report.diagnostics[0].message;
  };
  CHECK(fault(scene) == "an index is 3, but the primitive has 3 vertices");
  CHECK(has_text(fault(scene.with("/accessors/0/count", 4)), "end at byte 48"));
  CHECK(has_text(fault(scene.with("/buffers/0/byteLength", 49)), "has only 48 bytes"));
  CHECK(has_text(fault(scene.with("/buffers/0/uri", "b.bin")), "is missing"));
  for (const char* uri : {"/lod/a.bin", "file:a.bin", "%2Fa.bin", "C:/a.bin", "\\a.bin", "//a.bin"})
    CHECK(has_text(fault(scene.with("/buffers/0/uri", uri)), "not a relative path"));
  CHECK(has_text(fault(scene.with("/buffers/0/uri", "x/%2e%2e/../a.bin")), "outside the root"));
  CHECK(triangle().with("/images", {{{"uri", "/a.png"}}}).with("/extensionsRequired", {"EXT_other"}).rules().empty());
}

TEST_CASE("the size of a repacked mesh has limits") {
  Scene scene;
  const auto sized = [&](std::uint64_t size, const vl::GltfRepackOptions& options, bool takes_bytes) {
    scene.attribute("_A") = scene.accessor(f32, "VEC4", size / 16);
    std::size_t largest_piece = 0;
    const auto write = [&](std::span<const std::byte> piece) {
      largest_piece = std::max(largest_piece, piece.size());
      return takes_bytes;
    };
    vl::GltfRepack result = vl::repack_gltf({"a.gltf", scene.json.dump()}, write, options);
    CHECK(largest_piece <= (result.report.has(Rule::input_limit) ? 0U : 1U << 20));
    return result;
  };
  CHECK(rules_in(sized(vl::max_repacked_size + 16, {}, false).report) == "input-limit");
  CHECK(has_text(vl::to_string(sized(vl::max_repacked_size, {}, false).report), "could not be written"));
  CHECK(sized((256 << 20) + 16, {}, true).pipelines.at(0).device.limits.max_buffer_size == (256U << 20) + 16);
  CHECK_FALSE(sized(64, {}, true).pipelines.at(0).device.limits.max_buffer_size);
  const vl::GltfRepackOptions small{.gltf = {.device = {.limits = {.max_buffer_size = 64}}}};
  CHECK(sized(64, small, true).report.clean());
  CHECK(rules_in(sized(80, small, true).report) == "buffer-size-limit");
}

}  // namespace scenes
