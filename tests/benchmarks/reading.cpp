#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <vertexlint/file.hpp>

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

void scale_inline_modules(benchmark::State& state) {
  const auto pipeline = [](std::int64_t index) {
    return fmt::format(R"({{"vertex": {{"module": {{"code": "fault{}"}}}}}},)", index) + '\n';
  };
  const std::string text = R"({"pipelines": [)" + repeated(state.range(), pipeline) + "[]]}";
  measure(state, text, [&] { return vl::check_document({"a.json", text}).has(vl::Rule::invalid_shader); });
}
BENCHMARK(scale_inline_modules)->Arg(1000)->Arg(10'000);

/// The shader grows with the number of documents that fault against its last lines.
void scale_faulty_documents(benchmark::State& state) {
  const std::string shader = shader_of_size(static_cast<std::size_t>(state.range()) * 500);
  measure(state, shader, [&] {
    const vl::DocumentOptions options{
        .load_shader = [&](const std::string& /*path*/) { return vl::ShaderText{shader}; }, .cache = vl::ShaderCache()};
    std::int64_t faulty = 0;
    for (std::int64_t index = 0; index < state.range(); ++index)
      faulty += vl::check_document({"a.json", R"({"vertex": {"module": "a.wgsl"}})"}, options).ok() ? 0 : 1;
    return faulty == state.range();
  });
}
BENCHMARK(scale_faulty_documents)->Arg(200)->Arg(2000);

void scale_source_strings(benchmark::State& state) {
  const std::string text = repeated(state.range(), [](std::int64_t index) {
    return fmt::format("const char* s{} = CODE(@fragment fn fs(@location(0) a: Lost) {{}});\n", index);
  });
  measure(state, text, [&] { return std::ssize(vl::check_file({"a.c", text})) == state.range(); });
}
BENCHMARK(scale_source_strings)->Arg(500)->Arg(5000);

}  // namespace
