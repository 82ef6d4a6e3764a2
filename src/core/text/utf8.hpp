#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "vertexlint/detail/base/utf8.hpp"

namespace vertexlint::detail {

/// The offset of the first byte that is not UTF-8, or `npos`.
std::size_t find_invalid_utf8(std::string_view text);

/// Whether a terminal or an XML parser would obey `value` rather than show it.
bool is_control(char32_t value);

/// The columns that a terminal gives a code point, or a text without controls.
std::size_t display_width(char32_t value);
std::size_t display_width(std::string_view text);

/// A user's text with controls and invalid bytes written as escapes, cut to `max_width` columns.
std::string printable(std::string_view text, std::size_t max_width = std::string_view::npos);

/// A user's name in quotes, for a message.
std::string quote(std::string_view name);

}  // namespace vertexlint::detail
