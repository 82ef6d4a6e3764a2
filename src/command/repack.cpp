#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <filesystem>
#include <map>

#include "../core/text/utf8.hpp"
#include "../core/text/words.hpp"
#include "batch.hpp"
#include "depfile.hpp"
#include "vertexlint/core/input_limits.hpp"

namespace vertexlint::command {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view mesh_endings[] = {".gltf", ".glb"};
constexpr std::string_view document_ending = ".pipeline.json";

/// Where one mesh goes.
struct Destination {
  std::string document;
  std::string bytes;
};

/// What became of one mesh. Nothing was written unless its report is `ok`.
struct Outcome {
  Report report{};
  std::map<std::string, std::uint64_t> input_sizes{};
  std::uint64_t size = 0;
  bool raises_limit = false;
};

Destination destination_at(const std::string& document) {
  const bool is_usual = detail::has_ending(document, document_ending);
  return {document,
          document.substr(0, is_usual ? document.size() - document_ending.size() : document.rfind('.')) + ".bin"};
}

/// Whether `--output` is a folder, and not the document of one mesh.
bool goes_to_folder(const Arguments& arguments) {
  std::error_code error;
  if (fs::is_directory(arguments.output, error) || arguments.output.ends_with('/')) return true;
  const bool is_one_mesh =
      arguments.paths.size() == 1 && (arguments.paths[0] == "-" || !fs::is_directory(arguments.paths[0], error));
  if (is_one_mesh && arguments.paths[0] != "-" && !fs::exists(fs::status(arguments.paths[0], error)))
    fail_on("open", arguments.paths[0], error.message());
  const bool is_document = detail::has_ending(arguments.output, ".json");
  if (is_one_mesh && !is_document)
    fail_on("write", arguments.output, "name a document such as NAME.pipeline.json, or a folder with a final slash");
  if (!is_one_mesh && (is_document || arguments.output.empty() || arguments.output == "-"))
    fail_on("write", arguments.output, "the output for a folder, or for several meshes, must be a folder");
  return !is_one_mesh;
}

/// Each mesh keeps its place under the folder that was asked for. Of two that would meet, the later one fails.
std::vector<Destination> destinations_in_folder(std::vector<Job>& jobs, const Arguments& arguments) {
  std::vector<Destination> destinations(jobs.size());
  std::map<std::string, std::string_view> owners;
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    Job& job = jobs[index];
    if (!job.failure.empty()) continue;
    fs::path name = job.folder_size > 0 ? fs::path(job.path.substr(job.folder_size))
                                        : fs::path(arguments.name_of(job.path)).filename();
    destinations[index] = destination_at((arguments.output / name.replace_extension(document_ending)).generic_string());
    const auto [owner, is_new] = owners.emplace(identity_of(destinations[index].document), job.path);
    if (is_new) continue;
    job.failure = fmt::format("cannot repack \"{}\": \"{}\" is the output of \"{}\" too", detail::printable(job.path),
                              detail::printable(destinations[index].document), detail::printable(owner->second));
  }
  return destinations;
}

/// One mesh's output may be another's buffer, so the files that they name are all known before any is written.
void learn_inputs(std::vector<Job> jobs, Arguments arguments, const Workspace& workspace) {
  arguments.quiet = true;
  run_jobs(jobs, arguments, "read", [&](std::size_t index) {
    if (jobs[index].path != "-" && size_of_file(jobs[index].path)) workspace.read_mesh(jobs[index].path);
  });
}

/// Makes the stages of a pipeline name their shaders as the document at `document` must.
void name_shaders(Pipeline& pipeline, const std::string& document, const Arguments& arguments,
                  const Workspace& workspace) {
  const fs::path folder = fs::path(arguments.name_of(arguments.pipeline)).parent_path();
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

/// The files of one mesh. They are opened only once there is something to write, by when its buffers are all known.
class MeshOutputs {
 public:
  /// Only a folder of outputs is made where it is missing, and only one mesh alone takes the depfile with it.
  MeshOutputs(const Destination& to, bool in_folder, const Arguments& arguments, const Workspace& workspace)
      : paths_{to.bytes, to.document}, in_folder_(in_folder), arguments_(arguments), workspace_(workspace) {
    if (!in_folder && !arguments.depfile.empty()) paths_.push_back(arguments.depfile);
  }

  /// The library may be built without exceptions, so one waits for `rethrow`.
  bool write(std::span<const std::byte> bytes) noexcept {
    try {
      opened().write(0, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    } catch (...) {
      failure_ = std::current_exception();
    }
    return failure_ == nullptr;
  }

  void rethrow() const {
    if (failure_ != nullptr) std::rethrow_exception(failure_);
  }

  void commit(std::string_view document) {
    Outputs& outputs = opened();
    outputs.write(1, document);
    if (paths_.size() > 2) outputs.write(2, depfile(arguments_, workspace_, /*passed=*/true));
    outputs.commit();
  }

 private:
  Outputs& opened() {
    if (outputs_) return *outputs_;
    for (const std::string& path : paths_) workspace_.refuse_input(path);
    if (std::error_code error; in_folder_) fs::create_directories(fs::path(paths_[0]).parent_path(), error);
    return outputs_.emplace(paths_);
  }

  std::vector<std::string> paths_;
  bool in_folder_;
  const Arguments& arguments_;
  const Workspace& workspace_;
  std::optional<Outputs> outputs_;
  std::exception_ptr failure_;
};

void refuse_long_document(Report& report, std::size_t size) {
  report.verdict = Verdict::unknown;
  report.diagnostics.push_back(
      {.rule = Rule::input_limit,
       .message = fmt::format("the document would have {} bytes, and the limit is {} MiB", size, max_text_size >> 20),
       .help = "split the file, or join its primitives"});
}

Outcome repack_mesh(const std::string& path, const Destination& to, bool in_folder, const Arguments& arguments,
                    const Workspace& workspace) {
  const Input input = workspace.read_mesh(path);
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

  MeshOutputs outputs(to, in_folder, arguments, workspace);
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
  if (const std::string document = write_document(repacked.pipelines); document.size() <= max_text_size) {
    outputs.commit(document);
  } else {
    refuse_long_document(outcome.report, document.size());
  }
  return outcome;
}

/// Prints what went wrong, in the order of the jobs, and then the summary.
Status tell(const std::vector<Job>& jobs, const std::vector<Destination>& destinations,
            const std::vector<Outcome>& outcomes, bool quiet) {
  Status status = clean;
  std::size_t repacked = 0;
  std::map<std::string, std::uint64_t> input_sizes;
  std::uint64_t after = 0;
  std::string summary;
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
  if (workspace.pipeline_report() && complain(*workspace.pipeline_report()) != clean) return has_errors;

  std::vector<Job> jobs = jobs_for(arguments.paths, mesh_endings, workspace);
  const std::vector<Destination> destinations =
      in_folder ? destinations_in_folder(jobs, arguments) : std::vector{destination_at(arguments.output)};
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
    outcomes[index] = repack_mesh(jobs[index].path, destinations[index], in_folder, arguments, workspace);
  });
  const Status status = tell(jobs, destinations, outcomes, arguments.quiet);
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
