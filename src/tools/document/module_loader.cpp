#include "module_loader.hpp"

#include <fmt/format.h>

#include "../../core/shader/module.hpp"
#include "../../core/text/utf8.hpp"

namespace vertexlint::detail {
namespace {

/// A short document can name the same large files in any number of orders, and each order is another module.
constexpr std::uint64_t max_joined_size = 8 * std::uint64_t{max_text_size};

/// Lines up a string's value with its spelling, which the parser has vouched for.
HostOffsets offsets_of(json::Value code) {
  const std::string_view spelling = code.text();
  const std::string_view value = code.string();
  HostOffsets offsets;
  std::size_t in_value = 0;
  std::size_t in_spelling = 1;
  while (true) {
    offsets.emplace_back(in_value, code.span().begin + in_spelling);
    const std::size_t escape = spelling.find('\\', in_spelling);
    if (escape == std::string_view::npos) return offsets;
    in_value += escape - in_spelling;
    const std::size_t size = decode_utf8(value.substr(in_value)).size;
    const std::size_t units = size == 4 ? 2 : 1;
    in_value += size;
    in_spelling = escape + (spelling[escape + 1] == 'u' ? 6 * units : 2);
  }
}

}  // namespace

void ModuleLoader::load(ParsedPipeline& parsed) {
  if (!options_.shader_paths.empty() && !override_) {
    std::vector<const ShaderStore::File*> files;
    for (const std::string& path : options_.shader_paths) files.push_back(&store().file(std::nullopt, path, options_));
    override_.emplace(from_files(files, {}));
  }
  Pipeline& pipeline = parsed.pipeline;
  Stage& first = pipeline.compute ? *pipeline.compute : pipeline.vertex;
  first.module = override_ ? *override_ : from_document(parsed.module);
  if (!options_.entry_point.empty()) first.entry_point = options_.entry_point;
  if (!pipeline.fragment) return;

  // Stages that name one module share it: when it is overridden, and in the one report that it is missing.
  const bool same_files = !first.files.empty() && first.files == pipeline.fragment->files;
  const bool shared = same_files || (parsed.module.handle && parsed.fragment_module.handle);
  const bool lacks_stage =
      shared && override_ && *override_ && !(*override_)->fragment(pipeline.fragment->entry_point).origin.found;
  pipeline.fragment->module = shared && !lacks_stage ? first.module : from_document(parsed.fragment_module);
}

ShaderStore& ModuleLoader::store() { return ShaderStore::of(cache_ ? *cache_ : cache_.emplace()); }

std::optional<ShaderModule> ModuleLoader::from_document(const ModuleValues& stage) {
  if (stage.code) return from_code(stage.code);
  if (stage.handle) {
    fields_.report(Rule::not_checked, stage.handle, "the shader is not checked, since the module has no code",
                   "name its file here, or give it with --shader");
  }
  if (stage.files.empty()) return std::nullopt;
  std::vector<const ShaderStore::File*> files;
  files.reserve(stage.files.size());
  for (const json::Value name : stage.files) files.push_back(&store().file(document_.name, name.string(), options_));
  if (options_.note_module) {
    std::vector<std::string> paths;
    paths.reserve(files.size());
    for (const ShaderStore::File* file : files) paths.push_back(file->path);
    options_.note_module(paths);
  }
  return from_files(files, stage.files);
}

std::optional<ShaderModule> ModuleLoader::from_code(json::Value code) {
  if (const auto known = inline_modules_.find(code.string()); known != inline_modules_.end()) return known->second;
  if (!host_) host_ = owned_copy(document_);
  const SourceFile source{document_.name, code.string(), host_, offsets_of(code)};
  return inline_modules_.emplace(code.string(), read_module({&source, 1})).first->second;
}

std::optional<ShaderModule> ModuleLoader::from_files(const std::vector<const ShaderStore::File*>& files,
                                                     std::span<const json::Value> names) {
  const auto report = [&](Rule rule, std::size_t index, std::string message, std::string help = {}) {
    if (names.empty()) return fields_.builder.add(rule, {}, std::move(message));
    fields_.report(rule, names[index], std::move(message), std::move(help));
  };
  if (const auto known = joined_.find(files); known != joined_.end()) return known->second;
  bool complete = true;
  for (std::size_t index = 0; index < files.size(); ++index) {
    // A fault that has a place in its own file is left to the module.
    const std::optional<Diagnostic>& fault = files[index]->part.fault;
    if (!fault || fault->location) continue;
    complete = false;
    const bool is_lost = files[index]->is_missing && fault->rule == Rule::shader_not_found;
    report(fault->rule, index, fault->message, is_lost ? "a shader's name is relative to the document" : fault->help);
  }
  if (!complete) return std::nullopt;
  if (const std::uint64_t size = joined_size(files); size <= max_text_size) joined_size_ += size;
  if (joined_size_ <= max_joined_size) return joined_.emplace(files, store().module(files)).first->second;
  report(Rule::input_limit, 0, fmt::format("the document's modules come to more than {} MiB", max_joined_size >> 20));
  return std::nullopt;
}

}  // namespace vertexlint::detail
