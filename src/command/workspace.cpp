#include "workspace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "../text/words.hpp"
#include "named_files.hpp"
#include "vertexlint/input_limits.hpp"

namespace vertexlint::command {
namespace {

namespace fs = std::filesystem;

bool is_same_shader(const std::string& a, const std::string& b) {
  const auto [file, name] = file_and_string(a);
  const auto [other_file, other_name] = file_and_string(b);
  std::error_code error;
  return a == b || (name == other_name && fs::equivalent(file, other_file, error));
}

}  // namespace

Status complain(const Report& report) {
  if (!report.diagnostics.empty()) write_to(stderr, to_string(report, color_for(stderr)) + '\n');
  return report.ok() ? clean : has_errors;
}

Workspace::Workspace(const Arguments& arguments)
    : arguments_(arguments),
      options_{.common = {.levels = arguments.levels,
                          .shader_paths = arguments.shaders,
                          .entry_point = arguments.entry_point,
                          .limits = arguments.limits,
                          .feature_level = arguments.feature_level,
                          .cache = ShaderCache(),
                          .normalize_path = normalize_path},
               .mesh = {.device = arguments.device(),
                        .levels = arguments.levels,
                        .mapping = arguments.mapping,
                        .morph_targets = arguments.morph_targets,
                        .instancing = arguments.instancing}} {
  for (const std::string* path : {&arguments.output, &arguments.depfile}) {
    std::error_code error;
    replaces_file_ = replaces_file_ || (!path->empty() && fs::is_regular_file(*path, error));
  }
  // A path on the command line may be a pipe, which can be read only once.
  for (const auto* paths : {&arguments.shaders, &arguments.with}) {
    for (const std::string& path : *paths) {
      const std::string file(file_and_string(path).file);
      if (!named_shaders_.contains(file)) named_shaders_[file] = read_file(file, max_text_size);
      depend_on(file);
    }
  }
  options_.common.load_shader = [this](const std::string& path) {
    const auto named = named_shaders_.find(path);
    return named == named_shaders_.end() ? load_shader(path) : ShaderText{named->second};
  };
  if (!arguments.shaders.empty())
    options_.mesh.shader = shader_.emplace(load_wgsl(arguments.shaders, options_.common)).vertex(arguments.entry_point);
  if (!arguments.mapping.empty()) refuse_faulty_mapping();
  if (!arguments.pipeline.empty()) {
    Document document = read_document(read(arguments.pipeline).source(), options_.common);
    if (document.report.ok() && document.pipelines.size() != 1)
      fail_on("compare meshes with", arguments.pipeline, "it must hold one pipeline");
    if (document.pipelines.size() == 1) options_.mesh.pipeline = document.pipelines[0];
    pipeline_report_ = std::move(document.report);
  }
}

/// A file without meshes can be at fault only for its options, and those are the user's flags.
void Workspace::refuse_faulty_mapping() const {
  const GltfOptions& mesh = options_.mesh;
  const bool knows_inputs = mesh.shader && mesh.shader->origin.readable && arguments_.pipeline.empty();
  const Report report = check_gltf({{}, R"({"asset": {"version": "2.0"}})"},
                                   {.shader = knows_inputs ? mesh.shader : std::nullopt, .mapping = mesh.mapping});
  for (const Diagnostic& diagnostic : report.diagnostics) {
    if (diagnostic.rule == Rule::invalid_value) throw Failure("--map: " + diagnostic.message);
  }
}

Input Workspace::read(const std::string& path) const {
  const auto [name, string_name] = file_and_string(arguments_.name_of(path));
  const std::string file(path == "-" ? "-" : name);
  depend_on(file);
  Input input{std::string(name),
              read_file(file, kind_of({name}) == FileKind::mesh ? max_gltf_json_size : max_text_size),
              {},
              std::string(string_name)};
  input.kind = kind_of(input.source());
  if (replaces_file_ && (input.kind == FileKind::document || input.kind == FileKind::mesh)) {
    const std::vector<std::string> named = files_named_in(input.source());
    const std::lock_guard lock(mutex_);
    protected_.insert(named.begin(), named.end());
  }
  return input;
}

std::vector<std::string> Workspace::joined_before(const std::string& path) const {
  std::vector<std::string> joined;
  for (const std::string& shared : arguments_.with) {
    const auto is_same = [&](const std::string& other) { return is_same_shader(shared, other); };
    if (!is_same(arguments_.name_of(path)) && std::none_of(joined.begin(), joined.end(), is_same))
      joined.push_back(shared);
  }
  return joined;
}

FileOptions Workspace::options_for_shader(const std::string& path) const {
  return {.common = options_.common, .with = joined_before(path)};
}

std::vector<Report> Workspace::check(const std::string& path) const {
  const Input input = read(path);
  if (input.kind == FileKind::document || input.kind == FileKind::mesh) return check_file(input.source(), options_);
  return check_file(input.source(), options_for_shader(path), input.string_name);
}

std::vector<ShaderModule> Workspace::read_shaders(const std::string& path) const {
  const Input input = read(path);
  return vertexlint::read_shaders(input.source(), options_for_shader(path), input.string_name);
}

ShaderModule Workspace::read_module(const std::string& path) const {
  const Input input = read(path);
  std::vector<std::string> paths = joined_before(path);
  paths.push_back(arguments_.name_of(path));
  return load_wgsl(paths, {.load_shader = [&](const std::string& file) {
                     return file == input.name ? ShaderText{input.text} : options_.common.load_shader(file);
                   }});
}

Document Workspace::import_mesh(const Input& input) const {
  GltfImport imported = import_gltf(input.source(), options_.mesh);
  return {std::move(imported.pipelines), std::move(imported.report)};
}

Document Workspace::read_pipelines(const Input& input) const {
  if (input.kind == FileKind::shader || input.kind == FileKind::source_code)
    fail_on("find a layout in", input.name, "it is a shader; \"vertexlint plan\" makes a layout for one");
  Document document;
  if (input.kind == FileKind::mesh) {
    document = import_mesh(input);
    for (Pipeline& pipeline : document.pipelines)
      pipeline.vertex = {.entry_point = arguments_.entry_point, .module = shader_};
  } else {
    document = read_document(input.source(), options_.common);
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

void Workspace::depend_on(const std::string& path) const {
  if (arguments_.output.empty() && arguments_.depfile.empty()) return;
  const std::lock_guard lock(mutex_);
  if (path == "-") {
    protected_.insert({"/dev/stdin", std::string(file_and_string(arguments_.stdin_name).file)});
  } else {
    dependencies_.insert(path);
  }
}

std::set<std::string> Workspace::dependencies() const {
  const std::vector<std::string> shaders = options_.common.cache->paths();
  const std::lock_guard lock(mutex_);
  std::set<std::string> paths = dependencies_;
  paths.insert(shaders.begin(), shaders.end());
  paths.erase("-");
  return paths;
}

bool Workspace::is_rewritten_by_build(const std::string& folder) const {
  std::error_code error;
  return !arguments_.build_folder.empty() &&
         (folder.ends_with("/CMakeFiles") || fs::equivalent(folder, arguments_.build_folder, error));
}

std::string Workspace::path_in_output(const std::string& path) const {
  if (arguments_.output.empty() || fs::path(path).is_absolute()) return path;
  const std::string_view file = file_and_string(path).file;
  return fs::proximate(file, fs::absolute(arguments_.output).parent_path()).generic_string() + path.substr(file.size());
}

Outputs Workspace::open(std::span<const std::string> paths) const {
  for (const std::string& path : paths) {
    std::error_code error;
    if (path == "-" || !fs::is_regular_file(path, error)) continue;
    std::set<std::string> inputs = dependencies();
    const std::lock_guard lock(mutex_);
    inputs.insert(protected_.begin(), protected_.end());
    for (const std::string& input : inputs) {
      if (fs::equivalent(path, input, error)) fail_on("write", path, "it is one of the inputs");
    }
  }
  return Outputs(paths);
}

void Workspace::emit(std::string_view text) const {
  const std::string path = output_path();
  Outputs outputs = open({&path, 1});
  outputs.write(0, text);
  outputs.commit();
}

}  // namespace vertexlint::command
