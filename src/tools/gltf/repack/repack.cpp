#include <fmt/format.h>

#include <deque>
#include <map>
#include <tuple>

#include "../../../core/collect.hpp"
#include "../../../core/text/utf8.hpp"
#include "../../../core/text/words.hpp"
#include "../mapping.hpp"
#include "../pipeline_set.hpp"
#include "value_faults.hpp"
#include "vertexlint/gltf_repack.hpp"

namespace vertexlint {
namespace detail::gltf {
namespace {

/// Bytes can be written only into a layout that WebGPU accepts, and a default needs something to stand for.
void check_request(File& file, std::span<const RepackDefault> defaults) {
  const GltfOptions& options = file.options;
  if (options.pipeline) {
    const auto is_error = [](const Finding& finding) { return info(finding.rule).is_refusal(); };
    const auto place = [](const Finding& /*finding*/, Diagnostic& diagnostic) {
      diagnostic.pointer.clear();
      diagnostic.fixes.clear();
      diagnostic.related = {{.message = "this is in the pipeline"}};
    };
    collect(options.pipeline->buffers,
            {.shader = options.shader, .device = options.device, .primitive = options.pipeline->primitive},
            file.builder, {is_error, place});
  }
  for (const RepackDefault& given : defaults) {
    if (options.pipeline || options.shader || (!given.name.empty() && !location_in({.input = given.name}))) continue;
    file.builder.add(Rule::invalid_value, {},
                     fmt::format("the default {} names no attribute: with no shader or pipeline, it needs a semantic",
                                 quote(given.name)));
  }
}

/// Returns false after a fault.
bool plan_jobs(File& file, Scene& scene, const GltfRepackOptions& options, JobList& jobs) {
  const auto can_go_on = [&] { return !file.builder.is_refused() && file.faults.refusals() == 0; };
  if (can_go_on()) check_request(file, options.defaults);
  if (!can_go_on()) return false;

  Arranger arranger(file, scene, options);
  file.walk(/*keeps=*/true,
            [&](const Subject& /*subject*/, std::optional<std::size_t> /*node*/, const Primitive* primitive) {
              if (primitive != nullptr) arranger.survey(*primitive);
            });
  if (!can_go_on()) return false;

  bool has_room = true;
  file.walk(/*keeps=*/true,
            [&](const Subject& /*subject*/, std::optional<std::size_t> node, const Primitive* primitive) {
              const std::optional<Arrangement> arrangement =
                  has_room && primitive != nullptr ? arranger.arrange(*primitive) : std::nullopt;
              if (arrangement) has_room = jobs.add(*primitive, node, *arrangement);
            });
  const bool is_empty =
      std::none_of(jobs.jobs().begin(), jobs.jobs().end(), [](const Job& job) { return job.vertex_count != 0; });
  if (can_go_on() && is_empty && !scene.has_motion()) {
    file.fields.report(Rule::repack_loss, file.root()["meshes"] ? file.root()["meshes"] : file.root()["asset"],
                       "the file has no vertices, no animation and no skin",
                       "check that something was selected for the export");
  }
  return can_go_on();
}

/// Writes the blocks of each job that earlier ones have not, and checks what only the data shows.
class JobRunner {
 public:
  JobRunner(File& file, const Scene& scene, const GltfRepackOptions& options, const BlockWriter::Write& write)
      : file_(file), views_(file, options), writer_(file, views_, write), values_(file, views_, scene) {}

  /// The draw, whose buffers still lack their size. There is none after a fault.
  std::optional<Binding> run(const Job& job) {
    const std::optional<std::uint32_t> vertex_count = count_vertices(job);
    if (!vertex_count) return std::nullopt;
    Binding binding{job.buffers, job.state, {.instance_count = job.instance_count}};
    for (std::size_t slot = 0; slot < job.slots.size(); ++slot) {
      VertexBlock* block = job.slots[slot];
      if (block != nullptr && !block->range) {
        const bool per_vertex = job.buffers[slot].step_mode == VertexStepMode::vertex;
        if (!writer_.write(*block, per_vertex ? *vertex_count : job.instance_count, job.subject)) return std::nullopt;
        values_.check(*block, job.subject);
      }
      binding.bindings.push_back(block != nullptr ? binding_of(*block->range) : unbound_slot);
    }
    values_.check_influences(job);
    if (job.indices == nullptr) {
      binding.draw.vertex_count = *vertex_count;
      return binding;
    }
    IndexBlock& indices = *job.indices;
    if (!indices.range && !writer_.write(indices, *vertex_count, job.subject)) return std::nullopt;
    if (!are_in_range(indices, *vertex_count, job.subject)) return std::nullopt;
    binding.draw.index_buffer = binding_of(*indices.range);
    binding.draw.index_format = indices.format;
    binding.draw.index_count = indices.count;
    if (is_strip(job.state.topology)) binding.state.strip_index_format = indices.format;
    return binding;
  }

  /// The size of the output.
  std::optional<std::uint64_t> finish() { return writer_.flush() ? std::optional(writer_.size()) : std::nullopt; }

 private:
  static BufferBinding binding_of(OutputRange range) { return {.offset = range.offset, .size = range.size}; }

  /// Exporters often leave accessors with the counts from before Draco merged or split vertices, so the stream decides.
  std::optional<std::uint32_t> count_vertices(const Job& job) {
    if (!job.draco) return job.vertex_count;
    const std::optional<std::uint32_t> count =
        views_.count_draco_vertices(job.draco, std::uint64_t{job.vertex_count} + job.index_count);
    if (!count || !job.has_plain_vertices || count == job.vertex_count) return count;
    file_.fields.fault(job.draco, fmt::format("the Draco stream has {}, but the attributes outside it have {}",
                                              counted(*count, "vertex", "vertices"), job.vertex_count));
    return std::nullopt;
  }

  bool are_in_range(const IndexBlock& block, std::uint32_t vertex_count, const Subject& subject) {
    const json::Value place = subject.value["indices"] ? subject.value["indices"] : subject.value;
    if (!block.highest) return true;
    if (*block.highest >= vertex_count) {
      file_.fields.fault(place, fmt::format("an index is {}, but the primitive has {}", *block.highest,
                                            counted(vertex_count, "vertex", "vertices")));
      return false;
    }
    if (!is_strip(block.topology) || *block.highest < restart_index(block.format)) return true;
    file_.fields.report(Rule::strip_index_format, place,
                        fmt::format("an index is {}, which a strip of uint16 indices cannot have", *block.highest),
                        "set the pipeline's stripIndexFormat to uint32");
    return false;
  }

  File& file_;
  ViewReader views_;
  BlockWriter writer_;
  ValueFaults values_;
};

/// What all the pipelines have in common. There is none if the device has a limit that the output is past.
std::optional<Pipeline> model_pipeline(File& file, std::uint64_t size) {
  Pipeline model = file.options.pipeline.value_or(Pipeline{.device = file.options.device});
  model.data = {};
  model.unread.reset();
  model.bindings.clear();
  if (size <= max_buffer_size(model.device)) return model;
  std::optional<std::uint64_t>& limit = model.device.limits.max_buffer_size;
  if (!limit) {
    limit = size;
    return model;
  }
  file.builder.add(Rule::buffer_size_limit, {},
                   fmt::format("the output has {} bytes, but maxBufferSize is {}", size, *limit),
                   "split the file, or ask the device for a higher maxBufferSize");
  return std::nullopt;
}

/// The file says what each attribute is, so a pipeline allows the warnings that would guess otherwise.
void allow_guesses(Pipeline& pipeline, const GltfOptions& options) {
  const Options check{
      .shader = options.shader, .device = pipeline.device, .primitive = pipeline.primitive, .draws = pipeline.draws};
  for (const Finding& finding : findings_of(pipeline.buffers, check)) {
    if (finding.rule == Rule::name_mismatch || finding.rule == Rule::step_mode_mismatch) pipeline.allow |= finding.rule;
  }
}

GltfRepack repack_file(File& file, const BlockWriter::Write& write, const GltfRepackOptions& options) {
  if (!file.asset) return {};
  Scene scene(file);
  JobList list(file);
  if (!plan_jobs(file, scene, options, list)) return {};
  JobRunner runner(file, scene, options, write);
  std::deque<Binding> bindings;
  for (const Job& job : list.jobs()) {
    std::optional<Binding> binding = runner.run(job);
    if (!binding) return {};
    bindings.push_back(std::move(*binding));
  }
  const std::optional<std::uint64_t> size = runner.finish();
  const std::optional<Pipeline> model = size ? model_pipeline(file, *size) : std::nullopt;
  if (!model) return {};

  const auto name_output = [&](BufferBinding& bound) {
    if (bound.unbound) return;
    bound.buffer_size = *size;
    bound.file = options.file;
  };
  GltfRepack result{.size = *size};
  for (const auto& [given, taken] : list.defaults_taken)
    result.defaults_taken.push_back({given->name, taken.first, taken.second.mesh, taken.second.primitive});
  PipelineSet pipelines;
  for (const Job& job : list.jobs()) {
    Binding& binding = bindings[result.primitives.size()];
    for (BufferBinding& bound : binding.bindings) name_output(bound);
    name_output(binding.draw.index_buffer);
    GltfPrimitive& entry =
        result.primitives.emplace_back(GltfPrimitive{job.subject.mesh, job.subject.primitive, job.node});
    std::tie(entry.pipeline, entry.draw) = pipelines.add(job.subject, job.node, std::move(binding));
  }
  result.pipelines = std::move(pipelines).finish(*model);
  for (Pipeline& pipeline : result.pipelines) allow_guesses(pipeline, file.options);
  return result;
}

}  // namespace
}  // namespace detail::gltf

GltfRepack repack_gltf(Source source, const std::function<bool(std::span<const std::byte> bytes)>& write,
                       const GltfRepackOptions& options) {
  GltfOptions reading = options.gltf;
  // Only a GLB can go on after the text, and only where there is a way to read on.
  if (!reading.file_size && (!options.read || !glb_metadata_size(source.text))) reading.file_size = source.text.size();
  detail::gltf::File file(source, std::move(reading), /*reads_scene=*/true);
  GltfRepack result = detail::gltf::repack_file(file, write, options);
  Report report = std::move(file).finish();
  if (!report.ok()) result = {};
  result.report = std::move(report);
  return result;
}

}  // namespace vertexlint
