#include <vertexlint/byte_map.hpp>
#include <vertexlint/plan.hpp>
#include <vertexlint/vertexlint.hpp>

#include "invariants.hpp"

namespace {

struct Uniforms {
  float model[4][4];
  float a;
  std::uint32_t b[3];
};

void try_structs(const vl::ShaderModule& module) {
  for (const vl::ShaderStruct& type : module.structs()) {
    std::uint64_t end = 0;
    for (const vl::ShaderMember& member : type.members) {
      require(member.offset >= end && member.offset % member.align == 0, "members are in order, and aligned");
      end = member.offset + member.size;
    }
    require(end <= type.size && type.size % type.align == 0, "a struct holds its members");
    require_sound(vl::validate(VERTEXLINT_STRUCT(Uniforms, model, a, b), type));
    require(!vl::to_svg(vl::map_bytes(type)).empty(), "a struct can be drawn");
  }
  require_sound(vl::validate(VERTEXLINT_STRUCT(Uniforms), module.type("a")));
}

void try_resources(vl::Options options) {
  const vl::BindGroupLayoutEntry entries[] = {
      {.binding = 0, .visibility = 3, .buffer = {vl::BufferBindingType::uniform, false, 16}},
      {.binding = 1, .visibility = 2, .sampler = {vl::SamplerBindingType::filtering}},
      {.binding = 2, .visibility = 2, .texture = {vl::TextureSampleType::unfilterable_float}}};
  const vl::BindGroupLayout groups[] = {{entries}};
  const vl::PipelineConstant constants[] = {{"a", -1}, {"0", 1e40}};
  options.complete = true;
  options.fragment_constants = constants;
  for (const vl::PipelineLayout& layout : {vl::PipelineLayout{groups}, vl::auto_layout}) {
    options.layout = layout;
    const vl::Report report = vl::validate(vl::BufferLayouts(), options);
    require_sound(report);
    require(report.ok() == vl::is_valid(vl::BufferLayouts(), options), "validate and is_valid agree on resources");
    options.device.feature_level = vl::FeatureLevel::compatibility;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text = text_of(data, size);
  const std::size_t split = size == 0 || data[0] != '\n' ? size : size / 2;
  const vl::Source sources[] = {{"a.wgsl", text.substr(0, split)}, {"b.wgsl", text.substr(split)}};
  const vl::ShaderModule module = vl::read_wgsl(sources);
  vl::detail::UseStorage storage;
  for (const vl::EntryPoint& entry : module.entry_points()) static_cast<void>(vl::detail::uses_of(entry, storage));
  require(module.structs().size() <= size, "each struct has text of its own");
  if (!goes_all_the_way(text)) return 0;
  require_sound(module.report({}, {.feature_level = vl::FeatureLevel::compatibility}));
  require(!vl::to_cpp({&module, 1}, "shaders").empty(), "an interface can be written");

  const vl::Options options{.shader = module.vertex(), .fragment = module.fragment()};
  const vl::Plan plan = vl::plan_layout(vl::attributes_for(*options.shader), {.passes = {*options.shader}});
  require(!plan.report.ok() || vl::is_valid(plan.buffers, {.shader = options.shader}), "a plan feeds its shader");
  require(vl::validate(plan.buffers, options).ok() == vl::is_valid(plan.buffers, options),
          "validate and is_valid agree");
  try_structs(module);
  try_resources(options);
  return 0;
}
