#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "vertexlint/tools/pipeline.hpp"

namespace vertexlint::detail::watch {

/// Writes each distinct pipeline as a document, with its shaders beside it. The calls return what went wrong, if
/// anything did.
class Recorder {
 public:
  explicit Recorder(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Writes at once, so that a program which is then stopped has still left its documents. Each stage of `pipeline` has
  /// its `module` if that is known, and no `files`.
  std::string add(Pipeline pipeline);
  /// Numbers the pipelines that share a label by their contents, so that the names do not follow the order of the
  /// calls.
  std::string finish() const;

 private:
  std::string write(const std::string& label, std::size_t index, Pipeline pipeline) const;

  std::filesystem::path folder_;
  /// By the name that the label gives, and then by contents.
  std::map<std::string, std::map<std::string, Pipeline>> pipelines_;
};

}  // namespace vertexlint::detail::watch
