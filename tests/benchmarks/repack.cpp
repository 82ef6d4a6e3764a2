// Repacks a GLB of 2 million vertices and 12 million indices. The floor is the CPU time of copying the file.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "files.hpp"
#include "processes.hpp"

namespace {

constexpr std::size_t vertex_count = 2'000'000;
constexpr std::size_t index_count = 12'000'000;

template <class Number>
void append(std::ofstream& file, const std::vector<Number>& numbers) {
  file.write(reinterpret_cast<const char*>(numbers.data()), std::ssize(numbers) * std::streamsize{sizeof(Number)});
}

std::string mesh_json() {
  std::string json = fmt::format(
      R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"byteLength": {4}}}],
      "bufferViews": [{{"buffer": 0, "byteLength": {2}}}, {{"buffer": 0, "byteOffset": {2}, "byteLength": {3}}}],
      "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {0}}},
                    {{"bufferView": 0, "byteOffset": {5}, "componentType": 5126, "type": "VEC3", "count": {0}}},
                    {{"bufferView": 0, "byteOffset": {6}, "componentType": 5126, "type": "VEC2", "count": {0}}},
                    {{"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": {1}}}],
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}}, "indices": 3}}]}}]}})",
      vertex_count, index_count, 32 * vertex_count, 4 * index_count, 32 * vertex_count + 4 * index_count,
      12 * vertex_count, 24 * vertex_count);
  json.resize((json.size() + 3) / 4 * 4, ' ');
  return json;
}

/// Each attribute lies apart from the others. The values are random, so that no branch on them can be predicted.
std::string write_mesh() {
  const std::string json = mesh_json();
  const auto json_size = static_cast<std::uint32_t>(json.size());
  constexpr std::uint32_t binary_size = 32 * vertex_count + 4 * index_count;
  std::string path = write_file("repack/mesh.glb", "glTF");
  std::ofstream file(path, std::ios::binary | std::ios::app);
  append<std::uint32_t>(file, {2, 28 + json_size + binary_size, json_size});
  file << "JSON" << json;
  append<std::uint32_t>(file, {binary_size});
  file.write("BIN", 4);

  std::mt19937 random;
  const auto append_floats = [&](std::size_t components, float lowest, float highest) {
    std::vector<float> values(components * vertex_count);
    for (float& value : values) value = std::uniform_real_distribution(lowest, highest)(random);
    append(file, values);
  };
  append_floats(3, -100, 100);
  append_floats(3, -1, 1);
  append_floats(2, 0, 1);
  std::vector<std::uint32_t> indices(index_count);
  for (std::uint32_t& index : indices) index = static_cast<std::uint32_t>(random() % vertex_count);
  append(file, indices);
  return path;
}

const std::string& mesh() {
  static const std::string path = write_mesh();
  return path;
}

std::string output(const char* name) { return scratch_folder() / "repack" / name; }

/// Neither program is charged for freeing an earlier output.
void measure_cpu(benchmark::State& state, const std::vector<std::string>& words) {
  for ([[maybe_unused]] const auto turn : state) {
    std::filesystem::remove(output("out.bin"));
    const std::optional<double> seconds = spawn(words);
    if (!seconds) return state.SkipWithError("the program failed");
    state.SetIterationTime(*seconds);
  }
  measure_peak(state, words);
  state.counters["input_KiB"] = std::floor(static_cast<double>(std::filesystem::file_size(mesh())) / 1024);
}

void copy_mesh(benchmark::State& state) { measure_cpu(state, {"cp", "--reflink=never", mesh(), output("out.bin")}); }
BENCHMARK(copy_mesh)->UseManualTime()->Unit(benchmark::kMillisecond);

void repack_floats(benchmark::State& state) {
  measure_cpu(state, {VERTEXLINT_PATH, "repack", "--quiet", mesh(), "-o", output("out.pipeline.json")});
}
BENCHMARK(repack_floats)->UseManualTime()->Unit(benchmark::kMillisecond);

void repack_compact(benchmark::State& state) {
  const std::string pipeline = write_file("repack/compact.json", R"({"arrayStride": 20, "attributes": [
      {"shaderLocation": 0, "offset": 0, "format": "float32x3", "label": "position"},
      {"shaderLocation": 1, "offset": 12, "format": "snorm8x4", "label": "normal"},
      {"shaderLocation": 2, "offset": 16, "format": "float16x2", "label": "uv"}]})");
  measure_cpu(
      state, {VERTEXLINT_PATH, "repack", "--quiet", mesh(), "--pipeline", pipeline, "-o", output("out.pipeline.json")});
}
BENCHMARK(repack_compact)->UseManualTime()->Unit(benchmark::kMillisecond);

/// `check` reads every index of the result.
void check_repacked(benchmark::State& state) {
  const std::string document = output("kept.pipeline.json");
  spawn({VERTEXLINT_PATH, "repack", "--quiet", mesh(), "-o", document});
  measure_cpu(state, {VERTEXLINT_PATH, "check", document});
}
BENCHMARK(check_repacked)->UseManualTime()->Unit(benchmark::kMillisecond);

}  // namespace
