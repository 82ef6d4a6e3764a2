#pragma once

#include <functional>

#include "vertexlint/editor.hpp"

/// What the language server shows for a place in a document or a shader.
namespace vertexlint::detail {

/// A file may have several paths, so the caller says which places are the ones that it means.
using PlaceTest = std::function<bool(const Location&)>;

/// The layouts of the pipeline whose text has the byte at `offset`, or else of the document's first.
std::optional<ByteMap> layout_at(Source source, std::size_t offset, const DocumentOptions& options);
/// The first attribute of a document that feeds the vertex input which `is_input` picks.
std::optional<AttributeInfo> attribute_feeding(Source source, const PlaceTest& is_input,
                                               const DocumentOptions& options);

struct ShaderItem {
  Location place{};
  std::string description{};  ///< Empty between the members of a struct.
  std::optional<ByteMap> map{};
  std::optional<Location> vertex_input{};
};

/// The vertex input, the member or the name of a type at `offset`, in the file that `is_in_file` picks.
std::optional<ShaderItem> shader_item_at(const ShaderModule& module, const PlaceTest& is_in_file, std::size_t offset);

/// The module's report, but only `partial-shader` for one that needs a preprocessor.
Report report_for_editor(const ShaderModule& module, const Levels& levels);

}  // namespace vertexlint::detail
