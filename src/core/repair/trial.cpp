#include "trial.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "../model/findings.hpp"
#include "vertexlint/core/fix.hpp"

namespace vertexlint::detail {
namespace {

constexpr std::size_t draws_tried = 16;
constexpr std::size_t index_bytes_tried = 1024;

/// What makes a finding the same fault before and after a change. Another wrong value is a new difference from the
/// data.
auto identity_of_fault(const Finding& f) {
  return std::tuple(f.rule, f.cause, f.buffer, f.attribute, f.draw, f.attribute == none ? f.input : none,
                    f.rule == Rule::data_mismatch ? f.actual : 0);
}

}  // namespace

bool is_about_layout(const Finding& finding) {
  constexpr RuleSet of_a_slot{Rule::stride_alignment,        Rule::stride_limit,     Rule::offset_alignment,
                              Rule::attribute_out_of_bounds, Rule::location_limit,   Rule::duplicate_location,
                              Rule::unknown_format,          Rule::type_mismatch,    Rule::draw_out_of_bounds,
                              Rule::attribute_overlap,       Rule::zero_stride,      Rule::name_mismatch,
                              Rule::step_mode_mismatch,      Rule::data_mismatch,    Rule::partial_element,
                              Rule::index_out_of_range,      Rule::unused_attribute, Rule::component_filled};
  if (finding.buffer != none) return of_a_slot.contains(finding.rule);
  return finding.rule == Rule::missing_attribute ||
         (finding.rule == Rule::too_many_attributes && finding.cause == Cause::usual);
}

bool is_past_any_device(BufferLayouts buffers) {
  std::size_t attributes = 0;
  for (std::size_t slot = 0; slot < buffers.size() && slot <= max_count; ++slot)
    attributes += attributes_of(buffers[slot]).size();
  return buffers.size() > max_count || attributes > max_count;
}

std::vector<Finding> layout_findings(BufferLayouts buffers, const Options& options) {
  // The rest of the descriptor is left out, since no change to a layout mends it.
  std::vector<Finding> findings = findings_of(buffers, {.shader = options.shader,
                                                        .device = options.device,
                                                        .levels = options.levels,
                                                        .data = options.data,
                                                        .primitive = options.primitive,
                                                        .draws = options.draws,
                                                        .structs = options.structs});
  std::erase_if(findings, [](const Finding& finding) { return !is_about_layout(finding); });
  return findings;
}

Trial::Trial(BufferLayouts buffers, const Options& options)
    : buffers_(buffers),
      draws_(options.draws.begin(), options.draws.begin() + std::min(options.draws.size(), draws_tried)),
      options_(options) {
  for (Draw& draw : draws_) {
    if (draw.index_data.size() > index_bytes_tried) draw.index_data = {};
    draw.vertex_buffers = {draw.vertex_buffers.data(), std::min(draw.vertex_buffers.size(), buffers.size())};
  }
  options_.draws = draws_;
  findings_ = layout_findings(buffers, options_);
  sorted_.resize(findings_.size());
  std::iota(sorted_.begin(), sorted_.end(), std::size_t{0});
  std::sort(sorted_.begin(), sorted_.end(), [&](std::size_t a, std::size_t b) {
    return identity_of_fault(findings_[a]) < identity_of_fault(findings_[b]);
  });
}

std::size_t Trial::find(const Finding& finding) const {
  const auto identity = identity_of_fault(finding);
  const auto found = std::partition_point(sorted_.begin(), sorted_.end(), [&](std::size_t index) {
    return identity_of_fault(findings_[index]) < identity;
  });
  return found != sorted_.end() && identity_of_fault(findings_[*found]) == identity ? *found : none;
}

Outcome Trial::attempt(const LayoutChanges& changes) const {
  LayoutChanges appending = changes;
  for (LayoutChange& change : appending) {
    if (change.member == LayoutChange::Member::new_attribute) change.attribute = none;
  }
  Outcome outcome{apply_fix({.changes = std::move(appending)}, buffers_)};
  std::vector<bool> stays(findings_.size());
  for (const Finding& finding : layout_findings(outcome.buffers, options_)) {
    const std::size_t index = find(finding);
    if (index != none) stays[index] = true;
    // Right layouts earn the warnings that are off by default, which is why they are off.
    if (info(finding.rule).kind == RuleKind::opt_in) continue;
    outcome.left.push_back(finding);
    outcome.brings_finding = outcome.brings_finding || index == none;
  }
  for (std::size_t index = 0; index < stays.size(); ++index) {
    if (!stays[index]) outcome.cleared.push_back(index);
  }
  return outcome;
}

}  // namespace vertexlint::detail
