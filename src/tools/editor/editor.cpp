#include "vertexlint/editor.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "../../core/text/utf8.hpp"
#include "../../core/text/words.hpp"
#include "../../core/words/describe.hpp"
#include "../document/keys.hpp"
#include "../document/walk.hpp"
#include "../json/parse.hpp"
#include "../json/syntax.hpp"
#include "../paths/file_names.hpp"
#include "inspect.hpp"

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
  return vertex["buffers"].is(json::Type::array) || vertex["module"] || vertex["entryPoint"] ||
         value["compute"]["module"] || has_layout(value) || has_layout(value["buffers"]) ||
         (value["attributes"] && (value["arrayStride"] || value["attributes"].at(0)["shaderLocation"]));
}

/// Whether a text has a member of this name. A schema has one too, but with an object for its value.
bool has_member(std::string_view text, std::string_view quoted_key) {
  for (std::size_t at = text.find(quoted_key); at != std::string_view::npos; at = text.find(quoted_key, at + 1)) {
    const std::string_view rest = text.substr(at + quoted_key.size(), 32);
    const std::size_t value = std::min(rest.find_first_not_of(" \t\r\n:"), rest.size());
    if (rest.find(':') < value && !rest.substr(value).starts_with('{')) return true;
  }
  return false;
}

/// A text that does not parse has no shape, so it must start as a document does, and have a layout's members.
bool is_broken_pipeline(std::string_view text) {
  std::size_t at = json::skip_blanks(text, text.starts_with(utf8_bom) ? utf8_bom.size() : 0);
  if (text.substr(at).starts_with('[')) at = json::skip_blanks(text, at + 1);
  if (!text.substr(at).starts_with('{')) return false;
  const std::string_view rest = text.substr(json::skip_blanks(text, at + 1));
  if (!rest.starts_with('"')) return false;
  const std::string_view first_key = rest.substr(1, rest.find('"', 1) - 1);
  const json::Names roots[] = {keys::root, keys::list, keys::descriptor, keys::pipeline, keys::vertex, keys::buffer};
  const auto has_key = [&](json::Names names) {
    return std::find(names.begin(), names.end(), first_key) != names.end();
  };
  return std::any_of(std::begin(roots), std::end(roots), has_key) &&
         (has_member(text, "\"arrayStride\"") || has_member(text, "\"shaderLocation\""));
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

AttributeInfo info_on(const ParsedPipeline& pipeline, const Options& checked, json::Fields& fields, std::size_t slot,
                      std::size_t index) {
  VertexBufferLayout buffer = pipeline.pipeline.buffers[slot];
  buffer.attributes = {&buffer.attributes[index], 1};
  const ByteMap map = map_bytes({&buffer, 1}, checked.shader);
  AttributeInfo found{fields.builder.locate(pipeline.find(attribute_pointer(slot, index)).span()), slot, index,
                      map.buffers[0].attributes[0]};
  found.description = description_of(found, buffer, map.has_shader);
  for (const ShaderVariable& input : map.has_shader ? checked.shader->inputs : View<ShaderVariable>()) {
    if (input.location == found.attribute.shader_location)
      found.input = pipeline.pipeline.vertex.module->locate(input.range);
  }
  return found;
}

}  // namespace

std::optional<ByteMap> layout_at(Source source, std::size_t offset, const DocumentOptions& options) {
  std::optional<ByteMap> map;
  walk_document(source, options, [&](const ParsedPipeline& parsed, const Options& checked, json::Fields& /*fields*/) {
    if (!parsed.pipeline.compute && (!map || parsed.root.span().begin <= offset))
      map = map_bytes(parsed.pipeline.buffers, checked.shader);
  });
  return map;
}

std::optional<AttributeInfo> attribute_feeding(Source source, const PlaceTest& is_input,
                                               const DocumentOptions& options) {
  std::optional<AttributeInfo> found;
  walk_document(source, options, [&](const ParsedPipeline& parsed, const Options& checked, json::Fields& fields) {
    const Layouts& buffers = parsed.pipeline.buffers;
    for (const ShaderVariable& input : inputs_of(checked.shader)) {
      if (found || !is_input(parsed.pipeline.vertex.module->locate(input.range))) continue;
      for (std::size_t slot = 0; slot < buffers.size(); ++slot) {
        for (std::size_t index = 0; index < buffers[slot].attributes.size() && !found; ++index) {
          if (buffers[slot].attributes[index].shader_location == input.location)
            found = info_on(parsed, checked, fields, slot, index);
        }
      }
    }
  });
  return found;
}
}  // namespace detail

bool is_pipeline_document(Source source) {
  if (detail::has_ending(source.name, ".pipeline.json")) return true;
  if (kind_of(source) != FileKind::document) return false;
  const auto mentions = [&](std::string_view word) { return source.text.find(word) != std::string_view::npos; };
  if (!mentions("arrayStride") && !mentions("shaderLocation") && !mentions("\"vertex\"") && !mentions("\"compute\""))
    return false;

  const detail::SourceFile file{{}, source.text};
  detail::ReportBuilder ignored({}, {});
  detail::json::Tree tree;
  const detail::json::Value root = detail::json::parse(file, max_text_size, tree, ignored);
  return root ? detail::is_pipeline(root) || detail::is_pipeline(root["pipelines"].at(0))
              : detail::is_broken_pipeline(source.text);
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
        found = detail::info_on(pipeline, checked, fields, slot, index);
      });
  return found;
}

}  // namespace vertexlint
