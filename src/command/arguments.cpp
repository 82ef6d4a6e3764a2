#include "arguments.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "files.hpp"

namespace vertexlint::command {

void Arguments::require_flags_apply_to(FileKinds inputs, std::string_view known_to_apply) const {
  for (const std::string& path : step.siblings) {
    if (std::error_code error; std::filesystem::is_directory(path, error)) return;
    inputs |= kind_of({path});
  }
  constexpr std::pair<FileKind, std::string_view> nouns[] = {
      {FileKind::document, "a document"}, {FileKind::mesh, "a mesh"}, {FileKind::shader, "a shader"}};
  for (const NarrowFlag& flag : narrow_flags) {
    if (!(flag.kinds & inputs).empty() || flag.name == known_to_apply) continue;
    std::string kinds;
    for (const auto& [kind, noun] : nouns) {
      if (flag.kinds.contains(kind)) kinds.append(kinds.empty() ? "" : " or ").append(noun);
    }
    throw Failure(fmt::format("{} applies only to {}, and no input is one", flag.name, kinds));
  }
}

}  // namespace vertexlint::command
