#include <vertexlint/plan.hpp>
#include <vertexlint/vertexlint.hpp>

#include "invariants.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text = text_of(data, size);
  const std::size_t split = size == 0 || data[0] != '\n' ? size : size / 2;
  const vl::Source sources[] = {{"a.wgsl", text.substr(0, split)}, {"b.wgsl", text.substr(split)}};
  const vl::ShaderModule module = vl::read_wgsl(sources);
  require_sound(module.report({}, {.feature_level = vl::FeatureLevel::compatibility}));
  require(!vl::to_cpp({&module, 1}, "shaders").empty(), "an interface can be written");

  const vl::Options options{.shader = module.vertex(), .fragment = module.fragment()};
  const vl::Plan plan = vl::plan_layout(vl::attributes_for(*options.shader), {.passes = {*options.shader}});
  require(!plan.report.ok() || vl::is_valid(plan.buffers, {.shader = options.shader}), "a plan feeds its shader");
  require(vl::validate(plan.buffers, options).ok() == vl::is_valid(plan.buffers, options),
          "validate and is_valid agree");
  return 0;
}
