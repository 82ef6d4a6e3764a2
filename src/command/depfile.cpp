#include "depfile.hpp"

#include <chrono>
#include <filesystem>
#include <set>

namespace vertexlint::command {
namespace {

namespace fs = std::filesystem;

/// Whether Make and Ninja both read a path as it is meant. Ninja ends a name at most of these, even after a backslash.
bool is_plain(const std::string& path) { return path.find_first_of("\n\r\t;|=&'\"`*?<>^\\") == std::string::npos; }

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

const std::string& rule_target(const Arguments& arguments) {
  const std::string& usual_target = arguments.output.empty() ? arguments.depfile : arguments.output;
  return arguments.depfile_target.empty() ? usual_target : arguments.depfile_target;
}

/// Gives each dependency a name that the build can read. Where its absolute path is none, the trouble is usually in a
/// folder far above, which a relative path leaves out. CMake would make that absolute again, so it gets a link.
class Namer {
 public:
  Namer(const Arguments& arguments, const std::string& target)
      : makes_links_(!arguments.build_folder.empty()),
        links_(fs::path(arguments.depfile).replace_extension(".links")),
        links_name_(target + ".links") {
    if (std::error_code error; makes_links_) fs::remove_all(links_, error);
  }

  std::string name_of(const std::string& path) {
    std::string absolute = normalize_path(fs::absolute(path).generic_string());
    if (is_plain(absolute)) return absolute;
    std::error_code error;
    if (!makes_links_) {
      const std::string relative = fs::proximate(absolute, error).generic_string();
      return !error && is_plain(relative) ? relative : absolute;
    }
    const std::string number = std::to_string(link_count_++);
    fs::create_directories(links_, error);
    fs::create_symlink(absolute, links_ / number, error);
    return error ? absolute : links_name_ + '/' + number;
  }

 private:
  bool makes_links_;
  fs::path links_;
  std::string links_name_;
  std::size_t link_count_ = 0;
};

}  // namespace

std::string depfile(const Arguments& arguments, const Workspace& workspace, bool passed) {
  const std::string& target = rule_target(arguments);
  Namer namer(arguments, target);
  std::set<std::string> names;
  for (const std::string& path : workspace.dependencies()) names.insert(escaped(namer.name_of(path)));
  // A failed run has still written its report, which would be up to date but for a file that never exists.
  if (!passed && arguments.build_folder.empty()) names.insert(escaped(target + ".failed"));

  std::string text = escaped(target) + ':';
  for (const std::string& name : names) text += " \\\n  " + name;
  // With a rule of its own, a file that is gone makes the target out of date, and does not stop the build.
  for (const std::string& name : names) text += '\n' + name + ':';
  return text + '\n';
}

void backdate_depfile(const Arguments& arguments) {
  std::error_code error;
  if (rule_target(arguments) != arguments.depfile || !fs::is_regular_file(fs::symlink_status(arguments.depfile, error)))
    return;
  using Day = std::chrono::days;
  constexpr Day many_years(10'000);
  fs::last_write_time(arguments.depfile, std::chrono::floor<Day>(fs::file_time_type::clock::now()) - many_years, error);
}

}  // namespace vertexlint::command
