#include <cmath>
#include <limits>

#include "../support/testing.hpp"

namespace state_test {

/// Each diagnostic's rule and pointer. Both functions must agree.
std::string faults(const vl::Options& options) {
  const vl::Report report = vl::validate({}, options);
  CHECK(report.ok() == vl::is_valid(vl::BufferLayouts(), options));
  std::string text;
  for (const vl::Diagnostic& diagnostic : report.diagnostics)
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", vl::name(diagnostic.rule), diagnostic.pointer);
  return text;
}

std::string faults_of_targets(const std::vector<vl::ColorTarget>& targets, vl::Options options = {}) {
  options.targets = targets;
  return faults(options);
}

constexpr vl::Device compatibility{.feature_level = vl::FeatureLevel::compatibility};
constexpr vl::Device featureless{.features = vl::FeatureSet{}};

constexpr vl::ColorTarget screen[] = {{.format = "bgra8unorm", .blend = vl::BlendState{}}};
constexpr vl::DepthStencilState opaque{"depth24plus", true, vl::CompareFunction::less};
static_assert(vl::is_valid(vl::BufferLayouts(),
                           {.targets = screen, .depth_stencil = opaque, .multisample = {4}, .complete = true}));
static_assert(!vl::is_valid(vl::BufferLayouts(), {.targets = screen, .multisample = {2}}));
static_assert(!vl::is_valid(vl::BufferLayouts(), {.complete = true}));

TEST_CASE("every fault of the state comes in one pass at its place") {
  const vl::ColorTarget targets[] = {
      {.format = "r32uint", .write_mask = 16, .blend = {{.alpha = {vl::BlendOperation::min}}}},
      {"rgba32float"},
      {"rgba32float"}};
  CHECK(faults({.device = featureless,
                .targets = targets,
                .primitive = {.topology = vl::Topology::line_list, .unclipped_depth = true},
                .depth_stencil = {{.format = "depth32float-stencil8", .depth_bias = 1}},
                .multisample = {.count = 2, .alpha_to_coverage_enabled = true},
                .complete = true}) ==
        "blend-state /fragment/targets/0/writeMask, blend-state /fragment/targets/0/blend, "
        "blend-state /fragment/targets/0/blend/alpha, attachment-state /fragment/targets, "
        "primitive-state /primitive/unclippedDepth, depth-stencil-state /depthStencil/format, "
        "depth-stencil-state /depthStencil, depth-stencil-state /depthStencil/depthBias, "
        "multisample-state /multisample/count, multisample-state /multisample/alphaToCoverageEnabled");
}

TEST_CASE("in compatibility mode a blend that is left out counts only in a complete descriptor") {
  const vl::ColorTarget blended{.format = "rgba8unorm", .blend = vl::BlendState{}};
  CHECK(faults_of_targets({blended, {"rgba8unorm"}}, {.device = compatibility}).empty());
  CHECK(faults_of_targets({blended, {"rgba8unorm"}}, {.device = compatibility, .complete = true}) ==
        "blend-state /fragment/targets/1/blend");
}

TEST_CASE("bytes per sample are aligned and follow the specification's costs") {
  const std::string over = "attachment-state /fragment/targets";
  CHECK(faults_of_targets({{"r32float"}, {"rgba8unorm"}, {"rgba32float"}, {"r8unorm"}, {"r8unorm"}}).empty());
  CHECK(faults_of_targets({{"r8unorm"}, {"r32float"}, {"rgba8unorm"}, {"rgba32float"}, {"r8unorm"}}) == over);
  const std::vector<vl::ColorTarget> five(5, {"rgba8snorm"});
  CHECK(faults_of_targets(five) == over);
  CHECK(faults_of_targets(five, {.device = {.limits = {.max_color_attachment_bytes_per_sample = 40}}}).empty());
}

TEST_CASE("a value that is no enumerator and a null list are told at their place") {
  CHECK(faults({.primitive = {.front_face = vl::FrontFace{2}}}) == "invalid-value /primitive/frontFace");
  CHECK(faults({.primitive = {.cull_mode = vl::CullMode{3}}}) == "invalid-value /primitive/cullMode");
  CHECK(faults({.primitive = {.topology = vl::Topology{5}}}) == "invalid-value /primitive/topology");
  CHECK(faults({.depth_stencil = {{.depth_compare = vl::CompareFunction{8}}}}) ==
        "invalid-value /depthStencil/depthCompare");
  CHECK(faults({.depth_stencil = {{.stencil_back = {.pass_op = vl::StencilOperation{8}}}}}) ==
        "invalid-value /depthStencil/stencilBack");
  CHECK(faults_of_targets({{.format = "r8unorm", .blend = {{.alpha = {.dst_factor = vl::BlendFactor{17}}}}}}) ==
        "invalid-value /fragment/targets/0/blend");
  CHECK(faults({.targets = vl::View<vl::ColorTarget>(nullptr, 1)}) == "invalid-value /fragment/targets");
  CHECK(faults({.fragment_constants = {nullptr, 1}}) == "invalid-value /fragment/constants");
  CHECK(faults({.depth_stencil = {{.depth_bias_clamp = std::nanf("")}}}) ==
        "depth-stencil-state /depthStencil/depthBiasClamp");

  CHECK(faults({.layout = {{.bind_group_layouts = {nullptr, 1}}}}) == "invalid-value /layout/bindGroupLayouts");
  const vl::BindGroupLayoutEntry entries[] = {{0, 1, {vl::BufferBindingType{4}}}};
  const vl::BindGroupLayout groups[] = {{vl::View<vl::BindGroupLayoutEntry>(nullptr, 1)}, {entries}};
  CHECK(faults({.layout = {{groups}}}) ==
        "invalid-value /layout/bindGroupLayouts/0/entries, invalid-value /layout/bindGroupLayouts/1/entries/0");
}

TEST_CASE("a constant is truncated or rounded and then held to its type") {
  const vl::ShaderModule module = vl::read_wgsl(
      "enable f16; override b: bool; override i: i32; override u: u32; override f: f32; @id(10) override h: f16;" +
      vertex_shader(""));
  const auto accepts = [&](std::string_view key, double value) {
    const vl::PipelineConstant constants[] = {{key, value}};
    return faults({.shader = module.vertex(), .vertex_constants = constants}).empty();
  };
  const std::tuple<const char*, double, double> edges[] = {{"i", 2147483647.9, 2147483648.0},
                                                           {"i", -2147483648.9, -2147483649.0},
                                                           {"u", -0.9, -1.0},
                                                           {"u", 4294967295.9, 4294967296.0},
                                                           {"f", 3.4028235e38, 3.4028236e38},
                                                           {"10", -65519.0, -65520.0},
                                                           {"b", 1e308, std::numeric_limits<double>::infinity()},
                                                           {"b", 0.0, std::nan("")}};
  for (const auto& [key, last, past] : edges) {
    CAPTURE(key, last);
    CHECK(accepts(key, last));
    CHECK_FALSE(accepts(key, past));
  }
  for (const char* key : {"h", "010", "0", "1", "", "10.0"}) CHECK_FALSE(accepts(key, 1));

  const vl::PipelineConstant twice[] = {{"i", 1}, {"i", 1}};
  CHECK(
      has_text(vl::to_string(vl::validate({}, {.shader = module.vertex(), .vertex_constants = twice})), "given twice"));
  const std::vector<vl::PipelineConstant> many(1025, {"i", 1});
  CHECK(faults({.shader = module.vertex(), .vertex_constants = many}) == "input-limit /vertex/constants");
}

}  // namespace state_test
