#include "side_effects.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "vertexlint/detail/rules/run.hpp"
#include "vertexlint/fix.hpp"

namespace vertexlint::detail {
namespace {

/// The sink that counts the findings of each rule.
struct Tally {
  std::array<std::size_t, std::size(all_rules)> counts{};

  void add(const Finding& finding) { ++counts[static_cast<std::size_t>(finding.rule)]; }
  static bool done() { return false; }
};

Tally layout_errors(BufferLayouts buffers, const Options& options) {
  const Options vertex_state{.shader = options.shader, .device = options.device};
  Tally tally;
  run_rules(Check<Tally>{buffers, vertex_state, error_rules, tally});
  return tally;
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

bool is_past_any_device(BufferLayouts buffers) {
  std::size_t attributes = 0;
  for (const VertexBufferLayout& buffer : buffers) attributes += attributes_of(buffer).size();
  return buffers.size() > max_count || attributes > max_count;
}

}  // namespace

bool brings_error(const Fix& fix, BufferLayouts buffers, const Options& options) {
  // Such a layout is not worth a copy for each of its fixes.
  if (is_past_any_device(buffers)) return true;
  const Layouts fixed = apply_fix(fix, buffers);
  const Tally before = layout_errors(buffers, options);
  const Tally after = layout_errors(fixed, options);
  if (!std::equal(after.counts.begin(), after.counts.end(), before.counts.begin(), std::less_equal())) return true;

  std::set<std::size_t> slots;
  for (const LayoutChange& change : fix.changes) slots.insert(change.buffer);
  return std::any_of(slots.begin(), slots.end(), [&](std::size_t slot) {
    return outgrows_a_draw(with_last_attribute_only(buffers[slot]), with_last_attribute_only(fixed[slot]), slot,
                           options.draws);
  });
}

}  // namespace vertexlint::detail
