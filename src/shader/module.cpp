#include "module.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "../diagnostics/collect.hpp"
#include "../diagnostics/describe.hpp"
#include "../text/utf8.hpp"
#include "../wgsl/entry_points.hpp"
#include "vertexlint/detail/rules/stage.hpp"
#include "vertexlint/input_limits.hpp"

namespace vertexlint {
namespace detail {
namespace {

/// Returns false if the sources are too large to copy.
bool join(std::span<const SourceFile> sources, ModuleData& module) {
  std::uint64_t size = 0;
  for (const SourceFile& source : sources) size += source.text.size();
  if (size > max_text_size) return false;

  module.text.reserve(static_cast<std::size_t>(size) + sources.size());
  module.files.assign(sources.begin(), sources.end());
  for (SourceFile& file : module.files) {
    if (&file != module.files.data()) module.text += '\n';
    const std::size_t start = module.text.size();
    module.text += file.text;
    file.text = std::string_view(module.text).substr(start);
  }
  return true;
}

/// Returns whether every file is text that WGSL can be read from.
bool check_encoding(ModuleData& module, ReportBuilder& builder) {
  bool readable = true;
  for (const SourceFile& file : module.files) {
    if (file.text.starts_with(utf8_bom)) {
      module.faults |= Rule::byte_order_mark;
      builder.add(Rule::byte_order_mark, {&file, 0, 0}, "the shader starts with a byte order mark, which Dawn refuses",
                  "save it as UTF-8 without a mark, or strip the mark when you load it");
    }
    const std::size_t invalid = looks_like_utf16(file.text) ? 0 : find_invalid_utf8(file.text);
    if (invalid == std::string_view::npos) continue;
    readable = false;
    module.faults |= Rule::invalid_shader;
    builder.add(Rule::invalid_shader, {&file, invalid, invalid + 1}, not_utf8_message(file.text),
                "save the file as UTF-8");
  }
  return readable;
}

RuleSet collect_entry_point(const EntryPoint& entry, ReportBuilder& builder) {
  struct Sink {
    const Options options;
    ReportBuilder& builder;
    RuleSet broken{};
    void add(const Finding& finding) {
      broken |= finding.rule;
      Diagnostic diagnostic = describe(finding, {}, options, builder);
      diagnostic.pointer.clear();
      builder.add(std::move(diagnostic));
    }
  } sink{{.shader = entry, .fragment = entry}, builder};
  check_integers_are_flat(Check<Sink>{{}, sink.options, error_rules, sink}, entry);
  return sink.broken;
}

void read_interface(ModuleData& module, ReportBuilder& builder) {
  std::set<std::string> lacks;
  const auto report = [&](const wgsl::Fault& fault) {
    module.faults |= fault.rule;
    if (fault.is_lack && !lacks.insert(fault.message).second) return;
    builder.add(fault.rule, module.span(fault.range), fault.message, fault.help);
  };
  const wgsl::Declarations declarations = wgsl::read_declarations(module);
  for (const wgsl::Fault& fault : declarations.faults) report(fault);
  if (declarations.faults.empty()) wgsl::read_entry_points(module, declarations, report);
  for (const EntryPoint& entry : module.entry_points) module.faults |= collect_entry_point(entry, builder);
}

/// A location that was not evaluated is no fault of the module, so it stops only the entry points that have it.
RuleSet shared_faults(const ModuleData& module) { return module.faults - Rule::unevaluated_location; }

void index_entry_points(ModuleData& module) {
  for (std::size_t index = 0; index < module.entry_points.size(); ++index) {
    EntryPoint& entry = module.entry_points[index];
    entry.origin.faults |= shared_faults(module);
    if (entry.origin.readable) module.readable_entry_points.push_back(entry);
    module.by_stage[static_cast<std::size_t>(entry.stage)].push_back(index);
    module.by_name.push_back(index);
  }
  std::sort(module.by_name.begin(), module.by_name.end(),
            [&](std::size_t a, std::size_t b) { return module.entry_points[a].name < module.entry_points[b].name; });
}

EntryPoint select(const ModuleData& module, ShaderStage stage, std::string_view name) {
  const std::vector<std::size_t>& of_stage = module.by_stage[static_cast<std::size_t>(stage)];
  if (name.empty() && of_stage.size() == 1) return module.entry_points[of_stage[0]];
  const auto found = std::partition_point(module.by_name.begin(), module.by_name.end(),
                                          [&](std::size_t index) { return module.entry_points[index].name < name; });
  if (found != module.by_name.end() && module.entry_points[*found].name == name) return module.entry_points[*found];
  const RuleSet faults = module.parsed ? shared_faults(module) : module.faults;
  const std::lock_guard lock(module.asked_mutex);
  return {.name = *module.asked_names.emplace(name).first,
          .stage = stage,
          .origin = {.module = &module, .faults = faults, .found = !module.parsed, .readable = false}};
}

}  // namespace

ShaderModule read_module(std::span<const SourceFile> sources) {
  auto module = std::make_shared<ModuleData>();
  ReportBuilder builder(sources.empty() ? std::string() : sources.back().name, {});
  if (!join(sources, *module)) {
    module->faults = Rule::input_limit;
    builder.add(Rule::input_limit, {}, fmt::format("the shader is larger than {} MiB", max_text_size >> 20));
  } else if (check_encoding(*module, builder)) {
    read_interface(*module, builder);
  }
  index_entry_points(*module);
  module->report = std::move(builder).finish();
  return ShaderModule(std::move(module));
}

}  // namespace detail

ShaderModule::ShaderModule() : ShaderModule(detail::read_module({})) {}

Report ShaderModule::report(const Levels& levels) const {
  detail::ReportBuilder builder(data_->report.path, levels);
  builder.merge(data_->report);
  return std::move(builder).finish();
}

Report ShaderModule::report(const Levels& levels, const Device& device) const {
  detail::ReportBuilder builder(data_->report.path, levels);
  builder.merge(data_->report);
  for (EntryPoint entry : entry_points()) {
    entry.origin.faults = {};
    Options options{.device = device, .levels = levels};
    if (entry.stage != ShaderStage::compute)
      (entry.stage == ShaderStage::vertex ? options.shader : options.fragment) = entry;
    detail::collect_stages(options, builder);
  }
  return std::move(builder).finish();
}

std::span<const EntryPoint> ShaderModule::entry_points() const& { return data_->readable_entry_points; }
EntryPoint ShaderModule::vertex(std::string_view name) const& {
  return detail::select(*data_, ShaderStage::vertex, name);
}
EntryPoint ShaderModule::fragment(std::string_view name) const& {
  return detail::select(*data_, ShaderStage::fragment, name);
}

std::vector<std::string> ShaderModule::source_names() const {
  std::vector<std::string> names;
  for (const detail::SourceFile& file : data_->files) names.push_back(file.name);
  return names;
}

Location ShaderModule::locate(SourceRange range) const {
  return data_->files.empty() ? Location{} : detail::Locator().locate(data_->span(range));
}

ShaderModule read_wgsl(std::span<const Source> sources) {
  std::vector<detail::SourceFile> files;
  files.reserve(sources.size());
  for (const Source& source : sources) files.push_back({std::string(source.name), source.text});
  return detail::read_module(files);
}

ShaderModule read_wgsl(std::string_view text, std::string_view name) {
  const Source source{name, text};
  return read_wgsl(std::span(&source, 1));
}

}  // namespace vertexlint
