// An asset tool's part: plan a layout for a shader, import a mesh and WebGL state, decode a vertex, and repack.
#include <fstream>
#include <iostream>
#include <sstream>
#include <unordered_map>
#include <vector>
#include <vertexlint/decode.hpp>
#include <vertexlint/gltf.hpp>
#include <vertexlint/gltf_repack.hpp>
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

  const auto compact = vl::pack({{vl::VertexFormat::float16x4, "position"}, {vl::VertexFormat::unorm16x2, "uv"}});
  const vl::VertexBufferLayout wanted[] = {compact};
  std::vector<std::byte> vertices(3 * compact.array_stride);
  const std::span<std::byte> target[] = {vertices};
  vl::Repacker repacker(plan.buffers, wanted);
  if (!repacker.convert(bound, target, {.first = 0, .count = 3})) std::cerr << repacker.report() << '\n';

  std::vector<std::byte> upload;
  const auto keep = [&](std::span<const std::byte> piece) {
    upload.insert(upload.end(), piece.begin(), piece.end());
    return true;
  };
  const auto read_range = [](const std::string& path, std::uint64_t offset, std::span<std::byte> piece) {
    std::ifstream file(path, std::ios::binary);
    file.seekg(static_cast<std::streamoff>(offset));
    return file.read(reinterpret_cast<char*>(piece.data()), std::ssize(piece)).good();
  };
  const vl::Pipeline pipeline{.buffers = vl::Layouts(wanted)};
  const vl::GltfRepack repacked = vl::repack_gltf({"assets/meshes/triangle.gltf", gltf}, keep,
                                                  {.gltf = {.pipeline = pipeline}, .read = read_range});
  if (!repacked.report.clean() || upload != vertices) return 1;

  // The plan, the mesh and the WebGL state describe the same bytes, so they would share one pipeline.
  return cache.contains(plan.buffers) && cache.contains(ported.buffers) ? 0 : 1;
}
