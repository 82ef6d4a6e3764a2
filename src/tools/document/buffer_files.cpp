#include "buffer_files.hpp"

#include <fmt/format.h>

#include <utility>

#include "../../core/text/utf8.hpp"
#include "../../core/text/words.hpp"
#include "shader_store.hpp"
#include "vertexlint/detail/rules/draw_warnings.hpp"

namespace vertexlint::detail {
namespace {

constexpr std::uint32_t indices_per_piece = 32 << 10;

/// A short document can draw any number of ranges of a large file. Those of a repacked mesh do not overlap.
constexpr std::uint64_t max_index_bytes = max_repacked_size;

}  // namespace

void BufferFiles::load(ParsedPipeline& parsed) {
  Pipeline& pipeline = parsed.pipeline;
  if (!options_.buffer_file_size || pipeline.draws.empty()) return;
  std::size_t index = 0;
  for (const json::Value value : parsed.root["draws"]) {
    Draw& draw = pipeline.draws[index++];
    std::size_t slot = 0;
    for (const json::Value bound : value["vertexBuffers"]) find(draw.vertex_buffers[slot++], bound);
    if (File* file = find(draw.index_buffer, value["indexBuffer"]); file != nullptr)
      learn_indices(*file, draw, pipeline.primitive.topology, value["indexBuffer"]["file"]);
  }
}

BufferFiles::File* BufferFiles::find(const BufferBinding& binding, json::Value value) {
  if (binding.file.empty()) return nullptr;
  const auto [entry, is_new] = files_.try_emplace(std::string(binding.file));
  File& file = entry->second;
  if (is_new && binding.file.find('\0') == std::string_view::npos) {
    file.path = path_named_in(document_, binding.file, options_);
    file.size = options_.buffer_file_size(file.path);
  }
  if (file.size == binding.buffer_size) return &file;
  if (std::exchange(file.is_reported, true)) return nullptr;
  if (file.size) {
    fields_.fault(value["bufferSize"],
                  fmt::format("bufferSize is {}, but {} has {}", binding.buffer_size, quote(binding.file),
                              counted(*file.size, "byte")),
                  "bufferSize is the size of the whole file, so the file or the document is out of date");
  } else {
    fields_.fault(value["file"], fmt::format("the buffer file {} is missing", quote(binding.file)),
                  "it must be a regular file, and its name is relative to the document");
  }
  return nullptr;
}

void BufferFiles::learn_indices(File& file, Draw& draw, Topology topology, json::Value value) {
  const BufferBinding& binding = draw.index_buffer;
  if (!options_.read_buffer_file || !is_within_buffer(binding)) return;
  const std::uint32_t size = size_of(draw.index_format);
  const std::uint32_t count = indices_within(draw, saturated);
  if (count == 0 || bytes_read_ > max_index_bytes) return;
  const IndexRun run{&file, binding.offset + std::uint64_t{draw.first_index} * size, count, draw.index_format,
                     is_strip(topology)};

  const auto [entry, is_new] = runs_.try_emplace(run);
  if (is_new) bytes_read_ += std::uint64_t{count} * size;
  if (bytes_read_ > max_index_bytes) {
    return fields_.report(Rule::input_limit, value,
                          fmt::format("the draws read more than {} GiB of indices from files", max_index_bytes >> 30));
  }
  if (is_new) entry->second = read_run(run);
  draw.scanned_indices = entry->second.value_or(IndexExtremes());
  if (!entry->second && !std::exchange(file.is_reported, true))
    fields_.fault(value, fmt::format("the indices in {} cannot be read", quote(binding.file)));
}

std::optional<IndexExtremes> BufferFiles::read_run(const IndexRun& run) {
  const auto [file, offset, count, format, in_strip] = run;
  const std::size_t size = size_of(format);
  IndexExtremes extremes;
  for (std::uint64_t done = 0; done < count; done += indices_per_piece) {
    piece_.resize(static_cast<std::size_t>(smaller(indices_per_piece, count - done)) * size);
    if (!options_.read_buffer_file(file->path, offset + done * size, piece_)) return std::nullopt;
    scan_indices(extremes, piece_, static_cast<std::uint32_t>(done), format, in_strip);
  }
  return extremes;
}

}  // namespace vertexlint::detail
