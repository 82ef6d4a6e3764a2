#include "module.hpp"

#include "../collect.hpp"
#include "../model/module_data.hpp"
#include "../words/wgsl.hpp"

namespace vertexlint {

ShaderModule detail::read_module(std::span<const SourceFile> sources) {
  return ShaderModule(std::make_shared<const ModuleData>(sources));
}

const detail::ModuleData& detail::data_of(const ShaderModule& module) { return *module.data_; }

ShaderModule::ShaderModule(std::shared_ptr<const detail::ModuleData> data) : data_(std::move(data)) {}

ShaderModule::ShaderModule() : ShaderModule(detail::read_module({})) {}

Report ShaderModule::report(const Levels& levels) const {
  detail::ReportBuilder builder(data_->path, levels);
  builder.merge(detail::report_of(*data_));
  return std::move(builder).finish();
}

Report ShaderModule::report(const Levels& levels, const Device& device) const {
  detail::ReportBuilder builder(data_->path, levels);
  const bool is_native = device.native && data_->native_fault() != nullptr && data_->faults().size() == 1;
  is_native ? builder.add(detail::describe_as_native(*data_, builder)) : builder.merge(detail::report_of(*data_));
  for (EntryPoint entry : entry_points()) {
    // What the module's report has is not said again.
    if (!data_->faults().empty()) entry.uses = data_->scan(entry.origin.declaration).uses.value_or(StaticUse{});
    entry.origin.faults = {};
    entry.origin.is_native = false;
    Options options{.device = device, .levels = levels};
    detail::entry_point_of(options, entry.stage) = entry;
    detail::collect_stages(options, builder);
  }
  return std::move(builder).finish();
}

std::span<const EntryPoint> ShaderModule::entry_points() const& { return data_->readable_entry_points(); }

EntryPoint ShaderModule::vertex(std::string_view name) const& { return data_->select(ShaderStage::vertex, name); }

EntryPoint ShaderModule::fragment(std::string_view name) const& { return data_->select(ShaderStage::fragment, name); }

EntryPoint ShaderModule::compute(std::string_view name) const& { return data_->select(ShaderStage::compute, name); }

ShaderStruct ShaderModule::type(std::string_view name) const& { return data_->type(name); }

std::vector<ShaderStruct> ShaderModule::structs() const& {
  const detail::wgsl::NamedTypes& named = data_->named_types();
  std::vector<ShaderStruct> list;
  for (const detail::wgsl::NamedType& type : named.types) {
    if (data_->found().declarations[type.declaration].kind == detail::wgsl::DeclarationKind::structure &&
        type.fault.code == detail::wgsl::Code::none) {
      list.push_back(detail::wgsl::shader_struct_of(type, data_->found().text, named.members.items, data_->origin()));
    }
  }
  return list;
}

std::vector<std::string> ShaderModule::source_names() const {
  std::vector<std::string> names;
  for (const detail::SourceFile& file : data_->files()) names.push_back(file.name);
  return names;
}

Location ShaderModule::locate(SourceRange range) const {
  return data_->files().empty() ? Location{} : detail::locate(data_->span(range));
}

ShaderModule read_wgsl(std::span<const Source> sources) {
  std::vector<detail::SourceFile> files;
  files.reserve(sources.size());
  for (const Source& source : sources) files.push_back({std::string(source.name), source.text});
  return detail::read_module(files);
}

ShaderModule read_wgsl(std::initializer_list<Source> sources) {
  return read_wgsl(std::span(sources.begin(), sources.size()));
}

ShaderModule read_wgsl(std::string_view text, std::string_view name) {
  const Source source{name, text};
  return read_wgsl(std::span(&source, 1));
}

}  // namespace vertexlint
