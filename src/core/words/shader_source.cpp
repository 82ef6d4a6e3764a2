#include "shader_source.hpp"

#include "../model/module_data.hpp"
#include "wgsl.hpp"

namespace vertexlint::detail {
namespace {

/// The fault that only a check of this type, or of what this entry point uses, runs into.
std::optional<wgsl::Fault> own_fault(const ModuleData& module, const Origin& origin, Rule rule) {
  if (module.origin().faults.contains(rule) || origin.declaration >= module.found().declarations.size)
    return std::nullopt;
  if (module.found().declarations[origin.declaration].stage == wgsl::Word::none)
    return origin.readable ? std::nullopt : std::optional(module.named_type(origin.declaration)->fault);
  const bool is_beyond_us = rule == Rule::unevaluated_location || rule == Rule::unevaluated_size;
  return origin.readable && is_beyond_us ? std::optional(module.use_record(origin.declaration).fault) : std::nullopt;
}

}  // namespace

std::optional<Location> locate_in_shader(const Origin& origin, SourceRange range, ReportBuilder& builder) {
  const std::shared_ptr<const ModuleData> module = module_of(origin);
  if (!module || module->files().empty()) return std::nullopt;
  return builder.locate(module->span(range));
}

void describe_module_faults(const Origin& origin, Rule rule, ReportBuilder& builder,
                            const std::function<void(Diagnostic)>& keep) {
  const std::shared_ptr<const ModuleData> module = module_of(origin);
  if (!module) return builder.add(rule, {}, std::string(info(rule).summary));
  if (rule == Rule::not_checked) {
    if (builder.is_new(origin.module.data(), rule) && builder.admit(rule)) keep(describe_as_native(*module, builder));
    return;
  }
  if (const std::optional<wgsl::Fault> fault = own_fault(*module, origin, rule)) {
    if (!builder.admit(rule)) return;
    Diagnostic diagnostic = describe(*fault, *module);
    diagnostic.location = builder.locate(module->span(fault->range));
    return keep(std::move(diagnostic));
  }

  const Report& report = report_of(*module);
  if (!builder.is_new(origin.module.data(), rule)) return;
  if (builder.is_new(&origin.module[0].data, {})) builder.omit(report.omitted);
  // The module's own report may have had no room left for this rule.
  if (!report.has(rule)) builder.add(rule, {}, std::string(info(rule).summary));
  for (const Diagnostic& fault : report.diagnostics) {
    if (fault.rule == rule && builder.admit(rule)) keep(fault);
  }
}

}  // namespace vertexlint::detail
