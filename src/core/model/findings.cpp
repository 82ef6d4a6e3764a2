#include "findings.hpp"

#include "vertexlint/detail/rules/run.hpp"

namespace vertexlint::detail {

void run_rules_into(AnySink& sink, BufferLayouts buffers, const Options& options, bool has_layout) {
  run_rules(Check<AnySink>{buffers, options, options.levels.reported(), sink, has_layout});
}

std::vector<Finding> findings_of(BufferLayouts buffers, const Options& options) {
  struct List final : AnySink {
    void add(const Finding& finding) override {
      if (finding.cause != Cause::module) findings.push_back(finding);
    }
    std::vector<Finding> findings;
  } list;
  run_rules_into(list, buffers, options);
  return std::move(list.findings);
}

}  // namespace vertexlint::detail
