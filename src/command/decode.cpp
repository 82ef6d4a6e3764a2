#include "vertexlint/decode.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <filesystem>
#include <fstream>

#include "../json/write.hpp"
#include "../text/words.hpp"
#include "table.hpp"
#include "vertexlint/byte_map.hpp"
#include "workspace.hpp"

namespace vertexlint::command {
namespace {

using detail::json::Json;

/// By slot, the files that `--buffer` names.
struct BufferFiles {
  std::vector<std::ifstream> streams;
  std::vector<SlotBuffer> buffers;
};

/// By slot, the path that `--buffer` gives it.
std::vector<std::string> paths_by_slot(const Arguments& arguments, BufferLayouts buffers) {
  std::vector<std::string> paths(buffers.size());
  const auto is_read = [&](std::size_t slot) { return !buffers[slot].unused && !buffers[slot].attributes.empty(); };
  std::size_t next = 0;
  for (const std::string& argument : arguments.buffers) {
    while (next < buffers.size() && !is_read(next)) ++next;
    std::size_t stated = 0;
    const auto [end, error] = std::from_chars(argument.data(), argument.data() + argument.size(), stated);
    const bool has_slot = error == std::errc() && *end == '=';
    const std::size_t slot = has_slot ? stated : next;
    if (slot >= buffers.size())
      throw Failure(fmt::format("the layout has no slot {} for {}", slot, detail::quote(argument)));
    paths[slot] = has_slot ? std::string(end + 1) : argument;
    next = slot + 1;
  }
  for (std::size_t slot = 0; slot < buffers.size(); ++slot) {
    if (is_read(slot) && paths[slot].empty())
      throw Failure(fmt::format("slot {0} has no file; give one with --buffer {0}=FILE", slot));
  }
  return paths;
}

BufferFiles open_buffers(const Arguments& arguments, BufferLayouts layouts, const Workspace& workspace) {
  const std::vector<std::string> paths = paths_by_slot(arguments, layouts);
  BufferFiles files{std::vector<std::ifstream>(paths.size()), std::vector<SlotBuffer>(paths.size())};
  for (const auto& [slot, offset] : arguments.offsets) {
    if (slot >= paths.size())
      throw Failure(fmt::format("--offset names slot {}, which the layout does not have", slot));
    files.buffers[slot].offset = offset;
  }
  for (std::size_t slot = 0; slot < paths.size(); ++slot) {
    if (paths[slot].empty()) continue;
    workspace.depend_on(paths[slot]);
    std::error_code error;
    files.buffers[slot].size = std::filesystem::file_size(paths[slot], error);
    if (!error) files.streams[slot].open(paths[slot], std::ios::binary);
    if (!files.streams[slot].is_open()) fail_on("open", paths[slot], error ? error.message() : "it cannot be read");
  }
  return files;
}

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

}  // namespace

Status run_decode(const Arguments& arguments) {
  const Workspace workspace(arguments);
  const Input input = workspace.read(arguments.paths[0]);
  // A mesh's offsets count from its buffer views, so on a whole buffer they would give wrong values.
  if (input.kind == FileKind::mesh) {
    fail_on("decode", input.name, "it is a mesh; import it, and give each slot its place in the buffer with --offset");
  }
  const Document document = workspace.read_pipelines(input);
  Status status = complain(document.report);
  if (document.pipelines.size() > 1) throw Failure("there are several pipelines; choose one with --index");
  if (document.pipelines.empty() || document.report.has(Rule::unknown_format)) return has_errors;
  const Pipeline& pipeline = document.pipelines[0];
  const ByteMap map = map_bytes(pipeline.buffers, options_of(pipeline).shader);
  if (map.omitted > 0) return has_errors;

  BufferFiles files = open_buffers(arguments, pipeline.buffers, workspace);
  const ByteReader read = [&](std::size_t slot, std::uint64_t offset, std::span<std::byte> bytes) {
    std::ifstream& stream = files.streams[slot];
    stream.seekg(static_cast<std::streamoff>(offset)).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    return stream.good();
  };
  const auto values =
      decode_vertices(pipeline, files.buffers, read, {arguments.vertex, arguments.count, arguments.instance});

  Table table{{"vertex"}};
  Json vertices = Json::array();
  for (std::size_t index = 0; index < values.size(); ++index) {
    const std::uint64_t vertex = arguments.vertex + index;
    table.push_back({std::to_string(vertex)});
    Json& entry = vertices.emplace_back(
        Json{{"vertex", vertex}, {"instance", arguments.instance}, {"attributes", Json::array()}});
    for (const DecodedAttribute& decoded : values[index]) {
      if (!decoded.value) status = has_errors;
      const MappedAttribute& attribute = map.buffers[decoded.buffer].attributes[decoded.attribute];
      const std::string label = detail::printable(attribute.label.empty() ? attribute.input_name : attribute.label, 40);
      if (vertex == arguments.vertex)
        table[0].push_back(fmt::format("@location({}){}{}", decoded.shader_location, label.empty() ? "" : " ", label));
      if (arguments.format == "json") {
        entry["attributes"].push_back(json_of(decoded, attribute));
      } else {
        table.back().push_back(cell_of(decoded, attribute));
      }
    }
  }
  workspace.emit(arguments.format == "json" ? detail::json::pretty({{"version", 1}, {"vertices", vertices}})
                                            : to_text(table));
  return status;
}

}  // namespace vertexlint::command
