#include "collect.hpp"

#include <fmt/format.h>

#include "../model/module_data.hpp"
#include "describe.hpp"
#include "vertexlint/validate.hpp"

namespace vertexlint {
namespace detail {
namespace {

/// The sink that words every finding.
struct Describer {
  BufferLayouts buffers;
  const Options& options;
  ReportBuilder& builder;
  const Place& place;
  RuleSet skipped{};
  RuleSet broken{};

  void add(const Finding& finding) {
    broken |= finding.rule;
    if (finding.cause == Cause::module) return add_module_faults(finding);
    if (!skipped.contains(finding.rule) && builder.admit(finding.rule))
      keep(describe(finding, buffers, options, builder));
  }

  void add_module_faults(const Finding& finding) {
    const ModuleData& module =
        *(finding.stage == ShaderStage::vertex ? options.shader : options.fragment)->origin.module;
    if (!builder.is_new(&module, finding.rule)) return;
    if (builder.is_new(&module.report, {})) builder.omit(module.report.omitted);
    // The module's own report may have had no room left for this rule.
    if (!module.report.has(finding.rule)) builder.add(finding.rule, {}, std::string(info(finding.rule).summary));
    for (const Diagnostic& fault : module.report.diagnostics) {
      if (fault.rule != finding.rule || !builder.admit(fault.rule)) continue;
      Diagnostic diagnostic = fault;
      diagnostic.pointer = fmt::format("/{}/module", name(finding.stage));
      keep(std::move(diagnostic));
    }
  }

  void keep(Diagnostic diagnostic) {
    if (place) place(diagnostic);
    builder.keep(std::move(diagnostic));
  }

  static bool done() { return false; }
  Check<Describer> check() { return {buffers, options, options.levels.reported(), *this}; }
};

VERTEXLINT_DETAIL_FLATTEN bool is_clean(BufferLayouts buffers, const Options& options) {
  return !breaks_any(buffers, options, options.levels.reported());
}

void drop_pointer(Diagnostic& diagnostic) { diagnostic.pointer.clear(); }

}  // namespace

void collect(BufferLayouts buffers, const Options& options, ReportBuilder& builder, const Place& place,
             RuleSet skipped) {
  Describer sink{buffers, options, builder, place, skipped};
  run_rules(sink.check());
}

void collect_stages(const Options& options, ReportBuilder& builder) {
  const Place nowhere = drop_pointer;
  Describer sink{{}, options, builder, nowhere};
  const Check<Describer> check = sink.check();
  if (!check_limits(check)) return;
  const bool has_vertex = options.shader && check_entry_point(check, *options.shader, ShaderStage::vertex);
  if (has_vertex) check_inputs_fit(check);
  check_stages(check, has_vertex,
               options.fragment && check_entry_point(check, *options.fragment, ShaderStage::fragment));
}

RuleSet collect_entry_point(const EntryPoint& entry, ReportBuilder& builder) {
  const Options options{.shader = entry, .fragment = entry};
  const Place nowhere = drop_pointer;
  Describer sink{{}, options, builder, nowhere};
  check_integers_are_flat(sink.check(), entry);
  return sink.broken;
}

}  // namespace detail

Report validate(BufferLayouts buffers, const Options& options) {
  // Most layouts are clean, and a pass that makes no words settles that at a fraction of the cost.
  if (detail::is_clean(buffers, options)) return {};

  detail::ReportBuilder builder({}, options.levels);
  detail::collect(buffers, options, builder);
  return std::move(builder).finish();
}

}  // namespace vertexlint
