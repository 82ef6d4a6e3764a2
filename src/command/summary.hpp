#pragma once

#include <cstddef>
#include <string>

#include "workspace.hpp"

namespace vertexlint::command {

/// The last lines of `check`: what it checked, what it found, and what it did not check.
class Summary {
 public:
  void add(const Checked& file);
  void add_unreadable() { ++unreadable_; }
  /// For a file under a folder that the folder does not stand for.
  void pass_over(const std::string& path);

  std::string what_was_checked() const;
  /// A line for each kind of thing, or nothing.
  std::string what_was_not() const;

 private:
  std::size_t documents_ = 0;
  std::size_t meshes_ = 0;
  std::size_t shaders_ = 0;
  std::size_t source_files_ = 0;
  std::size_t shader_strings_ = 0;

  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
  std::size_t omitted_ = 0;

  std::size_t partial_shaders_ = 0;
  std::size_t unchecked_parts_ = 0;
  std::size_t passed_over_ = 0;
  std::size_t unreadable_ = 0;
};

}  // namespace vertexlint::command
