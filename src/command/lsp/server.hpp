#pragma once

#include <functional>
#include <string>

#include "vertexlint/document.hpp"

namespace vertexlint::command::lsp {

/// Serves one client until it says `exit` or its input ends, and returns whether it asked to shut down first.
/// It touches no file but through `options.load_shader`.
bool serve(const std::function<int()>& next_byte, const std::function<void(const std::string&)>& write,
           const DocumentOptions& options);

}  // namespace vertexlint::command::lsp
