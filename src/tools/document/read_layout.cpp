#include <fmt/format.h>

#include "../../core/text/format_names.hpp"
#include "../../core/text/utf8.hpp"
#include "../../core/text/words.hpp"
#include "keys.hpp"
#include "parsed_pipeline.hpp"
#include "vertexlint/detail/rules/data.hpp"

namespace vertexlint::detail {
namespace {

using json::Fields;
using json::Type;
using json::Value;

void report_unknown_format(Fields& fields, Value value, LayoutKind kind) {
  // WebGPU never sees the data's layout, so it would not refuse a fault there.
  const Rule rule = kind == LayoutKind::data ? Rule::invalid_document : Rule::unknown_format;
  const std::string_view typed = value.string();
  const std::string_view meant = fields.builder.has_room(rule) ? name(nearest_format(typed)) : "";
  const std::string folded = fold_name(typed);
  std::string help = meant.empty() ? "formats are named like \"float32x3\" and \"unorm8x4\""
                                   : fmt::format("did you mean \"{}\"?", meant);
  if (!meant.empty() && (folded.ends_with("8x3") || folded.ends_with("16x3"))) {
    help = fmt::format("only 32-bit formats have three components; pad the data to \"{}\"", meant);
  }
  fields.report(
      {.rule = rule, .message = fmt::format("{} is not a vertex format", quote(typed)), .help = std::move(help)}, value,
      meant, folded == fold_name(meant));
}

VertexAttribute read_attribute(Fields& fields, Value value, LayoutKind kind) {
  const AllowScope allowed(fields, value);
  fields.check_keys(value, "an attribute", {keys::attribute});
  const bool is_data = kind == LayoutKind::data;
  const Value location = is_data ? value["shaderLocation"] : fields.required(value, "shaderLocation", "an attribute");
  const Value label =
      is_data && !location ? fields.required(value, "label", "an attribute of the data") : value["label"];
  VertexAttribute attribute{
      .offset = fields.integer<std::uint64_t>(fields.required(value, "offset", "an attribute")).value_or(0),
      .shader_location = fields.integer<std::uint32_t>(location).value_or(no_location),
      .label = fields.string(label),
      .allow = allowed.rules()};
  if (const Value format = fields.expect(fields.required(value, "format", "an attribute"), Type::string)) {
    attribute.format = parse_format(format.string()).value_or(VertexFormat::undefined);
    if (attribute.format == VertexFormat::undefined) report_unknown_format(fields, format, kind);
  }
  return attribute;
}

}  // namespace

AllowScope::AllowScope(Fields& fields, Value object) : levels_(fields.builder.levels), outer_(levels_) {
  const Value list = fields.array(object["allow"]);
  std::vector<Value> refused;
  for (const Value entry : list) {
    if (!fields.expect(entry, Type::string)) continue;
    const std::optional<Rule> rule = parse_rule(entry.string());
    if (rule && !info(*rule).is_refusal()) {
      rules_ |= *rule;
    } else {
      refused.push_back(entry);
    }
  }
  levels_.allow(rules_);
  for (const Value entry : refused) {
    const bool is_error = parse_rule(entry.string()).has_value();
    const bool suggests = !is_error && fields.builder.has_room(Rule::unknown_key);
    fields.report(
        Rule::unknown_key, entry,
        fmt::format("{} is {}, so it cannot be allowed", quote(entry.string()), is_error ? "a refusal" : "not a rule"),
        suggests ? did_you_mean(entry.string(), names_of(all_rules)) : "a refusal is always an error");
  }
}

void read_buffer(Fields& fields, Value value, LayoutKind kind, Layouts& layouts, json::Names shared, json::Names root) {
  if (value.is(Type::null)) return layouts.push_back(unused_slot);
  if (!fields.object(value)) return;
  // A buffer that is a pipeline too has had its list read.
  const AllowScope allowed(fields, shared.empty() ? value : Value());
  fields.check_keys(value, "a buffer layout", {keys::buffer, shared, root});
  VertexBufferLayout buffer{
      .array_stride =
          fields.integer<std::uint64_t>(fields.required(value, "arrayStride", "a buffer layout")).value_or(0),
      .step_mode = fields.choice<VertexStepMode>(value["stepMode"], step_mode_names).value_or(VertexStepMode::vertex),
      .label = value["label"].is(Type::string) || shared.empty() ? fields.string(value["label"]) : "",
      .allow = allowed.rules()};

  std::vector<VertexAttribute> attributes;
  for (const Value element : fields.array(fields.required(value, "attributes", "a buffer layout"))) {
    const std::size_t faults = fields.faults();
    if (!fields.object(element)) continue;
    const VertexAttribute attribute = read_attribute(fields, element, kind);
    if (fields.faults() == faults) attributes.push_back(attribute);
  }
  buffer.attributes = attributes;
  layouts.push_back(buffer);
}

Layouts read_layouts(Fields& fields, Value list, LayoutKind kind) {
  Layouts layouts;
  list = fields.array(list);
  for (const Value value : list) read_buffer(fields, value, kind, layouts);
  return layouts;
}

}  // namespace vertexlint::detail
