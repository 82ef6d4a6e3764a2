#include <vertexlint/gltf_repack.hpp>
#include <vertexlint/vertexlint.hpp>

#include "invariants.hpp"

namespace {

/// Every buffer file has 4096 bytes: those of the input from its end, or else small 16-bit numbers that suit indices.
bool read_buffer(std::string_view input, std::uint64_t offset, std::span<std::byte> bytes) {
  if (offset > 4096 || bytes.size() > 4096 - offset) return false;
  for (std::byte& byte : bytes) {
    const char own = input[input.size() - 1 - offset % input.size()];
    byte = static_cast<std::byte>(input.size() % 8 < 4 ? own
                                  : offset % 2 == 0    ? static_cast<char>(offset / 2 % 4)
                                                       : '\0');
    ++offset;
  }
  return true;
}

void repack(std::string_view input, const vl::GltfOptions& gltf) {
  const vl::GltfRepackOptions options{
      .gltf = gltf,
      .defaults = {{"normal", {1, 2, 300, -4}}},
      .read = [&](const std::string& /*path*/, std::uint64_t offset,
                  std::span<std::byte> bytes) { return read_buffer(input, offset, bytes); },
      .decoders = vl::mesh_decoders()};
  std::vector<std::byte> output;
  const auto write = [&](std::span<const std::byte> piece) {
    output.insert(output.end(), piece.begin(), piece.end());
    return output.size() < 200'000;
  };
  const vl::GltfRepack result = vl::repack_gltf({"a.gltf", input}, write, options);
  require_sound(result.report);
  require(result.report.ok() ? result.size == output.size() : result.pipelines.empty(), "a result is whole or absent");
  for (const vl::Pipeline& pipeline : result.pipelines) {
    std::vector<vl::Draw> draws(pipeline.draws.begin(), pipeline.draws.end());
    vl::Options check = vl::options_of(pipeline, vl::Levels().deny(vl::Rule::index_out_of_range));
    check.draws = draws;
    require(vl::is_valid(pipeline.buffers, check), "a repacked pipeline is valid with its draws");
    for (vl::Draw& draw : draws) {
      if (draw.index_count)
        draw.index_data = std::span(output).subspan(draw.index_buffer.offset, *draw.index_buffer.size);
    }
    require(vl::is_valid(pipeline.buffers, check), "repacked indices are in range");
  }
}

}  // namespace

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
  repack(text_of(data, size), options);
  return 0;
}
