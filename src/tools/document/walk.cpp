#include "walk.hpp"

#include <fmt/format.h>

#include "../json/parse.hpp"
#include "buffer_files.hpp"
#include "keys.hpp"
#include "module_loader.hpp"
#include "vertexlint/detail/rules/pipeline.hpp"

namespace vertexlint::detail {
namespace {

using json::Value;

constexpr std::uint64_t format_version = 1;

/// Each pipeline looks at every variable of its stages, and many can share one enormous shader.
constexpr std::uint64_t max_variables_checked = 50'000'000;

/// A resource, a texture's use or an override counts once more for every 16 things among which it is looked up.
std::uint64_t variables_of(const Options& options, ShaderStage stage) {
  const std::optional<EntryPoint>& entry = entry_point_of(options, stage);
  if (!entry) return 0;
  UseStorage storage;
  const bool scanned = entry->origin.found && entry->stage == stage && needs_uses(options, stage);
  const StaticUse uses = scanned ? uses_of(*entry, storage).value_or(StaticUse{}) : StaticUse{};
  std::uint64_t searched = smaller(uses.resources.size(), max_listed);
  for (const BindGroupLayout& group : options.layout.value_or(PipelineLayout{}).bind_group_layouts) {
    searched = larger(searched, entries_of(group).size());
  }
  return entry->inputs.size() + entry->outputs.size() +
         (uses.resources.size() + uses.texture_uses.size()) * (1 + searched / 16) +
         uses.overrides.size() * (1 + constants_of(options, stage).size() / 16);
}

/// A later version may mean something else by the same members, so nothing more is read.
bool is_readable(json::Fields& fields, Value root) {
  if (!root.is(json::Type::array) && !fields.object(root)) return false;
  if (root["asset"]["version"] && !root["vertex"]) {
    fields.fault(root, "this is a glTF file, not a pipeline document", "give it a name that ends in .gltf");
    return false;
  }
  for (const Value call : root["attributes"].is(json::Type::array) ? root["attributes"] : Value()) {
    if (root["arrayStride"] || !call["index"] || !call["size"]) break;
    fields.fault(root, "this is WebGL state, not a pipeline document", "convert it with `vertexlint import`");
    return false;
  }
  const std::uint64_t version = fields.integer<std::uint64_t>(root["version"]).value_or(format_version);
  if (version == format_version) return true;
  fields.fault(
      root["version"],
      fmt::format("the document has version {}, and this vertexlint reads version {}", version, format_version),
      version > format_version ? "use a newer vertexlint" : "");
  return false;
}

void apply_overrides(Device& device, const DocumentOptions& overrides) {
  device.feature_level = overrides.feature_level.value_or(device.feature_level);
  for_each_limit([&](std::string_view /*name*/, auto member) {
    if (overrides.limits.*member) device.limits.*member = overrides.limits.*member;
  });
}

}  // namespace

Report walk_document(Source source, const DocumentOptions& options, const PipelineVisitor& visit) {
  const SourceFile file{std::string(source.name), source.text};
  ReportBuilder builder(file.name, options.levels);
  json::Tree tree;
  json::Fields fields(builder);
  ModuleLoader modules(file, options, fields);
  BufferFiles buffer_files(file.name, options, fields);

  std::uint64_t variables = 0;
  const auto walk_pipeline = [&](Value value, ParsedPipeline parsed, bool is_root) {
    if (variables > max_variables_checked) return;
    const std::size_t faults = fields.faults();
    const AllowScope allowed(fields, value);
    parsed.pipeline.allow |= allowed.rules();
    fields.unknown_members.clear();
    read_pipeline(fields, value, is_root, parsed);
    parsed.unknown_members = fields.unknown_members;
    parsed.document = {tree, 0};
    modules.load(parsed);
    if (!parsed.whole || fields.faults() != faults) return;
    buffer_files.load(parsed);
    apply_overrides(parsed.pipeline.device, options);
    const Options checked = options_of(parsed.pipeline, builder.levels);
    for (const ShaderStage stage : all_stages) variables += variables_of(checked, stage);
    if (variables <= max_variables_checked) return visit(parsed, checked, fields);
    fields.report(
        Rule::input_limit, value,
        fmt::format("the pipelines have more than {} inputs, outputs and uses in all", max_variables_checked));
  };

  const Value root = json::parse(file, max_text_size, tree, builder);
  if (!root || !is_readable(fields, root)) return std::move(builder).finish();
  if (root["pipelines"] && !root["vertex"]) {
    const AllowScope allowed(fields, root);
    fields.check_keys(root, "a list of pipelines", {keys::list, keys::root});
    ParsedPipeline defaults{.pipeline = {.allow = allowed.rules(), .complete = fields.boolean(root["complete"])},
                            .device = read_device(fields, root["device"])};
    defaults.whole = fields.faults() == 0;
    for (const Value value : fields.array(root["pipelines"])) walk_pipeline(value, defaults, false);
  } else {
    walk_pipeline(root, {.whole = true}, true);
  }
  return std::move(builder).finish();
}

}  // namespace vertexlint::detail
