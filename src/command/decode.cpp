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
#include "vertexlint/detail/rules/draw_warnings.hpp"
#include "workspace.hpp"

namespace vertexlint::command {
namespace {

using detail::json::Json;

constexpr std::uint64_t usual_count = 16;

struct BoundFile {
  std::ifstream stream{};
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

/// By slot, the path that `--buffer` gives it.
std::vector<std::string> paths_by_slot(const Arguments& arguments, BufferLayouts buffers) {
  std::vector<std::string> paths(buffers.size());
  const auto is_read = [&](std::size_t slot) { return !detail::attributes_of(buffers[slot]).empty(); };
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

/// The ranges are those of the pipeline's first draw, unless `--offset` says otherwise.
std::vector<BoundFile> bind_files(const Arguments& arguments, const Pipeline& pipeline, Workspace& workspace) {
  const std::vector<std::string> paths = paths_by_slot(arguments, pipeline.buffers);
  std::vector<BufferBinding> ranges(paths.size());
  for (std::size_t slot = 0; slot < paths.size(); ++slot) {
    if (!pipeline.draws.empty()) ranges[slot] = detail::binding_at(pipeline.draws[0], slot);
    if (slot < pipeline.bindings.size()) ranges[slot].offset = pipeline.bindings[slot].offset;
  }
  for (const auto& [slot, offset] : arguments.offsets) {
    if (slot >= paths.size())
      throw Failure(fmt::format("--offset names slot {}, which the layout does not have", slot));
    ranges[slot] = {.offset = offset};
  }

  std::vector<BoundFile> files(paths.size());
  for (std::size_t slot = 0; slot < paths.size(); ++slot) {
    if (paths[slot].empty()) continue;
    workspace.depend_on(paths[slot]);
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(paths[slot], error);
    if (!error) files[slot].stream.open(paths[slot], std::ios::binary);
    if (!files[slot].stream.is_open()) fail_on("open", paths[slot], error ? error.message() : "it cannot be read");
    files[slot].offset = ranges[slot].offset;
    files[slot].size = std::min(size - std::min(size, ranges[slot].offset), ranges[slot].size.value_or(size));
  }
  return files;
}

/// As many vertices as the files hold, up to a screenful.
std::uint64_t default_count(BufferLayouts buffers, const std::vector<BoundFile>& files, std::uint64_t first) {
  std::uint64_t held = detail::saturated;
  for (std::size_t slot = 0; slot < buffers.size(); ++slot) {
    if (buffers[slot].step_mode != VertexStepMode::vertex || detail::attributes_of(buffers[slot]).empty()) continue;
    held = std::min(held, detail::elements_held(buffers[slot], files[slot].size));
  }
  return held == detail::saturated ? 1 : std::clamp<std::uint64_t>(held - std::min(held, first), 1, usual_count);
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
  Workspace workspace(arguments);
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

  std::vector<BoundFile> files = bind_files(arguments, pipeline, workspace);
  const ByteReader read = [&](std::size_t slot, std::uint64_t offset, std::span<std::byte> bytes) {
    BoundFile& file = files[slot];
    const bool inside = detail::add(offset, bytes.size()) <= file.size;
    if (!inside) status = has_errors;
    return inside && file.stream.seekg(static_cast<std::streamoff>(file.offset + offset))
                         .read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  };

  Table table{{"vertex"}};
  Json vertices = Json::array();
  const std::uint64_t count = arguments.count.value_or(default_count(pipeline.buffers, files, arguments.vertex));
  for (std::uint64_t vertex = arguments.vertex; vertex < arguments.vertex + count; ++vertex) {
    table.push_back({std::to_string(vertex)});
    Json& entry = vertices.emplace_back(
        Json{{"vertex", vertex}, {"instance", arguments.instance}, {"attributes", Json::array()}});
    for (const DecodedAttribute& decoded : decode(pipeline.buffers, read, vertex, arguments.instance)) {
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
