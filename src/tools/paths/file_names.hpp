#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace vertexlint::detail {

/// Whether `name` ends with `ending`, which is in lower case, in any case.
bool has_ending(std::string_view name, std::string_view ending);

/// C stands for C++ too, and JavaScript for TypeScript.
enum class Language : std::uint8_t { c, javascript, rust };

std::optional<Language> language_of(std::string_view path);

/// The two sides of `FILE#NAME`.
struct StringPath {
  std::string_view file;
  std::string_view name;
};

/// Unset unless `path` is the name of a source file, a `#`, and an identifier or a number.
std::optional<StringPath> split_string_path(std::string_view path);

/// What the identifiers and numbers of those languages are made of. WGSL has the same, but for `$`.
constexpr bool is_word_byte(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

}  // namespace vertexlint::detail
