#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "attribute_writer.hpp"
#include "shapes.hpp"

/// The ranges of the output. Each is written once, however many draws bind it.
namespace vertexlint::detail::gltf {

struct OutputRange {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

/// The elements of one slot.
struct VertexBlock {
  Layouts layouts{};
  std::size_t slot = 0;
  std::vector<Feed> feeds{};
  std::vector<ValueSource> sources{};  ///< What the feeds' `source` counts.
  std::vector<Care> cares{};           ///< By attribute.

  std::optional<OutputRange> range{};  ///< Once it is written.
  std::vector<Observed> observed{};    ///< By attribute.
};

struct IndexBlock {
  std::optional<ValueSource> source{};  ///< If there is none, the vertices are drawn in order.
  Mode mode{};
  Topology topology{};
  std::optional<IndexFormat> demanded{};  ///< By a pipeline's `stripIndexFormat`.

  std::optional<OutputRange> range{};  ///< Once it is written, with the members below.
  IndexFormat format{};
  std::uint32_t count = 0;
  std::optional<std::uint32_t> highest{};
};

/// The format of a block, for indices that are stored in `stored_size` bytes each.
IndexFormat index_format_for(const IndexBlock& block, std::uint32_t stored_size, std::uint32_t vertex_count);

/// Whether `size` bytes of output are allowed. If not, it is reported at `place`.
bool admit_output(File& file, json::Value place, std::uint64_t size);

/// Converts blocks a piece at a time, and hands the bytes on in order. After a fault, which has been reported, a
/// function returns false.
class BlockWriter {
 public:
  using Write = std::function<bool(std::span<const std::byte>)>;

  BlockWriter(File& file, ViewReader& views, const Write& write) : file_(file), views_(views), write_(write) {}

  bool write(VertexBlock& block, std::uint32_t count, const Subject& subject);
  bool write(IndexBlock& block, std::uint32_t vertex_count, const Subject& subject);
  bool flush();

  std::uint64_t size() const { return size_; }

 private:
  /// Room for the next bytes of the output, or null.
  std::byte* append(std::size_t size);
  bool append_indices(std::span<const std::uint32_t> indices, IndexFormat format);
  bool pad();

  File& file_;
  ViewReader& views_;
  const Write& write_;
  std::vector<std::byte> pending_;
  std::size_t pending_size_ = 0;
  std::uint64_t size_ = 0;
};

}  // namespace vertexlint::detail::gltf
