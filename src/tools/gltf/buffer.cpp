#include "buffer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "../../core/text/utf8.hpp"
#include "../../core/text/words.hpp"
#include "../paths/uri.hpp"

namespace vertexlint::detail::gltf {
namespace {

#ifdef _WIN32
constexpr std::string_view folder_separators = "/\\";
#else
constexpr std::string_view folder_separators = "/";
#endif

/// In a relative reference the first segment has no colon, unless it is percent-encoded.
bool has_scheme(std::string_view uri) {
  const std::size_t stop = uri.find_first_of(":/\\");
  return stop != std::string_view::npos && uri[stop] == ':';
}

bool climbs(std::string_view path) {
  for (std::size_t begin = 0, end = 0; begin < path.size(); begin = end + 1) {
    end = std::min(path.find_first_of("/\\", begin), path.size());
    if (path.substr(begin, end - begin) == "..") return true;
  }
  return false;
}

}  // namespace

json::Value meshopt_of(json::Value object) {
  const json::Value extensions = object["extensions"];
  return extensions["EXT_meshopt_compression"] ? extensions["EXT_meshopt_compression"]
                                               : extensions["KHR_meshopt_compression"];
}

Buffer locate_buffer(json::Value value, std::size_t index, std::uint64_t size, const Container& container,
                     std::string_view source_name) {
  Buffer buffer{value, index, size};
  if (!value["uri"].is(json::Type::string)) {
    // Only the first buffer can be a GLB's binary chunk.
    if (index == 0 && container.binary_room != 0U && !meshopt_of(value)) buffer.home = Home::binary_chunk;
    return buffer;
  }
  const std::string_view uri = value["uri"].string();
  if (uri.starts_with("data:")) {
    buffer.home = Home::data_uri;
    return buffer;
  }
  const std::string path = percent_decoded(uri);
  const bool is_relative = !has_scheme(uri) && !is_absolute(path) && !path.starts_with('\\');
  buffer.home = is_relative && path.find('\0') == std::string::npos ? Home::file : Home::remote;
  buffer.path = std::string(source_name.substr(0, source_name.find_last_of(folder_separators) + 1)) + path;
  return buffer;
}

Home look_for(json::Fields& fields, const Buffer& buffer, const Container& container, const GltfOptions& options) {
  std::optional<std::uint64_t> held;
  if (buffer.home == Home::binary_chunk) held = container.binary_room;
  if (buffer.home == Home::file) {
    if (options.may_open ? !options.may_open(buffer.path) : climbs(percent_decoded(buffer.value["uri"].string())))
      return Home::outside_root;
    if (options.buffer_file_size) held = options.buffer_file_size(buffer.path);
    if (options.buffer_file_size && !held) return Home::absent_file;
  }
  if (buffer.home == Home::data_uri) {
    // The parser may have dropped the digits. As they are spelled, escapes can only make them seem more.
    const std::string_view quoted = buffer.value["uri"].text();
    if (const auto digits = base64_digits(quoted.substr(1, quoted.size() - 2))) held = digits->size() * 3 / 4;
  }
  if (held && *held < buffer.size) report_short(fields, buffer, *held);
  return buffer.home;
}

void report_out_of_reach(json::Fields& fields, Rule rule, json::Value uri, Home home) {
  const std::string name = quote(uri.string());
  if (home == Home::absent_file) {
    fields.report(rule, uri, fmt::format("the buffer file {} is missing", name),
                  "a uri is relative to the folder of the mesh");
  } else if (home == Home::outside_root) {
    fields.report(rule, uri, fmt::format("the buffer file {} is outside the root folder, so it is not read", name),
                  "put the file beside the mesh or, if you trust the mesh, give --root a folder that holds the file");
  } else {
    fields.report(rule, uri, fmt::format("the uri {} is not a relative path, so it is not read", name),
                  "put the file beside the mesh, and name it without a scheme or a leading slash");
  }
}

void report_short(json::Fields& fields, const Buffer& buffer, std::uint64_t held) {
  std::string home = buffer.home == Home::data_uri ? "its data URI" : "the GLB's binary chunk";
  if (buffer.home == Home::file) home = quote(buffer.value["uri"].string());
  fields.fault(buffer.value["byteLength"], fmt::format("buffer {} has a byteLength of {}, but {} has only {}",
                                                       buffer.index, buffer.size, home, counted(held, "byte")));
}

std::optional<std::string_view> base64_digits(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  if (comma == std::string_view::npos || !uri.substr(0, comma).ends_with(";base64")) return std::nullopt;
  return uri.substr(comma + 1, uri.find_last_not_of('=') - comma);
}

}  // namespace vertexlint::detail::gltf
