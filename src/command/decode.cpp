#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "../core/text/words.hpp"
#include "../tools/json/write.hpp"
#include "table.hpp"
#include "vertex_sources.hpp"
#include "vertexlint/byte_map.hpp"

namespace vertexlint::command {
namespace {

using detail::json::Json;

std::string component_text(double value, VertexFormat format) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
  if (info(format).family() != Family::floating) return std::to_string(static_cast<std::int64_t>(value));
  return fmt::format("{}", static_cast<float>(value));
}

std::string cell_of(const DecodedAttribute& decoded, const MappedAttribute& attribute) {
  if (!decoded.value) return "past the end";
  const std::size_t components = attribute.input_type ? attribute.input_type->components : 4;
  std::string text;
  for (std::size_t index = 0; index < components; ++index)
    text += (index == 0 ? "" : ", ") + component_text((*decoded.value)[index], attribute.format);
  return components == 1 ? text : '(' + text + ')';
}

Json json_of(const DecodedAttribute& decoded, const MappedAttribute& attribute) {
  Json object{{"shaderLocation", decoded.shader_location},
              {"label", attribute.label},
              {"format", name(attribute.format)},
              {"value", nullptr}};
  for (std::size_t index = 0; decoded.value && index < 4; ++index) {
    const double value = (*decoded.value)[index];
    const bool whole = info(attribute.format).family() != Family::floating;
    Json number = whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
    object["value"].push_back(std::isfinite(value) ? number : Json(component_text(value, attribute.format)));
  }
  return object;
}

/// Writes a vertex at a time, since all of them together may be hundreds of megabytes.
void print_json(const Vertices& values, const ByteMap& map, const Arguments& arguments, const Workspace& workspace) {
  const std::string path = workspace.output_path();
  Outputs outputs = workspace.open({&path, 1});
  outputs.write(0, "{\n  \"version\": 1,\n  \"vertices\": [");
  for (std::size_t index = 0; index < values.size(); ++index) {
    Json entry{{"vertex", arguments.vertex + index}, {"instance", arguments.instance}, {"attributes", Json::array()}};
    for (const DecodedAttribute& decoded : values[index])
      entry["attributes"].push_back(json_of(decoded, map.buffers[decoded.buffer].attributes[decoded.attribute]));
    outputs.write(0, (index == 0 ? "\n    " : ",\n    ") + detail::json::indented(entry, 4));
  }
  outputs.write(0, "\n  ]\n}\n");
  outputs.commit();
}

void print_table(const Vertices& values, const ByteMap& map, const Arguments& arguments, const Workspace& workspace) {
  Table table{{"vertex"}};
  for (std::size_t index = 0; index < values.size(); ++index) {
    table.push_back({std::to_string(arguments.vertex + index)});
    for (const DecodedAttribute& decoded : values[index]) {
      const MappedAttribute& attribute = map.buffers[decoded.buffer].attributes[decoded.attribute];
      const std::string label = detail::printable(attribute.label.empty() ? attribute.input_name : attribute.label, 40);
      if (index == 0)
        table[0].push_back(fmt::format("@location({}){}{}", decoded.shader_location, label.empty() ? "" : " ", label));
      table.back().push_back(cell_of(decoded, attribute));
    }
  }
  workspace.emit(to_text(table));
}

/// Returns `has_errors` if a value lies outside its range.
Status print_values(const Vertices& values, const ByteMap& map, const Arguments& arguments,
                    const Workspace& workspace) {
  (arguments.format == "json" ? print_json : print_table)(values, map, arguments, workspace);
  for (const auto& vertex : values) {
    if (std::any_of(vertex.begin(), vertex.end(), [](const DecodedAttribute& decoded) { return !decoded.value; }))
      return has_errors;
  }
  return clean;
}

/// Says what is printed where there was a choice, and the flags have not made it.
void note_choice(const Document& document, const Arguments& arguments) {
  const Owned<Draw>& draws = document.pipelines[0].draws;
  std::string others;
  if (document.pipelines.size() > 1)
    others += fmt::format("; --index chooses among {} pipelines", document.pipelines.size());
  if (draws.size() > 1 && !arguments.draw)
    others += fmt::format("; --draw chooses among {} draws of this pipeline", draws.size());
  if (others.empty()) return;
  const std::string_view label = draws[arguments.draw.value_or(0)].label;
  write_to(stderr, fmt::format("this is {}{}\n", label.empty() ? "the first" : detail::quote(label), others));
}

}  // namespace

Status run_decode(const Arguments& arguments) {
  const Workspace workspace(arguments);
  const Input input = workspace.read(arguments.paths[0], GlbRest::bytes);
  const bool is_mesh = input.kind == FileKind::mesh;
  arguments.require_flags_apply_to(input.kind);
  const Document document = is_mesh ? repacked_pipelines(input, workspace) : workspace.read_pipelines(input);
  const Status status = complain(document.report);
  if (document.pipelines.empty() && status == clean) write_to(stderr, "there is nothing to decode\n");
  if (document.pipelines.empty()) return has_errors;

  const Pipeline& pipeline = document.pipelines[0];
  const VertexSelection selection{arguments.vertex, arguments.count, arguments.instance, arguments.draw.value_or(0)};
  if (arguments.draw && selection.draw >= pipeline.draws.size()) {
    throw Failure(fmt::format("--draw is {}, but the pipeline has {}", selection.draw,
                              detail::counted(pipeline.draws.size(), "draw")));
  }
  // The files of `--buffer` are meant for one pipeline, and nothing says which.
  const bool brings_bytes = is_mesh || (arguments.buffers.empty() && names_files(pipeline, selection.draw));
  if (document.pipelines.size() > 1 && !brings_bytes)
    throw Failure("there are several pipelines; choose one with --index");
  const ByteMap map = map_bytes(pipeline.buffers, options_of(pipeline).shader);
  if (document.report.has(Rule::unknown_format) || map.omitted > 0) return has_errors;

  const Vertices values = is_mesh ? vertices_of_mesh(pipeline, selection, input, workspace)
                                  : vertices_of_files(pipeline, selection, input, arguments, workspace);
  if (brings_bytes) note_choice(document, arguments);
  return std::max(status, print_values(values, map, arguments, workspace));
}

}  // namespace vertexlint::command
