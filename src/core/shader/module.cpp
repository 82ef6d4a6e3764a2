#include "module.hpp"

#include "../collect.hpp"
#include "../model/module_data.hpp"
#include "../words/wgsl.hpp"

namespace vertexlint {

ShaderModule detail::read_module(std::span<const SourceFile> sources) {
  return ShaderModule(SharedModule{std::make_shared<const ModuleData>(sources)});
}

const detail::ModuleData& detail::data_of(const ShaderModule& module) { return *module.shared_->data; }

ShaderModule::ShaderModule(const detail::SharedModule& shared) : shared_(new detail::SharedModule(shared)) {}

ShaderModule::ShaderModule(const ShaderModule& other) : ShaderModule(*other.shared_) {}

ShaderModule& ShaderModule::operator=(const ShaderModule& other) {
  if (this != &other) *shared_ = *other.shared_;
  return *this;
}

ShaderModule::~ShaderModule() { delete shared_; }

ShaderModule::ShaderModule() : ShaderModule(detail::read_module({})) {}

Report ShaderModule::report(const Levels& levels) const {
  detail::ReportBuilder builder(shared_->data->path, levels);
  builder.merge(detail::report_of(*shared_->data));
  return std::move(builder).finish();
}

Report ShaderModule::report(const Levels& levels, const Device& device) const {
  detail::ReportBuilder builder(shared_->data->path, levels);
  const bool is_native =
      device.native && shared_->data->native_fault() != nullptr && shared_->data->faults().size() == 1;
  is_native ? builder.add(detail::describe_as_native(*shared_->data, builder))
            : builder.merge(detail::report_of(*shared_->data));
  for (EntryPoint entry : entry_points()) {
    // What the module's report has is not said again.
    if (!shared_->data->faults().empty())
      entry.uses = shared_->data->scan(entry.origin.declaration).uses.value_or(StaticUse{});
    entry.origin.faults = {};
    entry.origin.is_native = false;
    Options options{.device = device, .levels = levels};
    detail::entry_point_of(options, entry.stage) = entry;
    detail::collect_stages(options, builder);
  }
  return std::move(builder).finish();
}

std::span<const EntryPoint> ShaderModule::entry_points() const& { return shared_->data->readable_entry_points(); }

EntryPoint ShaderModule::vertex(std::string_view name) const& {
  return shared_->data->select(ShaderStage::vertex, name);
}

EntryPoint ShaderModule::fragment(std::string_view name) const& {
  return shared_->data->select(ShaderStage::fragment, name);
}

EntryPoint ShaderModule::compute(std::string_view name) const& {
  return shared_->data->select(ShaderStage::compute, name);
}

ShaderStruct ShaderModule::type(std::string_view name) const& { return shared_->data->type(name); }

std::vector<ShaderStruct> ShaderModule::structs() const& {
  const detail::wgsl::NamedTypes& named = shared_->data->named_types();
  std::vector<ShaderStruct> list;
  for (const detail::wgsl::NamedType& type : named.types) {
    if (shared_->data->found().declarations[type.declaration].kind == detail::wgsl::DeclarationKind::structure &&
        type.fault.code == detail::wgsl::Code::none) {
      list.push_back(detail::wgsl::shader_struct_of(type, shared_->data->found().text, named.members.items,
                                                    shared_->data->origin()));
    }
  }
  return list;
}

std::vector<std::string> ShaderModule::source_names() const {
  std::vector<std::string> names;
  for (const detail::SourceFile& file : shared_->data->files()) names.push_back(file.name);
  return names;
}

Location ShaderModule::locate(SourceRange range) const {
  return shared_->data->files().empty() ? Location{} : detail::locate(shared_->data->span(range));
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
