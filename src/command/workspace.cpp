#include "workspace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <utility>

#include "../core/text/words.hpp"
#include "named_files.hpp"
#include "vertexlint/core/input_limits.hpp"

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
  options_.common.note_module = [this](std::span<const std::string> paths) { note_module(paths); };
  note_module(arguments.shaders);
  options_.common.buffer_file_size = [this](const std::string& path) { return buffer_file_size(path); };
  options_.common.read_buffer_file = [](const auto&... range) { return RangeReader().read(range...); };
  options_.mesh.buffer_file_size = options_.common.buffer_file_size;
  if (!arguments.shaders.empty())
    options_.mesh.shader = shader_.emplace(load_wgsl(arguments.shaders, options_.common)).vertex(arguments.entry_point);
  if (!arguments.mapping.empty()) refuse_faulty_mapping();
  for (const std::string& path : arguments.pipelines) {
    Document document = read_document(read(path).source(), options_.common);
    if (document.report.ok() && document.pipelines.size() != 1)
      fail_on("compare meshes with", path, "it must hold one pipeline");
    if (document.pipelines.size() == 1 && document.pipelines[0].compute)
      fail_on("compare meshes with", path, "a compute pipeline draws none");
    if (document.pipelines.size() == 1) pipelines_.push_back({arguments.name_of(path), document.pipelines[0]});
    pipeline_reports_.push_back(std::move(document.report));
  }
  if (!pipelines_.empty()) options_.mesh.pipeline = pipelines_[0].pipeline;
}

/// A file without meshes can be at fault only for its options, and those are the user's flags.
void Workspace::refuse_faulty_mapping() const {
  const GltfOptions& mesh = options_.mesh;
  const bool knows_inputs = mesh.shader && mesh.shader->origin.readable && arguments_.pipelines.empty();
  const Report report = check_gltf({{}, R"({"asset": {"version": "2.0"}})"},
                                   {.shader = knows_inputs ? mesh.shader : std::nullopt, .mapping = mesh.mapping});
  for (const Diagnostic& diagnostic : report.diagnostics) {
    if (diagnostic.rule == Rule::invalid_value) throw Failure("--map: " + diagnostic.message);
  }
}

Input Workspace::read(const std::string& path, GlbRest wanted) const {
  const auto [name, string_name] = file_and_string(arguments_.name_of(path));
  const std::string file(path == "-" ? "-" : name);
  depend_on(file);
  FileStart start = read_start(file, kind_of({name}) == FileKind::mesh ? max_gltf_json_size : max_text_size, wanted);
  Input input{std::string(name), std::move(start.text), {}, std::string(string_name), start.whole_size};
  input.kind = kind_of(input.source());
  if (replaces_file_ && (input.kind == FileKind::document || input.kind == FileKind::mesh))
    protect(files_named_in(input.source()));
  return input;
}

Input Workspace::read_mesh(const std::string& path, const std::string& folder) const {
  depend_on(path);
  FileStart start = read_start(path, max_gltf_json_size, GlbRest::bytes);
  Input input{arguments_.name_of(path), std::move(start.text), FileKind::mesh, {}, start.whole_size, folder};
  protect(files_named_in(input.source()));
  return input;
}

/// A file that is absent is no dependency, since it would keep the result out of date.
std::optional<std::uint64_t> Workspace::buffer_file_size(const std::string& path) const {
  const std::optional<std::uint64_t> size = size_of_file(path);
  // A file that is called "-" must not be taken for standard input.
  if (size) depend_on(path == "-" ? "./-" : path);
  if (!size) protect({&path, 1});
  return size;
}

GltfOptions Workspace::mesh_options(const Input& input) const {
  GltfOptions options = options_.mesh;
  options.file_size = input.size;
  std::string root = arguments_.root.empty() ? input.folder : arguments_.root;
  if (root.empty()) root = (fs::path(input.name).parent_path() / ".").string();
  options.may_open = [this, root](const std::string& path) {
    protect({&path, 1});
    return is_under(root, path);
  };
  return options;
}

GltfRepackOptions Workspace::repack_options(const Input& input, RangeReader& reader) const {
  return {.gltf = mesh_options(input),
          .defaults = arguments_.defaults,
          .read = std::bind_front(&RangeReader::read, &reader),
          .decoders = mesh_decoders(),
          .dequantize = arguments_.dequantize};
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

Checked Workspace::check_mesh(const Input& input) const {
  FileOptions options{.common = options_.common, .mesh = mesh_options(input)};
  if (pipelines_.size() < 2) return {input.kind, check_file(input.source(), options)};
  Report all;
  for (const NamedPipeline& named : pipelines_) {
    options.mesh.pipeline = named.pipeline;
    add_differences(all, check_file(input.source(), options)[0], named.path);
  }
  return {input.kind, {all}};
}

Checked Workspace::check_document(const Input& input) const {
  if (pipelines_.empty()) return {input.kind, check_file(input.source(), options_)};
  Document document = read_document(input.source(), options_.common);
  if (!is_repacked(document)) return {input.kind, {document.report}};
  for (const NamedPipeline& named : pipelines_) {
    for (const Pipeline& bytes : document.pipelines)
      add_differences(document.report, differences_from(bytes, named.pipeline, arguments_.levels), named.path);
  }
  return {input.kind, {document.report}, true};
}

Checked Workspace::check(const std::string& path, const std::string& folder) const {
  Input input = read(path);
  input.folder = folder;
  if (input.kind == FileKind::document) return check_document(input);
  if (input.kind == FileKind::mesh) return check_mesh(input);
  FileOptions options = options_for_shader(path);
  options.may_be_part = !folder.empty();
  return {input.string_name.empty() ? input.kind : FileKind::shader,
          check_file(input.source(), options, input.string_name)};
}

void Workspace::note_module(std::span<const std::string> paths) const {
  if (paths.size() < 2) return;
  const std::lock_guard lock(mutex_);
  for (const std::string& path : paths) {
    if (joined_paths_.insert(path).second) joined_identities_.insert(identity_of(path));
  }
}

bool Workspace::is_joined(const std::string& path) const {
  const std::lock_guard lock(mutex_);
  return !joined_identities_.empty() && joined_identities_.contains(identity_of(path));
}

std::vector<ShaderModule> Workspace::read_shaders(const std::string& path, const Input& input) const {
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
  GltfImport imported = import_gltf(input.source(), mesh_options(input));
  return {std::move(imported.pipelines), std::move(imported.report)};
}

Document Workspace::read_pipelines(const Input& input) const {
  if (input.kind == FileKind::shader || input.kind == FileKind::source_code)
    fail_on("find a layout in", input.name, "it is a shader; \"vertexlint plan\" makes a layout for one");
  return choose_pipelines(
      input, input.kind == FileKind::mesh ? import_mesh(input) : read_document(input.source(), options_.common));
}

Document Workspace::choose_pipelines(const Input& input, Document document) const {
  for (Pipeline& pipeline : document.pipelines) {
    if (input.kind == FileKind::mesh) pipeline.vertex = {.entry_point = arguments_.entry_point, .module = shader_};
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
    unidentified_inputs_.insert({"/dev/stdin", std::string(file_and_string(arguments_.stdin_name).file)});
  } else if (dependencies_.insert(path).second) {
    unidentified_inputs_.insert(path);
  }
}

void Workspace::protect(std::span<const std::string> paths) const {
  if (arguments_.output.empty() && arguments_.depfile.empty()) return;
  const std::lock_guard lock(mutex_);
  unidentified_inputs_.insert(paths.begin(), paths.end());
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
  const std::string& build = arguments_.step.build_folder;
  if (!build.empty()) return folder.ends_with("/CMakeFiles") || fs::equivalent(folder, build, error);
  return folder.ends_with(".links") && fs::equivalent(folder, arguments_.depfile + ".links", error);
}

std::string Workspace::path_in(const std::string& document, const std::string& path) {
  return document.empty() || fs::path(path).is_absolute() ? path : relative_to(document, path);
}

void Workspace::refuse_input(const std::string& path) const {
  protect(options_.common.cache->paths());
  const std::lock_guard lock(mutex_);
  for (const std::string& input : std::exchange(unidentified_inputs_, {})) input_identities_.insert(identity_of(input));
  if (input_identities_.contains(identity_of(path))) fail_on("write", path, "it is one of the inputs");
}

Outputs Workspace::open(std::span<const std::string> paths) const {
  for (const std::string& path : paths) {
    if (std::error_code error; path != "-" && fs::is_regular_file(path, error)) refuse_input(path);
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
