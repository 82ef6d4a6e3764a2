#pragma once

#include <map>
#include <memory>

#include "parsed_pipeline.hpp"
#include "shader_store.hpp"

namespace vertexlint::detail {

/// Finds the modules of one document's stages, and reports the files that are not to be had.
class ModuleLoader {
 public:
  ModuleLoader(const SourceFile& document, const DocumentOptions& options, json::Fields& fields)
      : document_(document), options_(options), fields_(fields), cache_(options.cache) {}

  void load(ParsedPipeline& parsed);

 private:
  std::optional<ShaderModule> from_document(const ModuleValues& stage);
  std::optional<ShaderModule> from_code(json::Value code);
  /// `names` are the values that name the files, where the document does.
  std::optional<ShaderModule> from_files(const std::vector<const ShaderStore::File*>& files,
                                         std::span<const json::Value> names);
  ShaderStore& store();

  const SourceFile& document_;
  const DocumentOptions& options_;
  json::Fields& fields_;
  std::optional<ShaderCache> cache_;
  std::shared_ptr<const SourceFile> host_;
  /// The report remembers modules and files by address, so they must all outlive it.
  std::map<std::string_view, ShaderModule> inline_modules_;
  std::map<std::vector<const ShaderStore::File*>, ShaderModule> joined_;
  std::uint64_t joined_size_ = 0;
  std::optional<std::optional<ShaderModule>> override_;
};

}  // namespace vertexlint::detail
