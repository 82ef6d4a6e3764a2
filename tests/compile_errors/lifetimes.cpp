// Clang must warn of each line that says so, and of no other. lifetimes.test.js compiles this.
#include <webgpu.h>

#include <vertexlint/tools/pipeline.hpp>
#include <vertexlint/webgpu.hpp>

namespace vl = vertexlint;

vl::Layouts make_layouts();
std::string make_name();
const vl::Pipeline& first_of(const std::vector<vl::Pipeline>& pipelines [[clang::lifetimebound]]);

void keep(const vl::Fix& fix, vl::BufferLayouts buffers) {
  const auto use = [](const auto&...) {};
  const vl::VertexAttribute attribute{.label = make_name()};                    // dangles
  const vl::BufferLayouts fixed = vl::apply_fix(fix, buffers);                  // dangles
  const WGPUVertexBufferLayout* converted = vl::WebGpuLayouts(buffers).data();  // dangles
  const vl::VertexBufferLayout copied = make_layouts()[0];                      // dangles, as only some versions see
  const vl::VertexBufferLayout& bound = make_layouts()[0];                      // dangles
  const vl::Options options = vl::options_of(first_of({}));                     // dangles
  use(attribute, fixed, converted, copied, bound, options);

  const vl::Layouts owned = vl::apply_fix(fix, buffers);
  const vl::Layouts one{make_layouts()[0]};
  const vl::VertexBufferLayout first = owned[0];
  const std::uint64_t stride = make_layouts()[0].array_stride;
  const vl::Report report = vl::validate(vl::apply_fix(fix, buffers));
  use(one, first, stride, report);
}
