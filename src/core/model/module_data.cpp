#include "module_data.hpp"

#include <algorithm>
#include <array>

namespace vertexlint::detail {

ModuleData::ModuleData(std::span<const SourceFile> sources)
    : path(sources.empty() ? std::string() : sources.back().name),
      read_(join(sources)),
      link_{.scan =
                [](const Origin& origin, UseStorage& /*storage*/, View<PipelineConstant> constants) {
                  return origin.module[0].data->scan(origin.declaration, constants);
                },
            .data = this} {
  files_.size() == sources.size() ? wgsl::read_interface(read_) : read_.report({wgsl::Code::too_large});
  entry_points_.reserve(read_.entry_points.size);
  readable_entry_points_.reserve(read_.entry_points.size);
  for (const wgsl::EntryRecord& record : read_.entry_points) {
    by_stage_[static_cast<std::size_t>(record.stage)].push_back(static_cast<std::uint32_t>(entry_points_.size()));
    entry_points_.push_back(wgsl::entry_point_of(record, read_.text, read_.summary, read_.variables.items, origin()));
    if (!record.readable) continue;
    EntryPoint& entry = entry_points_.back();
    entry.origin.sound_inputs = entry.inputs;
    entry.origin.sound_outputs = entry.outputs;
    readable_entry_points_.push_back(entry);
  }
}

ModuleData::ModuleData(Report faults) : ModuleData(std::array{SourceFile{faults.path}}) {
  read_.summary.parsed = false;
  // A part that is only warned about is still no shader to check a layout against.
  for (const Diagnostic& fault : faults.diagnostics)
    read_.summary.faults |= fault.rule == Rule::partial_shader ? Rule::invalid_shader : fault.rule;
  wording.run([&] { worded = std::move(faults); });
}

/// Keeps no file if together they are too large.
wgsl::Text ModuleData::join(std::span<const SourceFile> sources) {
  std::uint64_t size = 0;
  for (const SourceFile& source : sources) size += source.text.size();
  if (size > max_text_size) return {};
  text_.reserve(static_cast<std::size_t>(size) + sources.size());
  files_.assign(sources.begin(), sources.end());
  for (SourceFile& file : files_) {
    if (!starts_.empty()) text_ += '\n';
    starts_.push_back(static_cast<std::uint32_t>(text_.size()));
    text_ += file.text;
    file.text = std::string_view(text_).substr(starts_.back());
  }
  return {text_.c_str(), static_cast<std::uint32_t>(text_.size()), starts_};
}

Span ModuleData::span(SourceRange range) const {
  if (files_.empty()) return {};
  const std::size_t file = read_.text.file_at(range.begin);
  return {&files_[file], range.begin - starts_[file], std::max(range.begin, range.end) - starts_[file]};
}

std::string_view ModuleData::remember(std::string_view name) const {
  const std::lock_guard lock(asked_mutex_);
  return *asked_names_.emplace(name).first;
}

EntryPoint ModuleData::select(ShaderStage stage, std::string_view name) const {
  if (name.empty() && of_stage(stage).size() == 1) return entry_points_[of_stage(stage)[0]];
  const std::uint32_t index = read_.summary.parsed ? read_.names.find(name) : wgsl::no_index;
  if (index != wgsl::no_index && read_.declarations[index].stage != wgsl::Word::none)
    return entry_points_[read_.declarations[index].meaning];
  return {.name = remember(name), .stage = stage, .origin = wgsl::missing_from(read_.summary, origin())};
}

const wgsl::NamedTypes& ModuleData::named_types() const {
  laying_out_.run([this] {
    if (!read_.summary.parsed) return;
    wgsl::NamedTypeReader(read_, named_types_).read([&](const wgsl::Variable& variable) {
      if (variable.is_resource()) resources_.push_back(variable);
    });
    named_types_.link(named_types_.members.items);
  });
  return named_types_;
}

const wgsl::NamedType* ModuleData::named_type(std::uint32_t declaration) const {
  const Table<wgsl::NamedType>& types = named_types().types;
  const wgsl::NamedType* found = std::partition_point(
      types.begin(), types.end(), [&](const wgsl::NamedType& type) { return type.declaration < declaration; });
  return found != types.end() && found->declaration == declaration ? found : nullptr;
}

ShaderStruct ModuleData::type(std::string_view name) const {
  const wgsl::NamedType* found = named_type(read_.names.find(name));
  if (found == nullptr) return {.name = remember(name), .origin = wgsl::missing_from(read_.summary, origin())};
  return wgsl::shader_struct_of(*found, read_.text, named_types_.members.items, origin());
}

std::span<const wgsl::Variable> ModuleData::resources() const {
  named_types();
  return resources_;
}

std::span<const wgsl::Fault> ModuleData::faults() const {
  // All entry points are scanned at once, so that where the limit on the work falls does not depend on who asks first.
  scanning_.run([this] {
    named_types();
    const std::lock_guard lock(tables_mutex);
    if (read_.summary.parsed) wgsl::judge(read_, uses_, judged_);
    faults_.assign(read_.faults.begin(), read_.faults.end());
    faults_.insert(faults_.end(), judged_.faults.begin(), judged_.faults.end());
    if (read_.native.code != wgsl::Code::none) faults_.push_back(read_.native);
  });
  return faults_;
}

const wgsl::Fault* ModuleData::native_fault() const {
  const std::span<const wgsl::Fault> all = faults();
  return all.size() > read_.faults.size + judged_.faults.size ? &all.back() : nullptr;
}

const wgsl::UseRecord& ModuleData::use_record(std::uint32_t declaration) const {
  faults();
  return judged_.records[read_.declarations[declaration].meaning];
}

Scan ModuleData::scan(std::uint32_t declaration, View<PipelineConstant> constants) const {
  faults();
  std::unique_lock lock(tables_mutex, std::defer_lock);
  if (read_.declarations[declaration].stage == wgsl::Word::compute) lock.lock();
  return wgsl::scan_of(read_, judged_, uses_, declaration, constants);
}

std::shared_ptr<const ModuleData> module_of(const Origin& origin) {
  if (origin.module.empty()) return nullptr;
  const ModuleLink& link = origin.module[0];
  if (link.data != nullptr) return {std::shared_ptr<void>(), link.data};
  std::vector<SourceFile> files;
  for (const std::string_view text : link.sources) {
    files.push_back({link.sources.size() == 1 ? "shader" : "shader[" + std::to_string(files.size()) + ']', text});
  }
  return std::make_shared<const ModuleData>(files);
}

}  // namespace vertexlint::detail
