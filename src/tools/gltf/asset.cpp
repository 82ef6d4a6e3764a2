#include "asset.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "../../core/text/words.hpp"
#include "vertexlint/detail/base/arithmetic.hpp"

namespace vertexlint::detail::gltf {
namespace {

using json::Value;

struct ComponentType {
  std::uint32_t code;
  Encoding encoding;
  std::uint32_t size;
};

/// The last three are not in glTF itself, but exporters and extensions use them.
constexpr ComponentType component_types[] = {
    {5120, Encoding::sint, 1}, {5121, Encoding::uint, 1},     {5122, Encoding::sint, 2},
    {5123, Encoding::uint, 2}, {5125, Encoding::uint, 4},     {5126, Encoding::floating, 4},
    {5124, Encoding::sint, 4}, {5130, Encoding::floating, 8}, {5131, Encoding::floating, 2}};

constexpr std::string_view type_names[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};

template <class Item, class Read>
const Item* cached(std::map<std::size_t, std::optional<Item>>& table, std::optional<std::size_t> index, Read read) {
  if (!index) return nullptr;
  auto entry = table.find(*index);
  if (entry == table.end()) entry = table.emplace(*index, read(*index)).first;
  return entry->second ? &*entry->second : nullptr;
}

}  // namespace

Asset::Asset(json::Fields& fields, Value root, const Container& container, std::string_view source_name,
             const GltfOptions& options)
    : fields_(fields),
      container_(container),
      source_name_(source_name),
      accessor_values_(fields.array(root["accessors"]).children()),
      view_values_(fields.array(root["bufferViews"]).children()),
      buffer_values_(fields.array(root["buffers"]).children()) {
  for (const Value extension : root["extensionsRequired"]) {
    const std::string_view name = extension.is(json::Type::string) ? extension.string() : "";
    if (name == draco_extension) requires_draco_ = true;
    if (name == "EXT_meshopt_compression" || name == "KHR_meshopt_compression") requires_meshopt_ = true;
  }
  for (std::size_t position = 0; position < buffer_values_.size(); ++position) {
    const Value value = buffer_values_[position];
    const json::Integer size =
        value["byteLength"].is(json::Type::number) ? value["byteLength"].integer() : json::Integer();
    const Buffer buffer = locate_buffer(value, position, size.negative ? 0 : size.magnitude, container, source_name);
    homes_.push_back(look_for(fields, buffer, container, options));
  }
}

void Asset::report_buffers_not_found() {
  for (std::size_t position = 0; position < homes_.size(); ++position) {
    const Value buffer = buffer_values_[position];
    // Nothing reads the fallback of a compression that is required.
    if (is_out_of_reach(homes_[position]) && !(requires_meshopt_ && meshopt_of(buffer)))
      report_out_of_reach(fields_, Rule::buffer_not_found, buffer["uri"], homes_[position]);
  }
}

std::optional<std::size_t> Asset::index(Value reference, std::size_t count, std::string_view what) {
  const std::optional<std::uint32_t> number = fields_.integer<std::uint32_t>(reference);
  if (!number || *number < count) return number;
  fields_.fault(reference, fmt::format("there is no {} {}: the file has {}", what, *number, count));
  return std::nullopt;
}

const Accessor* Asset::accessor(Value reference) {
  return cached(accessors_, index(reference, accessor_values_.size(), "accessor"),
                [&](std::size_t at) { return read_accessor(fields_.object(accessor_values_[at])); });
}

std::optional<Accessor> Asset::read_accessor(Value value) {
  const std::size_t faults = fields_.faults();
  Accessor result{.value = value,
                  .view = view(value["bufferView"]),
                  .offset = fields_.integer<std::uint64_t>(value["byteOffset"]).value_or(0),
                  .count = fields_.integer<std::uint32_t>(fields_.required(value, "count", "an accessor")).value_or(0),
                  .sparse = static_cast<bool>(fields_.object(value["sparse"]))};
  const auto shape = fields_.choice<std::uint32_t>(fields_.required(value, "type", "an accessor"), type_names);
  const auto code = fields_.integer<std::uint32_t>(fields_.required(value, "componentType", "an accessor"));
  const bool normalized = fields_.boolean(value["normalized"]);
  if (!shape || !code || fields_.faults() != faults || (value["bufferView"] && result.view == nullptr))
    return std::nullopt;

  const auto* type = std::find_if(std::begin(component_types), std::end(component_types),
                                  [&](const ComponentType& known) { return known.code == *code; });
  if (type == std::end(component_types)) {
    fields_.fault(value["componentType"], fmt::format("{} is not a componentType", *code));
    return std::nullopt;
  }
  result.encoding = type->encoding;
  if (normalized && type->encoding != Encoding::floating)
    result.encoding = type->encoding == Encoding::uint ? Encoding::unorm : Encoding::snorm;
  result.component_size = type->size;
  result.rows = *shape < 4 ? *shape + 1 : *shape - 2;
  result.columns = *shape < 4 ? 1 : result.rows;
  if (result.view == nullptr || result.count == 0) return result;

  const std::uint64_t end = add(add(result.offset, multiply(result.count - 1, result.stride())), result.extent());
  if (end <= result.view->size) return result;
  fields_.fault(value["count"], fmt::format("the accessor's {} end at byte {}, but buffer view {} has {}",
                                            counted(result.count, "element"), end, result.view->index,
                                            counted(result.view->size, "byte")));
  return std::nullopt;
}

const BufferView* Asset::view(Value reference) {
  return cached(views_, index(reference, view_values_.size(), "buffer view"),
                [&](std::size_t at) { return read_view(at); });
}

std::optional<BufferView> Asset::read_view(std::size_t position) {
  const std::size_t faults = fields_.faults();
  const Value value = fields_.object(view_values_[position]);
  BufferView result{
      .index = position,
      .buffer = buffer(fields_.required(value, "buffer", "a buffer view")),
      .offset = fields_.integer<std::uint64_t>(value["byteOffset"]).value_or(0),
      .size = fields_.integer<std::uint64_t>(fields_.required(value, "byteLength", "a buffer view")).value_or(0),
      .stride = fields_.integer<std::uint64_t>(value["byteStride"]),
      .meshopt = meshopt_of(value),
      .value = value};
  if (result.stride == 0U)
    fields_.fault(value["byteStride"], "glTF does not allow a byteStride of 0", "leave it out for packed data");
  if (result.buffer == nullptr || fields_.faults() != faults) return std::nullopt;

  // JSON that only may be a GLB's is taken at its word: a buffer with no uri is then a placeholder.
  const bool has_fallback = result.buffer->home == Home::binary_chunk ? container_.binary_room.has_value()
                                                                      : result.buffer->home != Home::nowhere;
  result.compressed = result.meshopt && (requires_meshopt_ || !has_fallback);
  return fits(value["byteLength"], result.offset, result.size, *result.buffer) ? std::optional(result) : std::nullopt;
}

bool Asset::fits(Value length, std::uint64_t offset, std::uint64_t size, const Buffer& buffer) {
  const std::uint64_t end = add(offset, size);
  if (end <= buffer.size && end != saturated) return true;
  fields_.fault(length, fmt::format("the buffer view ends at byte {}, but buffer {} has {}", end, buffer.index,
                                    counted(buffer.size, "byte")));
  return false;
}

const Buffer* Asset::buffer(Value reference) {
  return cached(buffers_, index(reference, buffer_values_.size(), "buffer"),
                [&](std::size_t at) { return read_buffer(at); });
}

std::optional<Buffer> Asset::read_buffer(std::size_t position) {
  const std::size_t faults = fields_.faults();
  const Value value = fields_.object(buffer_values_[position]);
  const auto size = fields_.integer<std::uint64_t>(fields_.required(value, "byteLength", "a buffer"));
  fields_.expect(value["uri"], json::Type::string);
  if (!size || fields_.faults() != faults) return std::nullopt;
  Buffer buffer = locate_buffer(value, position, *size, container_, source_name_);
  buffer.home = homes_[position];
  return buffer;
}

}  // namespace vertexlint::detail::gltf
