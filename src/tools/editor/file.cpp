#include "vertexlint/file.hpp"

#include <algorithm>

#include "../../core/shader/part.hpp"
#include "../../core/text/words.hpp"
#include "../document/shader_store.hpp"
#include "vertexlint/core/validate.hpp"

namespace vertexlint {
namespace detail {
namespace {

Device device_of(const DocumentOptions& options) {
  return {.limits = options.limits, .feature_level = options.feature_level.value_or(FeatureLevel::core)};
}

Report check_mesh(Source source, const FileOptions& options) {
  const DocumentOptions& common = options.common;
  std::optional<ShaderModule> module;
  GltfOptions mesh = options.mesh;
  mesh.shader.reset();
  if (!common.shader_paths.empty())
    mesh.shader = module.emplace(load_wgsl(common.shader_paths, common)).vertex(common.entry_point);
  mesh.device = device_of(common);
  mesh.levels = common.levels;
  return check_gltf(source, mesh);
}

Report check_shader(const ShaderModule& module, const DocumentOptions& options) {
  const bool has_device =
      options.feature_level || options.limits != Limits{} || options.levels.reported().contains(Rule::portability);
  Report report = has_device ? module.report(options.levels, device_of(options)) : module.report(options.levels);
  const std::span<const EntryPoint> entries = module.entry_points();
  const bool has_vertex_stage = std::any_of(entries.begin(), entries.end(),
                                            [](const EntryPoint& entry) { return entry.stage == ShaderStage::vertex; });
  if (!report.ok() || options.entry_point.empty() || !has_vertex_stage) return report;
  Report named = validate({}, {.shader = module.vertex(options.entry_point)});
  named.path = report.path;
  return named.has(Rule::entry_point) ? named : report;
}

}  // namespace
}  // namespace detail

FileKind kind_of(Source source) {
  if (detail::split_string_path(source.name)) return FileKind::shader;
  if (detail::language_of(source.name)) return FileKind::source_code;
  const std::size_t dot = source.name.rfind('.');
  const std::string extension = dot == std::string_view::npos ? "" : detail::fold_name(source.name.substr(dot));
  if (extension == "wgsl") return FileKind::shader;
  const bool is_mesh = extension == "gltf" || extension == "glb" || glb_metadata_size(source.text);
  return is_mesh ? FileKind::mesh : FileKind::document;
}

std::vector<ShaderModule> read_shaders(Source source, const FileOptions& options, std::string_view string_name) {
  const ShaderCache cache = options.common.cache ? *options.common.cache : ShaderCache();
  std::vector<detail::ShaderPart> parts;
  parts.reserve(options.with.size() + 1);
  for (const std::string& path : options.with)
    parts.push_back(detail::ShaderStore::of(cache).file(std::nullopt, path, options.common).part);

  std::optional<detail::SourceCode> code;
  if (const std::optional<detail::Language> language = detail::language_of(source.name))
    code.emplace(source, *language);
  if (code && string_name.empty()) return code->shaders(parts);
  detail::ShaderPart own = code ? code->part(string_name) : detail::ShaderPart{{std::string(source.name), source.text}};
  std::erase_if(parts, [&](const detail::ShaderPart& part) { return part.file.name == own.file.name; });
  parts.push_back(std::move(own));
  return {detail::read_parts(parts)};
}

std::vector<Report> check_file(Source source, const FileOptions& options, std::string_view string_name) {
  std::vector<Report> reports;
  const FileKind kind = kind_of(source);
  if (kind == FileKind::document) {
    reports.push_back(check_document(source, options.common));
  } else if (kind == FileKind::mesh) {
    reports.push_back(detail::check_mesh(source, options));
  } else {
    for (const ShaderModule& module : read_shaders(source, options, string_name)) {
      std::optional<Report> part =
          options.may_be_part ? detail::report_as_part(module, options.common.levels) : std::nullopt;
      reports.push_back(part ? std::move(*part) : detail::check_shader(module, options.common));
    }
  }
  return reports;
}

}  // namespace vertexlint
