#include "files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "../text/utf8.hpp"
#include "vertexlint/gltf.hpp"
#include "vertexlint/input_limits.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

namespace vertexlint::command {
namespace {

namespace fs = std::filesystem;

/// Returns false if the file ends before `text` has `size` bytes.
bool read_up_to(std::FILE* file, std::string& text, std::size_t size) {
  const std::size_t had = text.size();
  text.resize(std::max(size, had));
  text.resize(had + std::fread(text.data() + had, 1, text.size() - had, file));
  return text.size() >= size;
}

/// Returns false after an error, which `errno` has.
bool read_text(std::FILE* file, const std::string& path, std::size_t limit, std::string& text) {
  bool more = read_up_to(file, text, glb_header_size);
  const std::size_t wanted = glb_metadata_size(text).value_or(limit + 1);
  for (std::size_t size = 4096; more && text.size() < wanted; size *= 2) {
    // Most files are small, and only a large one is worth asking the size of.
    if (std::error_code unknown; size == 8192 && path != "-") {
      const std::uintmax_t whole = fs::file_size(path, unknown);
      if (!unknown)
        size = static_cast<std::size_t>(std::clamp<std::uintmax_t>(whole + 1, size, std::max(size, wanted)));
    }
    more = read_up_to(file, text, size + size / 2 > wanted ? wanted : size);
  }
  return std::ferror(file) == 0;
}

}  // namespace

void fail_on(std::string_view action, std::string_view path, std::string_view reason) {
  throw Failure(fmt::format("cannot {} \"{}\": {}", action, detail::printable(path), reason));
}

std::string last_error() { return std::generic_category().message(errno); }

void FileCloser::operator()(std::FILE* file) const {
  if (file != stdin && file != stdout) std::fclose(file);
}

void prepare_streams() {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
#else
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

File open_for_reading(const std::string& path) {
  File file(path == "-" ? stdin : std::fopen(path.c_str(), "rb"));
  if (!file) fail_on("open", path, last_error());
  return file;
}

std::string read_file(const std::string& path, std::size_t limit) {
  std::string text;
  const File file = open_for_reading(path);
  if (!read_text(file.get(), path, limit, text)) fail_on("read", path, last_error());
  return text;
}

ShaderText load_shader(const std::string& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) return {.problem = error.message()};
  if (fs::is_directory(status)) return {.problem = "it is a folder"};
  if (!fs::is_regular_file(status))
    return {.problem = "it is a device or a pipe, which may have no end", .past_limit = true};
  const File file(std::fopen(path.c_str(), "rb"));
  std::string text;
  if (!file || !read_text(file.get(), path, max_text_size, text)) return {.problem = last_error()};
  return {std::move(text)};
}

detail::StringPath file_and_string(const std::string& path) {
  const std::optional<detail::StringPath> split = detail::split_string_path(path);
  std::error_code error;
  return split && !fs::exists(path, error) ? *split : detail::StringPath{path, {}};
}

std::string normalize_path(const std::string& path) {
  const fs::path folded = fs::path(path).lexically_normal();
  std::error_code error;
  if (path.find("..") == std::string::npos || fs::equivalent(path, folded, error)) return folded.generic_string();
  return path;
}

bool write_all(std::FILE* stream, std::string_view text) {
  return (text.empty() || std::fwrite(text.data(), 1, text.size(), stream) == text.size()) && std::fflush(stream) == 0;
}

void write_to(std::FILE* stream, std::string_view text) {
  if (!write_all(stream, text)) throw Failure("cannot write the output: " + last_error());
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

Color color_for(std::FILE* stream) {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value != nullptr ? value : "");
  };
  return is_terminal(stream) && variable("NO_COLOR").empty() && variable("TERM") != "dumb" ? Color::ansi : Color::off;
}

}  // namespace vertexlint::command
