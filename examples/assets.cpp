// An asset tool's part: plan a layout for a shader, import a mesh and WebGL state, and decode a vertex.
#include <fstream>
#include <iostream>
#include <sstream>
#include <unordered_map>
#include <vertexlint/decode.hpp>
#include <vertexlint/gltf.hpp>
#include <vertexlint/plan.hpp>
#include <vertexlint/vertexlint.hpp>
#include <vertexlint/webgl.hpp>

namespace vl = vertexlint;

static std::string read(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

int main() {
  const vl::ShaderModule module = vl::read_wgsl(read("documents/mesh.wgsl"), "mesh.wgsl");
  const vl::EntryPoint shader = module.vertex();

  const vl::Plan plan = vl::plan_layout(vl::attributes_for(shader), {.passes = {shader}});

  const std::string gltf = read("assets/meshes/triangle.gltf");
  const vl::GltfImport mesh = vl::import_gltf({"triangle.gltf", gltf}, {.shader = shader});
  std::unordered_map<vl::Layouts, int, vl::LayoutHash, vl::LayoutEqual> cache;
  for (const vl::Pipeline& pipeline : mesh.pipelines) ++cache[pipeline.buffers];

  const vl::WebGlAttribute calls[] = {{.index = 0, .size = 3, .stride = 32, .offset = 0},
                                      {.index = 1, .size = 3, .stride = 32, .offset = 12},
                                      {.index = 2, .size = 2, .stride = 32, .offset = 24}};
  const vl::WebGlImport ported = vl::import_webgl(calls, {.shader = shader});

  const std::string bytes = read("assets/meshes/triangle.bin");
  const std::span<const std::byte> bound[] = {std::as_bytes(std::span(bytes))};
  for (const vl::DecodedAttribute& attribute : vl::decode(plan.buffers, bound, /*vertex=*/1)) {
    if (attribute.value)
      std::cout << "@location(" << attribute.shader_location << ").x = " << (*attribute.value)[0] << '\n';
  }

  // All three describe the same bytes, so they would share one pipeline.
  return cache.contains(plan.buffers) && cache.contains(ported.buffers) ? 0 : 1;
}
