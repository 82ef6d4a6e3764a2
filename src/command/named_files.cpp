#include "named_files.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "../tools/json/write.hpp"
#include "../tools/paths/file_names.hpp"
#include "../tools/paths/uri.hpp"
#include "vertexlint/file.hpp"

namespace vertexlint::command {
namespace {

constexpr std::size_t longest_path = 4096;

std::string unescaped(std::string_view spelling) {
  if (spelling.find('\\') == std::string_view::npos) return std::string(spelling);
  const auto value = detail::json::Json::parse('"' + std::string(spelling) + '"', nullptr, false);
  return value.is_string() ? value.get<std::string>() : std::string(spelling);
}

/// Takes what lies between each two quotes for a string, since a missing quote turns the text inside out.
void add_names(std::string_view text, char quote, std::set<std::string>& names) {
  constexpr std::string_view blanks = " \t\r\n";
  std::string_view key;
  std::string_view previous;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = text.find(quote, begin);
    while (end != std::string_view::npos && end > 0 && text[end - 1] == '\\') end = text.find(quote, end + 1);
    end = std::min(end, text.size());
    const std::string_view between = text.substr(begin, end - begin);
    const std::size_t first = between.find_first_not_of(blanks);
    if (first == std::string_view::npos) continue;
    if (between[first] == ':') key = previous;
    previous = between;

    const std::string_view name = between.substr(0, std::min(between.find_first_of("\r\n"), longest_path));
    const bool is_shader = name.find('.') != std::string_view::npos && kind_of({name}) == FileKind::shader;
    if (name.starts_with("data:")) continue;
    if (is_shader || key == "module" || key == "uri" || key == "file") names.insert(unescaped(name));
  }
}

}  // namespace

std::vector<std::string> files_named_in(Source source) {
  std::set<std::string> names;
  for (const char quote : {'"', '\''}) add_names(source.text, quote, names);
  const std::filesystem::path folder = std::filesystem::path(source.name).parent_path();
  std::vector<std::string> paths;
  for (const std::string& name : names) {
    paths.push_back((folder / name).string());
    if (name.find('%') != std::string::npos) paths.push_back((folder / detail::percent_decoded(name)).string());
    if (const auto split = detail::split_string_path(name)) paths.push_back((folder / split->file).string());
  }
  return paths;
}

}  // namespace vertexlint::command
