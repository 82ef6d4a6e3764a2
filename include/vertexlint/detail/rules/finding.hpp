#pragma once

#include <cstddef>
#include <cstdint>

#include "../../core/options.hpp"

namespace vertexlint::detail {

/// Tells apart the ways in which one rule can be broken.
enum class Cause : std::uint8_t {
  usual,
  module,  ///< The WGSL reader found it and has the diagnostics.
  null_pointer,
  step_mode,
  variable,  ///< A hand-filled variable is impossible.
  stride,
  offset,
  format,
  absent,
  count,
  location,
  components,
  blend_alpha,
  builtin,
  not_flat,
  compatibility,
  index_buffer,
  unused_slot,
  sampling,
};

/// A broken rule as indices and numbers. The words come later, and only if someone reads them.
struct Finding {
  Rule rule{};
  Cause cause = Cause::usual;
  std::uint8_t step = 0;  ///< For a rule of many steps, an enumerator that the header of its group lists.
  std::size_t buffer = none;
  std::size_t attribute = none;
  ShaderStage stage = ShaderStage::vertex;
  std::size_t input = none;   ///< Of `stage`.
  std::size_t output = none;  ///< Of `stage`.
  std::size_t target = none;
  std::size_t draw = none;
  std::size_t group = none;  ///< A bind group.
  std::size_t entry = none;  ///< Of that group.
  std::size_t other = none;  ///< The second party: an attribute of the same slot or its data, or a vertex output.
  std::uint64_t actual = 0;
  std::uint64_t expected = 0;

  friend constexpr bool operator==(const Finding&, const Finding&) = default;
};

/// What every rule is given. A `Sink` has `add(const Finding&)`, and `done()` to end the check early.
template <class Sink>
struct Check {
  BufferLayouts buffers;
  const Options& options;
  RuleSet wanted;
  Sink& sink;
  bool has_layout = true;  ///< If not, `buffers` is empty because none is known, and no input lacks an attribute.

  constexpr void error(const Finding& finding) const { sink.add(finding); }

  /// Drops the finding if its rule is off, or is allowed on its buffer or attribute.
  constexpr void warn(const Finding& finding) const {
    RuleSet allowed;
    if (finding.buffer != none) allowed |= buffers[finding.buffer].allow;
    if (finding.attribute != none) allowed |= buffers[finding.buffer].attributes[finding.attribute].allow;
    if ((wanted - allowed).contains(finding.rule)) sink.add(finding);
  }
};

}  // namespace vertexlint::detail
