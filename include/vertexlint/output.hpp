#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/report.hpp"
#include "core/shader_module.hpp"

/// Reports and interfaces as files. Each result ends with a newline, and users' text stays text in it.
namespace vertexlint {

[[nodiscard]] std::string to_json(std::span<const Report> reports);
/// SARIF 2.1.0.
[[nodiscard]] std::string to_sarif(std::span<const Report> reports);

/// The modules' reports, each with its entry points.
[[nodiscard]] std::string to_json(std::span<const ShaderModule> modules, const Levels& levels = {});
/// A table of the entry points.
[[nodiscard]] std::string to_string(const ShaderModule& module);

/// A header with a constexpr interface and location constants for each entry point, in the namespace
/// `name_space::FILE::ENTRY`. Names that C++ cannot take are changed as little as it needs.
[[nodiscard]] std::string to_cpp(std::span<const ShaderModule> modules, std::string_view name_space);

/// A rule's page, in Markdown: why it matters, a bad example and a good one.
[[nodiscard]] std::string explain(Rule rule);

}  // namespace vertexlint
