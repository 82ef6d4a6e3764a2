#include "semantics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "../../core/text/words.hpp"
#include "../model/usual_names.hpp"
#include "mapping.hpp"

namespace vertexlint::detail::gltf {

bool comes_before(std::string_view semantic, std::string_view other) {
  const auto order = [](std::string_view name) {
    const std::size_t rank = semantic_rank(name);
    return std::tuple(rank, rank != custom_rank ? name.size() : 0, name);
  };
  return order(semantic) < order(other);
}

bool read_columns(json::Fields& fields, Asset& asset, json::Value semantics, std::string_view suffix,
                  VertexStepMode step_mode, std::vector<Column>& columns) {
  std::vector<json::Value> references = fields.object(semantics).children();
  std::sort(references.begin(), references.end(),
            [](json::Value a, json::Value b) { return comes_before(a.key().string(), b.key().string()); });

  bool whole = semantics.is(json::Type::object);
  for (const json::Value reference : references) {
    const Accessor* accessor = asset.accessor(reference);
    whole = whole && accessor != nullptr;
    for (std::uint32_t column = 0; accessor != nullptr && column < accessor->columns; ++column) {
      std::string label = std::string(reference.key().string()).append(suffix);
      if (accessor->columns > 1) label += fmt::format("[{}]", column);
      columns.push_back({std::move(label), reference, accessor, column, step_mode});
    }
  }
  return whole;
}

ColumnIndex::ColumnIndex(std::span<const Column> columns, std::span<const GltfMapping> mapping) : mapping_(mapping) {
  for (const Column& column : columns) {
    by_label_.emplace(column.label, &column);
    by_usual_name_.emplace(usual_name(column.label), &column);
  }
}

const Column* ColumnIndex::labelled(std::string_view label) const {
  const auto found = by_label_.find(label);
  return found == by_label_.end() ? nullptr : found->second;
}

const Column* ColumnIndex::find(std::initializer_list<std::string_view> names, std::uint32_t location) const {
  for (const GltfMapping& entry : mapping_) {
    const std::optional<std::uint32_t> first = location_in(entry);
    if (first == location || std::find(names.begin(), names.end(), entry.input) != names.end()) {
      const Column* column = labelled(entry.semantic);
      return column != nullptr ? column : labelled(entry.semantic + "[0]");
    }
    // A matrix that is mapped to a location takes the following ones too.
    const Column* later =
        first && *first < location ? labelled(fmt::format("{}[{}]", entry.semantic, location - *first)) : nullptr;
    if (later != nullptr) return later;
  }
  for (const std::string_view name : names) {
    if (name.empty()) continue;
    if (const Column* column = labelled(name)) return column;
    for (const std::string& spelling : {usual_name(name), fold_name(name)}) {
      if (const auto found = by_usual_name_.find(spelling); found != by_usual_name_.end()) return found->second;
    }
  }
  return nullptr;
}

namespace {

std::vector<Choice> choose_for(const EntryPoint& shader, std::span<const Column> columns,
                               std::span<const GltfMapping> mapping) {
  std::vector<Choice> choices;
  const ColumnIndex index(columns, mapping);
  for (const ShaderVariable& input : shader.inputs) {
    if (const Column* column = index.find({input.name}, input.location)) choices.push_back({column, input.location});
  }
  return choices;
}

std::vector<Choice> choose_all(std::span<const Column> columns, std::span<const GltfMapping> mapping) {
  std::vector<Choice> choices;
  std::set<std::uint32_t> taken;
  std::set<const Column*> placed;
  for (const GltfMapping& entry : mapping) {
    const std::optional<std::uint32_t> first = location_in(entry);
    for (const Column& column : columns) {
      const bool whole_matrix = column.label == fmt::format("{}[{}]", entry.semantic, column.column);
      if (!first || (column.label != entry.semantic && !whole_matrix)) continue;
      choices.push_back({&column, static_cast<std::uint32_t>(
                                      smaller(add(*first, whole_matrix ? column.column : 0), ~std::uint32_t{0}))});
      taken.insert(choices.back().location);
      placed.insert(&column);
    }
  }
  std::uint32_t location = 0;
  for (const Column& column : columns) {
    while (taken.contains(location)) ++location;
    if (!placed.contains(&column)) choices.push_back({&column, location++});
  }
  return choices;
}

}  // namespace

std::vector<Choice> choose(std::span<const Column> columns, const GltfOptions& options) {
  return options.shader ? choose_for(*options.shader, columns, options.mapping) : choose_all(columns, options.mapping);
}

}  // namespace vertexlint::detail::gltf
