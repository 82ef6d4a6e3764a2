#include <vertexlint/gltf.hpp>
#include <vertexlint/vertexlint.hpp>

#include "invariants.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const vl::Document lit =
      vl::read_document({"lit.json", R"({"module": "lit.wgsl", "buffers": [{"arrayStride": 20, "attributes": [
         {"shaderLocation": 0, "offset": 0, "format": "float32x3"}, {"shaderLocation": 1, "offset": 12, "format": "uint32x2"}]}]})"},
                        {.load_shader = load_shader});
  vl::GltfOptions options{.morph_targets = true, .instancing = true};
  if (size % 4 == 1) options.shader = vl::options_of(lit.pipelines[0]).shader;
  if (size % 4 == 2) options.pipeline = lit.pipelines[0];
  if (size % 4 == 3) options.mapping = {{"NORMAL", "3"}, {"_M", "0"}};

  const vl::GltfImport imported = vl::import_gltf({"a.gltf", text_of(data, size)}, options);
  require_sound(imported.report);
  for (const vl::Pipeline& pipeline : imported.pipelines) {
    require(vl::is_valid(pipeline.buffers, vl::options_of(pipeline)), "an imported pipeline is valid with its draws");
  }
  return 0;
}
