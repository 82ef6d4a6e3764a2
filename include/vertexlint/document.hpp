#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/report.hpp"
#include "tools/pipeline.hpp"

namespace vertexlint {

/// A loader's answer: `{text}`, or `{}` if there is no such file.
struct ShaderText {
  std::optional<std::string> text{};
  std::string problem{};    ///< Optional: why there is no text.
  bool past_limit = false;  ///< The file has no end in sight, as a pipe has not. This gives `input-limit`.
};

namespace detail {
class ShaderStore;
}

/// Lets many documents share one reading of each shader. Several threads may use it at once. It never looks at a
/// file again, so make a new one when a shader may have changed, or for other callbacks.
class ShaderCache {
 public:
  ShaderCache();

  /// The paths that the loader had a text for, sorted. A build depends on them.
  std::vector<std::string> paths() const;

 private:
  friend class detail::ShaderStore;
  std::shared_ptr<detail::ShaderStore> store_;
};

struct DocumentOptions {
  /// Gives the text of a shader. Without it, every file that a document names is `shader-not-found`.
  std::function<ShaderText(const std::string& path)> load_shader{};
  Levels levels{};

  /// Where they are set, these override the document.
  std::vector<std::string> shader_paths{};  ///< The vertex module. They go to the loader as they are.
  std::string entry_point{};
  Limits limits{};
  std::optional<FeatureLevel> feature_level{};

  std::optional<ShaderCache> cache{};
  /// Turns the document's folder, joined with a name in it, into the path to load. By default "." and ".." are
  /// folded away as text, which is wrong only where the folder is reached through a symbolic link.
  std::function<std::string(const std::string& path)> normalize_path{};
  /// Is told the paths of each module that the document names, whether they are found or not, and whatever else is
  /// wrong. An editor learns from it what to check again when a file changes.
  std::function<void(std::span<const std::string> paths)> note_module{};

  /// Is asked about each `file` of a bound buffer, by its path as a shader's would be, and has no answer for one that
  /// is absent. Without this, those files are not checked.
  std::function<std::optional<std::uint64_t>(const std::string& path)> buffer_file_size{};
  /// Fills `bytes` from `offset` in such a file, or returns false. It is asked only for indices, a piece at a time.
  std::function<bool(const std::string& path, std::uint64_t offset, std::span<std::byte> bytes)> read_buffer_file{};
};

/// Joins the shaders at these paths into a module, with the loader and the cache of `options`. Wherever a shader is
/// named, `FILE#NAME` is the string that a source file assigns to `NAME`, unless the loader has a file of that name.
/// One that is not to be had is a fault of the module.
[[nodiscard]] ShaderModule load_wgsl(std::span<const std::string> paths, const DocumentOptions& options);

/// Reads a pipeline document and its shaders, and runs every rule. The text may be untrusted.
[[nodiscard]] Report check_document(Source source, const DocumentOptions& options = {});

struct Document {
  std::vector<Pipeline> pipelines{};  ///< Those that could be read, valid or not.
  Report report{};
};

/// `check_document`, keeping what it read.
[[nodiscard]] Document read_document(Source source, const DocumentOptions& options = {});

/// Plain JSON that `read_document` reads back. The second has the form `{"pipelines": [...]}`.
[[nodiscard]] std::string write_document(const Pipeline& pipeline);
[[nodiscard]] std::string write_document(std::span<const Pipeline> pipelines);

}  // namespace vertexlint
