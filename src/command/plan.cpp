#include <fmt/format.h>

#include <set>

#include "../core/text/words.hpp"
#include "table.hpp"
#include "workspace.hpp"

namespace vertexlint::command {
namespace {

/// The vertex shaders that the plan must feed. The first is the one that the document names.
struct Passes {
  std::vector<EntryPoint> entries;
  std::vector<std::string> titles;
  std::vector<ShaderModule> modules;

  void add(const Workspace& workspace, const std::string& path, const std::string& entry_point) {
    entries.push_back(modules.emplace_back(workspace.read_module(path)).vertex(entry_point));
    titles.push_back(detail::printable(fmt::format("{}:{}", path, entries.back().name)));
  }
};

PlanAttribute& find_attribute(std::vector<PlanAttribute>& attributes, const std::string& typed) {
  std::vector<std::string_view> labels;
  for (PlanAttribute& attribute : attributes) {
    if (attribute.label == typed || std::to_string(attribute.shader_location) == typed) return attribute;
    labels.push_back(attribute.label);
  }
  throw Failure(fmt::format("there is no attribute {}; there {} {}", detail::quote(typed),
                            labels.size() == 1 ? "is" : "are", labels.empty() ? "none" : detail::quoted_list(labels)));
}

std::vector<PlanAttribute> chosen_attributes(const Arguments& arguments, const Passes& passes) {
  std::vector<PlanAttribute> attributes = attributes_for(passes.entries);
  std::set<std::string_view> added;
  for (const auto& [label, format] : arguments.attributes) {
    const bool is_new = passes.entries.empty() && added.insert(label).second;
    if (is_new) {
      attributes.push_back({format, static_cast<std::uint32_t>(attributes.size()), label});
    } else {
      find_attribute(attributes, label).format = format;
    }
  }
  for (const std::string& label : arguments.per_instance)
    find_attribute(attributes, label).step_mode = VertexStepMode::instance;
  return attributes;
}

std::string comparison(std::span<const PlanAttribute> attributes, PlanOptions options, const Passes& passes) {
  Table table{{"bytes per vertex"}};
  for (const std::string& title : passes.titles) table.push_back({title});
  for (const Streams streams : {Streams::interleaved, Streams::position_split, Streams::separate}) {
    options.streams = streams;
    const Plan plan = plan_layout(attributes, options);
    table[0].emplace_back(name(streams));
    for (std::size_t pass = 0; pass < passes.entries.size(); ++pass) {
      table[pass + 1].push_back(plan.report.ok() ? std::to_string(bytes_per_vertex(plan.buffers, passes.entries[pass]))
                                                 : "does not fit");
    }
  }
  return to_text(table);
}

}  // namespace

Status run_plan(const Arguments& arguments) {
  if (arguments.paths.empty() && (arguments.attributes.empty() || arguments.compare || !arguments.passes.empty())) {
    throw Failure(arguments.attributes.empty() ? "plan needs a shader, or attributes given with --attribute"
                                               : "--pass and --compare need a shader");
  }
  const Workspace workspace(arguments);
  Passes passes;
  if (!arguments.paths.empty()) passes.add(workspace, arguments.paths[0], arguments.entry_point);
  for (const std::string& pass : arguments.passes) {
    const std::size_t colon = pass.rfind(':');
    const bool names_entry = colon != std::string::npos && pass.find_first_of("./\\#", colon) == std::string::npos;
    passes.add(workspace, names_entry ? pass.substr(0, colon) : pass, names_entry ? pass.substr(colon + 1) : "");
  }

  const PlanOptions options{arguments.streams, arguments.device(), passes.entries};
  const bool readable = std::all_of(passes.entries.begin(), passes.entries.end(), [](const EntryPoint& entry) {
    return entry.origin.readable && entry.stage == ShaderStage::vertex;
  });
  const std::vector<PlanAttribute> attributes =
      readable ? chosen_attributes(arguments, passes) : attributes_for(passes.entries);
  Plan plan = plan_layout(attributes, options);
  plan.report.path = arguments.paths.empty() ? "vertexlint" : arguments.paths[0];
  if (complain(plan.report) != clean) return has_errors;

  Pipeline pipeline{.buffers = plan.buffers, .device = options.device};
  if (!passes.entries.empty() && arguments.paths[0] != "-") {
    for (const std::string& path : workspace.joined_before(arguments.paths[0]))
      pipeline.vertex.files.push_back(workspace.path_in_output(path));
    pipeline.vertex.files.push_back(workspace.path_in_output(arguments.paths[0]));
    pipeline.vertex.entry_point = passes.entries[0].name;
  }
  workspace.emit(arguments.compare ? comparison(attributes, options, passes) : write_document(pipeline));
  return clean;
}

}  // namespace vertexlint::command
