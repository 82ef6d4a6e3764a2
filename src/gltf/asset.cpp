#include "asset.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "../text/words.hpp"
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

Value meshopt_of(Value object) {
  const Value extensions = object["extensions"];
  return extensions["EXT_meshopt_compression"] ? extensions["EXT_meshopt_compression"]
                                               : extensions["KHR_meshopt_compression"];
}

template <class Item, class Read>
const Item& cached(std::map<std::size_t, Item>& table, std::size_t index, Read read) {
  const auto known = table.find(index);
  return (known != table.end() ? known : table.emplace(index, read()).first)->second;
}

}  // namespace

Asset::Asset(json::Fields& fields, Value root)
    : fields_(fields),
      accessor_values_(fields.array(root["accessors"]).children()),
      view_values_(fields.array(root["bufferViews"]).children()),
      buffer_values_(fields.array(root["buffers"]).children()) {}

std::optional<std::size_t> Asset::index(Value reference, std::size_t count, std::string_view what) {
  const std::optional<std::uint32_t> number = fields_.integer<std::uint32_t>(reference);
  if (!number || *number < count) return number;
  fields_.fault(reference, fmt::format("there is no {} {}: the file has {}", what, *number, count));
  return std::nullopt;
}

const Accessor* Asset::accessor(Value reference) {
  const std::optional<std::size_t> at = index(reference, accessor_values_.size(), "accessor");
  if (!at) return nullptr;
  const auto& found = cached(accessors_, *at, [&] { return read_accessor(fields_.object(accessor_values_[*at])); });
  return found ? &*found : nullptr;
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

  const std::uint32_t last_size = (result.columns - 1) * result.column_size() + result.rows * result.component_size;
  const std::uint64_t end = add(add(result.offset, multiply(result.count - 1, result.stride())), last_size);
  if (end <= result.view->size) return result;
  fields_.fault(value["count"], fmt::format("the accessor's {} end at byte {}, but buffer view {} has {}",
                                            counted(result.count, "element"), end, result.view->index,
                                            counted(result.view->size, "byte")));
  return std::nullopt;
}

const BufferView* Asset::view(Value reference) {
  const std::optional<std::size_t> at = index(reference, view_values_.size(), "buffer view");
  if (!at) return nullptr;
  const auto& found = cached(views_, *at, [&] { return read_view(*at); });
  return found ? &*found : nullptr;
}

std::optional<BufferView> Asset::read_view(std::size_t position) {
  const std::size_t faults = fields_.faults();
  const Value value = fields_.object(view_values_[position]);
  BufferView result{
      .index = position,
      .size = fields_.integer<std::uint64_t>(fields_.required(value, "byteLength", "a buffer view")).value_or(0),
      .stride = fields_.integer<std::uint64_t>(value["byteStride"])};
  const std::uint64_t end = add(fields_.integer<std::uint64_t>(value["byteOffset"]).value_or(0), result.size);
  if (result.stride == 0U)
    fields_.fault(value["byteStride"], "glTF does not allow a byteStride of 0", "leave it out for packed data");
  const auto at = index(fields_.required(value, "buffer", "a buffer view"), buffer_values_.size(), "buffer");
  if (!at || fields_.faults() != faults) return std::nullopt;

  const Buffer& buffer = cached(buffers_, *at, [&] { return read_buffer(*at); });
  if (!buffer.size) return std::nullopt;
  result.compressed = meshopt_of(value) && !buffer.is_stored;
  if (end <= *buffer.size) return result;
  fields_.fault(value["byteLength"], fmt::format("the buffer view ends at byte {}, but buffer {} has {}", end, *at,
                                                 counted(*buffer.size, "byte")));
  return std::nullopt;
}

Asset::Buffer Asset::read_buffer(std::size_t position) {
  const Value value = fields_.object(buffer_values_[position]);
  // Only the first buffer can be a GLB's binary chunk.
  return {fields_.integer<std::uint64_t>(fields_.required(value, "byteLength", "a buffer")),
          value["uri"] || (position == 0 && !meshopt_of(value))};
}

}  // namespace vertexlint::detail::gltf
