#include <map>

#include "../../core/text/words.hpp"
#include "../json/fields.hpp"
#include "../json/parse.hpp"
#include "convert.hpp"

namespace vertexlint {
namespace detail::webgl {
namespace {

using json::Type;
using json::Value;

constexpr std::string_view root_keys[] = {"attributes", "label"};
constexpr std::string_view attribute_keys[] = {"index",  "size",   "type",    "normalized", "stride",
                                               "offset", "buffer", "divisor", "integer",    "label"};

class Reader {
 public:
  explicit Reader(json::Fields& fields) : fields_(fields) {}

  WebGlAttribute read_attribute(Value value) {
    fields_.check_keys(value, "a WebGL attribute", {attribute_keys});
    const auto number = [&](Value member) { return fields_.integer<std::uint32_t>(member).value_or(0); };
    return {.index = number(fields_.required(value, "index", "a WebGL attribute")),
            .size = number(fields_.required(value, "size", "a WebGL attribute")),
            .type = read_type(fields_.required(value, "type", "a WebGL attribute")),
            .normalized = fields_.boolean(value["normalized"]),
            .stride = number(value["stride"]),
            .offset = fields_.integer<std::uint64_t>(value["offset"]).value_or(0),
            .buffer = read_buffer(value["buffer"]),
            .divisor = number(value["divisor"]),
            .integer = fields_.boolean(value["integer"]),
            .label = fields_.string(value["label"])};
  }

  std::vector<std::string> buffer_names;

 private:
  /// 5126, "FLOAT", "gl.FLOAT" or "GL_FLOAT".
  std::uint32_t read_type(Value value) {
    if (!value.is(Type::string)) return fields_.integer<std::uint32_t>(value).value_or(0);
    std::string_view typed = value.string();
    if (typed.starts_with("gl.") || typed.starts_with("GL_")) typed.remove_prefix(3);
    for (const GlType& type : gl_types) {
      if (type.name == typed) return type.code;
    }
    return fields_.choice<std::uint32_t>(value, names_of(gl_types)).value_or(0);
  }

  std::uint32_t read_buffer(Value value) {
    const std::string name = value.is(Type::string) ? std::string(value.string())
                                                    : std::to_string(fields_.integer<std::uint32_t>(value).value_or(0));
    const auto [entry, is_new] = buffers_.emplace(name, static_cast<std::uint32_t>(buffer_names.size()));
    if (is_new) buffer_names.push_back(name);
    return entry->second;
  }

  json::Fields& fields_;
  std::map<std::string, std::uint32_t> buffers_;
};

std::vector<Pipeline> read(json::Fields& fields, Value root, const Options& options) {
  if (root["vertex"] || root["buffers"] || root["arrayStride"] || root["pipelines"]) {
    fields.fault(root, "this is a pipeline document already, not a description of WebGL attributes",
                 "check it instead");
    return {};
  }
  const bool is_list = root.is(Type::array);
  if (!is_list) fields.check_keys(fields.object(root), "a WebGL description", {root_keys});
  const Value list =
      is_list
          ? root
          : fields.array(fields.required(root.is(Type::object) ? root : Value(), "attributes", "a WebGL description"));
  const std::string_view label = fields.string(root["label"]);
  Reader reader(fields);
  std::vector<WebGlAttribute> attributes;
  for (const Value value : list) {
    const WebGlAttribute attribute = reader.read_attribute(fields.object(value));
    if (fields.faults() == 0) attributes.push_back(attribute);
  }
  if (fields.faults() != 0) return {};

  const std::vector<Value> calls = list.children();
  const auto locate = [&](Diagnostic& diagnostic, std::size_t position, std::string_view member) {
    const Value call = position == none ? list : calls[position];
    diagnostic.fixes.clear();
    fields.place(diagnostic, !member.empty() && call[member] ? call[member] : call);
  };
  const WebGlImport imported = convert(attributes, options, fields.builder, locate);
  if (fields.builder.is_refused()) return {};
  Pipeline pipeline{.label = std::string(label), .buffers = imported.buffers, .device = options.device};
  for (const WebGlBinding& binding : imported.bindings)
    pipeline.bindings.push_back({reader.buffer_names[binding.buffer], binding.offset});
  return {pipeline};
}

}  // namespace
}  // namespace detail::webgl

Document import_webgl(Source source, const Options& options) {
  const detail::SourceFile file{std::string(source.name), source.text};
  detail::ReportBuilder builder(file.name, options.levels);
  detail::json::Tree tree;
  detail::json::Fields fields(builder);
  Document document;
  if (const auto root = detail::json::parse(file, max_text_size, tree, builder))
    document.pipelines = detail::webgl::read(fields, root, options);
  document.report = std::move(builder).finish();
  return document;
}

}  // namespace vertexlint
