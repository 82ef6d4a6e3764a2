#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "../tools/paths/file_names.hpp"
#include "vertexlint/document.hpp"

/// Files and streams, as the operating system has them.
namespace vertexlint::command {

/// The command cannot run, or cannot go on with one file. It gives status 2.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

[[noreturn]] void fail_on(std::string_view action, std::string_view path, std::string_view reason);
std::string last_error();

struct FileCloser {
  void operator()(std::FILE* file) const;
};
using File = std::unique_ptr<std::FILE, FileCloser>;

/// Makes the standard streams carry bytes unchanged, and a closed pipe a failure to write.
void prepare_streams();

/// `-` is standard input.
File open_for_reading(const std::string& path);
/// Reads a byte more than `limit` at most, so that the library can refuse it. Of a GLB it reads only the metadata.
std::string read_file(const std::string& path, std::size_t limit);

/// What is wanted of the part of a GLB that follows its metadata.
enum class GlbRest : std::uint8_t {
  size,
  bytes  ///< They become part of the text only if the path cannot be opened again to read them.
};
struct FileStart {
  std::string text;
  std::uint64_t whole_size = 0;
};
/// `read_file`, with the size of the file. A pipe has none, so a GLB in one is read as far as its header promises.
FileStart read_start(const std::string& path, std::size_t limit, GlbRest wanted);

/// Reads ranges of regular files, and keeps the latest few open.
class RangeReader {
 public:
  /// Returns false if the file cannot be read, or ends first.
  bool read(const std::string& path, std::uint64_t offset, std::span<std::byte> bytes);

 private:
  std::map<std::string, std::ifstream> streams_;
};

/// Unset for anything but a regular file.
std::optional<std::uint64_t> size_of_file(const std::string& path);
/// Is the same for all the paths of one file, and for those of one place where there is no file yet.
std::string identity_of(const std::string& path);
/// Whether `path` is inside `folder`, once the links in both are resolved. It need not exist.
bool is_under(const std::string& folder, const std::string& path);
/// `path` as a document at `document` must spell it to find it from its own folder. It may be `FILE#NAME`.
std::string relative_to(const std::string& document, const std::string& path);

/// For a name that came from a document, which must not make the command wait on a pipe or a device.
ShaderText load_shader(const std::string& path);
/// `FILE` and `NAME` for `FILE#NAME`, unless a file really has that name. Otherwise, the path and no name.
detail::StringPath file_and_string(const std::string& path);
/// The shortest spelling of a path that still names the same file.
std::string normalize_path(const std::string& path);

/// Returns false after an error, which `last_error` words.
bool write_all(std::FILE* stream, std::string_view text);
void write_to(std::FILE* stream, std::string_view text);

bool is_terminal(std::FILE* stream);
Color color_for(std::FILE* stream);

}  // namespace vertexlint::command
