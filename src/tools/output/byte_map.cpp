#include "vertexlint/byte_map.hpp"

#include <algorithm>

#include "vertexlint/detail/rules/lookup.hpp"

namespace vertexlint {
namespace {

using detail::add;

/// A format that is unknown still has a place, so it is drawn as one byte.
std::uint64_t drawn_size(VertexFormat format) { return std::max<std::uint64_t>(info(format).size, 1); }

std::uint64_t component_size(VertexFormat format) {
  return info(format).size == 0 || detail::is_bit_packed(format) ? drawn_size(format)
                                                                 : detail::component_size(info(format));
}

std::string components_at(const MappedAttribute& attribute, std::uint64_t byte) {
  if (info(attribute.format).size == 0) return "?";
  if (detail::is_bit_packed(attribute.format)) return "xyzw";
  const std::string_view order = attribute.format == VertexFormat::unorm8x4_bgra ? "zyxw" : "xyzw";
  return std::string(
      order.substr(static_cast<std::size_t>((byte - attribute.offset) / component_size(attribute.format)), 1));
}

std::vector<ByteRun> runs_of(const BufferMap& buffer) {
  std::vector<std::uint64_t> edges{0, buffer.array_stride};
  for (const MappedAttribute& attribute : buffer.attributes) {
    for (std::uint64_t at = 0; at <= drawn_size(attribute.format); at += component_size(attribute.format))
      edges.push_back(add(attribute.offset, at));
  }
  std::sort(edges.begin(), edges.end());
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());

  std::vector<ByteRun> runs;
  for (std::size_t edge = 1; edge < edges.size(); ++edge) {
    ByteRun& run = runs.emplace_back(ByteRun{edges[edge - 1], edges[edge]});
    run.overrun = buffer.array_stride != 0 && run.begin >= buffer.array_stride;
    for (std::size_t index = 0; index < buffer.attributes.size(); ++index) {
      const MappedAttribute& attribute = buffer.attributes[index];
      if (attribute.offset <= run.begin && run.begin < add(attribute.offset, drawn_size(attribute.format)))
        run.attributes.push_back(index);
    }
    if (!run.attributes.empty()) run.components = components_at(buffer.attributes[run.attributes[0]], run.begin);
  }
  return runs;
}

}  // namespace

ByteMap map_bytes(BufferLayouts buffers, const std::optional<EntryPoint>& shader) {
  ByteMap map{.has_shader = shader && shader->origin.readable && shader->stage == ShaderStage::vertex &&
                            !detail::is_null(shader->inputs)};
  detail::VariableTable inputs;
  if (map.has_shader) detail::index_variables(shader->inputs, inputs);
  std::size_t room = detail::max_count;
  for (const VertexBufferLayout& buffer : detail::is_null(buffers) ? BufferLayouts() : buffers) {
    if (map.buffers.size() == detail::max_count) {
      ++map.omitted;
      continue;
    }
    BufferMap& mapped = map.buffers.emplace_back(
        BufferMap{std::string(buffer.label), buffer.array_stride, buffer.step_mode, buffer.unused});
    for (const VertexAttribute& attribute : detail::attributes_of(buffer)) {
      if (room == 0) {
        ++map.omitted;
        continue;
      }
      --room;
      MappedAttribute& entry = mapped.attributes.emplace_back(
          MappedAttribute{std::string(attribute.label), attribute.format, attribute.offset, attribute.shader_location});
      if (!inputs.contains(attribute.shader_location)) continue;
      entry.input_name = shader->inputs[inputs[attribute.shader_location]].name;
      entry.input_type = shader->inputs[inputs[attribute.shader_location]].type;
    }
    if (!buffer.unused) mapped.runs = runs_of(mapped);
  }
  return map;
}

}  // namespace vertexlint
