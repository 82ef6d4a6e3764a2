// Other readers of WGSL, and ours on the same real shaders. $WGSL_LIST names a file that has a shader's path on each
// line.
#include <benchmark/benchmark.h>

#include <cstdlib>
#include <vertexlint/vertexlint.hpp>

#include "files.hpp"
#include "processes.hpp"

namespace {

namespace vl = vertexlint;

/// What peers.js prints, or nothing if it fails.
std::string ask_peer(const std::string& job, const std::vector<std::string>& paths) {
  std::vector<std::string> words{"node", SOURCE_FOLDER "/tests/benchmarks/peers.js", job};
  words.insert(words.end(), paths.begin(), paths.end());
  const std::string answer = write_file("answer", "");
  return spawn(words, answer) ? read_file(answer) : std::string();
}

/// The peer times itself, once it is warm.
void measure_peer(benchmark::State& state, const std::string& peer, const std::vector<std::string>& paths) {
  const std::string seconds = ask_peer(peer, paths);
  if (seconds.empty()) return state.SkipWithError("the peer failed, or WGSL_LIST names no shaders");
  for ([[maybe_unused]] const auto turn : state) state.SetIterationTime(std::stod(seconds));
}

std::string shader_file(const benchmark::State& state) {
  return write_file("peer.wgsl", shader_of_size(static_cast<std::size_t>(state.range())));
}

void wgsl_reflect(benchmark::State& state) { measure_peer(state, "wgsl_reflect", {shader_file(state)}); }
BENCHMARK(wgsl_reflect)->Arg(10'000)->Arg(50'000)->UseManualTime()->Iterations(1);

void dawn_compile(benchmark::State& state) { measure_peer(state, "dawn", {shader_file(state)}); }
BENCHMARK(dawn_compile)->Arg(5'000)->UseManualTime()->Iterations(1);

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

/// The listed shaders that both sides read without a fault.
const std::vector<std::string>& listed_shaders() {
  static const std::vector<std::string> paths = [] {
    const char* list = std::getenv("WGSL_LIST");
    std::vector<std::string> all = lines_of(list == nullptr ? "" : read_file(list));
    std::erase_if(all, [](const std::string& path) { return !vl::read_wgsl(read_file(path)).report().ok(); });
    return lines_of(ask_peer("readable", all));
  }();
  return paths;
}

template <class Work>
void measure_list(benchmark::State& state, Work work) {
  std::vector<std::string> texts;
  std::int64_t bytes = 0;
  for (const std::string& path : listed_shaders()) bytes += std::ssize(texts.emplace_back(read_file(path)));
  if (texts.empty()) return state.SkipWithError("WGSL_LIST names no shaders");
  for ([[maybe_unused]] const auto turn : state) {
    for (const std::string& text : texts) work(vl::read_wgsl(text));
  }
  state.SetBytesProcessed(state.iterations() * bytes);
  state.counters["shaders"] = static_cast<double>(texts.size());
}

void wgsl_reflect_on_list(benchmark::State& state) { measure_peer(state, "wgsl_reflect", listed_shaders()); }
BENCHMARK(wgsl_reflect_on_list)->UseManualTime()->Iterations(1);

void read_list(benchmark::State& state) {
  measure_list(state, [](const vl::ShaderModule& module) { benchmark::DoNotOptimize(module.entry_points().size()); });
}
BENCHMARK(read_list);

/// With the verdict on every declaration, the layout of every struct, and the resources that each entry point uses.
void reflect_list(benchmark::State& state) {
  measure_list(state, [](const vl::ShaderModule& module) {
    benchmark::DoNotOptimize(module.report().ok());
    benchmark::DoNotOptimize(module.structs().size());
    vl::detail::UseStorage storage;
    for (const vl::EntryPoint& entry : module.entry_points())
      benchmark::DoNotOptimize(vl::detail::uses_of(entry, storage));
  });
}
BENCHMARK(reflect_list);

}  // namespace
