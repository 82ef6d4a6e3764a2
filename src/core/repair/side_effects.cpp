#include "side_effects.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "vertexlint/core/fix.hpp"
#include "vertexlint/detail/rules/draw.hpp"

namespace vertexlint::detail {
namespace {

using RuleCounts = std::array<std::size_t, std::size(all_rules)>;

RuleCounts count_layout_errors(BufferLayouts buffers, const Options& options) {
  RuleCounts counts{};
  for (const Finding& finding : layout_findings(buffers, {.shader = options.shader, .device = options.device})) {
    if (refusals.contains(finding.rule)) ++counts[static_cast<std::size_t>(finding.rule)];
  }
  return counts;
}

/// A layout that needs as many bytes, and takes no search to say so for each draw.
VertexBufferLayout with_last_attribute_only(VertexBufferLayout buffer) {
  const View<VertexAttribute> attributes = attributes_of(buffer);
  const auto ends_earlier = [](const VertexAttribute& a, const VertexAttribute& b) { return end_of(a) < end_of(b); };
  if (!attributes.empty())
    buffer.attributes = {std::max_element(attributes.begin(), attributes.end(), ends_earlier), 1};
  return buffer;
}

bool outgrows_a_draw(const VertexBufferLayout& before, const VertexBufferLayout& after, std::size_t slot,
                     View<Draw> draws) {
  return std::any_of(draws.begin(), draws.end(), [&](const Draw& draw) {
    const BufferBinding binding = binding_at(draw, slot);
    const auto fits = [&](const VertexBufferLayout& buffer) {
      return required_size(buffer, elements_needed(draw, buffer)) <= bound_size(binding);
    };
    return !binding.unbound && fits(before) && !fits(after);
  });
}

}  // namespace

std::optional<Rule> error_brought(const LayoutChanges& changes, BufferLayouts buffers, const Options& options) {
  const Layouts fixed = apply_fix({.changes = changes}, buffers);
  const RuleCounts before = count_layout_errors(buffers, options);
  const RuleCounts after = count_layout_errors(fixed, options);
  for (std::size_t rule = 0; rule < after.size(); ++rule) {
    if (after[rule] > before[rule]) return static_cast<Rule>(rule);
  }
  std::set<std::size_t> slots;
  for (const LayoutChange& change : changes) slots.insert(change.buffer);
  for (const std::size_t slot : slots) {
    if (outgrows_a_draw(with_last_attribute_only(buffers[slot]), with_last_attribute_only(fixed[slot]), slot,
                        options.draws)) {
      return Rule::draw_out_of_bounds;
    }
  }
  return std::nullopt;
}

bool brings_error(const Fix& fix, BufferLayouts buffers, const Options& options) {
  return !fix.changes.empty() && (is_past_any_device(buffers) || error_brought(fix.changes, buffers, options));
}

}  // namespace vertexlint::detail
