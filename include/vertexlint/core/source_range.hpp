#pragma once

#include <cstdint>

namespace vertexlint {

/// Bytes of a module's text. `ShaderModule::locate` gives the file, the line and the column.
struct SourceRange {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

}  // namespace vertexlint
