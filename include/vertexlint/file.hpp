#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "document.hpp"
#include "gltf.hpp"

/// Takes a file for what its name says, as the command does. Any text may be untrusted.
namespace vertexlint {

enum class FileKind : std::uint8_t {
  document,
  mesh,
  shader,      ///< WGSL, or a name of the form `FILE#NAME`.
  source_code  ///< C, C++, JavaScript, TypeScript or Rust, which may have shaders in its strings.
};

/// Goes by the name's extension, in any case, but a GLB is known by its first bytes. Anything else is a document.
[[nodiscard]] FileKind kind_of(Source source);

struct FileOptions {
  DocumentOptions common{};         ///< Its levels, its overrides and its shader loader apply to every kind of file.
  std::vector<std::string> with{};  ///< The paths of shaders to join before each shader that is read.
  GltfOptions mesh{};               ///< Its shader, its device and its levels are replaced by those of `common`.
  /// For a shader that was found and not asked for. If it needs a preprocessor, or a name or an `enable` from another
  /// file, that is then `partial-shader` and no error.
  bool may_be_part = false;
};

/// The shaders of a file. For source code, that is each string with an entry point, under the path `FILE#NAME`, or
/// only the one that is assigned to `string_name`. Any other file is one module of WGSL.
[[nodiscard]] std::vector<ShaderModule> read_shaders(Source source, const FileOptions& options = {},
                                                     std::string_view string_name = {});

/// One report for a document or a mesh, and otherwise one for each module that `read_shaders` gives. A shader is held
/// to a device only if the options set a limit or a feature level.
[[nodiscard]] std::vector<Report> check_file(Source source, const FileOptions& options = {},
                                             std::string_view string_name = {});

}  // namespace vertexlint
