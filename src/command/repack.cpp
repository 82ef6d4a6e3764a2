#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "../core/text/utf8.hpp"
#include "../core/text/words.hpp"
#include "depfile.hpp"
#include "repack_outputs.hpp"
#include "vertexlint/core/input_limits.hpp"

namespace vertexlint::command {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view mesh_endings[] = {".gltf", ".glb"};

/// What became of one mesh. Nothing was written unless its report is `ok`.
struct Outcome {
  Report report{};
  std::map<std::string, std::uint64_t> input_sizes{};
  std::uint64_t size = 0;
  bool raises_limit = false;
  std::vector<DefaultTaken> defaults_taken{};
};

/// One mesh's output may be another's buffer, so the files that they name are all known before any is written.
void learn_inputs(std::vector<Job> jobs, Arguments arguments, const Workspace& workspace) {
  arguments.quiet = true;
  run_jobs(jobs, arguments, "read", [&](std::size_t index) {
    if (jobs[index].path != "-" && size_of_file(jobs[index].path)) workspace.read_mesh(jobs[index].path, {});
  });
}

/// Makes the stages of a pipeline name their shaders as the document at `document` must.
void name_shaders(Pipeline& pipeline, const std::string& document, const Arguments& arguments,
                  const Workspace& workspace) {
  const fs::path folder =
      fs::path(arguments.pipelines.empty() ? "" : arguments.name_of(arguments.pipelines[0])).parent_path();
  const auto move_files = [&](Stage& stage) {
    for (std::string& file : stage.files) {
      if (!fs::path(file).is_absolute()) file = relative_to(document, (folder / file).generic_string());
    }
  };
  move_files(pipeline.vertex);
  if (pipeline.fragment) move_files(*pipeline.fragment);
  if (!workspace.shader()) return;

  Stage& vertex = pipeline.vertex;
  // The reader of documents has let the fragment stage follow `--shader` in just this case.
  const bool fragment_follows = pipeline.fragment && !vertex.files.empty() &&
                                pipeline.fragment->files == vertex.files &&
                                workspace.shader()->fragment(pipeline.fragment->entry_point).origin.found;
  vertex.code.reset();
  vertex.files.clear();
  for (const std::string& path : arguments.shaders) vertex.files.push_back(Workspace::path_in(document, path));
  if (vertex.entry_point.empty()) vertex.entry_point = workspace.shader()->vertex(arguments.entry_point).name;
  if (fragment_follows) pipeline.fragment->files = vertex.files;
}

void refuse_long_document(Report& report, std::size_t size) {
  report.verdict = Verdict::unknown;
  report.diagnostics.push_back(
      {.rule = Rule::input_limit,
       .message = fmt::format("the document would have {} bytes, and the limit is {} MiB", size, max_text_size >> 20),
       .help = "split the file, or join its primitives"});
}

Outcome repack_mesh(const Job& job, const Destination& to, const Arguments& arguments, const Workspace& workspace) {
  const Input input = workspace.read_mesh(job.path, job.folder);
  Outcome outcome{.input_sizes = {{input.name, input.size}}};
  RangeReader reader;
  GltfRepackOptions options = workspace.repack_options(input, reader);
  options.gltf.buffer_file_size = [&, size_of = options.gltf.buffer_file_size](const std::string& buffer) {
    const std::optional<std::uint64_t> size = size_of(buffer);
    if (size) outcome.input_sizes[normalize_path(buffer)] = *size;
    return size;
  };
  options.file = fs::path(to.bytes).filename().string();
  if (detail::find_invalid_utf8(options.file) != std::string_view::npos)
    fail_on("write", to.bytes, "a document can name only a file whose name is UTF-8");

  MeshOutputs outputs(to, arguments, workspace);
  GltfRepack repacked = repack_gltf(input.source(), std::bind_front(&MeshOutputs::write, &outputs), options);
  outputs.rethrow();
  outcome.report = std::move(repacked.report);
  if (!outcome.report.ok()) return outcome;

  const Device& asked = options.gltf.pipeline ? options.gltf.pipeline->device : options.gltf.device;
  for (Pipeline& pipeline : repacked.pipelines) {
    name_shaders(pipeline, to.document, arguments, workspace);
    outcome.raises_limit = pipeline.device.limits.max_buffer_size != asked.limits.max_buffer_size;
  }
  outcome.size = repacked.size;
  outcome.defaults_taken = std::move(repacked.defaults_taken);
  if (const std::string document = write_document(repacked.pipelines); document.size() <= max_text_size) {
    outputs.commit(document);
  } else {
    refuse_long_document(outcome.report, document.size());
  }
  return outcome;
}

/// A default can hide a mesh that was exported without its attribute, so each one that was taken gets a line.
std::string defaults_told(const std::vector<Job>& jobs, const std::vector<Outcome>& outcomes) {
  std::map<std::string, std::pair<std::size_t, std::string>> totals;
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    for (const DefaultTaken& taken : outcomes[index].defaults_taken) {
      const std::string first = fmt::format("primitive {} of mesh {} in \"{}\"", taken.first_primitive,
                                            taken.first_mesh, detail::printable(jobs[index].path));
      totals.try_emplace(taken.name, 0, first).first->second.first += taken.primitives;
    }
  }
  std::string lines;
  for (const auto& [name, total] : totals)
    lines += fmt::format("{} took the default for {}; the first is {}\n", detail::counted(total.first, "primitive"),
                         detail::quote(name), total.second);
  return lines;
}

/// Prints what went wrong, in the order of the jobs, and then the summary.
Status tell(const std::vector<Job>& jobs, const std::vector<Destination>& destinations,
            const std::vector<Outcome>& outcomes, bool quiet) {
  Status status = clean;
  std::size_t repacked = 0;
  std::map<std::string, std::uint64_t> input_sizes;
  std::uint64_t after = 0;
  std::string summary = defaults_told(jobs, outcomes);
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    const Outcome& outcome = outcomes[index];
    const std::string& failure = jobs[index].failure;
    if (!failure.empty()) write_to(stderr, fmt::format("vertexlint: error: {}\n", failure));
    const Status own = failure.empty() ? complain(outcome.report) : could_not_run;
    status = std::max(status, own);
    if (own != clean) continue;
    ++repacked;
    input_sizes.insert(outcome.input_sizes.begin(), outcome.input_sizes.end());
    after += outcome.size;
    if (!outcome.raises_limit) continue;
    summary += fmt::format("\"{}\" is past the default maxBufferSize, so its document raises that limit to {}\n",
                           detail::printable(destinations[index].bytes), outcome.size);
  }
  std::uint64_t before = 0;
  for (const auto& [path, size] : input_sizes) before += size;

  const std::string meshes = detail::counted(jobs.size(), "mesh", "meshes");
  summary += repacked == jobs.size() ? "repacked " + meshes : fmt::format("repacked {} of {}", repacked, meshes);
  if (repacked > 0) summary += fmt::format(": {} bytes of glTF became {} bytes of vertices and indices", before, after);
  if (!quiet) write_to(stderr, summary + '\n');
  return status;
}

}  // namespace

Status run_repack(const Arguments& arguments) {
  const bool in_folder = goes_to_folder(arguments);
  const Workspace workspace(arguments);
  for (const Report& report : workspace.pipeline_reports()) {
    if (complain(report) != clean) return has_errors;
  }

  std::vector<Job> jobs = jobs_for(arguments.paths, mesh_endings, workspace);
  const std::vector<Destination> destinations =
      in_folder ? destinations_in_folder(jobs, arguments) : std::vector{destination_at(arguments.output, in_folder)};
  std::optional<Outputs> shared_depfile;
  if (in_folder) {
    learn_inputs(jobs, arguments, workspace);
    std::error_code error;
    fs::create_directories(arguments.output, error);
    if (error) fail_on("make the folder", arguments.output, error.message());
  }
  if (in_folder && !arguments.depfile.empty()) {
    workspace.refuse_input(arguments.depfile);
    shared_depfile.emplace(std::span(&arguments.depfile, 1));
    workspace.protect({&arguments.depfile, 1});
  }

  std::vector<Outcome> outcomes(jobs.size());
  run_jobs(jobs, arguments, "repack", [&](std::size_t index) {
    outcomes[index] = repack_mesh(jobs[index], destinations[index], arguments, workspace);
  });
  const Status status = tell(jobs, destinations, outcomes, arguments.quiet);
  if (!arguments.quiet && std::any_of(jobs.begin(), jobs.end(), [](const Job& job) { return !job.folder.empty(); })) {
    for (const std::string& path : leftover_documents(arguments.output, destinations)) {
      write_to(stderr, fmt::format("\"{}\" and its bytes are from an earlier repack, and have no mesh in this one\n",
                                   detail::printable(path)));
    }
  }
  if (shared_depfile) {
    // A folder is there as soon as one mesh is in it, so its date cannot tell a build that they are all done.
    Arguments without_output = arguments;
    without_output.output.clear();
    shared_depfile->write(0, depfile(without_output, workspace, status == clean));
    shared_depfile->commit();
    if (status != clean) backdate_depfile(without_output);
  }
  return status;
}

}  // namespace vertexlint::command
