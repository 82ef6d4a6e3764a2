#include <fmt/format.h>

#include <algorithm>
#include <set>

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

/// Where the declaration of each vertex input ends, which is also where that of its member does.
std::set<std::uint32_t> vertex_input_ends(const ShaderModule& module) {
  std::set<std::uint32_t> ends;
  for (const EntryPoint& entry : module.entry_points()) {
    if (entry.stage != ShaderStage::vertex) continue;
    for (const ShaderVariable& input : entry.inputs) ends.insert(input.range.end);
  }
  return ends;
}

struct ShownStruct {
  ShaderStruct type;
  bool is_vertex_input;
};

Status show_structs(const Arguments& arguments, const Workspace& workspace, const Input& input) {
  const std::vector<ShaderModule> modules = workspace.read_shaders(arguments.paths[0], input);
  std::vector<ShownStruct> structs;
  Status status = clean;
  for (const ShaderModule& module : modules) {
    if (complain(module.report(arguments.levels)) != clean) status = has_errors;
    const std::set<std::uint32_t> ends = vertex_input_ends(module);
    const auto is_input = [&](const ShaderMember& member) { return ends.contains(member.range.end); };
    for (const ShaderStruct& type : module.structs())
      structs.push_back({type, std::any_of(type.members.begin(), type.members.end(), is_input)});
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
  for (const auto& [type, is_vertex_input] : structs) {
    text += (text.empty() ? "" : "\n") + draw(arguments, workspace, map_bytes(type));
    if (arguments.format != "svg" && is_vertex_input)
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
