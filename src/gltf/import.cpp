#include "vertexlint/gltf.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <unordered_map>

#include "../diagnostics/collect.hpp"
#include "../json/parse.hpp"
#include "../text/utf8.hpp"
#include "glb.hpp"
#include "mapping.hpp"
#include "primitive.hpp"
#include "vertexlint/layout_key.hpp"
#include "vertexlint/validate.hpp"

namespace vertexlint {
namespace detail::gltf {
namespace {

using json::Value;
using Visitor =
    std::function<void(const Subject&, std::optional<std::size_t> node, const Primitive*, std::optional<Binding>)>;

constexpr std::string_view unread_members[] = {"extras",   "min",   "max",      "animations", "materials",
                                               "images",   "skins", "scenes",   "matrix",     "translation",
                                               "rotation", "scale", "children", "weights"};

/// Instancing multiplies primitives by nodes, which a small file can make enormous.
constexpr std::size_t max_instanced_draws = 1'000'000;

struct Instances {
  std::optional<std::size_t> node;
  Value semantics;
};

bool is_version_2(json::Fields& fields, Value root) {
  const Value version =
      fields.required(fields.object(fields.required(root, "asset", "a glTF file")), "version", "a glTF file");
  if (!fields.expect(version, json::Type::string)) return false;
  if (version.string().starts_with("2.")) return true;
  fields.fault(version, fmt::format("the file is glTF {}, and only version 2 is read", quote(version.string())));
  return false;
}

/// By mesh, the nodes that draw instances of it, and then one entry for all that draw it plainly.
std::map<std::size_t, std::vector<Instances>> read_instances(json::Fields& fields, Asset& asset, Value root,
                                                             std::size_t meshes) {
  std::map<std::size_t, std::vector<Instances>> by_mesh;
  std::set<std::size_t> plain;
  std::size_t index = 0;
  for (const Value node : fields.array(root["nodes"])) {
    const Value semantics = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    const std::optional<std::size_t> mesh = asset.index(node["mesh"], meshes, "mesh");
    if (mesh && semantics) by_mesh[*mesh].push_back({index, semantics});
    if (mesh && !semantics) plain.insert(*mesh);
    ++index;
  }
  for (auto& [mesh, uses] : by_mesh) {
    if (plain.contains(mesh)) uses.emplace_back();
  }
  return by_mesh;
}

/// What is wrong with the shader, the device or the mapping is so for every primitive, and is said once.
bool check_options(const GltfOptions& options, ReportBuilder& builder) {
  // The faults of a pipeline's shader are in the report on that pipeline.
  const std::optional<EntryPoint> shader = options.pipeline ? std::nullopt : options.shader;
  collect_stages({.shader = shader, .device = options.device, .levels = options.levels}, builder);
  if (builder.is_refused()) return false;
  for (std::string& fault : faults_of(options.mapping, shader)) builder.add(Rule::invalid_value, {}, std::move(fault));
  return !builder.is_refused();
}

void walk_meshes(json::Fields& fields, Value root, const GltfOptions& options, const Visitor& visit) {
  Asset asset(fields, root);
  SharedFaults faults(fields);
  const Value meshes = fields.array(root["meshes"]);
  auto instances = read_instances(fields, asset, options.instancing ? root : Value(), meshes.size());
  const std::vector<Instances> plain(1);
  std::size_t draws = 0;
  std::size_t instanced_draws = 0;

  Subject subject;
  for (const Value mesh : meshes) {
    subject.mesh_name = mesh["name"].is(json::Type::string) ? mesh["name"].string() : "";
    subject.primitive = 0;
    const std::vector<Instances>& uses = instances.contains(subject.mesh) ? instances[subject.mesh] : plain;
    for (const Value value : fields.array(fields.required(fields.object(mesh), "primitives", "a mesh"))) {
      subject.value = value;
      draws += uses.size();
      instanced_draws += uses[0].node ? uses.size() : 0;
      if (instanced_draws > max_instanced_draws || (visit && draws > max_kept)) {
        fields.report(Rule::input_limit, value,
                      fmt::format("the file has more than {} draws", visit ? max_kept : max_instanced_draws));
        return faults.report();
      }
      for (const Instances& use : uses) {
        const std::optional<Primitive> primitive =
            read_primitive(fields, asset, subject, options.morph_targets, use.semantics);
        std::optional<Binding> binding = primitive ? bind(*primitive, options, faults) : std::nullopt;
        if (visit) visit(subject, use.node, primitive ? &*primitive : nullptr, std::move(binding));
      }
      ++subject.primitive;
    }
    ++subject.mesh;
  }
  faults.report();
}

Report walk(Source source, GltfOptions options, const Visitor& visit) {
  if (options.pipeline) {
    const Options own = options_of(*options.pipeline, options.levels);
    options.shader = own.shader;
    options.device = own.device;
    options.levels = own.levels;
  }
  ReportBuilder builder(std::string(source.name), options.levels);
  const std::optional<std::string_view> text = json_of(source.text, builder);
  const SourceFile file{std::string(source.name), text.value_or("")};
  json::Tree tree;
  json::Fields fields(builder);
  const Value root =
      text ? fields.object(json::parse(file, max_gltf_json_size, tree, builder, {unread_members, /*data_uris=*/true}))
           : Value();
  if (root && is_version_2(fields, root) && check_options(options, builder)) walk_meshes(fields, root, options, visit);
  return std::move(builder).finish();
}

/// Requires a layout that some device accepts.
bool has_overlap(BufferLayouts buffers) {
  const Device any_device{.limits = {max_count, max_count, ~std::uint32_t{0}}};
  return !is_valid(buffers, {.device = any_device, .levels = Levels().deny(Rule::attribute_overlap)});
}

/// Sorts bound primitives into the distinct pipelines.
class Importer {
 public:
  void add(const Subject& subject, std::optional<std::size_t> node, const Primitive* primitive,
           std::optional<Binding> binding) {
    GltfPrimitive& entry = result_.primitives.emplace_back(GltfPrimitive{subject.mesh, subject.primitive, node});
    if (!binding) return;
    entry.pipeline = pipeline_for(*binding);
    entry.draw = draws_[*entry.pipeline].size();
    entry.buffer_views = binding->views;
    if (primitive->indices != nullptr) entry.index_view = primitive->indices->view->index;

    std::string label = fmt::format("/meshes/{}/primitives/{}", subject.mesh, subject.primitive);
    Draw draw = binding->draw;
    draw.label = labels_.emplace_back(node ? fmt::format("{} at /nodes/{}", label, *node) : label);
    if (entry.index_view) draw.index_buffer.label = view_label(*entry.index_view);
    for (std::size_t slot = 0; slot < binding->views.size(); ++slot)
      binding->bindings[slot].label = view_label(binding->views[slot]);
    draw.vertex_buffers = bindings_.emplace_back(std::move(binding->bindings));
    draws_[*entry.pipeline].push_back(draw);
  }

  GltfImport finish(const GltfOptions& options, Report report) && {
    for (std::size_t index = 0; index < draws_.size(); ++index) {
      result_.pipelines[index].draws = Owned<Draw>(draws_[index]);
      result_.pipelines[index].device = options.pipeline ? options.pipeline->device : options.device;
    }
    result_.report = std::move(report);
    return std::move(result_);
  }

 private:
  std::string_view view_label(std::size_t view) { return labels_.emplace_back(fmt::format("/bufferViews/{}", view)); }

  /// Two meshes whose bytes agree still need two shaders if one has normals where the other has colours.
  std::size_t pipeline_for(const Binding& binding) {
    std::string key(name(binding.state.topology));
    if (binding.state.strip_index_format) key += name(*binding.state.strip_index_format);
    for (const VertexBufferLayout& buffer : binding.buffers) {
      for (const VertexAttribute& attribute : buffer.attributes)
        key += fmt::format(" {}:{}", attribute.label.size(), attribute.label);
    }
    const auto [known, is_new] = pipelines_[key].emplace(binding.buffers, result_.pipelines.size());
    if (is_new) {
      const RuleSet allow = has_overlap(binding.buffers) ? Rule::attribute_overlap : RuleSet();
      result_.pipelines.push_back({.buffers = binding.buffers, .primitive = binding.state, .allow = allow});
      draws_.emplace_back();
    }
    return known->second;
  }

  GltfImport result_;
  std::map<std::string, std::unordered_map<Layouts, std::size_t, LayoutHash, LayoutEqual>> pipelines_;
  std::vector<std::vector<Draw>> draws_;
  std::deque<std::vector<BufferBinding>> bindings_;
  std::deque<std::string> labels_;
};

}  // namespace
}  // namespace detail::gltf

Report check_gltf(Source source, const GltfOptions& options) { return detail::gltf::walk(source, options, {}); }

GltfImport import_gltf(Source source, const GltfOptions& options) {
  detail::gltf::Importer importer;
  Report report = detail::gltf::walk(source, options, std::bind_front(&detail::gltf::Importer::add, &importer));
  return std::move(importer).finish(options, std::move(report));
}

}  // namespace vertexlint
