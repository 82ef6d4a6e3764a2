#include "shader_source.hpp"

#include "../model/module_data.hpp"

namespace vertexlint::detail {

std::optional<Location> locate_in_shader(const Origin& origin, SourceRange range, ReportBuilder& builder) {
  if (origin.module == nullptr) return std::nullopt;
  return builder.locate(origin.module->span(range));
}

void describe_module_faults(const Origin& origin, Rule rule, ReportBuilder& builder,
                            const std::function<void(Diagnostic)>& keep) {
  const ModuleData& module = *origin.module;
  if (!builder.is_new(&module, rule)) return;
  if (builder.is_new(&module.report, {})) builder.omit(module.report.omitted);
  // The module's own report may have had no room left for this rule.
  if (!module.report.has(rule)) builder.add(rule, {}, std::string(info(rule).summary));
  for (const Diagnostic& fault : module.report.diagnostics) {
    if (fault.rule == rule && builder.admit(rule)) keep(fault);
  }
}

}  // namespace vertexlint::detail
