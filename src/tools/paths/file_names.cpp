#include "file_names.hpp"

#include <algorithm>
#include <initializer_list>

namespace vertexlint::detail {

bool has_ending(std::string_view name, std::string_view ending) {
  return name.size() >= ending.size() &&
         std::equal(ending.rbegin(), ending.rend(), name.rbegin(),
                    [](char lower, char c) { return lower == (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); });
}

std::optional<Language> language_of(std::string_view path) {
  const auto has_any = [&](std::initializer_list<std::string_view> endings) {
    return std::any_of(endings.begin(), endings.end(), [&](std::string_view end) { return has_ending(path, end); });
  };
  if (has_any({".c", ".cc", ".cpp", ".cxx", ".c++", ".cppm", ".ixx"}) ||
      has_any({".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp"})) {
    return Language::c;
  }
  if (has_any({".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"})) return Language::javascript;
  return has_ending(path, ".rs") ? std::optional(Language::rust) : std::nullopt;
}

std::optional<StringPath> split_string_path(std::string_view path) {
  const std::size_t mark = path.rfind('#');
  if (mark == std::string_view::npos) return std::nullopt;
  const StringPath split{path.substr(0, mark), path.substr(mark + 1)};
  const bool has_name = !split.name.empty() && std::all_of(split.name.begin(), split.name.end(), is_word_byte);
  return has_name && language_of(split.file) ? std::optional(split) : std::nullopt;
}

}  // namespace vertexlint::detail
