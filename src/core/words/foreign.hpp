#pragma once

#include <cstdint>
#include <string>

#include "vertexlint/core/report.hpp"
#include "vertexlint/detail/rules/finding.hpp"

namespace vertexlint::detail {

/// Something in a struct of webgpu.h that our own types have no way to hold, so that no rule can find it.
struct ForeignValue {
  enum class Kind : std::uint8_t {
    number,
    step_mode,
    unused_slot,
    null_pointer,
    count,
    empty_name,
    own_format,
    own_entry,
    undefined,
    blend_without_format,
    array_of_buffers
  };

  Kind kind;
  std::string pointer;  ///< Where the member would be in a document.
  std::uint64_t number;
  std::size_t buffer = none;
};

Diagnostic describe(const ForeignValue& value);

}  // namespace vertexlint::detail
