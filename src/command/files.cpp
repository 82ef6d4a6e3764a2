#include "files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "../core/text/utf8.hpp"
#include "vertexlint/core/input_limits.hpp"
#include "vertexlint/gltf.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <sys/stat.h>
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

/// The size that the header of a GLB gives the whole file.
std::uint32_t promised_size(std::string_view start) {
  constexpr std::size_t place = 8;
  return start.size() < glb_header_size
             ? 0
             : detail::read_unsigned(std::as_bytes(std::span(start.data(), start.size())).data() + place, 4);
}

/// Returns false after an error, which `errno` has.
bool read_rest_of_glb(std::FILE* file, GlbRest wanted, FileStart& start) {
  const std::uint32_t promised = promised_size(start.text);
  if (wanted == GlbRest::bytes) start.text.reserve(promised);
  std::string piece(std::size_t{1} << 16, '\0');
  for (std::size_t got = 1; got > 0 && start.whole_size < promised; start.whole_size += got) {
    got = std::fread(piece.data(), 1, std::min<std::uint64_t>(piece.size(), promised - start.whole_size), file);
    if (wanted == GlbRest::bytes) start.text.append(piece, 0, got);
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

FileStart read_start(const std::string& path, std::size_t limit, GlbRest wanted) {
  FileStart start;
  const File file = open_for_reading(path);
  if (!read_text(file.get(), path, limit, start.text)) fail_on("read", path, last_error());
  start.whole_size = start.text.size();
  if (!glb_metadata_size(start.text)) return start;
  const std::optional<std::uint64_t> size = size_of_file(path == "-" ? "/dev/stdin" : path);
  if (size && (path != "-" || wanted == GlbRest::size)) {
    start.whole_size = *size;
  } else if (!read_rest_of_glb(file.get(), wanted, start)) {
    fail_on("read", path, last_error());
  }
  return start;
}

bool RangeReader::read(const std::string& path, std::uint64_t offset, std::span<std::byte> bytes) {
  constexpr std::size_t most_open = 8;
  if (streams_.size() == most_open && !streams_.contains(path)) streams_.clear();
  std::ifstream& stream = streams_[path];
  if (!stream.is_open()) {
    // Each range is somewhere else, so whatever a stream read ahead would be thrown away.
    stream.rdbuf()->pubsetbuf(nullptr, 0);
    stream.open(path, std::ios::binary);
  }
  stream.clear();
  stream.seekg(static_cast<std::streamoff>(offset)).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  return stream.good();
}

std::optional<std::uint64_t> size_of_file(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  return error ? std::nullopt : std::optional<std::uint64_t>(size);
}

std::string identity_of(const std::string& path) {
#ifndef _WIN32
  if (struct stat status{}; stat(path.c_str(), &status) == 0) return fmt::format("{}:{}", status.st_dev, status.st_ino);
#endif
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : real.generic_string();
}

bool is_under(const std::string& folder, const std::string& path) {
  std::error_code error;
  const fs::path top = fs::canonical(folder, error);
  const fs::path real = error ? fs::path() : fs::weakly_canonical(fs::absolute(path), error);
  return !error && std::mismatch(top.begin(), top.end(), real.begin(), real.end()).first == top.end();
}

std::string relative_to(const std::string& document, const std::string& path) {
  const std::string_view file = file_and_string(path).file;
  return fs::proximate(fs::absolute(file), fs::absolute(document).parent_path()).generic_string() +
         path.substr(file.size());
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
  // A link makes ".." lead elsewhere than its spelling says.
  const fs::path real = folded.is_absolute() ? fs::canonical(path, error) : fs::path();
  return real.empty() ? path : real.generic_string();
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
