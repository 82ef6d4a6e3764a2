#include "file.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "../../core/collect.hpp"
#include "../../core/text/utf8.hpp"
#include "../json/parse.hpp"
#include "mapping.hpp"

namespace vertexlint::detail::gltf {
namespace {

using json::Value;

/// The last six are what a scene has.
constexpr std::string_view unread_members[] = {"extras", "min",         "max",      "animations", "images",
                                               "scenes", "children",    "weights",  "materials",  "skins",
                                               "matrix", "translation", "rotation", "scale"};
constexpr std::size_t scene_members = 6;

/// Instancing multiplies primitives and their attributes by nodes, which a small file can make enormous.
constexpr std::size_t max_instanced_attributes = 2'000'000;

struct Instances {
  std::optional<std::size_t> node;
  Value semantics;
};

bool is_version_2(json::Fields& fields, Value root) {
  const Value about = fields.object(fields.required(root, "asset", "a glTF file"));
  const Value version = fields.expect(fields.required(about, "version", "a glTF file"), json::Type::string);
  if (!version) return false;
  if (!version.string().starts_with("2.")) {
    fields.fault(version, fmt::format("the file is glTF {}, and only version 2 is read", quote(version.string())));
    return false;
  }
  const Value least = about["minVersion"];
  if (!least) return true;
  if (!fields.expect(least, json::Type::string)) return false;
  if (least.string() == "2.0" || least.string().starts_with("1.") || least.string().starts_with("0.")) return true;
  fields.fault(least, fmt::format("the file needs a reader of glTF {}, and only 2.0 is read", quote(least.string())));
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

}  // namespace

File::File(Source whole, GltfOptions asked, bool reads_scene)
    : source(whole), options(std::move(asked)), builder(std::string(whole.name), options.levels) {
  if (options.pipeline) {
    const Options own = options_of(*options.pipeline, options.levels);
    options.shader = own.shader;
    options.device = own.device;
    builder.levels = options.levels = own.levels;
  }
  const std::optional<Container> parts = read_container(source.text, options.file_size, builder);
  if (!parts) return;
  container = *parts;
  text_ = {std::string(source.name), container.json};
  const json::Unread unread{.members = {unread_members, std::size(unread_members) - (reads_scene ? scene_members : 0)},
                            .data_uris = true,
                            .overridden_members = true};
  root_ = fields.object(json::parse(text_, max_gltf_json_size, tree_, builder, unread));
  if (root_ && is_version_2(fields, root_) && check_options(options, builder))
    asset.emplace(fields, root_, container, source.name, options);
}

void File::walk(bool keeps, const Visitor& visit) {
  if (!asset) return;
  const Value meshes = fields.array(root_["meshes"]);
  auto instances = read_instances(fields, *asset, options.instancing ? root_ : Value(), meshes.size());
  const std::vector<Instances> plain(1);
  std::size_t draws = 0;
  std::size_t instanced_attributes = 0;

  Subject subject;
  for (const Value mesh : meshes) {
    subject.mesh_name = mesh["name"].is(json::Type::string) ? mesh["name"].string() : "";
    subject.primitive = 0;
    const std::vector<Instances>& uses = instances.contains(subject.mesh) ? instances[subject.mesh] : plain;
    std::size_t instance_attributes = 0;
    for (const Instances& use : uses) instance_attributes += use.semantics.size();
    for (const Value value : fields.array(fields.required(fields.object(mesh), "primitives", "a mesh"))) {
      subject.value = value;
      draws += uses.size();
      std::size_t attributes = 1 + value["attributes"].size();
      for (const Value target : options.morph_targets ? value["targets"] : Value()) attributes += 1 + target.size();
      if (uses[0].node) instanced_attributes += uses.size() * attributes + instance_attributes;
      if (instanced_attributes > max_instanced_attributes || (keeps && draws > max_kept)) {
        fields.report(Rule::input_limit, value,
                      keeps && draws > max_kept
                          ? fmt::format("the file has more than {} draws", max_kept)
                          : fmt::format("the draws of the file's instances have more than {} attributes",
                                        max_instanced_attributes));
        return;
      }
      for (const Instances& use : uses) {
        const std::optional<Primitive> primitive =
            read_primitive(fields, *asset, subject, options.morph_targets, use.semantics);
        visit(subject, use.node, primitive ? &*primitive : nullptr);
      }
      ++subject.primitive;
    }
    ++subject.mesh;
  }
}

Report File::finish() && {
  faults.report();
  return std::move(builder).finish();
}

}  // namespace vertexlint::detail::gltf
