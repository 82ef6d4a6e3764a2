#pragma once

#include <cstddef>
#include <vector>

#include "vertexlint/core/owned.hpp"
#include "vertexlint/core/report.hpp"
#include "vertexlint/detail/rules/finding.hpp"

/// Tries a change on a copy of the layout, and asks the rules themselves what it does.
namespace vertexlint::detail {

using LayoutChanges = std::vector<LayoutChange>;

/// Whether a change to the layout might clear a finding.
bool is_about_layout(const Finding& finding);

/// Whether the layout is too large for any device, and so not worth a copy for each change.
bool is_past_any_device(BufferLayouts buffers);

/// The findings of the rules that read the layout.
std::vector<Finding> layout_findings(BufferLayouts buffers, const Options& options);

struct Outcome {
  Layouts buffers{};                   ///< New attributes come last in their slots, so the others keep their indices.
  std::vector<std::size_t> cleared{};  ///< Indices into `Trial::findings`.
  std::vector<Finding> left{};
  bool brings_finding = false;
};

class Trial {
 public:
  /// Of the draws, only the first few are looked at, so that an attempt takes time in proportion to the layout.
  Trial(BufferLayouts buffers, const Options& options);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  const std::vector<Finding>& findings() const { return findings_; }
  /// The index of the same fault in `findings`, or `none`.
  std::size_t find(const Finding& finding) const;
  Outcome attempt(const LayoutChanges& changes) const;

 private:
  BufferLayouts buffers_;
  std::vector<Draw> draws_;
  Options options_;
  std::vector<Finding> findings_;
  std::vector<std::size_t> sorted_;
};

}  // namespace vertexlint::detail
