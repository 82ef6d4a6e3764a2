#include "depfile.hpp"

#include <filesystem>

#include "files.hpp"

namespace vertexlint::command {
namespace {

std::string escaped(const std::string& path) {
  // Make and Ninja share no spelling for these, and Make would take what follows a semicolon for a command.
  if (path.find_first_of("\n\r\t;|=") != std::string::npos || path.ends_with('\\')) {
    fail_on("name in a depfile", path, "it has a line break, a tab, ';', '|', '=' or a final backslash");
  }
  std::string text;
  std::size_t backslashes = 0;
  for (std::size_t at = 0; at < path.size(); ++at) {
    const char c = path[at];
    const bool is_drive = at == 1 && path[2] == '/';
    if (c == ' ' || c == '#' || (c == ':' && !is_drive)) text.append(backslashes + 1, '\\');
    if (c == '$') text += '$';
    text += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return text;
}

}  // namespace

std::string depfile(const std::string& target, std::span<const std::string> dependencies) {
  std::string text = escaped(target) + ':';
  for (const std::string& path : dependencies)
    text += " \\\n  " + escaped(normalize_path(std::filesystem::absolute(path).generic_string()));
  return text + '\n';
}

}  // namespace vertexlint::command
