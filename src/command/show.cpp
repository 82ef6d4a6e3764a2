#include <fmt/format.h>

#include "../core/text/utf8.hpp"
#include "vertexlint/byte_map.hpp"
#include "workspace.hpp"

namespace vertexlint::command {
namespace {

void require_one_picture(const Arguments& arguments, std::size_t count, std::string_view things) {
  if (arguments.format == "svg" && count > 1)
    throw Failure(fmt::format("there are {} {}, and a picture shows one; choose it with --index", count, things));
}

std::string draw(const Arguments& arguments, const Workspace& workspace, const ByteMap& map) {
  return arguments.format == "svg" ? to_svg(map) : to_string(map, workspace.output_color());
}

Status show_pipelines(const Arguments& arguments, const Workspace& workspace, const Input& input) {
  const Document document = workspace.read_pipelines(input);
  const std::size_t count = document.pipelines.size();
  require_one_picture(arguments, count, "pipelines");
  std::string text;
  for (std::size_t index = 0; index < count; ++index) {
    const Pipeline& pipeline = document.pipelines[index];
    if (count > 1)
      text += fmt::format("{}pipeline {}{}\n\n", index == 0 ? "" : "\n", index,
                          pipeline.label.empty() ? "" : ' ' + detail::quote(pipeline.label));
    text += draw(arguments, workspace, map_bytes(pipeline.buffers, options_of(pipeline).shader));
  }
  if (count > 0) workspace.emit(text);
  return complain(document.report);
}

bool is_vertex_input(const ShaderStruct& type, const ShaderModule& module) {
  for (const EntryPoint& entry : module.entry_points()) {
    for (const ShaderVariable& input : entry.inputs) {
      if (entry.stage == ShaderStage::vertex && input.range.end > type.range.begin &&
          input.range.end <= type.members[type.members.size() - 1].range.end)
        return true;
    }
  }
  return false;
}

Status show_structs(const Arguments& arguments, const Workspace& workspace, const Input& input) {
  const std::vector<ShaderModule> modules = workspace.read_shaders(arguments.paths[0], input);
  std::vector<std::pair<ShaderStruct, const ShaderModule*>> structs;
  Status status = clean;
  for (const ShaderModule& module : modules) {
    if (complain(module.report(arguments.levels)) != clean) status = has_errors;
    for (const ShaderStruct& type : module.structs()) structs.emplace_back(type, &module);
  }
  if (structs.empty()) {
    if (status != clean) return status;
    throw Failure(
        fmt::format("{} has no struct that a buffer can hold; \"vertexlint plan\" makes a layout for its inputs",
                    detail::quote(input.name)));
  }
  if (arguments.index && *arguments.index >= structs.size())
    throw Failure(fmt::format("--index is {}, but the last struct is {}", *arguments.index, structs.size() - 1));
  if (arguments.index) structs = {structs[*arguments.index]};
  require_one_picture(arguments, structs.size(), "structs");

  std::string text;
  for (const auto& [type, module] : structs) {
    text += (text.empty() ? "" : "\n") + draw(arguments, workspace, map_bytes(type));
    if (arguments.format != "svg" && is_vertex_input(type, *module))
      text += "note: these offsets hold in a uniform or storage buffer; a vertex buffer has those of its attributes\n";
  }
  workspace.emit(text);
  return status;
}

}  // namespace

Status run_show(const Arguments& arguments) {
  const Workspace workspace(arguments);
  const Input input = workspace.read(arguments.paths[0]);
  arguments.require_flags_apply_to(input.kind);
  const bool is_shader = input.kind == FileKind::shader || input.kind == FileKind::source_code;
  return (is_shader ? show_structs : show_pipelines)(arguments, workspace, input);
}

}  // namespace vertexlint::command
