#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vertexlint/document.hpp>
#include <vertexlint/output.hpp>

namespace vl = vertexlint;

inline void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "does not hold: %s\n", what);
  std::abort();
}

inline std::string_view text_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

/// True for one input in 32. Wording, printing and drawing take many times as long as reading, and would starve the
/// reader.
inline bool goes_all_the_way(std::string_view input) { return std::hash<std::string_view>()(input) % 32 == 0; }

inline void require_sound(const vl::Report& report) {
  require(report.diagnostics.size() <= 200, "a report is capped");
  const bool is_in_part =
      report.verdict == vl::Verdict::unknown && (report.has(vl::Rule::not_checked) || report.omitted != 0);
  require(report.verdict == vl::Verdict::accepted || is_in_part || !report.ok(), "a refusal has an error to show");
  for (const char c : vl::to_string(report))
    require(c == '\n' || static_cast<unsigned char>(c) >= 0x20, "text has no controls");
  require(!vl::to_json({&report, 1}).empty(), "a report can be written");
}

/// Every name is the same small shader, so that no file is opened.
inline vl::ShaderText load_shader(const std::string& path) {
  if (!path.ends_with(".wgsl")) return {};
  return {"@vertex fn vs(@location(0) position: vec3f, @location(1) normal: vec2u) -> @builtin(position) vec4f {}"};
}
