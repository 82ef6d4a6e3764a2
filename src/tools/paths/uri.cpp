#include "uri.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace vertexlint::detail {
namespace {

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool has_drive(std::string_view path) {
  return path.size() > 2 && is_letter(path[0]) && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
}

/// RFC 3986's removal of "." and "..", for a path that starts with a slash.
std::string without_dot_segments(std::string_view path) {
  std::string result;
  for (std::size_t begin = 0, end = 0; begin < path.size(); begin = end) {
    end = std::min(path.find('/', begin + 1), path.size());
    const std::string_view segment = path.substr(begin, end - begin);
    if (segment == "/..") result.resize(result.empty() ? 0 : result.rfind('/'));
    if (segment != "/.." && segment != "/.") result += segment;
  }
  return result;
}

}  // namespace

std::string uri_of(std::string_view path) {
  const bool windows = has_drive(path);
  std::string uri;
  for (const char c : path.substr(windows ? 2 : 0)) {
    if (windows && c == '\\') {
      uri += '/';
    } else if (is_letter(c) || std::string_view("0123456789-._~/").find(c) != std::string_view::npos) {
      uri += c;
    } else {
      uri += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  if (windows) return fmt::format("file:///{}{}", path.substr(0, 2), without_dot_segments(uri));
  return path.starts_with('/') ? "file://" + without_dot_segments(uri) : uri;
}

std::optional<std::string> path_of(std::string_view uri) {
  if (!uri.starts_with("file:/")) return std::nullopt;
  uri.remove_prefix(5);
  if (uri.starts_with("///")) uri.remove_prefix(2);
  if (uri.starts_with("//localhost/")) uri.remove_prefix(11);
  const std::string path = percent_decoded(uri);
  return has_drive(std::string_view(path).substr(1)) ? path.substr(1) : path;
}

bool is_absolute(std::string_view path) { return path.starts_with('/') || has_drive(path); }

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    const bool escaped =
        text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += escaped ? static_cast<char>(byte) : text[at];
    at += escaped ? 2 : 0;
  }
  return decoded;
}

}  // namespace vertexlint::detail
