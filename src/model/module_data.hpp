#pragma once

#include <algorithm>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "../text/source.hpp"
#include "vertexlint/report.hpp"
#include "vertexlint/shader.hpp"

namespace vertexlint::detail {

/// What the WGSL reader leaves behind. It never moves, so its members point into each other.
struct ModuleData {
  std::string text;  ///< The sources, joined.
  std::vector<SourceFile> files;
  std::vector<ShaderVariable> variables;
  std::vector<EntryPoint> entry_points;
  std::vector<EntryPoint> readable_entry_points;
  std::vector<std::size_t> by_name;  ///< Indices of `entry_points`, sorted by name.
  std::vector<std::size_t> by_stage[std::size(stage_names)];
  bool parsed = false;  ///< If not, nothing is known of the entry points.
  RuleSet faults;
  Report report;  ///< With every warning on.

  /// The names that callers asked for in vain. A result points here, since the caller's string may be a temporary.
  mutable std::set<std::string> asked_names;
  mutable std::mutex asked_mutex;

  Span span(SourceRange range) const {
    const auto start = [&](const SourceFile& file) { return static_cast<std::size_t>(file.text.data() - text.data()); };
    const SourceFile& file = std::partition_point(
        files.begin() + 1, files.end(), [&](const SourceFile& next) { return start(next) <= range.begin; })[-1];
    return {&file, range.begin - start(file), std::max(range.begin, range.end) - start(file)};
  }
};

}  // namespace vertexlint::detail
