#pragma once

#include <string>
#include <vector>

#include "vertexlint/core/report.hpp"

namespace vertexlint::command {

/// The paths that a document or a mesh may mean by its strings: shaders, buffers and images. It does not parse the
/// text, so that a typo hides none of them, and it errs on the side of too many.
std::vector<std::string> files_named_in(Source source);

}  // namespace vertexlint::command
