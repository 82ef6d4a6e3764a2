#include "workspace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "../gltf/mapping.hpp"
#include "../text/words.hpp"
#include "vertexlint/input_limits.hpp"

namespace vertexlint::command {

namespace fs = std::filesystem;

FileKind kind_of(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  const std::string extension = dot == std::string_view::npos ? "" : detail::fold_name(path.substr(dot));
  if (extension == "wgsl") return FileKind::shader;
  return extension == "gltf" || extension == "glb" ? FileKind::mesh : FileKind::document;
}

Status complain(const Report& report) {
  if (!report.diagnostics.empty()) write_to(stderr, to_string(report, color_for(stderr)) + '\n');
  return report.ok() ? clean : has_errors;
}

Workspace::Workspace(const Arguments& arguments)
    : arguments_(arguments),
      document_options_{.levels = arguments.levels,
                        .shader_paths = arguments.shaders,
                        .entry_point = arguments.entry_point,
                        .limits = arguments.limits,
                        .feature_level = arguments.feature_level,
                        .cache = ShaderCache(),
                        .normalize_path = normalize_path},
      mesh_options_{.device = arguments.device(),
                    .levels = arguments.levels,
                    .mapping = arguments.mapping,
                    .morph_targets = arguments.morph_targets,
                    .instancing = arguments.instancing} {
  // A path on the command line may be a pipe, which can be read only once.
  for (const auto* paths : {&arguments.shaders, &arguments.with}) {
    for (const std::string& path : *paths) {
      if (!named_shaders_.contains(path)) named_shaders_[path] = read_file(path, max_text_size);
    }
  }
  document_options_.load_shader = [this](const std::string& path) {
    const auto named = named_shaders_.find(path);
    return named == named_shaders_.end() ? load_shader(path) : ShaderText{named->second};
  };
  if (!arguments.shaders.empty()) {
    std::vector<Source> sources;
    for (const std::string& path : arguments.shaders) sources.push_back({path, named_shaders_[path]});
    mesh_options_.shader = shader_.emplace(read_wgsl(sources)).vertex(arguments.entry_point);
  }
  const bool knows_inputs = mesh_options_.shader && mesh_options_.shader->origin.readable && arguments.pipeline.empty();
  const auto faults = detail::gltf::faults_of(arguments.mapping, knows_inputs ? mesh_options_.shader : std::nullopt);
  if (!faults.empty()) throw Failure("--map: " + faults[0]);
  if (!arguments.pipeline.empty()) {
    Document document = read_document(read(arguments.pipeline).source(), document_options_);
    if (document.report.ok() && document.pipelines.size() != 1)
      fail_on("compare meshes with", arguments.pipeline, "it must hold one pipeline");
    if (document.pipelines.size() == 1) mesh_options_.pipeline = document.pipelines[0];
    pipeline_report_ = std::move(document.report);
  }
}

Input Workspace::read(const std::string& path) const {
  const std::string& name = arguments_.name_of(path);
  const FileKind kind = kind_of(name);
  Input input{name, read_file(path, kind == FileKind::mesh ? max_gltf_json_size : max_text_size), kind};
  if (glb_metadata_size(input.text)) input.kind = FileKind::mesh;
  return input;
}

ShaderModule Workspace::read_module(const std::string& path) const {
  const Input input = read(path);
  std::vector<Source> sources;
  for (const std::string& shared : arguments_.with) sources.push_back({shared, named_shaders_.at(shared)});
  sources.push_back(input.source());
  return read_wgsl(sources);
}

Document Workspace::import_mesh(const Input& input) const {
  GltfImport imported = import_gltf(input.source(), mesh_options_);
  return {std::move(imported.pipelines), std::move(imported.report)};
}

Document Workspace::read_pipelines(const Input& input) const {
  if (input.kind == FileKind::shader)
    fail_on("find a layout in", input.name, "it is a shader; \"vertexlint plan\" makes a layout for one");
  Document document;
  if (input.kind == FileKind::mesh) {
    document = import_mesh(input);
    for (Pipeline& pipeline : document.pipelines)
      pipeline.vertex = {.entry_point = arguments_.entry_point, .module = shader_};
  } else {
    document = read_document(input.source(), document_options_);
  }
  if (arguments_.index && *arguments_.index < document.pipelines.size()) {
    document.pipelines = {document.pipelines[*arguments_.index]};
  } else if (arguments_.index && document.report.ok()) {
    throw Failure(fmt::format(
        "--index is {}, but there {}", *arguments_.index,
        document.pipelines.size() == 1 ? "is 1 pipeline" : fmt::format("are {} pipelines", document.pipelines.size())));
  } else if (arguments_.index) {
    document.pipelines.clear();
  }
  return document;
}

std::vector<std::string> Workspace::dependencies() const {
  std::vector<std::string> paths = document_options_.cache->paths();
  for (const auto* more : {&dependencies_, &arguments_.paths, &arguments_.shaders, &arguments_.with})
    paths.insert(paths.end(), more->begin(), more->end());
  paths.push_back(arguments_.pipeline);
  std::erase_if(paths, [](const std::string& path) { return path.empty() || path == "-"; });
  std::sort(paths.begin(), paths.end());
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  return paths;
}

std::string Workspace::path_in_output(const std::string& path) const {
  if (arguments_.output.empty() || fs::path(path).is_absolute()) return path;
  return fs::proximate(path, fs::absolute(arguments_.output).parent_path()).generic_string();
}

void Workspace::emit(std::string_view text) const {
  if (arguments_.output.empty() || arguments_.output == "-") return write_to(stdout, text);
  write(arguments_.output, text);
}

void Workspace::write(const std::string& path, std::string_view text) const {
  std::error_code error;
  if (fs::is_regular_file(path, error)) {
    for (const std::string& input : dependencies()) {
      if (fs::equivalent(path, input, error)) fail_on("write", path, "it is one of the inputs");
    }
  }
  write_file(path, text);
}

}  // namespace vertexlint::command
