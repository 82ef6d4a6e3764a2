#include "part.hpp"

#include <algorithm>

#include "../model/module_data.hpp"
#include "../report/builder.hpp"
#include "../words/wgsl.hpp"

namespace vertexlint::detail {
namespace {

using wgsl::Code;

bool is_preprocessing(const wgsl::Fault& fault) { return fault.code == Code::needs_preprocessing; }

bool needs_other_file(const wgsl::Fault& fault) {
  return fault.code == Code::undeclared_name || fault.code == Code::undeclared_type || fault.code == Code::needs_enable;
}

}  // namespace

bool needs_preprocessor(const ShaderModule& module) {
  const std::span<const wgsl::Fault> faults = data_of(module).faults();
  return std::any_of(faults.begin(), faults.end(), is_preprocessing);
}

std::optional<Report> report_as_part(const ShaderModule& module, const Levels& levels) {
  const ModuleData& data = data_of(module);
  const std::span<const wgsl::Fault> faults = data.faults();
  auto lack = std::find_if(faults.begin(), faults.end(), is_preprocessing);
  const bool is_wgsl = lack == faults.end();
  if (is_wgsl) lack = std::find_if(faults.begin(), faults.end(), needs_other_file);
  if (lack == faults.end()) return std::nullopt;

  ReportBuilder builder(data.path, levels);
  builder.add(Rule::partial_shader, data.span(lack->range),
              "this is only part of a shader: " + describe(*lack, data).message,
              is_wgsl ? "to check it, list it with its other parts in a document's \"module\", or join them with --with"
                      : "check the text that your preprocessor produces");
  // Joining files cannot mend the other faults, but a preprocessor can.
  for (const wgsl::Fault& fault : faults) {
    if (!is_wgsl || needs_other_file(fault) || !builder.admit(wgsl::rule_of(fault.code))) continue;
    Diagnostic diagnostic = describe(fault, data);
    diagnostic.location = builder.locate(data.span(fault.range));
    builder.keep(std::move(diagnostic));
  }
  return std::move(builder).finish();
}

}  // namespace vertexlint::detail
