#pragma once

#include <optional>
#include <string_view>

#include "../diagnostics/report_builder.hpp"

namespace vertexlint::detail::gltf {

/// The JSON chunk of a GLB, or all of any other file. A fault in the container goes to `builder`.
std::optional<std::string_view> json_of(std::string_view bytes, ReportBuilder& builder);

}  // namespace vertexlint::detail::gltf
