#pragma once

#include "../base/location_table.hpp"
#include "finding.hpp"

/// Attributes and shader variables, by location and by name.
namespace vertexlint::detail {

struct AttributeIndex {
  std::uint32_t buffer;
  std::uint32_t attribute;
};

using AttributeTable = LocationTable<AttributeIndex>;
using VariableTable = LocationTable<std::uint32_t>;

/// Finds repeats among the locations below 64, in one register. It takes a higher one for one of those, so it suits
/// only a check that a higher one has already failed.
class LowLocations {
 public:
  constexpr bool insert(std::uint32_t location, AttributeIndex /*unused*/) {
    if ((present_ >> (location % 64) & 1) != 0) return false;
    present_ |= std::uint64_t{1} << (location % 64);
    return true;
  }

 private:
  std::uint64_t present_ = 0;
};

constexpr void index_attributes(BufferLayouts buffers, AttributeTable& table) {
  for (std::uint32_t slot = 0; slot < buffers.size(); ++slot) {
    std::uint32_t index = 0;
    for (const VertexAttribute& attribute : attributes_of(buffers[slot])) {
      table.insert(attribute.shader_location, {slot, index++});
    }
  }
}

/// Leaves out the second source of dual-source blending, which repeats a location.
constexpr void index_variables(View<ShaderVariable> variables, VariableTable& table) {
  for (std::uint32_t index = 0; index < variables.size(); ++index) {
    if (variables[index].blend_source == 0) table.insert(variables[index].location, index);
  }
}

/// The vertex inputs by location. Without a shader, `known` is false and every attribute counts as read.
struct VertexInputs {
  constexpr VertexInputs(const Options& options, bool has_shader) : known(has_shader) {
    if (has_shader) list = options.shader->inputs;
    index_variables(list, by_location);
  }

  /// For code that has not been told what the rules made of the entry point.
  constexpr explicit VertexInputs(const Options& options) : VertexInputs(options, is_usable(options.shader)) {}

  constexpr std::size_t at(std::uint32_t location) const {
    return by_location.contains(location) ? by_location[location] : none;
  }

  bool known;
  View<ShaderVariable> list{};
  VariableTable by_location;

 private:
  static constexpr bool is_usable(const std::optional<EntryPoint>& entry) {
    if (!entry || !entry->origin.found || !entry->origin.readable || entry->stage != ShaderStage::vertex) return false;
    for (const ShaderVariable& input : inputs_of(entry)) {
      if (input.type.components < 1 || input.type.components > 4) return false;
    }
    return !is_null(entry->inputs);
  }
};

/// The first item whose `field` is `name`. Callers bound the list by `max_count`.
template <class Item>
constexpr std::size_t find_named(View<Item> items, std::string_view Item::*field, std::string_view name) {
  for (std::size_t index = 0; index < items.size() && !name.empty(); ++index) {
    if (items[index].*field == name) return index;
  }
  return none;
}

}  // namespace vertexlint::detail
