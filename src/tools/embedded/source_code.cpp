#include "source_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "../../core/model/module_data.hpp"
#include "../../core/report/builder.hpp"
#include "../../core/shader/module.hpp"
#include "../../core/shader/part.hpp"
#include "../../core/text/utf8.hpp"
#include "../../core/text/words.hpp"

namespace vertexlint::detail {
namespace {

using embedded::Unfinished;

/// Each shader is a module, with a copy of what is joined before it.
constexpr std::size_t max_shaders = 10'000;
constexpr std::uint64_t max_shaders_size = 8 * std::uint64_t{max_text_size};

/// In the order of `Unfinished`.
constexpr std::string_view why_unfinished[] = {"",
                                               "a value is interpolated into it",
                                               "other text is joined to it",
                                               "it is a format string",
                                               "it is changed before it is used",
                                               "the preprocessor chooses its text",
                                               "it is never closed"};

constexpr std::string_view check_finished_text =
    "check the finished text: write it to a .wgsl file, or give it to read_wgsl when the program runs";

/// What to say of a string that is faulty alone, when the program is seen to put it together with other text.
Diagnostic only_a_part(const Diagnostic& fault, Location start) {
  return {.rule = Rule::partial_shader,
          .message = "this string is only part of a shader: the program puts it together with other text",
          .help = "name its parts in order, with --with or in a document's \"module\"; or " +
                  std::string(check_finished_text),
          .location = std::move(start),
          .related = {{.message = "taken alone: " + fault.message, .location = fault.location}}};
}

/// A module that has no text, for the reasons in `report`.
ShaderModule unread_module(Report report) {
  return ShaderModule(SharedModule{std::make_shared<const ModuleData>(std::move(report))});
}

}  // namespace

ShaderModule read_parts(std::span<const ShaderPart> parts) {
  ReportBuilder faults(parts.empty() ? "" : parts.back().file.name, {});
  std::vector<SourceFile> files;
  for (const ShaderPart& part : parts) {
    if (part.fault) {
      faults.add(*part.fault);
    } else {
      files.push_back(part.file);
    }
  }
  return files.size() == parts.size() ? read_module(files) : unread_module(std::move(faults).finish());
}

SourceCode::SourceCode(Source source, Language language) {
  const bool too_large = source.text.size() > max_text_size;
  host_ = owned_copy({std::string(source.name), too_large ? "" : source.text});
  if (too_large) {
    fault_ = {.rule = Rule::input_limit, .message = fmt::format("the file is larger than {} MiB", max_text_size >> 20)};
    return;
  }
  // Comments may be in any encoding that keeps ASCII, but in one that does not, every string would go unseen.
  if (const std::size_t nul = source.text.find('\0'); nul != std::string_view::npos) {
    fault_ = {.rule = Rule::invalid_shader,
              .message = "the file is not UTF-8",
              .help = "save it as UTF-8",
              .location = locate({host_.get(), nul, nul + 1})};
    return;
  }

  LineIndex lines(host_->text);
  for (embedded::FoundString& found : embedded::find_strings(host_->text, language)) {
    const std::uint32_t line = lines.position(found.begin).line + 1;
    entries_.push_back({std::move(found), std::to_string(line)});
  }
  if (entries_.size() > embedded::max_strings) {
    fault_ = {.rule = Rule::input_limit,
              .message = fmt::format("the file has more than {} named strings", embedded::max_strings)};
    return;
  }
  for (const Entry& entry : entries_) {
    if (entry.found.is_shader) shaders_.push_back(&entry);
    for (const std::string_view key : {entry.found.name, std::string_view(entry.line)}) {
      std::vector<const Entry*>& others = by_name_[key];
      if (!others.empty() && entry.found.is_shader && !others[0]->found.is_shader) others.clear();
      if (others.empty() || others[0]->found.is_shader == entry.found.is_shader) others.push_back(&entry);
    }
  }
  by_name_.erase("");
  for (Entry& entry : entries_) {
    if (!entry.found.is_shader) continue;
    const bool has_own_name = !entry.found.name.empty() && by_name_[entry.found.name].size() == 1;
    entry.name = has_own_name ? entry.found.name : entry.line;
  }
}

std::string SourceCode::path_of(std::string_view name) const {
  return name.empty() ? host_->name : fmt::format("{}#{}", host_->name, name);
}

std::string SourceCode::shader_list() const {
  std::vector<std::string_view> names;
  names.reserve(shaders_.size());
  for (const Entry* entry : shaders_) names.push_back(entry->name);
  return quoted_list(names);
}

ShaderPart SourceCode::refusal(std::string_view name, Rule rule, std::string message, std::string help) const {
  return {{path_of(name)}, Diagnostic{.rule = rule, .message = std::move(message), .help = std::move(help)}};
}

ShaderPart SourceCode::part_of(const Entry& entry, std::string_view name, Rule if_unfinished) const {
  const embedded::FoundString& found = entry.found;
  if (found.unfinished == Unfinished::no) return {{path_of(name), found.value.text, host_, found.value.offsets}};
  ShaderPart part =
      refusal(name, if_unfinished,
              fmt::format("{} is only part of a shader: {}", found.name.empty() ? "this string" : quote(found.name),
                          name_in(why_unfinished, found.unfinished)),
              std::string(found.unfinished == Unfinished::unclosed ? "" : check_finished_text));
  part.fault->location = locate({host_.get(), found.cause.begin, found.cause.end});
  return part;
}

ShaderPart SourceCode::part(std::string_view name) const {
  if (fault_) return {{path_of(name)}, fault_};
  const auto named = by_name_.find(name);
  if (named == by_name_.end()) {
    return refusal(name, Rule::shader_not_found,
                   fmt::format("\"{}\" assigns no string to {}", printable(host_->name, 400), quote(name)),
                   shaders_.empty() ? "no string in it has an entry point"
                                    : "the strings with an entry point are " + shader_list());
  }
  const std::vector<const Entry*>& entries = named->second;
  if (entries.size() == 1) return part_of(*entries[0], name, Rule::invalid_shader);
  return refusal(
      name, Rule::shader_not_found,
      fmt::format("{} stands for {} strings in \"{}\"", quote(name), entries.size(), printable(host_->name, 400)),
      entries[0]->line == entries[1]->line
          ? "give each a name or a line of its own"
          : fmt::format("choose one by its line, as in \"#{}\" or \"#{}\"", entries[0]->line, entries[1]->line));
}

std::optional<ShaderPart> SourceCode::only_shader() const {
  if (fault_) return ShaderPart{{host_->name}, fault_};
  if (shaders_.empty()) return std::nullopt;
  if (shaders_.size() == 1) return part_of(*shaders_[0], shaders_[0]->name, Rule::invalid_shader);
  return refusal({}, Rule::shader_not_found,
                 fmt::format("\"{}\" has {} shaders, and none is chosen", printable(host_->name, 400), shaders_.size()),
                 "put \"#\" and a name after the file's name; the names are " + shader_list());
}

std::vector<ShaderModule> SourceCode::shaders(std::span<const ShaderPart> with) const {
  const auto alone = [](const ShaderPart& part) { return read_parts({&part, 1}); };
  if (fault_) return {alone({{host_->name}, fault_})};
  std::uint64_t shared_size = 0;
  for (const ShaderPart& part : with) shared_size += part.file.text.size();
  if (shaders_.size() > max_shaders || shaders_.size() * shared_size > max_shaders_size) {
    return {alone(refusal({}, Rule::input_limit,
                          fmt::format("the file has more than {} shaders, or they come to more than {} MiB",
                                      max_shaders, max_shaders_size >> 20)))};
  }

  std::vector<ShaderModule> modules;
  for (const Entry* entry : shaders_) {
    ShaderPart own = part_of(*entry, entry->name, Rule::partial_shader);
    std::vector<ShaderPart> parts;
    std::copy_if(with.begin(), with.end(), std::back_inserter(parts),
                 [&](const ShaderPart& part) { return part.file.name != own.file.name; });
    parts.push_back(std::move(own));
    const ShaderModule module = read_parts(parts);
    const std::optional<Report> as_part = with.empty() ? report_if_part(module, entry->found) : std::nullopt;
    modules.push_back(as_part ? unread_module(*as_part) : module);
  }
  if (Report missed = missed_shaders(); !missed.diagnostics.empty())
    modules.push_back(unread_module(std::move(missed)));
  return modules;
}

std::optional<Report> SourceCode::report_if_part(const ShaderModule& module, const embedded::FoundString& found) const {
  if (!found.is_combined) return found.is_in_table ? report_as_part(module, {}) : std::nullopt;
  const Report alone = module.report();
  for (const Diagnostic& fault : alone.diagnostics) {
    if (fault.rule != Rule::invalid_shader) continue;
    ReportBuilder builder(alone.path, {});
    builder.add(only_a_part(fault, locate({host_.get(), found.begin, found.begin + 1})));
    return std::move(builder).finish();
  }
  return std::nullopt;
}

Report SourceCode::missed_shaders() const {
  ReportBuilder builder(host_->name, {});
  auto next = shaders_.begin();
  for (const SourceRange stage : embedded::find_entry_points(host_->text)) {
    while (next != shaders_.end() && (*next)->found.end <= stage.begin) ++next;
    if (next != shaders_.end() && (*next)->found.begin <= stage.begin) continue;
    builder.add(Rule::not_checked, {host_.get(), stage.begin, stage.end},
                "this looks like an entry point, but it was not read as a shader",
                "it may be in a comment, under #if 0, or after code that vertexlint cannot follow; if the program "
                "uses it, move it to a file of its own");
  }
  return std::move(builder).finish();
}

}  // namespace vertexlint::detail
