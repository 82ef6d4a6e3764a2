#include "vertexlint/core/validate.hpp"
#include "../collect.hpp"
#include "../model/module_data.hpp"
#include "../words/describe.hpp"
#include "../words/wgsl.hpp"
#include "translation.hpp"

namespace vertexlint::detail::webgpu {

namespace {

/// Bind groups alone serve whichever stages their modules have, so each entry point is held against them.
void collect_each_stage(const Request& request, const Options& options, ReportBuilder& builder) {
  const std::vector<Finding> of_groups = findings_of({}, options);
  const Placement without_layout{[&](const Finding& finding) {
    return finding.rule != Rule::missing_attribute &&
           std::find(of_groups.begin(), of_groups.end(), finding) == of_groups.end();
  }};
  const auto collect_from = [&](const StageSource& source, EnumSet<ShaderStage> stages) {
    const Origin origin = source.select(source.module, ShaderStage::vertex, {}).origin;
    const std::shared_ptr<const ModuleData> module = module_of(origin);
    for (const EntryPoint& entry : module ? module->entry_points() : std::span<const EntryPoint>()) {
      if (!stages.contains(entry.stage)) continue;
      Options staged = options;
      entry_point_of(staged, entry.stage) = source.select(source.module, entry.stage, entry.name);
      collect({}, staged, builder, without_layout);
    }
    if (module && module->entry_points().empty()) builder.merge(report_of(*module));
  };
  if (request.vertex.module == request.fragment.module) {
    collect_from(request.vertex, {ShaderStage::vertex, ShaderStage::fragment, ShaderStage::compute});
  } else {
    collect_from(request.vertex, {ShaderStage::vertex, ShaderStage::compute});
    collect_from(request.fragment, {ShaderStage::fragment, ShaderStage::compute});
  }
}

}  // namespace

Report validate(const Request& request, Options options) {
  const Translation translation(request, options);
  return validate(request, translation, options);
}

Report validate(const Request& request, const Translation& translation, const Options& options) {
  if (translation.has_buffers && translation.faults.empty() && translation.format_numbers.empty())
    return vertexlint::validate(translation.buffers, options);

  ReportBuilder builder({}, options.levels);
  for (const ForeignValue& fault : translation.faults) builder.add(describe(fault));
  // The rules saw `undefined` for each number that is no format, so that one is worded with the caller's own.
  const auto wants = [&](const Finding& finding) {
    if (finding.rule != Rule::unknown_format)
      return translation.has_buffers ||
             (finding.rule != Rule::missing_attribute && finding.rule != Rule::data_mismatch);
    const std::uint64_t number = translation.format_numbers.find({finding.buffer, finding.attribute})->second;
    if (builder.admit(finding.rule)) {
      Finding own = finding;
      own.actual = number;
      builder.keep(describe(own, translation.buffers, options, builder));
    }
    return false;
  };
  const bool has_modules = request.kind == Request::Kind::groups && request.vertex.module != nullptr;
  // The faults of the groups themselves are found once, and not again with each stage.
  collect(translation.buffers, options, builder, {wants});
  if (has_modules) collect_each_stage(request, options, builder);
  return std::move(builder).finish();
}

}  // namespace vertexlint::detail::webgpu
