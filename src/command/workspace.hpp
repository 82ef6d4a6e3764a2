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
#include "repacked_fit.hpp"
#include "vertexlint/file.hpp"
#include "vertexlint/gltf_repack.hpp"

namespace vertexlint::command {

struct Input {
  std::string name;
  std::string text;
  FileKind kind;
  std::string string_name{};  ///< For `FILE#NAME`, whose `name` is `FILE`.
  std::uint64_t size = 0;     ///< Of the whole file. The text of a GLB may be only its metadata.
  std::string folder{};       ///< The folder on the command line that it was found under, if any.

  Source source() const { return {name, text}; }
};

struct Checked {
  FileKind kind{};
  std::vector<Report> reports{};
  bool is_repacked = false;  ///< It is a document that `repack` wrote, and was held to the `--pipeline`s.
};

/// The files that one run reads and writes, and the library's options as the flags set them. Several threads may use
/// it at once.
class Workspace {
 public:
  explicit Workspace(const Arguments& arguments);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() = default;

  Input read(const std::string& path, GlbRest wanted = GlbRest::size) const;
  /// Takes the file for a mesh whatever its name, and protects the files that it names.
  Input read_mesh(const std::string& path, const std::string& folder) const;
  /// `folder` is the one that the file was found under. It is empty if the file was named itself.
  Checked check(const std::string& path, const std::string& folder) const;
  /// Whether the documents that have been read so far, or `--shader`, join this file with others.
  bool is_joined(const std::string& path) const;
  /// The shaders of a file, each after the files that `--with` names.
  std::vector<ShaderModule> read_shaders(const std::string& path, const Input& input) const;
  /// The same for a command that takes one shader.
  ShaderModule read_module(const std::string& path) const;
  /// The files that `--with` names, but for `path` itself.
  std::vector<std::string> joined_before(const std::string& path) const;
  Document import_mesh(const Input& input) const;
  /// The pipelines of a document or a mesh. With `--index`, only that one.
  Document read_pipelines(const Input& input) const;
  /// Gives the pipelines of a mesh the shader of the flags, and then applies `--index`.
  Document choose_pipelines(const Input& input, Document document) const;

  const DocumentOptions& document_options() const { return options_.common; }
  GltfOptions mesh_options(const Input& input) const;
  /// `reader` must outlive the options.
  GltfRepackOptions repack_options(const Input& input, RangeReader& reader) const;
  /// The module that `--shader` names.
  const std::optional<ShaderModule>& shader() const { return shader_; }
  /// The report on each `--pipeline` document.
  const std::vector<Report>& pipeline_reports() const { return pipeline_reports_; }

  /// Notes a file or a folder that the result depends on, beyond those that were read here.
  void depend_on(const std::string& path) const;
  std::set<std::string> dependencies() const;
  /// Notes files that no output may replace, though the result does not depend on them.
  void protect(std::span<const std::string> paths) const;
  /// Whether a folder changes with every build, so that whatever depended on it would never be up to date.
  bool is_rewritten_by_build(const std::string& folder) const;
  /// A shader's path on the command line, as a document that goes to `--output` must spell it.
  std::string path_in_output(const std::string& path) const { return path_in(arguments_.output, path); }
  static std::string path_in(const std::string& document, const std::string& path);

  Color output_color() const { return arguments_.output.empty() ? color_for(stdout) : Color::off; }
  std::string output_path() const { return arguments_.output.empty() ? "-" : arguments_.output; }
  /// Fails for a file that this run has read so far, or that one of those names, even if it is absent.
  void refuse_input(const std::string& path) const;
  /// Refuses to replace such a file.
  Outputs open(std::span<const std::string> paths) const;
  /// Writes to `--output` or standard output.
  void emit(std::string_view text) const;

 private:
  FileOptions options_for_shader(const std::string& path) const;
  Checked check_mesh(const Input& input) const;
  Checked check_document(const Input& input) const;
  void refuse_faulty_mapping() const;
  void note_module(std::span<const std::string> paths) const;
  std::optional<std::uint64_t> buffer_file_size(const std::string& path) const;

  const Arguments& arguments_;
  std::map<std::string, std::string> named_shaders_;
  std::optional<ShaderModule> shader_;
  FileOptions options_;
  std::vector<Report> pipeline_reports_;
  std::vector<NamedPipeline> pipelines_;
  bool replaces_file_ = false;

  mutable std::mutex mutex_;
  mutable std::set<std::string> dependencies_;
  mutable std::set<std::string> joined_paths_;
  mutable std::set<std::string> joined_identities_;
  /// The inputs, which are not all dependencies. Most runs never need their identities, so those are found late.
  mutable std::set<std::string> unidentified_inputs_;
  mutable std::set<std::string> input_identities_;
};

/// For the commands whose output is something else: prints a report on standard error, and returns its status.
Status complain(const Report& report);

}  // namespace vertexlint::command
