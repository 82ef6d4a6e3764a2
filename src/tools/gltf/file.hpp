#pragma once

#include <functional>
#include <optional>

#include "primitive.hpp"

namespace vertexlint::detail::gltf {

/// A glTF or GLB file whose metadata has been parsed, and the report that is being made on it.
class File {
 public:
  /// Only with `reads_scene` are the materials, the skins and the places of the nodes kept.
  File(Source whole, GltfOptions asked, bool reads_scene = false);
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  /// Gets each primitive once for each node that draws instances of it. `primitive` is null after a fault.
  using Visitor = std::function<void(const Subject&, std::optional<std::size_t> node, const Primitive* primitive)>;
  /// Does nothing if the file could not be read. A visitor that `keeps` the draws gets at most `max_kept`.
  void walk(bool keeps, const Visitor& visit);

  Report finish() &&;
  json::Value root() const { return root_; }

  Source source;
  GltfOptions options;  ///< With the shader, the device and the levels of its pipeline, if it has one.
  ReportBuilder builder;
  json::Fields fields{builder};
  SharedFaults faults{fields};
  Container container{};
  std::optional<Asset> asset{};  ///< Unset if the file could not be read.

 private:
  SourceFile text_{};
  json::Tree tree_{};
  json::Value root_{};
};

}  // namespace vertexlint::detail::gltf
