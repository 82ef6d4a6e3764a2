#pragma once

#include "project.hpp"

namespace vertexlint::command::lsp {

/// What is at one place in an open file. Any part may be absent.
struct UnderCursor {
  Location place{};
  std::string description{};  ///< Plain text for a hover over `place`.
  std::optional<Location> definition{};
  std::optional<ByteMap> map{};  ///< Of the layout or the struct around the cursor.
};

UnderCursor look_at(const Project& project, const ProjectFile& file, std::size_t offset);

}  // namespace vertexlint::command::lsp
