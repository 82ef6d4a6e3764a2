#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <vertexlint/vertexlint.hpp>

#include "files.hpp"

namespace {

namespace vl = vertexlint;

/// Hides a valid layout from the optimiser on every turn.
template <class Work>
void on_layout(benchmark::State& state, std::int64_t count, Work work) {
  std::vector<vl::VertexAttribute> attributes;
  for (std::uint32_t index = 0; index < count; ++index)
    attributes.push_back({vl::VertexFormat::float32x3, std::uint64_t{12} * index, index});
  std::vector<vl::VertexBufferLayout> buffers{{.array_stride = 12 * attributes.size(), .attributes = attributes}};
  if (!work(buffers)) return state.SkipWithError("the layout is not valid");
  for ([[maybe_unused]] const auto turn : state) {
    benchmark::DoNotOptimize(buffers);
    benchmark::ClobberMemory();
    benchmark::DoNotOptimize(work(buffers));
  }
}

std::uint64_t sum_of(vl::BufferLayouts buffers) {
  std::uint64_t sum = 0;
  for (const vl::VertexBufferLayout& buffer : buffers) {
    if (buffer.unused) continue;
    sum += buffer.array_stride + static_cast<std::uint64_t>(buffer.step_mode);
    for (const vl::VertexAttribute& attribute : buffer.attributes) {
      sum += static_cast<std::uint64_t>(attribute.format) + attribute.offset + attribute.shader_location;
    }
  }
  return sum;
}

std::uint64_t sum_of(vl::View<vl::ShaderVariable> variables) {
  std::uint64_t sum = 0;
  for (const vl::ShaderVariable& variable : variables) {
    sum += variable.location + static_cast<std::uint64_t>(variable.type.scalar) + variable.type.components +
           static_cast<std::uint64_t>(variable.interpolation);
  }
  return sum;
}

/// The same, with a shader that reads every attribute.
template <class Work>
void on_layout_and_shader(benchmark::State& state, Work work) {
  std::string text =
      "struct Out { @builtin(position) at: vec4f, @location(0) a: vec3f, @location(1) b: vec2f } @vertex fn vs(";
  for (std::int64_t index = 0; index < state.range(); ++index)
    text += fmt::format("@location({0}) a{0}: vec3f,", index);
  const vl::ShaderModule module = vl::read_wgsl(text + ") -> Out {}");
  vl::Options options{.shader = module.vertex()};
  benchmark::DoNotOptimize(options);
  on_layout(state, state.range(), [&](vl::BufferLayouts buffers) { return work(buffers, options); });
}

void read_fields(benchmark::State& state) {
  on_layout(state, state.range(), [](vl::BufferLayouts buffers) { return sum_of(buffers); });
}
BENCHMARK(read_fields)->Arg(3)->Arg(16);

void is_valid(benchmark::State& state) {
  on_layout(state, state.range(), [](vl::BufferLayouts buffers) { return vl::is_valid(buffers); });
}
BENCHMARK(is_valid)->Arg(3)->Arg(16);

void read_fields_with_shader(benchmark::State& state) {
  on_layout_and_shader(state, [](vl::BufferLayouts buffers, const vl::Options& options) {
    return sum_of(buffers) + sum_of(options.shader->inputs) + sum_of(options.shader->outputs);
  });
}
BENCHMARK(read_fields_with_shader)->Arg(3)->Arg(16);

void is_valid_with_shader(benchmark::State& state) {
  on_layout_and_shader(
      state, [](vl::BufferLayouts buffers, const vl::Options& options) { return vl::is_valid(buffers, options); });
}
BENCHMARK(is_valid_with_shader)->Arg(3)->Arg(16);

void validate_with_shader(benchmark::State& state) {
  const vl::ShaderModule module = vl::read_wgsl(shader_of_size(0));
  const vl::Options options{.shader = module.vertex()};
  on_layout(state, 3, [&](vl::BufferLayouts buffers) { return vl::validate(buffers, options).diagnostics.empty(); });
}
BENCHMARK(validate_with_shader);

}  // namespace
