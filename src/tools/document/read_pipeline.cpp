#include <fmt/format.h>

#include <utility>

#include "../../core/text/utf8.hpp"
#include "../../core/text/words.hpp"
#include "keys.hpp"
#include "parsed_pipeline.hpp"

namespace vertexlint::detail {
namespace {

using json::Fields;
using json::Type;
using json::Value;

constexpr std::size_t max_module_files = 4096;

void read_file_name(Fields& fields, Value value, ModuleValues& values) {
  if (!fields.expect(value, Type::string)) return;
  if (value.string().empty() || value.string().find_first_of(std::string_view("\0\n", 2)) != std::string_view::npos) {
    return fields.fault(value, fmt::format("{} is not a file name", quote(value.string())),
                        R"(give WGSL text as {"code": "..."})");
  }
  values.files.push_back(value);
}

Stage read_stage(StateFields& state, Value value, ModuleValues& values) {
  Fields& fields = state.fields;
  Stage stage{.entry_point = std::string(fields.string(value["entryPoint"]))};
  if (value["entryPoint"].is(Type::string) && stage.entry_point.empty()) {
    fields.report(Rule::entry_point, value["entryPoint"], "the name of the entry point is empty",
                  "give the name, or leave the member out");
  }
  const Value module = value["module"];
  if (module.is(Type::object) && module.size() == (module["label"] ? 1U : 0U)) {
    values.handle = module;
  } else if (module.is(Type::object)) {
    fields.check_keys(module, "a shader module", {keys::module});
    values.code = fields.expect(fields.required(module, "code", "a shader module"), Type::string);
  } else if (module.is(Type::string)) {
    read_file_name(fields, module, values);
  } else if (module.is(Type::array) && module.at(max_module_files)) {
    fields.report(Rule::input_limit, module, fmt::format("the module joins more than {} files", max_module_files));
  } else if (module.is(Type::array) && module.at(0)) {
    for (const Value file : module) read_file_name(fields, file, values);
  } else if (module) {
    fields.fault(module, R"("module" must be a file name, a list of file names or {"code": "..."})");
  }
  for (const Value file : values.files) stage.files.emplace_back(file.string());
  if (values.code) stage.code = values.code.string();
  stage.constants = read_constants(state, value["constants"]);
  return stage;
}

void read_fragment(StateFields& state, Value value, ParsedPipeline& parsed) {
  Fields& fields = state.fields;
  Pipeline& pipeline = parsed.pipeline;
  pipeline.fragment = read_stage(state, value, parsed.fragment_module);
  if (const Value targets =
          fields.array(state.complete ? fields.required(value, "targets", "a fragment state") : value["targets"])) {
    pipeline.targets.emplace();
    for (const Value target : targets) pipeline.targets->push_back(read_target(state, target));
  }
}

std::vector<SlotBinding> read_slot_bindings(Fields& fields, Value list) {
  std::vector<SlotBinding> bindings;
  for (const Value element : fields.array(list)) {
    const Value binding = fields.object(element);
    fields.check_keys(binding, "a slot's binding", {keys::slot_binding});
    bindings.push_back(
        {std::string(fields.string(binding["buffer"])), fields.integer<std::uint64_t>(binding["offset"]).value_or(0)});
  }
  return bindings;
}

void report_no_layout(Fields& fields, Value value) {
  constexpr std::string_view wanted[] = {"vertex", "buffers", "attributes", "compute", "pipelines"};
  std::string help;
  for (const Value member : value) {
    if (help.empty() && !nearest(member.key().string(), wanted).empty()) {
      help = fmt::format("it has {}; {}", quote(member.key().string()), did_you_mean(member.key().string(), wanted));
    }
  }
  fields.fault(value, "this is not a pipeline: it has none of " + quoted_list(wanted), std::move(help));
}

/// Finds the first stage in whichever form it has, and returns false if there is none.
bool find_stage(Fields& fields, Value value, json::Names root, ParsedPipeline& parsed) {
  if (value.is(Type::array)) {
    parsed.buffer_list = value;
  } else if (value["vertex"]) {
    fields.check_keys(value, "a pipeline", {keys::descriptor, keys::pipeline, root});
    parsed.vertex_state = fields.object(value["vertex"]);
    fields.check_keys(parsed.vertex_state, "the vertex state", {keys::vertex});
  } else if (value["buffers"]) {
    fields.check_keys(value, "the vertex state", {keys::vertex, keys::pipeline, root});
    parsed.vertex_state = value;
  } else if (value["attributes"]) {
    parsed.only_buffer = value;
    read_buffer(fields, value, LayoutKind::pipeline, parsed.pipeline.buffers, keys::pipeline, root);
  } else if (value["compute"]) {
    fields.check_keys(value, "a compute pipeline", {keys::compute_pipeline, root});
    fields.check_keys(fields.object(value["compute"]), "the compute stage", {keys::compute});
    parsed.pipeline.compute.emplace();
  } else {
    if (fields.object(value)) report_no_layout(fields, value);
    return false;
  }
  if (parsed.vertex_state) parsed.buffer_list = parsed.vertex_state["buffers"];
  return true;
}

void read_render_state(StateFields& state, Value value, ParsedPipeline& parsed) {
  Fields& fields = state.fields;
  Pipeline& pipeline = parsed.pipeline;
  pipeline.vertex = read_stage(state, parsed.vertex_state, parsed.module);
  if (!parsed.only_buffer) pipeline.buffers = read_layouts(fields, parsed.buffer_list, LayoutKind::pipeline);
  if (const Value fragment = state.dictionary(value["fragment"], "the fragment state", keys::fragment)) {
    read_fragment(state, fragment, parsed);
  }
  pipeline.primitive = read_primitive(state, value["primitive"]);
  if (const auto depth_stencil = read_depth_stencil(state, value["depthStencil"]))
    pipeline.depth_stencil.push_back(*depth_stencil);
  pipeline.multisample = read_multisample(state, value["multisample"]);
  pipeline.data = read_layouts(fields, value["data"], LayoutKind::data);
  pipeline.draws = read_draws(fields, value["draws"]);
  pipeline.bindings = read_slot_bindings(fields, value["bindings"]);
}

std::string unescaped_step(std::string_view escaped) {
  std::string step;
  for (std::size_t at = 0; at < escaped.size(); ++at) {
    step += escaped[at] != '~' ? escaped[at] : escaped.substr(++at, 1) == "0" ? '~' : '/';
  }
  return step;
}

}  // namespace

void read_pipeline(Fields& fields, Value value, bool is_root, ParsedPipeline& parsed) {
  parsed.root = value;
  if (!find_stage(fields, value, is_root ? json::Names(keys::root) : json::Names(), parsed)) return;
  Pipeline& pipeline = parsed.pipeline;
  pipeline.label = fields.string(value["label"]);
  if (value["complete"]) pipeline.complete = fields.boolean(value["complete"]);
  StateFields state(fields, pipeline.complete);
  if (pipeline.compute) {
    pipeline.compute = read_stage(state, value["compute"], parsed.module);
  } else {
    read_render_state(state, value, parsed);
  }
  pipeline.layout = read_pipeline_layout(state, value["layout"]);
  parsed.device = read_device(fields, value["device"], parsed.device);
  pipeline.device = parsed.device.device();
}

Descent ParsedPipeline::descend(std::string_view pointer) const {
  const std::pair<std::string_view, Value> anchors[] = {
      {"/vertex/buffers/0", only_buffer},    {"/vertex/buffers", buffer_list}, {"/vertex", vertex_state},
      {"/device/features", device.features}, {"/device", device.value},        {"", root}};
  const auto* anchor = std::begin(anchors);
  while (!anchor->second || !pointer.starts_with(anchor->first)) ++anchor;
  pointer.remove_prefix(anchor->first.size());

  Descent found{anchor->second};
  while (!pointer.empty()) {
    const std::string_view escaped = pointer.substr(0, pointer.find('/', 1));
    pointer.remove_prefix(escaped.size());
    std::string step = unescaped_step(escaped.substr(1));
    const Value child = found.value.is(Type::array) ? found.value.descend(escaped) : found.value[step];
    if (found.missing.empty() && child && child.index() != found.value.index()) {
      found.parent = std::exchange(found.value, child);
    } else {
      found.missing.push_back(std::move(step));
    }
  }
  return found;
}

}  // namespace vertexlint::detail
