#include "collect.hpp"

#include <fmt/format.h>

#include <optional>

#include "vertexlint/core/validate.hpp"
#include "words/repair.hpp"
#include "words/shader_source.hpp"

namespace vertexlint {
namespace detail {
namespace {

/// The sink that words the findings, with one diagnostic for each mistake and rule.
struct Describer final : AnySink {
  Describer(BufferLayouts layouts, const Options& checked, ReportBuilder& report, const Placement& reader)
      : buffers(layouts), options(checked), builder(report), placement(reader) {}

  BufferLayouts buffers;
  const Options& options;
  ReportBuilder& builder;
  const Placement& placement;
  std::optional<Diagnosis> diagnosis{};  ///< Made at the first finding about the layout.
  std::optional<bool> can_diagnose{};

  void add(const Finding& finding) override {
    if (placement.wants && !placement.wants(finding)) return;
    if (finding.cause == Cause::module) return add_module_faults(finding);
    Explanation* const explanation = explain(finding);
    if (explanation != nullptr && explanation->folds(finding)) return;
    if (explanation != nullptr) explanation->reported |= finding.rule;
    if (!builder.admit(finding.rule)) return;
    Description d{finding, buffers, options, builder, describe(finding, buffers, options, builder)};
    if (explanation != nullptr) {
      describe_explanation(d, *explanation);
      if (explanation->number == 0) explanation->number = builder.new_mistake();
      d.diagnostic.mistake = explanation->number;
      d.diagnostic.is_consequence = finding.rule != explanation->cause;
    }
    keep(finding, std::move(d.diagnostic));
  }

  Explanation* explain(const Finding& finding) {
    if (!is_about_layout(finding)) return nullptr;
    if (!can_diagnose) can_diagnose = builder.has_room(finding.rule) && !is_past_any_device(buffers);
    if (*can_diagnose && !diagnosis) diagnosis.emplace(buffers, options);
    return diagnosis ? diagnosis->explain(finding) : nullptr;
  }

  void add_module_faults(const Finding& finding) {
    const EntryPoint& entry = *entry_point_of(options, finding.stage);
    describe_module_faults(entry.origin, finding.rule, builder, [&](Diagnostic diagnostic) {
      diagnostic.pointer = fmt::format("/{}/module", name(finding.stage));
      keep(finding, std::move(diagnostic));
    });
  }

  void keep(const Finding& finding, Diagnostic diagnostic) {
    if (placement.place) placement.place(finding, diagnostic);
    builder.keep(std::move(diagnostic));
  }
};

bool is_clean(BufferLayouts buffers, const Options& options) {
  return !breaks_any(buffers, options, options.levels.reported());
}

}  // namespace

void collect(BufferLayouts buffers, const Options& options, ReportBuilder& builder, const Placement& placement) {
  Describer sink{buffers, options, builder, placement};
  run_rules_into(sink, buffers, options);
}

void collect_modules(const Options& options, ReportBuilder& builder, const Placement& placement) {
  Describer sink{{}, options, builder, placement};
  const Check<AnySink> check{{}, options, options.levels.reported(), sink};
  for (const ShaderStage stage : all_stages) {
    const std::optional<EntryPoint>& entry = entry_point_of(options, stage);
    if (!entry || !entry->origin.found || needs_uses(options, stage)) continue;
    UseStorage storage;
    check_uses(check, *entry, storage);
  }
}

void collect_stages(const Options& options, ReportBuilder& builder) {
  const Placement nowhere{
      .place = [](const Finding& /*finding*/, Diagnostic& diagnostic) { diagnostic.pointer.clear(); }};
  Describer sink{{}, options, builder, nowhere};
  run_rules_into(sink, {}, options, false);
}

}  // namespace detail

Report validate(BufferLayouts buffers, const Options& options) {
  // Most layouts are clean, and a pass that makes no words settles that at a fraction of the cost.
  if (detail::is_clean(buffers, options)) return {};
  detail::ReportBuilder builder({}, options.levels);
  detail::collect(buffers, options, builder);
  return std::move(builder).finish();
}

Report validate(const VertexBufferLayout& buffer, const Options& options) {
  return validate(BufferLayouts(&buffer, 1), options);
}

Report validate(std::initializer_list<VertexBufferLayout> buffers, const Options& options) {
  return validate(BufferLayouts(buffers.begin(), buffers.size()), options);
}

}  // namespace vertexlint
