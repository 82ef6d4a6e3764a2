#include "depfile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <set>

#include "../tools/paths/uri.hpp"

namespace vertexlint::command {
namespace {

namespace fs = std::filesystem;

/// Whether every build tool reads this name as it is meant, once it is escaped. The list is of what is known to be
/// safe, since each tool has its own special characters. CMake rewrites a depfile, and loses some of the escapes.
bool is_safe(std::string_view name, bool goes_through_cmake) {
  const std::string_view marks = goes_through_cmake ? " _-+,.@/" : " _-+,.@/#$:";
  if (detail::is_absolute(name) && name[1] == ':') name.remove_prefix(2);
  return !name.ends_with(' ') && std::all_of(name.begin(), name.end(), [&](char c) {
    return (detail::is_word_byte(c) && c != '$') || marks.find(c) != std::string_view::npos;
  });
}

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

/// Gives each dependency a name that the build can read. One whose own path will not do gets a link in DEPFILE.links.
class DependencyNames {
 public:
  DependencyNames(const Arguments& arguments, const std::string& target)
      : goes_through_cmake_(!arguments.step.build_folder.empty()),
        links_(arguments.depfile + ".links"),
        links_name_(goes_through_cmake_ ? target + ".d.links" : links_.generic_string()) {
    std::error_code error;
    const fs::file_status status = fs::symlink_status(arguments.depfile, error);
    can_link_ = arguments.depfile != "-" && (!fs::exists(status) || fs::is_regular_file(status)) &&
                !fs::is_symlink(links_, error);
    if (can_link_) remove_old_links();
  }

  /// There is none if a link was needed and cannot be made.
  std::optional<std::string> name_of(const std::string& path) const {
    std::string absolute = normalize_path(fs::absolute(path).generic_string());
    if (is_safe(absolute, goes_through_cmake_)) return absolute;
    // The trouble is often in a folder far above. CMake would make a relative path absolute again.
    std::error_code error;
    std::string relative = fs::proximate(absolute, error).generic_string();
    if (!goes_through_cmake_ && !error && is_safe(relative, false)) return relative;
    if (!can_link_) return std::nullopt;

    const std::string link = fmt::format("{}{:016x}", link_prefix, std::hash<std::string>()(absolute));
    fs::create_directories(links_, error);
    if (!fs::is_symlink(links_ / link, error)) fs::create_symlink(absolute, links_ / link, error);
    return error ? std::nullopt : std::optional(links_name_ + '/' + link);
  }

 private:
  static constexpr std::string_view link_prefix = "input-";

  void remove_old_links() const {
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(links_, error)) {
      if (entry.is_symlink(error) && entry.path().filename().string().starts_with(link_prefix))
        fs::remove(entry.path(), error);
    }
  }

  bool goes_through_cmake_;
  fs::path links_;
  std::string links_name_;
  bool can_link_ = false;
};

}  // namespace

std::string depfile(const Arguments& arguments, const Workspace& workspace, bool passed) {
  const std::string& target = rule_target(arguments);
  const DependencyNames namer(arguments, target);
  // A file that never exists keeps the target out of date. A failed run needs that, since it still writes its report.
  const std::string never_exists = target + ".failed";
  std::set<std::string> names;
  for (const std::string& path : workspace.dependencies())
    names.insert(escaped(namer.name_of(path).value_or(never_exists)));
  if (!passed && arguments.step.build_folder.empty()) names.insert(escaped(never_exists));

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
