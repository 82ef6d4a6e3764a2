// A program of its own, because it replaces the global allocator.
#include <cstdlib>
#include <vertexlint/vertexlint.hpp>

namespace vl = vertexlint;

static std::size_t allocations = 0;

void* operator new(std::size_t size) {
  ++allocations;
  return std::malloc(size + 1);
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return operator new(size); }
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }

int main() {
  const vl::ShaderModule module = vl::read_wgsl("@vertex fn vs(@location(1) a: vec4f) -> @builtin(position) vec4f {}");
  const vl::Options options{.shader = module.vertex()};
  const auto good = vl::pack({vl::VertexFormat::unorm8x2, vl::VertexFormat::float32x3});
  const auto bad = good.at(20);

  const std::size_t before = allocations;
  const bool right = vl::is_valid(good, options) && !vl::is_valid(bad, options) && vl::validate(good, options).ok();
  const bool none = allocations == before;
  const bool counting = !vl::validate(bad, options).ok() && allocations > before;
  return right && none && counting ? 0 : 1;
}
