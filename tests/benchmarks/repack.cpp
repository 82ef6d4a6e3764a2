// Repacks a GLB of 2 million vertices and 12 million indices. The floor is the CPU time of copying the file.
#include <benchmark/benchmark.h>

#include <cstdint>
#include <nlohmann/json.hpp>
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

constexpr std::uint32_t binary_size_of(bool is_skinned) {
  return (is_skinned ? 52 : 32) * vertex_count + 4 * index_count;
}

std::string mesh_json(bool is_skinned) {
  auto mesh = nlohmann::json::parse(
      R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}, {}, {}, {}, {}], "skins": [{"joints": [1, 2, 3, 4]}]})");
  mesh["buffers"][0]["byteLength"] = binary_size_of(is_skinned);
  std::size_t end = 0;
  const auto add = [&](const char* type, int component_type, std::size_t count, std::size_t size) {
    const std::size_t index = mesh["accessors"].size();
    mesh["bufferViews"][index] = {{"buffer", 0}, {"byteOffset", end}, {"byteLength", count * size}};
    mesh["accessors"][index] = {
        {"bufferView", index}, {"componentType", component_type}, {"type", type}, {"count", count}};
    end += count * size;
    return index;
  };
  nlohmann::json& primitive = mesh["meshes"][0]["primitives"][0];
  primitive["attributes"]["POSITION"] = add("VEC3", 5126, vertex_count, 12);
  primitive["attributes"]["NORMAL"] = add("VEC3", 5126, vertex_count, 12);
  primitive["attributes"]["TEXCOORD_0"] = add("VEC2", 5126, vertex_count, 8);
  primitive["indices"] = add("SCALAR", 5125, index_count, 4);
  if (is_skinned) {
    primitive["attributes"]["JOINTS_0"] = add("VEC4", 5121, vertex_count, 4);
    primitive["attributes"]["WEIGHTS_0"] = add("VEC4", 5126, vertex_count, 16);
    mesh["nodes"][0]["skin"] = 0;
  }
  std::string json = mesh.dump();
  json.resize((json.size() + 3) / 4 * 4, ' ');
  return json;
}

void append_skin(std::ofstream& file, std::mt19937& random) {
  std::vector<std::uint32_t> joints(vertex_count);
  for (std::uint32_t& four : joints) four = random() & 0x03030303U;
  append(file, joints);
  std::vector<float> weights;
  for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
    float rest = 1;
    for (int joint = 0; joint < 3; ++joint)
      rest -= weights.emplace_back(std::uniform_real_distribution(0.0F, rest)(random));
    weights.push_back(rest);
  }
  append(file, weights);
}

/// Each attribute lies apart from the others. The values are random, so that no branch on them can be predicted.
std::string write_mesh(bool is_skinned) {
  const std::string json = mesh_json(is_skinned);
  const auto json_size = static_cast<std::uint32_t>(json.size());
  const std::uint32_t binary_size = binary_size_of(is_skinned);
  std::string path = write_file(is_skinned ? "repack/skinned.glb" : "repack/mesh.glb", "glTF");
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
  if (is_skinned) append_skin(file, random);
  return path;
}

const std::string& mesh() {
  static const std::string path = write_mesh(false);
  return path;
}

const std::string& skinned_mesh() {
  static const std::string path = write_mesh(true);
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

void copy_skinned(benchmark::State& state) {
  measure_cpu(state, {"cp", "--reflink=never", skinned_mesh(), output("out.bin")});
}
BENCHMARK(copy_skinned)->UseManualTime()->Unit(benchmark::kMillisecond);

void repack_skinned(benchmark::State& state) {
  const std::string pipeline = write_file("repack/skinned.json", R"({"arrayStride": 28, "attributes": [
      {"shaderLocation": 0, "offset": 0, "format": "float32x3", "label": "position"},
      {"shaderLocation": 1, "offset": 12, "format": "snorm8x4", "label": "normal"},
      {"shaderLocation": 2, "offset": 16, "format": "float16x2", "label": "uv"},
      {"shaderLocation": 3, "offset": 20, "format": "uint8x4", "label": "joints"},
      {"shaderLocation": 4, "offset": 24, "format": "unorm8x4", "label": "weights"}]})");
  measure_cpu(state, {VERTEXLINT_PATH, "repack", "--quiet", skinned_mesh(), "--pipeline", pipeline, "-o",
                      output("out.pipeline.json")});
}
BENCHMARK(repack_skinned)->UseManualTime()->Unit(benchmark::kMillisecond);

/// `check` reads every index of the result.
void check_repacked(benchmark::State& state) {
  const std::string document = output("kept.pipeline.json");
  spawn({VERTEXLINT_PATH, "repack", "--quiet", mesh(), "-o", document});
  measure_cpu(state, {VERTEXLINT_PATH, "check", document});
}
BENCHMARK(check_repacked)->UseManualTime()->Unit(benchmark::kMillisecond);

}  // namespace
