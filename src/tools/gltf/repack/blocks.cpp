#include "blocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "../../mesh/little_endian.hpp"

namespace vertexlint::detail::gltf {
namespace {

/// Four running maxima, so that none waits for the one before where a compiler does not vectorise.
template <class Index>
std::uint32_t highest_index(const std::byte* bytes, std::size_t count) {
  Index highest[4]{};
  const auto take = [&](std::size_t lane, std::size_t at) {
    highest[lane] = std::max(highest[lane], load_little<Index>(bytes + at * sizeof(Index)));
  };
  for (std::size_t at = 0; at + 4 <= count; at += 4) {
    take(0, at);
    take(1, at + 1);
    take(2, at + 2);
    take(3, at + 3);
  }
  for (std::size_t at = count - count % 4; at < count; ++at) take(0, at);
  return *std::max_element(std::begin(highest), std::end(highest));
}

}  // namespace

IndexFormat index_format_for(const IndexBlock& block, std::uint32_t stored_size, std::uint32_t vertex_count) {
  if (block.demanded) return *block.demanded;
  const bool needs_32_bits = vertex_count > restart_index(IndexFormat::uint16);
  if (!block.source || block.source->draco) return needs_32_bits ? IndexFormat::uint32 : IndexFormat::uint16;
  // In a strip, vertex 65535 would be taken for a restart.
  const bool may_restart = stored_size == 2 && needs_32_bits && is_strip(block.topology);
  return stored_size == 4 || may_restart ? IndexFormat::uint32 : IndexFormat::uint16;
}

bool admit_output(File& file, json::Value place, std::uint64_t size) {
  if (size <= max_repacked_size) return true;
  file.fields.report(Rule::input_limit, place,
                     fmt::format("with this primitive the output would have {} bytes, and the limit is {} GiB", size,
                                 max_repacked_size >> 30),
                     "split the file, or choose smaller formats");
  return false;
}

bool BlockWriter::write(VertexBlock& block, std::uint32_t count, const Subject& subject) {
  const VertexBufferLayout& buffer = block.layouts[block.slot];
  block.range = {size_, output_size(buffer, count)};
  block.observed.resize(buffer.attributes.size());
  if (!admit_output(file_, subject.value, add(size_, block.range->size))) return false;
  if (block.range->size == 0) return true;

  const auto stride = static_cast<std::size_t>(output_size(buffer, 1));
  std::size_t piece_size = std::max<std::size_t>(piece_bytes / stride, 1);
  views_.trim();
  std::vector<AttributeWriter> writers;
  for (const Feed& feed : count == 0 ? std::span<const Feed>() : block.feeds) {
    std::optional<AttributeWriter> writer =
        AttributeWriter::open(file_, views_, feed.source == none ? nullptr : &block.sources[feed.source],
                              feed.conversion, block.cares[feed.attribute], block.observed[feed.attribute]);
    if (!writer) return false;
    piece_size = std::min(piece_size, writers.emplace_back(std::move(*writer)).piece_size());
  }
  const std::size_t elements = buffer.array_stride == 0 ? 1 : count;
  for (std::size_t done = 0; done < elements; done += piece_size) {
    const std::size_t now = std::min(piece_size, elements - done);
    std::byte* const bytes = append(now * stride);
    if (bytes == nullptr) return false;
    std::fill_n(bytes, now * stride, std::byte{0});
    for (std::size_t index = 0; index < writers.size(); ++index) {
      if (!writers[index].write({bytes + block.feeds[index].offset, stride}, now)) return false;
    }
  }
  return pad();
}

bool BlockWriter::write(IndexBlock& block, std::uint32_t vertex_count, const Subject& subject) {
  views_.trim();
  std::optional<ElementReader> reader = block.source ? ElementReader::open(file_, views_, *block.source) : std::nullopt;
  if (block.source && !reader) return false;
  const std::uint32_t count = reader ? reader->count() : vertex_count;
  const std::uint32_t stored_size = reader ? reader->type().size() : 0;
  Reshaper reshaper(block.mode, block.topology, count);
  block.format = index_format_for(block, stored_size, vertex_count);
  const std::size_t size = size_of(block.format);
  block.range = {size_, reshaper.result_count() * size};
  if (!admit_output(file_, subject.value, size_ + block.range->size)) return false;
  block.count = static_cast<std::uint32_t>(reshaper.result_count());

  std::vector<std::uint32_t> indices;
  std::vector<std::uint32_t> reshaped;
  for (std::size_t done = 0; done < count; done += piece_bytes / 4) {
    const std::size_t now = std::min(piece_bytes / 4, count - done);
    const Input input = reader ? reader->next(now) : Input();
    if (reader && input.bytes == nullptr) return false;
    std::uint32_t highest = 0;
    if (input.stride == size && stored_size == size && is_native(block.mode, block.topology)) {
      std::byte* const bytes = append(now * size);
      if (bytes == nullptr) return false;
      std::copy_n(input.bytes, now * size, bytes);
      highest = size == 2 ? highest_index<std::uint16_t>(bytes, now) : highest_index<std::uint32_t>(bytes, now);
    } else {
      indices.resize(now);
      if (reader) load_indices(input, stored_size, now, indices.data());
      if (!reader) std::iota(indices.begin(), indices.end(), static_cast<std::uint32_t>(done));
      highest = *std::max_element(indices.begin(), indices.end());
      reshaped.clear();
      reshaper.add(indices, reshaped);
      if (!append_indices(reshaped, block.format)) return false;
    }
    block.highest = std::max(block.highest.value_or(0), highest);
  }
  return pad();
}

bool BlockWriter::append_indices(std::span<const std::uint32_t> indices, IndexFormat format) {
  if (indices.empty()) return true;
  std::byte* bytes = append(indices.size() * size_of(format));
  if (bytes == nullptr) return false;
  for (const std::uint32_t index : indices) {
    // Cut to 16 bits, a restart is still one.
    if (format == IndexFormat::uint16) store_little(bytes, static_cast<std::uint16_t>(index));
    if (format == IndexFormat::uint32) store_little(bytes, index);
    bytes += size_of(format);
  }
  return true;
}

/// WebGPU binds and uploads at multiples of 4.
bool BlockWriter::pad() {
  const auto size = static_cast<std::size_t>(align_up(size_, 4) - size_);
  std::byte* const bytes = append(size);
  if (bytes != nullptr) std::fill_n(bytes, size, std::byte{0});
  return bytes != nullptr;
}

std::byte* BlockWriter::append(std::size_t size) {
  if (pending_size_ + size > piece_bytes && !flush()) return nullptr;
  if (pending_.size() <= pending_size_ + size) pending_.resize(std::max(pending_size_ + size, piece_bytes) + 1);
  size_ += size;
  return &pending_[std::exchange(pending_size_, pending_size_ + size)];
}

bool BlockWriter::flush() {
  if (pending_size_ == 0 || (write_ && write_({pending_.data(), std::exchange(pending_size_, 0)}))) return true;
  file_.builder.add(Rule::invalid_value, {}, "the output could not be written");
  return false;
}

}  // namespace vertexlint::detail::gltf
