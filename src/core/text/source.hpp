#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "vertexlint/core/report.hpp"
#include "vertexlint/text_position.hpp"

namespace vertexlint::detail {

/// Pairs of an offset in a string's value and its offset in the text that spells it: one for the start, and one after
/// each escape. Where the spelling skips text, two pairs have the same offset in the value: for the end of what comes
/// before, and for the start of what follows.
using HostOffsets = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// The lines of a text, read once for all the reports and threads that point into it. A copy starts afresh.
class SharedLines {
 public:
  SharedLines() = default;
  SharedLines(const SharedLines& /*other*/) noexcept {}
  SharedLines& operator=(const SharedLines& other) noexcept {
    if (this != &other) index_.reset();
    return *this;
  }
  ~SharedLines() = default;

  /// Requires the same text each time.
  TextPosition position(std::string_view text, std::size_t offset) const;

 private:
  mutable std::mutex mutex_;
  mutable std::optional<LineIndex> index_;
};

/// A text that diagnostics can point into.
struct SourceFile {
  std::string name{};
  std::string_view text{};

  /// Set for a shader that is a string in a document or in source code, whose places are reported in that file.
  std::shared_ptr<const SourceFile> host{};
  HostOffsets host_offsets{};

  SharedLines lines{};
};

/// A file that keeps its own copy of the text, as a host must: a module may outlive the caller's text.
std::shared_ptr<const SourceFile> owned_copy(const SourceFile& file);

struct Span {
  const SourceFile* file = nullptr;
  std::size_t begin = 0;
  std::size_t end = 0;
};

Location locate(Span span);

}  // namespace vertexlint::detail
