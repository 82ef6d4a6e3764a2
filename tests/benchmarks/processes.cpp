#include "processes.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "files.hpp"

namespace {

namespace fs = std::filesystem;

void measure(benchmark::State& state, const std::vector<std::string>& words) {
  if (!spawn(words)) return state.SkipWithError("the program failed");
  for ([[maybe_unused]] const auto turn : state) spawn(words);
}

void only_prints(benchmark::State& state) { measure(state, {PROGRAM_FOLDER "/only_prints"}); }
BENCHMARK(only_prints)->UseRealTime();

void check_one_document(benchmark::State& state) {
  measure(state, {VERTEXLINT_PATH, "check", SOURCE_FOLDER "/examples/documents/interleaved.pipeline.json"});
}
BENCHMARK(check_one_document)->UseRealTime();

/// 10,000 documents that share a 50 KB shader.
const fs::path& document_folder() {
  static const fs::path folder = [] {
    const std::string document = example_document();
    for (int index = 0; index < 10'000; ++index) write_file(fmt::format("documents/{}.pipeline.json", index), document);
    return fs::path(write_file("documents/mesh.wgsl", shader_of_size(50'000))).parent_path();
  }();
  return folder;
}

void check_folder(benchmark::State& state) {
  measure(state, {VERTEXLINT_PATH, "check", "--jobs", "1", document_folder()});
}
BENCHMARK(check_folder)->UseRealTime()->Unit(benchmark::kMillisecond);

void nlohmann_folder(benchmark::State& state) {
  std::vector<fs::path> paths(fs::directory_iterator(document_folder()), fs::directory_iterator{});
  std::erase_if(paths, [](const fs::path& path) { return path.extension() != ".json"; });
  for ([[maybe_unused]] const auto turn : state) {
    for (const fs::path& path : paths) benchmark::DoNotOptimize(nlohmann::json::parse(read_file(path)).size());
  }
}
BENCHMARK(nlohmann_folder)->UseRealTime()->Unit(benchmark::kMillisecond);

void check_glb(benchmark::State& state) {
  std::string json = read_file(SOURCE_FOLDER "/examples/assets/meshes/triangle.gltf");
  json.resize((json.size() + 3) / 4 * 4, ' ');
  write_file("triangle.bin", read_file(SOURCE_FOLDER "/examples/assets/meshes/triangle.bin"));
  const auto word = [](std::size_t value) {
    return std::string{char(value), char(value >> 8), char(value >> 16), char(value >> 24)};
  };
  const auto binary = static_cast<std::size_t>(state.range());
  const std::size_t size = 28 + json.size() + binary;
  const std::string path =
      write_file("mesh.glb", "glTF" + word(2) + word(size) + word(json.size()) + "JSON" + json + word(binary) + "BIN");
  fs::resize_file(path, size);
  measure(state, {VERTEXLINT_PATH, "check", path});
  measure_peak(state, {VERTEXLINT_PATH, "check", path});
}
BENCHMARK(check_glb)->Arg(0)->Arg(1 << 30)->UseRealTime();

/// Each document joins a small file of its own to one of 210 KB. The peak should hardly grow.
void scale_joined_modules(benchmark::State& state) {
  const std::string folder = fmt::format("joined{}/", state.range());
  write_file(folder + "mesh.wgsl", shader_of_size(210'000));
  for (std::int64_t index = 0; index < state.range(); ++index) {
    std::string document = example_document();
    document.replace(document.find("\"mesh.wgsl\""), 11, fmt::format(R"(["mesh.wgsl", "{}.wgsl"])", index));
    write_file(fmt::format("{}{}.pipeline.json", folder, index), document);
    write_file(fmt::format("{}{}.wgsl", folder, index), fmt::format("const variant = {};", index));
  }
  const std::vector<std::string> words{VERTEXLINT_PATH, "check", "--jobs", "1", scratch_folder() / folder};
  measure(state, words);
  measure_peak(state, words);
}
BENCHMARK(scale_joined_modules)->Arg(200)->Arg(2000)->UseRealTime()->Unit(benchmark::kMillisecond);

std::string message(const std::string& method, const nlohmann::json& params, bool is_request = false) {
  nlohmann::json body{{"jsonrpc", "2.0"}, {"method", method}, {"params", params}};
  if (is_request) body["id"] = 1;
  const std::string text = body.dump();
  return fmt::format("Content-Length: {}\r\n\r\n{}", text.size(), text);
}

/// Opens documents that share a shader, with a request after each so that no two are merged, and then says `last`.
void measure_session(benchmark::State& state, std::int64_t documents, const std::string& last) {
  const std::string folder =
      "file://" + fs::path(write_file("server/mesh.wgsl", shader_of_size(0))).parent_path().string();
  const std::string text = example_document();
  std::string session = message("initialize", {}, true);
  for (std::int64_t index = 0; index < documents; ++index) {
    const nlohmann::json params{{"textDocument", {{"uri", fmt::format("{}/{}.json", folder, index)}, {"text", text}}}};
    session += message("textDocument/didOpen", params) + message("textDocument/hover", {}, true);
  }
  session += last + message("shutdown", {}, true);
  measure(state, {"sh", "-c", R"("$0" lsp < "$1")", VERTEXLINT_PATH, write_file("session", session)});
}

/// Opens the folder of 10,000 documents, and then says `more`.
void measure_workspace(benchmark::State& state, const std::string& more) {
  const nlohmann::json start{{"rootUri", "file://" + document_folder().string()}};
  const std::string session = message("initialize", start, true) + message("initialized", {}) +
                              message("textDocument/hover", {}, true) + more + message("shutdown", {}, true);
  measure(state, {"sh", "-c", R"("$0" lsp < "$1")", VERTEXLINT_PATH, write_file("session", session)});
}

void open_workspace(benchmark::State& state) { measure_workspace(state, {}); }
BENCHMARK(open_workspace)->UseRealTime()->Unit(benchmark::kMillisecond);

/// A hundred keystrokes in a shader that only one more document names.
void type_in_workspace(benchmark::State& state) {
  const std::string uri = "file://" + write_file("documents/own/mesh.wgsl", shader_of_size(0));
  write_file("documents/own/one.pipeline.json", example_document());
  std::string typing = message("textDocument/didOpen", {{"textDocument", {{"uri", uri}, {"text", ""}}}});
  for (std::size_t key = 0; key < 100; ++key) {
    const nlohmann::json change{{"text", shader_of_size(0) + std::string(key, ' ')}};
    typing += message("textDocument/didChange",
                      {{"textDocument", {{"uri", uri}}}, {"contentChanges", nlohmann::json::array({change})}}) +
              message("textDocument/hover", {}, true);
  }
  measure_workspace(state, typing);
}
BENCHMARK(type_in_workspace)->UseRealTime()->Unit(benchmark::kMillisecond);

void scale_open_documents(benchmark::State& state) { measure_session(state, state.range(), {}); }
BENCHMARK(scale_open_documents)->Arg(500)->Arg(5000)->UseRealTime()->Unit(benchmark::kMillisecond);

/// One notice of this many changes, each to the shader of 200 open documents.
void server_batch(benchmark::State& state) {
  const nlohmann::json change{{"uri", "file://" + (scratch_folder() / "server/mesh.wgsl").string()}, {"type", 2}};
  const std::vector<nlohmann::json> changes(static_cast<std::size_t>(state.range()), change);
  measure_session(state, 200, message("workspace/didChangeWatchedFiles", {{"changes", changes}}));
}
BENCHMARK(server_batch)->Arg(1)->Arg(500)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
