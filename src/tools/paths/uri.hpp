#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vertexlint::detail {

/// A `file:` URI with no ".." in it for an absolute path, and a relative reference for any other.
std::string uri_of(std::string_view path);

/// The path of a `file:` URI on this machine.
std::optional<std::string> path_of(std::string_view uri);

/// Whether a path starts at a root or at a drive, on any system.
bool is_absolute(std::string_view path);

std::string percent_decoded(std::string_view text);

}  // namespace vertexlint::detail
