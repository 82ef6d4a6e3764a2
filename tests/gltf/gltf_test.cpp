#include <vertexlint/fmt.hpp>
#include <vertexlint/gltf.hpp>

#include "../support/testing.hpp"
#include "glb.hpp"

namespace {

/// Three vertices with a position, a normal and a uv, interleaved with a stride of 32.
class Mesh {
 public:
  Mesh& set(const char* pointer, const char* value) {
    json_[Json::json_pointer(pointer)] = Json::parse(value);
    return *this;
  }
  Mesh& attribute(const std::string& semantic, const char* accessor) {
    json_["meshes"][0]["primitives"][0]["attributes"][semantic] = json_["accessors"].size();
    json_["accessors"].push_back(Json::parse(accessor));
    return *this;
  }
  Mesh& repeat_primitive(std::size_t count) {
    json_["meshes"][0]["primitives"] = std::vector(count, json_["meshes"][0]["primitives"][0]);
    return *this;
  }

  std::string text() const { return json_.dump(); }
  vl::GltfImport import(const vl::GltfOptions& options = {}) const {
    return vl::import_gltf({"a.gltf", text()}, options);
  }
  std::string rules(const vl::GltfOptions& options = {}) const {
    return rules_in(vl::check_gltf({"a.gltf", text()}, options));
  }

  /// Each slot as "view+offset/stride" and then "label:format+offset@location" for its attributes.
  std::string slots(const vl::GltfOptions& options = {}) const {
    const vl::GltfImport imported = import(options);
    REQUIRE_THAT(imported.report, IsValid());
    const vl::Pipeline& pipeline = imported.pipelines.at(0);
    std::string text;
    for (std::size_t slot = 0; slot < pipeline.buffers.size(); ++slot) {
      text += fmt::format("|{}+{}/{}", imported.primitives[0].buffer_views[slot],
                          pipeline.draws[0].vertex_buffers[slot].offset, pipeline.buffers[slot].array_stride);
      for (const auto& at : pipeline.buffers[slot].attributes)
        text += fmt::format(" {}:{}+{}@{}", at.label, at.format, at.offset, at.shader_location);
    }
    return text;
  }

 private:
  Json json_ = Json::parse(project_file("examples/assets/meshes/triangle.gltf"))
                   .patch(Json::parse(R"([{"op": "replace", "path": "/buffers/0/byteLength", "value": 1000},
                                          {"op": "add", "path": "/bufferViews/1", "value": {"buffer": 0, "byteLength": 500}}])"));
};

constexpr std::string_view interleaved =
    "|0+0/32 POSITION:float32x3+0@0 NORMAL:float32x3+12@1 TEXCOORD_0:float32x2+24@2";

}  // namespace

TEST_CASE("glTF accessors share a slot only while they fit its stride") {
  CHECK(Mesh().slots() == interleaved);
  CHECK(Mesh()
            .set("/bufferViews/0/byteLength", "500")
            .set("/accessors/0/byteOffset", "20")
            .set("/accessors/1/byteOffset", "32")
            .set("/accessors/2/byteOffset", "48")
            .slots() == "|0+20/32 POSITION:float32x3+0@0 NORMAL:float32x3+12@1|0+48/32 TEXCOORD_0:float32x2+0@2");
  CHECK(Mesh()
            .attribute("_M", R"({"bufferView": 1, "byteOffset": 8, "componentType": 5120, "type": "MAT3", "count": 3})")
            .slots() == std::string(interleaved) + "|1+8/12 _M[0]:sint8x4+0@3 _M[1]:sint8x4+4@4 _M[2]:sint8x4+8@5");
}

TEST_CASE("a small glTF VEC3 widens only inside its stride and its view") {
  const char* color = R"({"bufferView": 1, "componentType": 5121, "normalized": true, "type": "VEC3", "count": 3})";
  Mesh mesh = Mesh().attribute("COLOR_0", color);
  CHECK(mesh.rules() == "gltf-format");
  CHECK(mesh.set("/bufferViews/1/byteStride", "4").set("/bufferViews/1/byteLength", "11").rules() == "gltf-format");
  CHECK(has_text(mesh.set("/bufferViews/1/byteLength", "12").slots(), "COLOR_0:unorm8x4+0@3"));
  const vl::ShaderModule reads_alpha = vl::read_wgsl(vertex_shader("@location(0) color: vec4f"));
  CHECK(mesh.rules({.shader = reads_alpha.vertex()}) == "data-mismatch");
}

TEST_CASE("compressed and sparse glTF data needs decoding unless it has a fallback") {
  CHECK(Mesh().set("/accessors/0/sparse", "{}").rules() == "gltf-needs-decoding");
  Mesh meshopt = Mesh()
                     .set("/buffers/1", R"({"byteLength": 96})")
                     .set("/bufferViews/0/buffer", "1")
                     .set("/bufferViews/0/extensions/KHR_meshopt_compression", "{}");
  CHECK(meshopt.rules() == "gltf-needs-decoding");
  CHECK(meshopt.set("/buffers/1/uri", R"("fallback.bin")").rules().empty());
  Mesh draco = Mesh().set("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression", "{}");
  CHECK(draco.rules().empty());
  const char* bare = R"({"componentType": 5126, "type": "VEC3", "count": 3})";
  CHECK(draco.set("/accessors/0", bare).set("/accessors/1", bare).rules() == "gltf-needs-decoding");
}

TEST_CASE("glTF morph targets and instancing count only on request") {
  const Mesh mesh =
      Mesh()
          .set("/accessors/3", R"({"bufferView": 1, "componentType": 5126, "type": "VEC3", "count": 3})")
          .set("/meshes/0/primitives/0/targets", R"([{"POSITION": 3}])")
          .set("/nodes", R"([{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 3}}}}])");
  CHECK(mesh.slots() == interleaved);
  CHECK(mesh.slots({.morph_targets = true}) == std::string(interleaved) + "|1+0/12 POSITION@0:float32x3+0@3");
  const vl::Pipeline instanced = mesh.import({.instancing = true}).pipelines.at(0);
  CHECK(instanced.buffers[1].step_mode == vl::VertexStepMode::instance);
  CHECK(instanced.draws[0].instance_count == 3);
  CHECK(mesh.import({.instancing = true}).primitives.size() == 1);

  const vl::GltfImport both = Mesh(mesh).set("/nodes/1", R"({"mesh": 0})").import({.instancing = true});
  REQUIRE(both.pipelines.size() == 2);
  CHECK(both.pipelines[1].buffers.size() == 1);
}

TEST_CASE("glTF primitives share a pipeline or a fault") {
  const vl::GltfImport good = Mesh().repeat_primitive(500).set("/meshes/0/primitives/7/mode", "1").import();
  REQUIRE(good.pipelines.size() == 2);
  CHECK(good.pipelines[0].draws.size() == 499);
  CHECK(good.pipelines[1].draws[0].label == "/meshes/0/primitives/7");

  const vl::Report bad = Mesh().set("/accessors/1/sparse", "{}").repeat_primitive(500).import().report;
  REQUIRE(rules_in(bad) == "gltf-needs-decoding");
  CHECK(bad.diagnostics[0].pointer == "/meshes/0/primitives/0/attributes/NORMAL");
  CHECK(has_text(bad.diagnostics[0].message,
                 R"(mesh 0 ("triangle"), primitive 0 (the first of 500 primitives): "NORMAL")"));
}

TEST_CASE("glTF semantics find inputs by their usual names or by a mapping") {
  const vl::ShaderModule module = vl::read_wgsl(
      vertex_shader("@location(4) aVertexPosition: vec4f, @location(1) texCoord: vec2f, @location(9) up: vec3f"));
  CHECK(Mesh().rules({.shader = module.vertex()}) == "missing-attribute");
  CHECK(Mesh().rules({.shader = module.vertex(), .mapping = {{"NORMAL", "down"}}}) == "invalid-value");
  CHECK(Mesh().rules({.shader = module.vertex(), .mapping = {{"NORMAL", "up"}, {"POSITION", "9"}}}) == "invalid-value");
  CHECK(Mesh().rules({.mapping = {{"NORML", "5"}}}) == "invalid-value");
  CHECK(Mesh().rules({.mapping = {{"_NORMAL", "5"}, {"NORMAL@0", "6"}, {"BATCHID", "7"}}}).empty());
  for (const char* target : {"up", "9"}) {
    CHECK(Mesh().slots({.shader = module.vertex(), .mapping = {{"NORMAL", target}}}) ==
          "|0+0/32 POSITION:float32x3+0@4 NORMAL:float32x3+12@9 TEXCOORD_0:float32x2+24@1");
  }
}

TEST_CASE("data-mismatch says whether a pipeline can draw a glTF mesh") {
  const auto pipeline = [](std::uint32_t stride, std::uint32_t offset, std::string_view format,
                           std::string_view label) {
    const std::string text = fmt::format(
        R"({{"arrayStride": {}, "attributes": [{{"shaderLocation": 0, "offset": 0, "format": "float32x3", "label": "normal"}},
        {{"shaderLocation": 1, "offset": {}, "format": "{}", "label": "{}"}}]}})",
        stride, offset, format, label);
    return vl::GltfOptions{.pipeline = vl::read_document({"a.json", text}).pipelines.at(0)};
  };
  CHECK(Mesh().rules(pipeline(32, 12, "float32x2", "uv")).empty());
  CHECK(Mesh().rules(pipeline(20, 12, "float32x2", "uv")) == "data-mismatch");
  CHECK(Mesh().rules(pipeline(32, 16, "float32x2", "uv")) == "data-mismatch");
  CHECK(Mesh().rules(pipeline(32, 12, "unorm16x2", "uv")) == "data-mismatch");
  CHECK(Mesh().rules(pipeline(32, 12, "float32x2", "uv1")) == "data-mismatch");
  CHECK(Mesh().set("/accessors/2/bufferView", "1").rules(pipeline(32, 12, "float32x2", "uv")) == "data-mismatch");
}

TEST_CASE("a pipeline is held against how a glTF mesh is stored and drawn") {
  const auto pipeline = [](std::string_view label, std::string_view format, std::uint32_t stride, Json more) {
    more["arrayStride"] = stride;
    more["attributes"] = {{{"shaderLocation", 0}, {"offset", 0}, {"format", format}, {"label", label}}};
    return vl::read_document({"a.json", more.dump()}).pipelines.at(0);
  };

  SECTION("any column of a matrix shows that it needs decoding") {
    const Mesh mesh = Mesh().attribute("_M", R"({"componentType": 5126, "type": "MAT2", "count": 3})");
    CHECK(mesh.rules({.pipeline = pipeline("_M[1]", "float32x2", 16, {})}) == "gltf-needs-decoding");
    const vl::ShaderModule both = vl::read_wgsl(vertex_shader("@location(0) m0: vec2f, @location(1) m1: vec2f"));
    CHECK(mesh.rules({.shader = both.vertex()}) == "gltf-needs-decoding");
  }
  SECTION("its shader must not read padding") {
    const Mesh mesh =
        Mesh()
            .set("/bufferViews/1/byteStride", "4")
            .attribute("COLOR_0",
                       R"({"bufferView": 1, "componentType": 5121, "normalized": true, "type": "VEC3", "count": 3})");
    vl::Pipeline colored = pipeline("color", "unorm8x4", 4, {});
    colored.vertex.module = vl::read_wgsl(vertex_shader("@location(0) color: vec3f"));
    CHECK(mesh.rules({.pipeline = colored}).empty());
    colored.vertex.module = vl::read_wgsl(vertex_shader("@location(0) color: vec4f"));
    CHECK(mesh.rules({.pipeline = colored}) == "data-mismatch");
  }
  SECTION("it steps as the data does") {
    const Mesh mesh =
        Mesh()
            .set("/accessors/3", R"({"bufferView": 1, "componentType": 5126, "type": "VEC3", "count": 7})")
            .set("/nodes", R"([{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 3}}}}])");
    const Json per_instance{{"stepMode", "instance"}};
    CHECK(mesh.rules({.pipeline = pipeline("position", "float32x3", 32, per_instance)}) == "data-mismatch");
    CHECK(mesh.rules({.pipeline = pipeline("scale", "float32x3", 12, {}), .instancing = true}) == "data-mismatch");
    CHECK(mesh.rules({.pipeline = pipeline("scale", "float32x3", 12, per_instance), .instancing = true}).empty());

    const vl::Pipeline vertices = pipeline("position", "float32x3", 32, {});
    const auto own = vl::pack({{Format::float32x3, "instance_position"}}).per_instance().at(1);
    CHECK(mesh.rules({.pipeline = vl::Pipeline{.buffers = vl::Layouts{vertices.buffers[0], own}}}).empty());
  }
  SECTION("an indexed strip needs its index format") {
    Mesh strip = Mesh().set("/meshes/0/primitives/0/mode", "5");
    const auto rules = [&](const char* format) {
      Json primitive{{"topology", "triangle-strip"}};
      if (format != nullptr) primitive["stripIndexFormat"] = format;
      return strip.rules({.pipeline = pipeline("position", "float32x3", 32, {{"primitive", primitive}})});
    };
    CHECK(rules(nullptr).empty());
    strip.set("/accessors/3", R"({"bufferView": 1, "componentType": 5123, "type": "SCALAR", "count": 3})")
        .set("/meshes/0/primitives/0/indices", "3");
    CHECK(rules("uint16").empty());
    CHECK(rules("uint32") == "data-mismatch");
    CHECK(rules(nullptr) == "data-mismatch");
  }
}

TEST_CASE("a malformed glTF file gets the cause once") {
  const std::pair<const char*, const char*> faults[] = {
      {"/asset/version", "\"1.0\""},           {"/accessors/0/bufferView", "9"},
      {"/accessors/0/componentType", "1"},     {"/accessors/2/count", "4"},
      {"/accessors/0/type", "\"VEC5\""},       {"/bufferViews/0/byteStride", "0"},
      {"/bufferViews/0/byteLength", "1001"},   {"/meshes/0/primitives/0/mode", "7"},
      {"/meshes/0/primitives/0/indices", "0"}, {"/meshes/0/primitives/0/attributes/NORMAL", "-1"},
      {"/meshes/0/primitives", "{}"}};
  for (const auto& [pointer, value] : faults) {
    const vl::Report report = Mesh().set(pointer, value).import().report;
    REQUIRE(rules_in(report) == "invalid-document");
    CHECK(report.diagnostics[0].pointer == pointer);
  }
}

TEST_CASE("an embedded buffer moves no diagnostic") {
  const std::string uri = "\"data:application/octet-stream;base64," + repeat("AB+/", 5000) + "==\"";
  const std::string text = Mesh().set("/buffers/0/uri", uri.c_str()).set("/meshes/0/primitives/0/mode", "6").text();
  CHECK(vl::check_gltf({"a.gltf", text}).diagnostics.at(0).location->offset == text.find("\"mode\":6") + 7);
  const std::string broken = text.substr(0, text.size() - 1) + R"(, "a": "\q"})";
  CHECK(vl::check_gltf({"a.gltf", broken}).diagnostics.at(0).location->offset == broken.rfind('q'));
}

TEST_CASE("a GLB is read up to the end of its JSON chunk") {
  const std::string json = Mesh().text();
  const auto word = [](std::size_t value) {
    return std::string{char(value), char(value >> 8), char(value >> 16), char(value >> 24)};
  };
  const auto glb = [&](std::size_t version, std::size_t size) {
    return "glTF" + word(version) + word(1U << 30) + word(size) + "JSON" + json;
  };
  CHECK(vl::glb_metadata_size(glb(2, json.size())) == 20 + json.size());
  CHECK_FALSE(vl::glb_metadata_size(json));
  CHECK(rules_in(vl::check_gltf({"a.glb", glb(2, json.size())})).empty());
  CHECK(rules_in(vl::check_gltf({"a.glb", glb(1, json.size())})) == "invalid-document");
  CHECK(rules_in(vl::check_gltf({"a.glb", glb(2, json.size() + 1)})) == "invalid-document");
  CHECK(rules_in(vl::check_gltf({"a.glb", glb(2, (256 << 20) + 1)})) == "input-limit");
}

TEST_CASE("a glTF buffer with no bytes cannot be bound") {
  const Mesh second = Mesh().set("/buffers/1", R"({"byteLength": 96})").set("/bufferViews/0/buffer", "1");
  CHECK(second.rules() == "gltf-needs-decoding gltf-needs-decoding gltf-needs-decoding");
  CHECK(has_text(second.import().report.diagnostics[0].message, "buffer 1, which has no bytes"));

  const Mesh first = Mesh().set("/buffers/0", R"({"byteLength": 1000})");
  CHECK(first.rules({.file_size = first.text().size()}) == second.rules());
  CHECK(rules_in(vl::check_gltf({"a.glb", glb_of(first.text(), "")})) == second.rules());
  // With no size, this may be the JSON chunk of a GLB.
  CHECK(first.rules().empty());
  CHECK(Mesh(first).set("/bufferViews/0/extensions/EXT_meshopt_compression", "{}").rules() == "gltf-needs-decoding");
}

TEST_CASE("required compression cannot be bound, whatever else the file has") {
  for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    Mesh mesh = Mesh().set(fmt::format("/bufferViews/0/extensions/{}", name).c_str(), "{}");
    CHECK(mesh.rules().empty());
    CHECK(mesh.set("/extensionsRequired", Json::array({name}).dump().c_str()).rules() == "gltf-needs-decoding");
  }
  Mesh draco = Mesh().set("/extensionsRequired", R"(["KHR_draco_mesh_compression"])");
  CHECK(draco.rules().empty());
  draco.set("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression", R"({"attributes": {"NORMAL": 0}})");
  REQUIRE(draco.rules() == "gltf-needs-decoding");
  CHECK(has_text(draco.import().report.diagnostics[0].message, R"(: "NORMAL" is compressed with Draco)"));
}

TEST_CASE("a glTF file may be newer than 2.0, but may not need a newer reader") {
  Mesh mesh = Mesh().set("/asset/version", "\"2.9\"");
  CHECK(mesh.rules().empty());
  CHECK(mesh.set("/asset/minVersion", "\"2.0\"").rules().empty());
  for (const char* least : {"\"2.1\"", "\"2.9\"", "\"10.0\"", "2"})
    CHECK(mesh.set("/asset/minVersion", least).rules() == "invalid-document");
}

TEST_CASE("the last value of a repeated glTF key wins") {
  const auto with = [](std::string_view before, std::string_view inserted) {
    std::string text = Mesh().text();
    return vl::import_gltf({"a.gltf", text.insert(text.find(before), inserted)});
  };
  CHECK(with("\"version\"", R"("version": "1.0", "version": [{"a": 1, "a": 2}],)").report.clean());
  CHECK(with("\"accessors\"", R"("meshes": 7, "accessors": [],)").primitives.size() == 1);
  CHECK(with("\"NORMAL\"", R"("POSITION": 99, "\u004EORMAL": 2,)").pipelines.at(0).buffers[0].attributes.size() == 3);
  const vl::Report overridden = with("\"NORMAL\"", R"("_A": 0, "_A": 99,)").report;
  REQUIRE(rules_in(overridden) == "invalid-document");
  CHECK(overridden.diagnostics[0].pointer == "/meshes/0/primitives/0/attributes/_A");
}

TEST_CASE("the real sizes show a GLB or a buffer that is cut short") {
  const Mesh packed = Mesh().set("/buffers/0", R"({"byteLength": 1000})");
  const std::string whole = glb_of(packed.text(), std::string(1000, 'x'));
  const vl::Source metadata{"a.glb", std::string_view(whole).substr(0, *vl::glb_metadata_size(whole))};
  CHECK(vl::check_gltf(metadata).clean());
  CHECK(vl::check_gltf(metadata, {.file_size = whole.size()}).clean());
  CHECK(rules_in(vl::check_gltf(metadata, {.file_size = whole.size() - 1})) == "invalid-document");
  CHECK(rules_in(vl::check_gltf({"a.glb", glb_of(packed.text(), std::string(996, 'x'))})) == "invalid-document");

  std::vector<std::string> asked;
  const auto rules = [&](const char* uri, std::optional<std::uint64_t> size) {
    const auto answer = [&](const std::string& path) {
      asked.push_back(path);
      return size;
    };
    const std::string text = Mesh().set("/buffers/0/uri", uri).text();
    return rules_in(vl::check_gltf({"lod/a.gltf", text}, {.buffer_file_size = answer}));
  };
  CHECK(rules(R"("a%20b.bin")", 1000).empty());
  CHECK(rules(R"("..100%.bin")", 999) == "invalid-document");
  CHECK(rules(R"("rig%3Agone.bin")", std::nullopt) == "buffer-not-found");
  for (const char* uri : {R"("../a.bin")", R"("b\\..\\..\\a.bin")", R"("/a.bin")", R"("%2Fa.bin")", R"("file:a.bin")",
                          R"("C:\\a.bin")", R"("a%00.bin")"})
    CHECK(rules(uri, 1000) == "buffer-not-found");
  CHECK(asked == std::vector<std::string>{"lod/a b.bin", "lod/..100%.bin", "lod/rig:gone.bin"});

  const auto embedded = [](std::string_view end) {
    return fmt::format("\"data:application/octet-stream;base64,{}{}\"", repeat("AAAA", 333), end);
  };
  CHECK(rules(embedded("AA==").c_str(), 0).empty());
  CHECK(rules(embedded("").c_str(), 0) == "invalid-document");
}

TEST_CASE("what repacking mends says so") {
  const char* bytes = R"({"bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 3})";
  const Mesh meshes[] = {
      Mesh().set("/accessors/0/sparse", "{}"),
      Mesh().set("/meshes/0/primitives/0/mode", "6"),
      Mesh().set("/accessors/3", bytes).set("/meshes/0/primitives/0/indices", "3"),
      Mesh().attribute("_A", bytes),
      Mesh().set("/accessors/0/byteOffset", "2"),
      Mesh().attribute("_A", R"({"bufferView": 1, "componentType": 5121, "type": "VEC3", "count": 3})")};
  for (const Mesh& mesh : meshes) CHECK(has_text(mesh.import().report.diagnostics.at(0).help, "vertexlint repack"));
}
