#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/layout.hpp"
#include "core/report.hpp"
#include "decode.hpp"

namespace vertexlint {

/// The value of an attribute that the source lacks.
struct RepackDefault {
  std::string name{};  ///< A label, a semantic or a usual name for it, or a location in decimal.
  Components value{0, 0, 0, 1};
};

struct RepackOptions {
  std::vector<RepackDefault> defaults{};
  Levels levels{};
};

/// Some vertices, or some instances.
struct ElementRange {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  VertexStepMode step_mode = VertexStepMode::vertex;
};

/// Converts vertex bytes from one layout to another, a range at a time, in the caller's memory.
///
/// Each attribute of `to` takes the one of `from` that has its label, or a usual name for the same thing. If either
/// has no label, the locations decide. Any format converts to a float or normalized one, and an integer format also
/// to any integer format. Values round to nearest, missing components come from (0, 0, 0, 1), and padding is zero. A
/// value that does not fit becomes the nearest that does, or infinity, and is counted for `repack-range`.
class Repacker {
 public:
  /// Copies the layouts. Neither has to keep WebGPU's alignment or limits, but each may have at most 256 attributes.
  Repacker(BufferLayouts from, BufferLayouts to, const RepackOptions& options = {});
  Repacker(Repacker&& other) noexcept;
  Repacker& operator=(Repacker&& other) noexcept;
  ~Repacker();

  /// Reads the range from `source`, and writes it to the start of `target`. Both are by slot, and must not overlap.
  /// Only slots with the range's step mode are written, each with `count` whole strides; one with a stride of 0 gets
  /// one element. The bytes may be untrusted. If the layouts do not match or a span is too short, this writes nothing
  /// and returns false, and the report says why.
  bool convert(std::span<const std::span<const std::byte>> source, std::span<const std::span<std::byte>> target,
               ElementRange range);

  /// The faults so far, with one `repack-range` for each attribute that has had values which did not fit.
  [[nodiscard]] Report report() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace vertexlint
