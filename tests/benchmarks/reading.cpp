#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <vertexlint/document.hpp>
#include <vertexlint/gltf.hpp>

#include "files.hpp"

namespace {

namespace vl = vertexlint;

std::string shader_for(const benchmark::State& state) {
  return shader_of_size(static_cast<std::size_t>(state.range()));
}

bool has_both_stages(const vl::ShaderModule& module) { return module.entry_points().size() == 2; }

/// `work` says whether it got the expected answer.
template <class Work>
void measure(benchmark::State& state, const std::string& text, Work work) {
  if (!work()) return state.SkipWithError("wrong answer");
  for ([[maybe_unused]] const auto turn : state) benchmark::DoNotOptimize(work());
  state.SetBytesProcessed(state.iterations() * std::ssize(text));
}

void read_wgsl(benchmark::State& state) {
  const std::string text = shader_for(state);
  measure(state, text, [&] { return has_both_stages(vl::read_wgsl(text)); });
}
BENCHMARK(read_wgsl)->Arg(10'000)->Arg(50'000);

/// libstdc++ finds a character with memchr.
void scan_with_memchr(benchmark::State& state) {
  const std::string text = shader_for(state);
  measure(state, text, [&] { return text.find('#') == std::string::npos; });
}
BENCHMARK(scan_with_memchr)->Arg(50'000);

void recheck_document(benchmark::State& state) {
  const std::string shader = shader_for(state);
  const std::string document = example_document();
  const vl::DocumentOptions options{.load_shader = [&](const std::string& /*path*/) { return vl::ShaderText{shader}; }};
  measure(state, shader, [&] { return vl::check_document({"a.json", document}, options).diagnostics.empty(); });
}
BENCHMARK(recheck_document)->Arg(50'000);

std::string repeated(std::int64_t count, const std::function<std::string(std::int64_t)>& make) {
  std::string text;
  for (std::int64_t index = 0; index < count; ++index) text += make(index);
  return text;
}

void scale_attributes(benchmark::State& state) {
  const std::string text =
      R"({"arrayStride": 4, "attributes": [)" +
      repeated(state.range(),
               [](std::int64_t index) {
                 return fmt::format(R"({}{{"shaderLocation": {}, "offset": 0, "format": "float32"}})",
                                    index == 0 ? "" : ",", index);
               }) +
      "]}";
  measure(state, text, [&] { return vl::check_document({"a.json", text}).has(vl::Rule::location_limit); });
}
BENCHMARK(scale_attributes)->Arg(10'000)->Arg(100'000);

void scale_constants(benchmark::State& state) {
  const std::string text =
      repeated(state.range(), [](std::int64_t index) { return fmt::format("const c{} = 1;\n", index); }) +
      shader_of_size(0);
  measure(state, text, [&] { return has_both_stages(vl::read_wgsl(text)); });
}
BENCHMARK(scale_constants)->Arg(10'000)->Arg(100'000);

void scale_primitives(benchmark::State& state) {
  const std::string text =
      R"({"asset": {"version": "2.0"}, "buffers": [{"byteLength": 36}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}], "meshes": [{"primitives": [)" +
      repeated(state.range(),
               [](std::int64_t index) {
                 return fmt::format(R"({}{{"attributes": {{"POSITION": 0}}}})", index == 0 ? "" : ",");
               }) +
      "]}]}";
  measure(state, text, [&] { return vl::check_gltf({"a.gltf", text}).ok(); });
}
BENCHMARK(scale_primitives)->Arg(10'000)->Arg(100'000);

}  // namespace
