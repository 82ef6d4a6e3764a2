#pragma once

#include <vector>

#include "vertexlint/detail/rules/finding.hpp"

namespace vertexlint::detail {

/// A sink whose type the rules do not know, so that the library holds one copy of them for all its sinks.
class AnySink {
 public:
  virtual void add(const Finding& finding) = 0;
  static bool done() { return false; }

 protected:
  ~AnySink() = default;
};

void run_rules_into(AnySink& sink, BufferLayouts buffers, const Options& options, bool has_layout = true);

/// Runs the rules and words nothing, for a reader that groups findings first and gives `describe` those that it keeps.
/// The faults of a module itself, whose cause is `Cause::module`, are left out: `collect_stages` reports those.
std::vector<Finding> findings_of(BufferLayouts buffers, const Options& options);

}  // namespace vertexlint::detail
