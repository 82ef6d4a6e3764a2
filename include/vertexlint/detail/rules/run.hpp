#pragma once

#include "arguments.hpp"
#include "data.hpp"
#include "draw.hpp"
#include "draw_warnings.hpp"
#include "entry_point.hpp"
#include "layout.hpp"
#include "layout_warnings.hpp"
#include "pipeline.hpp"
#include "portability.hpp"
#include "stage.hpp"

// Once the rules are inlined into a sink that ignores them, findings cost nothing to make.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define VERTEXLINT_DETAIL_FLATTEN [[gnu::flatten]]
#else
#define VERTEXLINT_DETAIL_FLATTEN
#endif

namespace vertexlint::detail {

/// Runs every rule. The `static_assert`, the library, the command and the editor all come through here.
template <class Sink>
constexpr void run_rules(const Check<Sink>& check) {
  const Options& options = check.options;
  if (!check_arguments(check)) return;
  AttributeTable by_location;
  const std::uint64_t attributes = check.has_layout ? check_layout(check, by_location) : 0;
  if (check.sink.done()) return;

  const bool has_vertex = options.shader && check_entry_point(check, *options.shader, ShaderStage::vertex);
  const bool has_fragment = options.fragment && check_entry_point(check, *options.fragment, ShaderStage::fragment);
  if (has_vertex && check.has_layout) check_vertex_inputs(check, by_location);
  if (has_vertex && !check.has_layout) check_inputs_fit(check);
  if (has_fragment || (has_vertex && !is_plain_vertex_stage(*options.shader, options.device))) {
    check_stages(check, has_vertex, has_fragment);
  }
  if (has_more_state(options) || check.wanted.contains(Rule::portability))
    check_more_state(check, has_vertex, has_fragment);

  // A larger layout has been refused above. Stopping here bounds the work that is left, per draw too.
  if (check.sink.done() || attributes > max_count || check.buffers.size() > max_count) return;
  for (std::size_t index = 0; index < options.draws.size(); ++index) {
    check_vertex_bindings(check, index);
    check_index_binding(check, index);
  }

  if (check.sink.done() || (check.wanted - refusals).empty()) return;
  check_layout_warnings(check, by_location, has_vertex);
  check_data(check);
  LocationTable<bool> blamed;
  for (std::size_t index = 0; index < options.draws.size(); ++index) check_bound_sizes(check, index, blamed);
  if (check.wanted.contains(Rule::portability)) check_portability(check, has_vertex);
}

/// The sink that stops at the first finding, and keeps only that there was one.
struct AnyFinding {
  bool found = false;
  constexpr void add(const Finding& /*finding*/) { found = true; }
  constexpr bool done() const { return found; }
};

template <class Sink = AnyFinding>
constexpr bool breaks_any(BufferLayouts buffers, const Options& options, RuleSet rules) {
  Sink sink;
  run_rules(Check<Sink>{buffers, options, rules, sink});
  return sink.found;
}

inline constexpr Options no_options{};

/// With no options, only the layout's own rules can give an error, and its limits are constants.
VERTEXLINT_DETAIL_FLATTEN constexpr bool breaks_any(BufferLayouts buffers) {
  if (is_null(buffers)) return true;
  static_assert(max_vertex_attributes(no_options.device) <= 64);
  AnyFinding sink;
  LowLocations by_location;
  check_layout(Check<AnyFinding>{buffers, no_options, refusals, sink}, by_location);
  return sink.found;
}

}  // namespace vertexlint::detail
