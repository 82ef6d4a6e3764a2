#pragma once

#include <span>
#include <vector>

#include "vertexlint/core/owned.hpp"
#include "vertexlint/core/report.hpp"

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

  /// Ignores a change to a slot or an attribute that is not there, but puts a new attribute last if its place is not.
  void apply(std::span<const LayoutChange> changes);
  Layouts finish() const;

  std::vector<Slot> slots;
};

}  // namespace vertexlint::detail
