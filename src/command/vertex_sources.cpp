#include "vertex_sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <tuple>

#include "../core/text/utf8.hpp"

namespace vertexlint::command {
namespace {

namespace fs = std::filesystem;

View<BufferBinding> bindings_of(const Pipeline& pipeline, std::size_t draw) {
  return draw < pipeline.draws.size() ? pipeline.draws[draw].vertex_buffers : View<BufferBinding>();
}

bool is_read(const VertexBufferLayout& buffer) { return !buffer.unused && !buffer.attributes.empty(); }

/// By slot, the path that `--buffer` gives it.
std::vector<std::string> paths_by_slot(const Arguments& arguments, BufferLayouts buffers) {
  std::vector<std::string> paths(buffers.size());
  std::size_t next = 0;
  for (const std::string& argument : arguments.buffers) {
    while (next < buffers.size() && !is_read(buffers[next])) ++next;
    std::size_t stated = 0;
    const auto [end, error] = std::from_chars(argument.data(), argument.data() + argument.size(), stated);
    const bool has_slot = error == std::errc() && *end == '=';
    const std::size_t slot = has_slot ? stated : next;
    if (slot >= buffers.size())
      throw Failure(fmt::format("the layout has no slot {} for {}", slot, detail::quote(argument)));
    paths[slot] = has_slot ? std::string(end + 1) : argument;
    next = slot + 1;
  }
  return paths;
}

/// The part of a stream of bytes that one slot is read from.
struct Window {
  std::uint64_t begin = 0;
  std::vector<std::byte> bytes{};

  std::uint64_t end() const { return begin + bytes.size(); }

  void cover(std::uint64_t offset, std::size_t size) {
    const std::uint64_t last = bytes.empty() ? offset + size : std::max(end(), offset + size);
    begin = bytes.empty() ? offset : std::min(begin, offset);
    bytes.resize(static_cast<std::size_t>(last - begin));
  }

  void take(std::uint64_t offset, std::span<const std::byte> piece) {
    const std::uint64_t from = std::max(begin, offset);
    const std::uint64_t to = std::min(end(), offset + piece.size());
    if (from < to) std::copy_n(piece.data() + (from - offset), to - from, bytes.data() + (from - begin));
  }
};

}  // namespace

bool names_files(const Pipeline& pipeline, std::size_t draw) {
  const View<BufferBinding> bindings = bindings_of(pipeline, draw);
  return std::any_of(bindings.begin(), bindings.end(), [](const BufferBinding& bound) { return !bound.file.empty(); });
}

Vertices vertices_of_files(const Pipeline& pipeline, const VertexSelection& selection, const Input& document,
                           const Arguments& arguments, const Workspace& workspace) {
  std::vector<std::string> paths = paths_by_slot(arguments, pipeline.buffers);
  std::vector<SlotBuffer> buffers(paths.size());
  for (const auto& [slot, offset] : arguments.offsets) {
    if (slot >= paths.size())
      throw Failure(fmt::format("--offset names slot {}, which the layout does not have", slot));
    buffers[slot].offset = offset;
  }
  const View<BufferBinding> bindings = bindings_of(pipeline, selection.draw);
  for (std::size_t slot = 0; slot < paths.size(); ++slot) {
    std::string& path = paths[slot];
    if (path.empty() && !is_read(pipeline.buffers[slot])) continue;
    if (path.empty() && slot < bindings.size() && !bindings[slot].file.empty()) {
      path = (fs::path(document.name).parent_path() / bindings[slot].file).generic_string();
      // The document's report has said so if this file is not there.
      buffers[slot].size = size_of_file(path).value_or(0);
      continue;
    }
    if (path.empty()) throw Failure(fmt::format("slot {0} has no file; give one with --buffer {0}=FILE", slot));
    workspace.depend_on(path);
    std::error_code error;
    buffers[slot].size = fs::file_size(path, error);
    if (error || !std::ifstream(path)) fail_on("open", path, error ? error.message() : "it cannot be read");
  }
  RangeReader reader;
  const auto read = [&](std::size_t slot, std::uint64_t offset, std::span<std::byte> bytes) {
    return reader.read(paths[slot], offset, bytes);
  };
  return decode_vertices(pipeline, buffers, read, selection);
}

Document repacked_pipelines(const Input& mesh, const Workspace& workspace) {
  RangeReader reader;
  const auto discard = [](std::span<const std::byte> /*bytes*/) { return true; };
  GltfRepack repacked = repack_gltf(mesh.source(), discard, workspace.repack_options(mesh, reader));
  return workspace.choose_pipelines(mesh, {std::move(repacked.pipelines), std::move(repacked.report)});
}

Vertices vertices_of_mesh(const Pipeline& pipeline, const VertexSelection& selection, const Input& mesh,
                          const Workspace& workspace) {
  std::vector<SlotBuffer> buffers;
  for (const BufferBinding& bound : bindings_of(pipeline, selection.draw)) buffers.push_back({bound.buffer_size});
  std::vector<Window> windows(buffers.size());
  std::uint64_t end = 0;
  const auto measure = [&](std::size_t slot, std::uint64_t offset, std::span<std::byte> bytes) {
    windows[slot].cover(offset, bytes.size());
    end = std::max(end, windows[slot].end());
    return false;
  };
  std::ignore = decode_vertices(pipeline, buffers, measure, selection);

  RangeReader reader;
  std::uint64_t written = 0;
  const auto keep = [&](std::span<const std::byte> piece) {
    for (Window& window : windows) window.take(written, piece);
    written += piece.size();
    return written < end;
  };
  std::ignore = repack_gltf(mesh.source(), keep, workspace.repack_options(mesh, reader));
  if (written < end) fail_on("decode", mesh.name, "it has changed while it was read");

  const auto read = [&](std::size_t slot, std::uint64_t offset, std::span<std::byte> bytes) {
    std::copy_n(windows[slot].bytes.data() + (offset - windows[slot].begin), bytes.size(), bytes.begin());
    return true;
  };
  return decode_vertices(pipeline, buffers, read, selection);
}

}  // namespace vertexlint::command
