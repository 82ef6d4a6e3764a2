#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "files.hpp"

namespace vertexlint::command {

enum class FileKind : std::uint8_t { document, mesh, shader };

struct Input {
  std::string name;
  std::string text;
  FileKind kind;

  Source source() const { return {name, text}; }
};

/// The files that one run reads and writes, and the library's options as the flags set them.
class Workspace {
 public:
  explicit Workspace(const Arguments& arguments);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() = default;

  /// Several threads may call this at once.
  Input read(const std::string& path) const;
  /// Reads a shader, after the files that `--with` names.
  ShaderModule read_module(const std::string& path) const;
  Document import_mesh(const Input& input) const;
  /// The pipelines of a document or a mesh. With `--index`, only that one.
  Document read_pipelines(const Input& input) const;

  const DocumentOptions& document_options() const { return document_options_; }
  const GltfOptions& mesh_options() const { return mesh_options_; }
  /// The report on the `--pipeline` document, if there is one.
  const std::optional<Report>& pipeline_report() const { return pipeline_report_; }

  /// Notes a file or a folder that the result depends on, beyond those that the flags name.
  void depend_on(const std::string& path) { dependencies_.push_back(path); }
  std::vector<std::string> dependencies() const;
  /// A shader's path as a document that goes to `--output` must spell it.
  std::string path_in_output(const std::string& path) const;

  Color output_color() const { return arguments_.output.empty() ? color_for(stdout) : Color::off; }
  /// Writes to `--output` or standard output.
  void emit(std::string_view text) const;
  /// Refuses to replace a file that this run has read.
  void write(const std::string& path, std::string_view text) const;

 private:
  const Arguments& arguments_;
  std::map<std::string, std::string> named_shaders_;
  std::optional<ShaderModule> shader_;
  DocumentOptions document_options_;
  GltfOptions mesh_options_;
  std::optional<Report> pipeline_report_;
  std::vector<std::string> dependencies_;
};

FileKind kind_of(std::string_view path);

/// For the commands whose output is something else: prints a report on standard error, and returns its status.
Status complain(const Report& report);

}  // namespace vertexlint::command
