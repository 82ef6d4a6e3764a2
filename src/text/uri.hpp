#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vertexlint::detail {

/// A `file:` URI for an absolute path, and a relative reference for any other.
std::string uri_of(std::string_view path);

/// The path of a `file:` URI on this machine.
std::optional<std::string> path_of(std::string_view uri);

}  // namespace vertexlint::detail
