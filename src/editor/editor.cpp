#include "vertexlint/editor.hpp"

#include <fmt/format.h>

#include "../document/walk.hpp"
#include "../json/parse.hpp"
#include "../text/utf8.hpp"
#include "../text/words.hpp"

namespace vertexlint {
namespace detail {
namespace {

using json::Value;

bool has_layout(Value list) {
  for (const Value buffer : list.is(json::Type::array) ? list : Value()) {
    if (buffer["arrayStride"] || buffer["attributes"].at(0)["shaderLocation"]) return true;
  }
  return false;
}

/// Other formats use the same words, as glTF does "buffers" and "attributes", so the shape decides.
bool is_pipeline(Value value) {
  const Value vertex = value["vertex"];
  return vertex["buffers"].is(json::Type::array) || vertex["module"] || vertex["entryPoint"] || has_layout(value) ||
         has_layout(value["buffers"]) ||
         (value["attributes"] && (value["arrayStride"] || value["attributes"].at(0)["shaderLocation"]));
}

std::string what_is_received(const MappedAttribute& attribute) {
  constexpr std::string_view meanings[] = {"an unsigned integer", "a signed integer", "scaled to 0 to 1",
                                           "scaled to -1 to 1", "a float"};
  const FormatInfo format = info(attribute.format);
  if (format.size == 0) return {};
  if (attribute.input_type && attribute.input_type->family() != format.family())
    return ", which this format cannot feed";
  std::string components;
  for (std::size_t index = 0; index < (attribute.input_type ? attribute.input_type->components : format.components);
       ++index) {
    components += fmt::format("{}{}", index == 0 ? "" : ", ", (index < format.components ? "xyzw" : "0001")[index]);
  }
  return fmt::format("\nreceives ({}); each stored component is {}", components, name_in(meanings, format.encoding));
}

std::string description_of(const AttributeInfo& found, const VertexBufferLayout& buffer, bool has_shader) {
  const MappedAttribute& attribute = found.attribute;
  const FormatInfo format = info(attribute.format);
  std::string text = attribute.label.empty() ? "" : printable(attribute.label, 60) + ": ";
  text += format.size == 0
              ? fmt::format("an unknown format at byte {}", attribute.offset)
              : fmt::format("{}, bytes {}-{}", format.name, attribute.offset, add(attribute.offset, format.size - 1U));
  text += fmt::format(" of {} per {} in buffer {}\n@location({})", buffer.array_stride, name(buffer.step_mode),
                      found.buffer, attribute.shader_location);
  if (attribute.input_type)
    text += fmt::format(" {}: {}", printable(attribute.input_name, 60), name(*attribute.input_type));
  return text + (has_shader && !attribute.input_type ? " is not read by the shader" : what_is_received(attribute));
}

/// The child of `list` that has the byte at `offset`, and its position.
std::pair<Value, std::size_t> child_at(Value list, std::size_t offset) {
  std::size_t position = 0;
  for (const Value child : list) {
    if (child.span().begin <= offset && offset < child.span().end) return {child, position};
    ++position;
  }
  return {};
}

}  // namespace
}  // namespace detail

bool is_pipeline_document(Source source) {
  if (source.name.ends_with(".pipeline.json")) return true;
  const auto mentions = [&](std::string_view word) { return source.text.find(word) != std::string_view::npos; };
  const bool mentions_layout = mentions("arrayStride") || mentions("shaderLocation");
  if (!mentions_layout && !mentions("\"vertex\"")) return false;

  const detail::SourceFile file{{}, source.text};
  detail::ReportBuilder ignored({}, {});
  detail::json::Tree tree;
  const detail::json::Value root = detail::json::parse(file, max_text_size, tree, ignored);
  return root ? detail::is_pipeline(root) || detail::is_pipeline(root["pipelines"].at(0)) : mentions_layout;
}

std::optional<AttributeInfo> attribute_at(Source source, std::size_t offset, const DocumentOptions& options) {
  std::optional<AttributeInfo> found;
  detail::walk_document(
      source, options,
      [&](const detail::ParsedPipeline& pipeline, const Options& checked, detail::json::Fields& fields) {
        const auto [buffer_value, slot] = pipeline.only_buffer ? std::pair(pipeline.only_buffer, std::size_t{0})
                                                               : detail::child_at(pipeline.buffer_list, offset);
        const auto [value, index] = detail::child_at(buffer_value["attributes"], offset);
        if (!value) return;
        VertexBufferLayout buffer = pipeline.layouts.buffers[slot];
        buffer.attributes = {&buffer.attributes[index], 1};
        const ByteMap map = map_bytes({&buffer, 1}, checked.shader);
        found = {fields.builder.locate(value.span()), slot, index, map.buffers[0].attributes[0]};
        found->description = detail::description_of(*found, buffer, map.has_shader);
        for (const ShaderVariable& input : map.has_shader ? checked.shader->inputs : View<ShaderVariable>()) {
          if (input.location == found->attribute.shader_location)
            found->input = pipeline.vertex.module->locate(input.range);
        }
      });
  return found;
}

}  // namespace vertexlint
