#pragma once

#include <cstddef>
#include <cstdint>

#include "../options.hpp"

namespace vertexlint::detail {

inline constexpr std::size_t none = ~std::size_t{0};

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
  std::size_t buffer = none;
  std::size_t attribute = none;
  ShaderStage stage = ShaderStage::vertex;
  std::size_t input = none;   ///< Of `stage`.
  std::size_t output = none;  ///< Of `stage`.
  std::size_t target = none;
  std::size_t draw = none;
  std::size_t other = none;  ///< The second party: an attribute of the same slot or its data, or a vertex output.
  std::uint64_t actual = 0;
  std::uint64_t expected = 0;
};

/// What every rule is given. A `Sink` has `add(const Finding&)`, and `done()` to end the check early.
template <class Sink>
struct Check {
  BufferLayouts buffers;
  const Options& options;
  RuleSet wanted;
  Sink& sink;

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
