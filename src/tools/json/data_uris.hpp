#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace vertexlint::detail::json {

/// A text without its long base64 payloads, if they are most of it. The parser keeps two growing copies of every
/// string, so a glTF file with its buffers embedded would otherwise take four times its size.
class WithoutDataUris {
 public:
  WithoutDataUris() = default;
  explicit WithoutDataUris(std::string_view text);

  /// Empty if too little was left out to be worth a copy.
  const std::string& text() const { return text_; }
  std::size_t original_offset(std::size_t offset) const;

 private:
  std::string text_;
  std::vector<std::pair<std::size_t, std::size_t>> cuts_;  ///< Where each payload began, and its size.
};

}  // namespace vertexlint::detail::json
