#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "asset.hpp"
#include "vertexlint/gltf.hpp"

namespace vertexlint::detail::gltf {

/// What could be one vertex attribute: an accessor, or one column of a matrix.
struct Column {
  std::string label{};  ///< The semantic, with "@n" for a morph target and "[n]" for a column.
  json::Value reference{};
  const Accessor* accessor = nullptr;
  std::uint32_t column = 0;
  VertexStepMode step_mode = VertexStepMode::vertex;
  bool in_draco = false;  ///< Its values are only in the primitive's Draco stream.

  std::uint64_t offset() const { return add(accessor->offset, std::uint64_t{column} * accessor->column_size()); }
};

/// The usual order of semantics: position, normal and so on, and then the custom ones.
bool comes_before(std::string_view semantic, std::string_view other);

/// Appends the columns of an object of semantics, in an order that does not depend on the file's. Returns false
/// after a fault.
bool read_columns(json::Fields& fields, Asset& asset, json::Value semantics, std::string_view suffix,
                  VertexStepMode step_mode, std::vector<Column>& columns);

/// Finds the column that an input is meant to have.
class ColumnIndex {
 public:
  ColumnIndex(std::span<const Column> columns, std::span<const GltfMapping> mapping);

  /// By the mapping, or else by the first of `names` that is a usual name for a semantic of the primitive.
  const Column* find(std::initializer_list<std::string_view> names, std::uint32_t location) const;

 private:
  const Column* labelled(std::string_view label) const;

  std::span<const GltfMapping> mapping_;
  std::map<std::string_view, const Column*> by_label_;
  std::map<std::string, const Column*> by_usual_name_;
};

/// A column that is drawn, and where it goes.
struct Choice {
  const Column* column = nullptr;
  std::uint32_t location = 0;
};

/// The columns that the shader reads or, with none, all of them.
std::vector<Choice> choose(std::span<const Column> columns, const GltfOptions& options);

}  // namespace vertexlint::detail::gltf
