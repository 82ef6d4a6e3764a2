#include "../support/testing.hpp"

namespace document_state_test {

/// A pipeline with these members besides its vertex state.
std::string pipeline_with(std::string_view members) { return fmt::format(R"({{"vertex": {{}}, {}}})", members); }

std::string fragment_with(std::string_view code, std::string_view more = R"("targets": [{"format": "r8unorm"}])") {
  return fmt::format(R"("fragment": {{"module": {{"code": "{}"}}, {}}})", code, more);
}

std::string layout_with(std::string_view entry) {
  return fmt::format(R"("layout": {{"bindGroupLayouts": [{{"entries": [{}]}}]}})", entry);
}

const std::string uses_uniform =
    fragment_with("@group(0) @binding(0) var<uniform> u: f32; @fragment fn fs() -> @location(0) f32 { return u; }");

/// The text after the first fix of the first diagnostic.
std::string fixed(const std::string& text) {
  return vl::apply_fix(check_json(text).diagnostics.at(0).fixes.at(0), text);
}

TEST_CASE("an absent member is a fault only in a complete document") {
  const std::string depth = R"("depthStencil": {"format": "stencil8"}, )";
  const std::pair<std::string, std::string> cases[] = {
      {R"("label": "no attachment")", "attachment-state"},
      {R"("depthStencil": {})", "depth-stencil-state"},
      {R"("depthStencil": {"format": "depth24plus"})", "depth-stencil-state"},
      {R"("depthStencil": {"format": "depth24plus", "depthWriteEnabled": true})", "depth-stencil-state"},
      {depth + R"("multisample": {"count": 4, "alphaToCoverageEnabled": true})", "multisample-state"},
      {depth + R"("fragment": {})", "invalid-document"},
      {R"("fragment": {"targets": [{"format": "r8unorm", "blend": {"color": {}}}]})", "invalid-document"},
      {fragment_with("@fragment fn fs() -> @builtin(frag_depth) f32 { return 1; }",
                     R"("targets": [{"format": "r8unorm", "writeMask": 0}])"),
       "depth-stencil-state draws-nothing"},
      {fragment_with("override a: f32; @fragment fn fs() -> @location(0) f32 { return a; }"), "pipeline-constant"},
      {uses_uniform + ',' + layout_with(R"({"binding": 0, "buffer": {}})"), "resource-entry"},
      {uses_uniform + ',' + layout_with(R"({"visibility": 2, "buffer": {}})"), "resource-entry"},
      {uses_uniform + ',' + layout_with(R"({"binding": 0, "visibility": 2})"), "resource-entry"},
      {depth + layout_with(R"({"binding": 0, "visibility": 2, "storageTexture": {}})"), "resource-entry"},
      {fragment_with("@group(4) @binding(0) var<uniform> u: f32; @fragment fn fs() -> @location(0) f32 { return u; }"),
       "resource-limit"}};
  for (const auto& [members, rule] : cases) {
    CAPTURE(members);
    CHECK(rules_in(check_json(pipeline_with(members))) == (rule == "resource-entry" ? "not-checked" : ""));
    CHECK(rules_in(check_json(pipeline_with(members + R"(, "complete": true)"))) == rule);
    CHECK(rules_in(check_json(R"({"complete": true, "pipelines": [)" + pipeline_with(members) + "]}")) == rule);
  }
}

TEST_CASE("an entry that is not whole is kept, and the rest of its group is checked") {
  const std::string entries =
      R"({"binding": 1, "sampler": {"type": "filtering"}}, {"binding": 0, "visibility": 2, "externalTexture": {}})";
  const std::string text = pipeline_with(uses_uniform + ',' + layout_with(entries));
  const vl::Document document = vl::read_document({"a", text});
  CHECK(rules_in(document.report) == "not-checked resource-type");
  CHECK(Json::parse(vl::write_document(document.pipelines.at(0)))["layout"] == Json::parse(text)["layout"]);
  CHECK(rules_in(check_json(pipeline_with(uses_uniform + ',' + layout_with(R"({"binding": 1, "buffer": {}})")))) ==
        "resource-missing not-checked");
}

TEST_CASE("a slip in a layout does not pass for one that is made elsewhere") {
  const auto rules = [](std::string_view layout) {
    return rules_in(check_json(pipeline_with(fmt::format(R"("layout": {})", layout))));
  };
  CHECK(rules(R"("Auto")") == "invalid-document");
  CHECK(rules(R"({"bindGroupLayout": []})") == "unknown-key");
  CHECK(rules(R"({"bindGroupLayouts": [{"entires": []}]})") == "unknown-key");
  CHECK(rules(R"("auto")").empty());
}

TEST_CASE("the module that JSON.stringify writes is not checked, unless a shader is given") {
  const std::string text = R"({"vertex": {"module": {}}, "fragment": {"module": {}}})";
  CHECK(rules_in(check_json(text)) == "not-checked");
  vl::DocumentOptions options = with_files({{"a.wgsl", vertex_shader("@location(0) p: f32") + "@fragment fn fs() {}"}});
  options.shader_paths = {"a.wgsl"};
  CHECK(rules_in(check_json(text, options)) == "missing-attribute");
  CHECK(rules_in(check_json(R"({"vertex": {"module": {"cod": ""}}})")) == "invalid-document unknown-key");
}

TEST_CASE("an unused entry of exactly the right size points to the binding, and not to the size") {
  const std::string shader = fragment_with(
      "@group(0) @binding(0) var<uniform> u: vec4f; @fragment fn fs() -> @location(0) f32 { return u.x; }");
  const auto diagnostic = [&](int other_size) {
    return check_json(
               pipeline_with(
                   shader + ',' +
                   layout_with(fmt::format(
                       R"({{"binding": 0, "visibility": 2, "buffer": {{"minBindingSize": 4}}}}, {{"binding": 1, "visibility": 2, "buffer": {{"minBindingSize": {}}}}})",
                       other_size))))
        .diagnostics.at(0);
  };
  CHECK((has_text(diagnostic(16).help, "@binding(1)") && diagnostic(16).fixes.empty()));
  CHECK(diagnostic(32).fixes.at(0).title == "Change to 16");
}

TEST_CASE("a layout or a group that is not spelled out passes, and is told as not checked") {
  for (const char* layout : {"{}", "\"main\"", "7", R"({"name": "main"})", R"({"bindGroupLayouts": "main"})",
                             R"({"bindGroupLayouts": [{}]})", R"({"bindGroupLayouts": ["camera"]})"}) {
    CAPTURE(layout);
    const vl::Document document =
        vl::read_document({"a", pipeline_with(uses_uniform + R"(, "complete": true, "layout": )" + layout)});
    CHECK((document.report.clean() && rules_in(document.report) == "not-checked"));
    CHECK(Json::parse(vl::write_document(document.pipelines.at(0)))["layout"].is_object());
  }
  CHECK(rules_in(check_json(pipeline_with(uses_uniform + R"(, "layout": {"bindGroupLayouts": [null]})"))) ==
        "resource-missing");
}

TEST_CASE("null for an optional dictionary is its default") {
  for (const char* complete : {"false", "true"}) {
    const std::string text = fmt::format(R"({{"complete": {}, "device": null, "pipelines": [
      {{"vertex": {{"constants": null}}, "primitive": null, "multisample": null, "depthStencil": null, "layout": null,
        "fragment": {{"targets": [{{"format": "r8uint", "blend": null}}, {{"format": "r8unorm", "blend": {{"color": null, "alpha": null}}}}]}}}},
      {{"vertex": {{}}, "fragment": null, "device": {{"limits": null}},
        "depthStencil": {{"format": "depth16unorm", "depthWriteEnabled": false, "stencilFront": null}}}}]}})",
                                         complete);
    const vl::Document document = vl::read_document({"a", text});
    CHECK(rules_in(document.report).empty());
    CHECK(document.pipelines.size() == 2);
  }
}

TEST_CASE("what JavaScript converts is read alike, whether or not the document is complete") {
  const std::string members = R"("multisample": {"count": "4", "mask": "0xFF", "alphaToCoverageEnabled": 0},
    "depthStencil": {"format": "depth24plus", "depthWriteEnabled": 1, "depthCompare": "less", "depthBias": -2.5})";
  const vl::Pipeline pipeline = vl::read_document({"a", pipeline_with(members)}).pipelines.at(0);
  CHECK((pipeline.multisample.count == 4 && pipeline.multisample.mask == 255 &&
         !pipeline.multisample.alpha_to_coverage_enabled));
  CHECK((pipeline.depth_stencil[0].depth_write_enabled == true && pipeline.depth_stencil[0].depth_bias == -2));
  CHECK(rules_in(check_json(pipeline_with(members + R"(, "complete": true)"))).empty());
  for (const char* complete : {"false", "true"}) {
    for (const char* spelling : {R"("false")", R"("0")", R"("")", R"("banana")", "2", "[]", "{}"}) {
      const vl::Report report = check_json(pipeline_with(fmt::format(
          R"("complete": {}, "depthStencil": {{"format": "stencil8", "depthWriteEnabled": {}}})", complete, spelling)));
      REQUIRE(rules_in(report) == "invalid-document");
      CHECK(report.diagnostics[0].pointer == "/depthStencil/depthWriteEnabled");
    }
  }
  for (const char* count : {"\"four\"", "-4", "4294967296.5", "{}", "true"}) {
    CHECK(rules_in(check_json(pipeline_with(fmt::format(R"("multisample": {{"count": {}}})", count)))) ==
          "invalid-document");
  }
}

TEST_CASE("a pipeline's features can take it back to compatibility mode") {
  const vl::Document document = vl::read_document({"a", R"({
    "device": {"featureLevel": "compatibility", "features": ["core-features-and-limits"]},
    "pipelines": [{"vertex": {}}, {"vertex": {}, "device": {"limits": {}}}, {"vertex": {}, "device": {"features": []}}]})"});
  CHECK(document.pipelines.at(0).device.feature_level == vl::FeatureLevel::core);
  CHECK(document.pipelines.at(1).device.feature_level == vl::FeatureLevel::core);
  CHECK(document.pipelines.at(2).device.feature_level == vl::FeatureLevel::compatibility);
}

TEST_CASE("every member of a whole descriptor is kept and written back") {
  const Json stored = Json::parse(R"({"complete": true,
    "layout": {"immediateSize": 16, "bindGroupLayouts": [null, {}, {"entries": []}, {"label": "material", "entries": [
      {"binding": 0, "visibility": 3, "buffer": {"type": "read-only-storage", "hasDynamicOffset": true, "minBindingSize": 64}},
      {"binding": 1, "visibility": 2, "sampler": {"type": "comparison"}},
      {"binding": 2, "visibility": 2, "texture": {"sampleType": "depth", "multisampled": true}},
      {"binding": 3, "visibility": 2, "texture": {"sampleType": "sint", "viewDimension": "cube-array"}},
      {"binding": 4, "visibility": 4, "storageTexture": {"access": "read-write", "format": "r32float", "viewDimension": "3d"}},
      {"binding": 5, "visibility": 0, "externalTexture": {}}]}]},
    "vertex": {"constants": {"scale": 0.1}, "buffers": []},
    "fragment": {"constants": {"7": 3, "far": 1e300}, "targets": [{"format": "rgba8unorm", "writeMask": 7, "blend": {
      "color": {"operation": "max", "dstFactor": "one"},
      "alpha": {"operation": "reverse-subtract", "srcFactor": "constant", "dstFactor": "dst-alpha"}}}]},
    "primitive": {"topology": "triangle-list", "frontFace": "cw", "cullMode": "back", "unclippedDepth": true},
    "depthStencil": {"format": "depth24plus-stencil8", "depthWriteEnabled": false, "depthCompare": "greater-equal",
      "stencilFront": {"compare": "not-equal", "failOp": "zero", "depthFailOp": "invert", "passOp": "decrement-wrap"},
      "stencilBack": {"passOp": "replace"}, "stencilReadMask": 1, "stencilWriteMask": 2,
      "depthBias": -3, "depthBiasSlopeScale": 0.1, "depthBiasClamp": -2},
    "multisample": {"count": 4, "mask": 5, "alphaToCoverageEnabled": true},
    "device": {"features": ["depth-clip-control"], "limits": {"maxBindGroups": 6}}})");
  vl::Document document = vl::read_document({"a", stored.dump()});
  CHECK(rules_in(document.report) == "not-checked");
  const vl::Pipeline pipeline = document.pipelines.at(0);
  document = {};
  CHECK(Json::parse(vl::write_document(pipeline)) == stored);
  CHECK(pipeline.targets->data()->blend->color.dst_factor == vl::BlendFactor::one);

  const vl::Options options = vl::options_of(pipeline);
  CHECK((options.complete && options.multisample.count == 4 && options.depth_stencil->depth_bias == -3));
  CHECK((options.vertex_constants[0].key == "scale" && options.fragment_constants.size() == 2));
  CHECK(options.layout->bind_group_layouts[3].label == "material");
}

TEST_CASE("a fix adds a member as its neighbours are laid out") {
  const auto around = [](std::string_view state) {
    return fmt::format(R"({{"complete": true, "vertex": {{}}, "depthStencil": {}}})", state);
  };
  CHECK(fixed(around(R"({ "format": "depth24plus" /* far */ })")) ==
        around(R"({ "format": "depth24plus", "depthWriteEnabled": true /* far */ })"));
  CHECK(fixed(around("{\r\n\t\"format\": \"depth24plus\" // far\r\n}")) ==
        around("{\r\n\t\"format\": \"depth24plus\", // far\r\n\t\"depthWriteEnabled\": true\r\n}"));
  CHECK(fixed(around(R"({"depthWriteEnabled": null, "format": "depth24plus"})")) ==
        around(R"({"depthWriteEnabled": true, "format": "depth24plus"})"));
  CHECK(
      fixed(
          R"({"device": {"features": []}, "pipelines": [{"vertex": {}, "device": {}, "primitive": {"unclippedDepth": true}}]})")
          .starts_with(
              R"({"device": {"features": ["depth-clip-control"]}, "pipelines": [{"vertex": {}, "device": {},)"));
}

TEST_CASE("a fix removes a member with its comma and leaves the comments") {
  const auto around = [](std::string_view target) {
    return pipeline_with(fmt::format(R"("fragment": {{"targets": [{}]}})", target));
  };
  const std::pair<const char*, const char*> cases[] = {
      {R"({"format": "r8uint", "blend": {}})", R"({"format": "r8uint"})"},
      {R"({ "blend": {}, "format": "r8uint" })", R"({ "format": "r8uint" })"},
      {R"({"blend": {} /* a, b */, "format": "r8uint"})", R"({/* a, b */ "format": "r8uint"})"},
      {"{\n  \"format\": \"r8uint\", // id\n  \"blend\": {}\n}", "{\n  \"format\": \"r8uint\" // id\n}"},
      {"{\"format\": \"r8uint\" // a, b\n, \"blend\": {}}", "{\"format\": \"r8uint\" // a, b\n}"}};
  for (const auto& [before, after] : cases) CHECK(fixed(around(before)) == around(after));
}

TEST_CASE("a constant's key is placed and respelled whatever it holds") {
  const auto with_key = [](std::string_view key) {
    return fmt::format(
        R"({{"module": {{"code": "override gain = 1.0; {}"}}, "buffers": [], "constants": {{"{}": 0.5}}}})",
        vertex_shader(""), key);
  };
  CHECK(check_json(with_key("gain/~")).diagnostics.at(0).pointer == "/constants/gain~1~0");
  CHECK(fixed(with_key("gain/~")) == with_key("gain"));
}

TEST_CASE("a respelling is not safe if the document then has a new error") {
  const auto is_safe = [](const std::string& text) {
    for (const vl::Diagnostic& diagnostic : check_json(text).diagnostics) {
      if (!diagnostic.fixes.empty()) return diagnostic.fixes[0].safe;
    }
    FAIL("there is no fix");
    return false;
  };
  CHECK(is_safe(R"({"arraystride": 8, "attributes": []})"));
  CHECK_FALSE(is_safe(R"({"arraystride": 6, "attributes": []})"));
  CHECK_FALSE(is_safe(R"({"arraystride": "8", "attributes": []})"));
  CHECK(is_safe(R"({"arrayStride": 8, "stepmode": "instance", "attributes": []})"));
  CHECK_FALSE(is_safe(R"({"arrayStride": 8, "stepmode": "Instance", "attributes": []})"));
  CHECK_FALSE(is_safe(pipeline_with(R"("MultiSample": {"count": 2})")));
  CHECK(is_safe(R"({"arrayStride": 8, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "Float32x2"}]})"));
  CHECK_FALSE(
      is_safe(R"({"arrayStride": 8, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "Float32x3"}]})"));
}

TEST_CASE("in a long list each respelling is judged by its own pipeline") {
  const std::string good = R"({"arrayStride": 8, "stepmode": "instance", "attributes": []},)";
  const std::string bad = R"({"arrayStride": 8, "stepmode": "Instance", "attributes": []},)";
  const vl::Report report = check_json(R"({"pipelines": [)" + repeat(good, 70) + bad + repeat(good, 129) + "[]]}");
  REQUIRE(report.diagnostics.size() == 200);
  for (std::size_t index = 0; index < 200; ++index) CHECK(report.diagnostics[index].fixes.at(0).safe == (index != 70));
}

}  // namespace document_state_test
