#pragma once

#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "vertexlint/document.hpp"

/// Everything that the command asks of the operating system.
namespace vertexlint::command {

/// The command cannot run, or cannot go on with one file. It gives status 2.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

[[noreturn]] void fail_on(std::string_view action, std::string_view path, std::string_view reason);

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
/// For a name that came from a document, which must not make the command wait on a pipe or a device.
ShaderText load_shader(const std::string& path);
/// The shortest spelling of a path that still names the same file.
std::string normalize_path(const std::string& path);

void write_to(std::FILE* stream, std::string_view text);
/// Writes a file whole or not at all.
void write_file(const std::string& path, std::string_view text);

bool is_terminal(std::FILE* stream);
Color color_for(std::FILE* stream);

}  // namespace vertexlint::command
