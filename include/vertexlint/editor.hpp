#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "byte_map.hpp"
#include "core/fix.hpp"
#include "document.hpp"
#include "file.hpp"
#include "text_position.hpp"

/// What an editor needs beside `check_document` and `apply_fix`.
namespace vertexlint {

/// Whether a JSON file is meant as a pipeline document, by its name or by what it holds so far.
[[nodiscard]] bool is_pipeline_document(Source source);

/// A copy of `pipeline` with the fix's changes made, to its layouts and to the rest of its state.
[[nodiscard]] Pipeline apply_fix(const Fix& fix, const Pipeline& pipeline);

/// The edits that make `source` say what `edited` say, for `apply_fix` or an editor's buffer. `edited` are the
/// pipelines that `read_document` gave for it with these options, with any changes. Comments, and all that was not
/// changed, stay.
[[nodiscard]] Fix edits_for(std::span<const Pipeline> edited, Source source, const DocumentOptions& options = {});

struct AttributeInfo {
  Location location{};
  std::size_t buffer = 0;
  std::size_t index = 0;
  MappedAttribute attribute{};
  std::optional<Location> input{};  ///< The vertex input that reads it, from its `@location` on.
  std::string description{};        ///< Plain text: its bytes, and what the shader receives.
};

/// The attribute whose text has the byte at `offset`, if its pipeline can be read.
[[nodiscard]] std::optional<AttributeInfo> attribute_at(Source source, std::size_t offset,
                                                        const DocumentOptions& options = {});

}  // namespace vertexlint
