#include "layout_rules.hpp"

#include "../../core/collect.hpp"
#include "../../core/text/words.hpp"
#include "../../core/words/describe.hpp"
#include "vertexlint/detail/rules/cause.hpp"

namespace vertexlint::detail::gltf {
namespace {

/// Whether a finding only follows from another fault, which is then the one to act on.
bool follows(const Finding& finding, RuleSet broken, const DerivedLayout& layout, const Options& options) {
  if (finding.rule == Rule::missing_attribute)
    return layout.refused.contains(options.shader->inputs[finding.input].location);
  return !(broken & causes_of(finding.rule)).empty();
}

}  // namespace

void run_layout_rules(const Primitive& primitive, const DerivedLayout& layout, Options options, SharedFaults& faults,
                      const std::function<std::string(const Finding&)>& advise) {
  options.levels.allow(guesses);
  const std::vector<Finding> findings = findings_of(layout.buffers, options);
  RuleSet broken;
  for (const Finding& finding : findings) broken |= finding.rule;

  for (const Finding& finding : findings) {
    if (follows(finding, broken, layout, options)) continue;
    const Column* column = finding.buffer < layout.columns.size()
                               ? layout.columns[finding.buffer][finding.attribute == none ? 0 : finding.attribute]
                               : nullptr;
    const json::Value member = primitive.subject.value[finding.cause == Cause::index_buffer ? "indices" : "attributes"];
    Fault fault = column != nullptr ? fault_of(finding, layout.buffers, column->reference, column->accessor->value)
                                    : fault_of(finding, layout.buffers, member, {});
    Diagnostic* diagnostic = faults.add(primitive.subject, std::move(fault));
    if (diagnostic == nullptr) continue;
    *diagnostic = describe(finding, layout.buffers, options, faults.builder());
    if (std::string help = advise(finding); !help.empty()) diagnostic->help = std::move(help);
  }
}

std::string semantics_of(const Primitive& primitive) {
  std::vector<std::string_view> labels;
  labels.reserve(primitive.columns.size());
  for (const Column& column : primitive.columns) labels.push_back(column.label);
  return labels.empty() ? "no attributes" : quoted_list(labels);
}

}  // namespace vertexlint::detail::gltf
