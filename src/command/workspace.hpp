#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "files.hpp"
#include "outputs.hpp"
#include "vertexlint/file.hpp"

namespace vertexlint::command {

struct Input {
  std::string name;
  std::string text;
  FileKind kind;
  std::string string_name{};  ///< For `FILE#NAME`, whose `name` is `FILE`.

  Source source() const { return {name, text}; }
};

/// The files that one run reads and writes, and the library's options as the flags set them. Several threads may use
/// it at once.
class Workspace {
 public:
  explicit Workspace(const Arguments& arguments);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() = default;

  Input read(const std::string& path) const;
  std::vector<Report> check(const std::string& path) const;
  /// The shaders of a file, each after the files that `--with` names.
  std::vector<ShaderModule> read_shaders(const std::string& path) const;
  /// The same for a command that takes one shader.
  ShaderModule read_module(const std::string& path) const;
  /// The files that `--with` names, but for `path` itself.
  std::vector<std::string> joined_before(const std::string& path) const;
  Document import_mesh(const Input& input) const;
  /// The pipelines of a document or a mesh. With `--index`, only that one.
  Document read_pipelines(const Input& input) const;

  const DocumentOptions& document_options() const { return options_.common; }
  const GltfOptions& mesh_options() const { return options_.mesh; }
  /// The report on the `--pipeline` document, if there is one.
  const std::optional<Report>& pipeline_report() const { return pipeline_report_; }

  /// Notes a file or a folder that the result depends on, beyond those that were read here.
  void depend_on(const std::string& path) const;
  std::set<std::string> dependencies() const;
  /// Whether a folder changes with every build, so that whatever depended on it would never be up to date.
  bool is_rewritten_by_build(const std::string& folder) const;
  /// A shader's path as a document that goes to `--output` must spell it.
  std::string path_in_output(const std::string& path) const;

  Color output_color() const { return arguments_.output.empty() ? color_for(stdout) : Color::off; }
  std::string output_path() const { return arguments_.output.empty() ? "-" : arguments_.output; }
  /// Refuses to replace a file that this run has read so far, or that one of those names.
  Outputs open(std::span<const std::string> paths) const;
  /// Writes to `--output` or standard output.
  void emit(std::string_view text) const;

 private:
  FileOptions options_for_shader(const std::string& path) const;
  void refuse_faulty_mapping() const;

  const Arguments& arguments_;
  std::map<std::string, std::string> named_shaders_;
  std::optional<ShaderModule> shader_;
  FileOptions options_;
  std::optional<Report> pipeline_report_;
  bool replaces_file_ = false;

  mutable std::mutex mutex_;
  mutable std::set<std::string> dependencies_;
  mutable std::set<std::string> protected_;  ///< The inputs that are no dependencies.
};

/// For the commands whose output is something else: prints a report on standard error, and returns its status.
Status complain(const Report& report);

}  // namespace vertexlint::command
