#pragma once

#include <vector>

#include "vertexlint/owned.hpp"
#include "vertexlint/report.hpp"

namespace vertexlint::detail {

/// Layouts that can be edited. Labels still point at the text that they came from.
class LayoutDraft {
 public:
  struct Slot {
    VertexBufferLayout buffer{};  ///< Its `attributes` are not used.
    std::vector<VertexAttribute> attributes{};
  };

  LayoutDraft() = default;
  explicit LayoutDraft(BufferLayouts buffers);

  /// Ignores a change to a slot or an attribute that is not there.
  void apply(const LayoutChange& change);
  Layouts finish() const;

  std::vector<Slot> slots;
};

}  // namespace vertexlint::detail
