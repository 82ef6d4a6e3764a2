#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#else
#include <catch2/catch.hpp>
#endif
#include <fmt/format.h>

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>
#include <vertexlint/catch2.hpp>
#include <vertexlint/document.hpp>

namespace vl = vertexlint;
using Format = vl::VertexFormat;
using Json = nlohmann::json;
using vl::Rule;
using vl::catch2::Breaks;
using vl::catch2::IsValid;

inline constexpr std::uint64_t largest = ~std::uint64_t{0};

/// The rule of each diagnostic, in order, with spaces between. Comparing this catches an extra diagnostic too.
inline std::string rules_in(const vl::Report& report) {
  std::string names;
  for (const vl::Diagnostic& diagnostic : report.diagnostics)
    names.append(names.empty() ? "" : " ").append(vl::name(diagnostic.rule));
  return names;
}

inline bool has_text(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

inline std::string repeat(std::string_view text, std::size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

/// A file of the project.
inline std::string project_file(const std::string& path) {
  std::ifstream file(SOURCE_FOLDER "/" + path, std::ios::binary);
  REQUIRE(file.is_open());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

inline vl::DocumentOptions with_files(std::map<std::string, std::string> files) {
  return {.load_shader = [files = std::move(files)](const std::string& path) {
    const auto found = files.find(path);
    return found == files.end() ? vl::ShaderText{} : vl::ShaderText{found->second};
  }};
}

inline vl::Report check_json(std::string_view text, const vl::DocumentOptions& options = {}) {
  return vl::check_document({"a.json", text}, options);
}

inline std::string vertex_shader(std::string_view inputs) {
  return fmt::format("@vertex fn vs({}) -> @builtin(position) vec4f {{ return vec4f(); }}", inputs);
}

/// One buffer, checked by both functions, which must agree.
inline std::string rules_of(std::uint64_t stride, const std::vector<vl::VertexAttribute>& attributes,
                            const vl::Options& options = {}) {
  const vl::VertexBufferLayout buffer{.array_stride = stride, .attributes = attributes};
  const vl::Report report = vl::validate(buffer, options);
  CHECK(report.ok() == vl::is_valid(buffer, options));
  return rules_in(report);
}

/// The same numbers on every platform, which the standard distributions do not give.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}
  std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(engine_() % limit); }
  Format format() { return vl::all_formats[below(std::size(vl::all_formats))].format; }

 private:
  std::mt19937 engine_;
};
