#include "keys.hpp"
#include "parsed_pipeline.hpp"

namespace vertexlint::detail {
namespace {

using json::Fields;
using json::Type;
using json::Value;

BufferBinding read_binding(Fields& fields, Value value, json::Names more_keys) {
  if (value.is(Type::null) || !fields.object(value)) return unbound_slot;
  fields.check_keys(value, "a bound buffer", {keys::binding, more_keys});
  return {
      .buffer_size = fields.integer<std::uint64_t>(fields.required(value, "bufferSize", "a bound buffer")).value_or(0),
      .offset = fields.integer<std::uint64_t>(value["offset"]).value_or(0),
      .size = fields.integer<std::uint64_t>(value["size"]),
      .label = fields.string(value["label"]),
      .file = fields.string(value["file"])};
}

/// Returns the bytes of the indices that are listed.
std::vector<std::byte> read_index_buffer(Fields& fields, Value value, Draw& draw) {
  draw.index_buffer = read_binding(fields, value, keys::index_binding);
  if (draw.index_buffer.unbound) return {};
  draw.index_format =
      fields.choice<IndexFormat>(fields.required(value, "format", "an index buffer"), index_format_names)
          .value_or(IndexFormat::uint32);
  std::vector<std::byte> bytes;
  for (const Value element : fields.array(value["indices"])) {
    const std::uint32_t index = draw.index_format == IndexFormat::uint16
                                    ? fields.integer<std::uint16_t>(element).value_or(0)
                                    : fields.integer<std::uint32_t>(element).value_or(0);
    for (std::uint32_t byte = 0; byte < size_of(draw.index_format); ++byte)
      bytes.push_back(static_cast<std::byte>(index >> (8 * byte)));
  }
  return bytes;
}

void read_counts(Fields& fields, Value value, Draw& draw) {
  const auto count = [&](std::string_view key) { return fields.integer<std::uint32_t>(value[key]); };
  const bool indexed = static_cast<bool>(value["indexCount"]);
  if (indexed == static_cast<bool>(value["vertexCount"])) {
    fields.check_keys(value, "a draw", {keys::draw, keys::plain_draw, keys::indexed_draw});
    return fields.fault(value,
                        indexed ? R"(the draw has both "vertexCount" and "indexCount")"
                                : R"(the draw has no "vertexCount" or "indexCount")",
                        R"(give "vertexCount" for draw, or "indexCount" for drawIndexed)");
  }
  draw.instance_count = count("instanceCount").value_or(1);
  draw.first_instance = count("firstInstance").value_or(0);
  if (indexed) {
    fields.check_keys(value, "an indexed draw", {keys::indexed_draw, keys::draw});
    draw.index_count = count("indexCount");
    draw.first_index = count("firstIndex").value_or(0);
    draw.base_vertex = fields.integer<std::int32_t>(value["baseVertex"]).value_or(0);
  } else {
    fields.check_keys(value, "a draw without indices", {keys::plain_draw, keys::draw});
    draw.vertex_count = count("vertexCount").value_or(0);
    draw.first_vertex = count("firstVertex").value_or(0);
  }
}

}  // namespace

Owned<Draw> read_draws(Fields& fields, Value list) {
  Owned<Draw> draws;
  for (const Value value : fields.array(list)) {
    const std::size_t faults = fields.faults();
    if (!fields.object(value)) continue;
    Draw draw{.label = fields.string(value["label"])};
    read_counts(fields, value, draw);
    const std::vector<std::byte> indices = read_index_buffer(fields, value["indexBuffer"], draw);
    draw.index_data = indices;

    const Value bound = fields.array(value["vertexBuffers"]);
    std::vector<BufferBinding> bindings;
    bindings.reserve(bound.size());
    for (const Value binding : bound) bindings.push_back(read_binding(fields, binding, {}));
    draw.vertex_buffers = bindings;
    if (fields.faults() == faults) draws.push_back(draw);
  }
  return draws;
}

}  // namespace vertexlint::detail
