#include <vertexlint/static_wgsl.hpp>

#include "../support/testing.hpp"

namespace resource_test {

using Entry = vl::BindGroupLayoutEntry;
using vl::BufferBindingType;

constexpr vl::ShaderResource camera[] = {{.name = "camera", .binding = 1, .min_binding_size = 64}};
constexpr vl::EntryPoint reflected{.name = "vs", .uses = vl::StaticUse{.resources = camera}};

constexpr bool serves_camera(Entry entry) {
  const vl::BindGroupLayout group{vl::View(&entry, 1)};
  return vl::is_valid(vl::BufferLayouts(), {.shader = reflected, .layout = vl::PipelineLayout{{&group, 1}}});
}
static_assert(serves_camera({1, vl::visibility::vertex, {BufferBindingType::uniform, false, 64}}));
static_assert(!serves_camera({1, vl::visibility::vertex, {BufferBindingType::uniform, false, 63}}));
static_assert(!serves_camera({1, vl::visibility::fragment, {BufferBindingType::uniform}}));
static_assert(!serves_camera({0, vl::visibility::vertex, {BufferBindingType::uniform}}));
static_assert(!serves_camera({1, vl::visibility::vertex, {.min_binding_size = 64}}));

constexpr char textured[] = R"(override gain: f32;
  @group(0) @binding(0) var image: texture_2d<f32>;
  @group(0) @binding(1) var smoothly: sampler;
  @fragment fn fs() -> @location(0) vec4f { return gain * textureSample(image, smoothly, vec2f()); })";

constexpr bool draws_textured(vl::TextureSampleType sample_type, std::string_view key) {
  const Entry entries[] = {{.binding = 0, .visibility = 2, .texture = {sample_type}},
                           {.binding = 1, .visibility = 2, .sampler = {vl::SamplerBindingType::filtering}}};
  const vl::BindGroupLayout groups[] = {{entries}};
  const vl::ColorTarget targets[] = {{"bgra8unorm"}};
  const vl::PipelineConstant constants[] = {{key, 1}};
  return vl::is_valid(vl::BufferLayouts(), {.fragment = vl::static_wgsl<textured>.fragment(),
                                            .targets = targets,
                                            .fragment_constants = constants,
                                            .layout = {{groups}},
                                            .complete = true});
}
static_assert(draws_textured(vl::TextureSampleType::floating, "gain"));
static_assert(!draws_textured(vl::TextureSampleType::unfilterable_float, "gain"));
static_assert(!draws_textured(vl::TextureSampleType::floating, "grain"));

vl::Report check_group(const std::vector<Entry>& entries, vl::Options options = {}, vl::BufferLayouts buffers = {}) {
  const vl::BindGroupLayout groups[] = {{entries}};
  options.layout = {groups};
  vl::Report report = vl::validate(buffers, options);
  CHECK(report.ok() == vl::is_valid(buffers, options));
  return report;
}

std::vector<Entry> numbered(std::uint32_t count, Entry entry) {
  std::vector<Entry> entries(count, entry);
  for (std::uint32_t index = 0; index < count; ++index) entries[index].binding = index;
  return entries;
}

TEST_CASE("a binding number that is beyond the evaluator is an error only where something must match it") {
  const vl::ShaderModule module = vl::read_wgsl(R"(@group(0) @binding(firstLeadingBit(8u)) var<uniform> at: vec4f;
    @vertex fn vs() -> @builtin(position) vec4f { return at; })");
  CHECK(vl::validate(vl::BufferLayouts(), {.shader = module.vertex(), .layout = vl::auto_layout}).clean());
  CHECK(rules_in(check_group({}, {.shader = module.vertex()})) == "unevaluated-location");
}

TEST_CASE("a variable that both stages use is told once with both sides and the corrected entry") {
  const vl::ShaderModule module = vl::read_wgsl(R"(@group(0) @binding(0) var<storage> lights: array<vec3f>;
    @vertex fn vs() -> @builtin(position) vec4f { return lights[0].xyzz; }
    @fragment fn fs() { _ = lights[1]; })");
  const vl::Options stages{.shader = module.vertex(), .fragment = module.fragment()};
  const vl::Report wrong = check_group({{0, 3, {BufferBindingType::uniform, true, 12}}}, stages);
  REQUIRE(rules_in(wrong) == "resource-type");
  CHECK(wrong.diagnostics[0].message ==
        R"("lights" at @group(0) @binding(0) is var<storage, read>, but its entry is a "uniform" buffer)");
  CHECK(wrong.diagnostics[0].pointer == "/layout/bindGroupLayouts/0/entries/0/buffer");
  CHECK(wrong.diagnostics[0].related.at(0).location->column == 36);
  CHECK(wrong.diagnostics[0].help.ends_with(
      R"({"binding": 0, "visibility": 3, "buffer": {"type": "read-only-storage", "hasDynamicOffset": true, "minBindingSize": 16}})"));

  const vl::Report missing = check_group({{5, 3, {BufferBindingType::read_only_storage}}}, stages);
  REQUIRE(rules_in(missing) == "resource-missing");
  CHECK(has_text(missing.diagnostics[0].help, "renumber binding 5"));
  const vl::StateChange change = missing.diagnostics[0].fixes.at(0).state_changes.at(0);
  CHECK(change.pointer == "/layout/bindGroupLayouts/0/entries/-");
  CHECK(change.value == R"({"binding": 0, "visibility": 3, "buffer": {"type": "read-only-storage"}})");
}

TEST_CASE("a size that cannot be evaluated matters only to a minBindingSize") {
  const vl::ShaderModule module = vl::read_wgsl(
      "@group(0) @binding(0) var<uniform> u: array<vec4f, firstLeadingBit(8u)>; @fragment fn fs() { _ = u[0]; }");
  CHECK(check_group({{0, 2, {BufferBindingType::uniform}}}, {.fragment = module.fragment()}).clean());
  CHECK(vl::validate({}, {.fragment = module.fragment(), .layout = vl::auto_layout}).clean());
  const vl::Report report =
      check_group({{0, 2, {BufferBindingType::uniform, false, 48}}}, {.fragment = module.fragment()});
  CHECK(rules_in(report) == "unevaluated-size");
  CHECK(report.verdict == vl::Verdict::unknown);
}

TEST_CASE("the limits on storage follow from each other as when a device is made") {
  const auto most = [](std::uint32_t stage, vl::Limits limits, vl::FeatureLevel level = vl::FeatureLevel::core) {
    std::uint32_t count = 0;
    while (check_group(numbered(count + 1, {0, stage, {BufferBindingType::read_only_storage}}),
                       {.device = {limits, {}, level}})
               .ok())
      ++count;
    return count;
  };
  constexpr auto compatibility = vl::FeatureLevel::compatibility;
  CHECK(most(vl::visibility::vertex, {.max_storage_buffers_per_shader_stage = 10}) == 10);
  CHECK(most(vl::visibility::vertex, {.max_storage_buffers_in_fragment_stage = 10}) == 10);
  CHECK(most(vl::visibility::fragment, {.max_storage_buffers_per_shader_stage = 2}) == 2);
  CHECK(most(vl::visibility::vertex, {.max_storage_buffers_per_shader_stage = 10}, compatibility) == 0);
  CHECK(most(vl::visibility::fragment, {.max_storage_buffers_per_shader_stage = 10}, compatibility) == 4);
  CHECK(most(vl::visibility::vertex, {.max_storage_buffers_in_vertex_stage = 9}, compatibility) == 9);
  CHECK(most(vl::visibility::compute, {.max_storage_buffers_in_vertex_stage = 9}, compatibility) == 9);
}

TEST_CASE("groups and vertex buffers are counted together up to the last of each") {
  const vl::Options options{.device = {.limits = {.max_bind_groups_plus_vertex_buffers = 3}}};
  const std::vector<Entry> entries = numbered(1, {0, 1, {BufferBindingType::uniform}});
  const vl::VertexBufferLayout two[] = {vl::unused_slot, {}, vl::unused_slot};
  const vl::VertexBufferLayout three[] = {vl::unused_slot, vl::unused_slot, {}};
  CHECK(check_group(entries, options, two).ok());
  CHECK(rules_in(check_group(entries, options, three)) == "resource-limit");
  CHECK(check_group({}, options, three).ok());
}

TEST_CASE("a group may have 1024 entries if the device allows it") {
  const vl::Options options{.device = {.limits = {.max_bindings_per_bind_group = 2000}}};
  std::vector<Entry> entries = numbered(1024, {0, 0, {BufferBindingType::uniform}});
  std::reverse(entries.begin(), entries.end());
  CHECK(check_group(entries, options).ok());
  entries.back().binding = 1023;
  CHECK(rules_in(check_group(entries, options)) == "resource-duplicate");
  entries.push_back(entries[0]);
  CHECK(rules_in(check_group(entries, options)) == "input-limit");
}

TEST_CASE("uses that were filled in by hand cannot lead the rules astray") {
  const vl::TextureUse past[] = {{.texture = 0, .sampler = 1}};
  const vl::ShaderResource no_kind[] = {{.kind = vl::ResourceKind{8}}};
  for (const vl::StaticUse& uses : {vl::StaticUse{camera, past}, vl::StaticUse{no_kind}, vl::StaticUse{{nullptr, 1}},
                                    vl::StaticUse{.overrides = {nullptr, 1}}}) {
    CHECK(rules_in(check_group({}, {.shader = vl::EntryPoint{.uses = uses}})) == "invalid-value");
  }
  CHECK(check_group({}, {.shader = vl::EntryPoint{}}).clean());
}

}  // namespace resource_test
