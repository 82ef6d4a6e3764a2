#include "view_reader.hpp"

#include <fmt/format.h>

namespace vertexlint::detail::gltf {
namespace {

constexpr std::string_view meshopt_modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
constexpr std::string_view meshopt_filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"};

constexpr std::uint64_t max_decoded_at_once = std::uint64_t{512} << 20;

/// At its best, the format spends one byte on four bytes of each of 256 elements.
constexpr std::uint64_t best_meshopt_ratio = 1024;

/// The constraint of the extension that a stream breaks, if any. The decoder takes them for granted.
std::string_view broken_constraint(const MeshoptStream& stream, std::uint64_t plain_size) {
  const std::size_t stride = stream.stride;
  if (multiply(stream.count, stride) != plain_size) return "count times byteStride must be the view's byteLength";
  if (stream.mode != MeshoptMode::attributes) {
    if (stride != 2 && stride != 4) return "the byteStride of indices must be 2 or 4";
    if (stream.filter != MeshoptFilter::none) return "indices cannot have a filter";
    return stream.mode == MeshoptMode::triangles && stream.count % 3 != 0 ? "the count must be a multiple of 3" : "";
  }
  if (stride == 0 || stride % 4 != 0 || stride > 256) return "the byteStride must be a multiple of 4, up to 256";
  if (stream.filter == MeshoptFilter::none || stream.filter == MeshoptFilter::exponential) return {};
  return stride == 8 || (stride == 4 && stream.filter != MeshoptFilter::quaternion)
             ? ""
             : "the filter does not take that byteStride";
}

}  // namespace

ViewReader::ViewReader(File& file, const GltfRepackOptions& options)
    : file_(file),
      decoders_(options.decoders != nullptr ? *options.decoders : MeshDecoders()),
      buffers_(file, options) {}

const std::byte* ViewReader::read(const BufferView& view, std::uint64_t offset, std::size_t size) {
  // A fallback is for loaders with no decoder, so it is often not shipped.
  if (!view.compressed && !(view.meshopt && is_out_of_reach(view.buffer->home)))
    return buffers_.read(*view.buffer, view.offset + offset, size);
  const auto [entry, is_new] = decoded_.try_emplace(view.index);
  if (!is_new || decode_meshopt(view, entry->second)) return entry->second.data() + offset;
  decoded_.erase(entry);
  return nullptr;
}

void ViewReader::trim() {
  constexpr std::uint64_t worth_keeping = std::uint64_t{64} << 20;
  if (held_size_ <= worth_keeping) return;
  decoded_.clear();
  held_size_ = 0;
}

std::optional<MeshoptStream> ViewReader::read_stream(const BufferView& view) {
  json::Fields& fields = file_.fields;
  const auto required = [&](std::string_view key) { return fields.required(view.meshopt, key, "a compressed view"); };
  const auto mode = fields.choice<MeshoptMode>(required("mode"), meshopt_modes);
  const auto filter = view.meshopt["filter"] ? fields.choice<MeshoptFilter>(view.meshopt["filter"], meshopt_filters)
                                             : MeshoptFilter::none;
  const auto count = fields.integer<std::uint32_t>(required("count"));
  const auto stride = fields.integer<std::uint32_t>(required("byteStride"));
  if (!mode || !filter || !count || !stride) return std::nullopt;
  const MeshoptStream stream{*mode, *filter, *count, *stride};
  const std::string_view broken = broken_constraint(stream, view.size);
  if (broken.empty()) return stream;
  report(view.meshopt, view, {Rule::invalid_document, std::string(broken)});
  return std::nullopt;
}

bool ViewReader::decode_meshopt(const BufferView& view, std::vector<std::byte>& plain) {
  const json::Value extension = view.meshopt;
  if (decoders_.meshopt == nullptr) {
    report_no_decoder(extension, "meshoptimizer", "libmeshoptimizer-dev");
    return false;
  }
  json::Fields& fields = file_.fields;
  const std::size_t faults = fields.faults();
  const std::optional<MeshoptStream> stream = read_stream(view);
  const Buffer* buffer = file_.asset->buffer(fields.required(extension, "buffer", "a compressed view"));
  const std::uint64_t offset = fields.integer<std::uint64_t>(extension["byteOffset"]).value_or(0);
  const auto size = fields.integer<std::uint64_t>(fields.required(extension, "byteLength", "a compressed view"));
  if (!stream || buffer == nullptr || !size || fields.faults() != faults) return false;
  if (!file_.asset->fits(extension["byteLength"], offset, *size, *buffer) || !admit_decoded(extension, view.size))
    return false;

  const std::span<const std::byte> compressed = read_compressed(extension, *buffer, offset, *size);
  if (compressed.empty()) return false;
  if (view.size > *size * best_meshopt_ratio) {
    report(extension, view, {Rule::invalid_document, "it is too short for its count"});
    return false;
  }
  if ((held_size_ += view.size) > max_decoded_at_once) {
    fields.report(
        Rule::input_limit, extension,
        fmt::format("one buffer of the output needs more than {} MiB of decoded data", max_decoded_at_once >> 20),
        "split the primitive");
    return false;
  }
  plain.resize(static_cast<std::size_t>(view.size));
  const std::optional<DecodeFault> fault = decoders_.meshopt(*stream, compressed, plain.data());
  if (fault) report(extension, view, *fault);
  return !fault;
}

const BufferView* ViewReader::view_of_draco(json::Value extension) {
  return file_.asset->view(file_.fields.required(extension, "bufferView", "a Draco extension"));
}

std::optional<std::uint32_t> ViewReader::count_draco_vertices(json::Value extension, std::uint64_t declared) {
  const std::uint64_t plausible = 4 * declared + 65536;
  const BufferView* view = view_of_draco(extension);
  if (view == nullptr || (!draco_counts_.contains(view) && read_draco(extension, plausible) == nullptr))
    return std::nullopt;
  return draco_counts_[view];
}

const DracoMesh* ViewReader::read_draco(json::Value extension, std::uint64_t plausible) {
  const BufferView* view = view_of_draco(extension);
  if (view == nullptr) return nullptr;
  if (view == draco_view_) return &draco_;
  if (decoders_.draco == nullptr) {
    report_no_decoder(extension, "Draco", "libdraco-dev");
    return nullptr;
  }
  const std::span<const std::byte> compressed = read_compressed(extension, *view->buffer, view->offset, view->size);
  if (compressed.empty()) return nullptr;
  draco_view_ = nullptr;
  draco_ = {};
  if (const std::optional<DecodeFault> fault = decoders_.draco(compressed, plausible, draco_)) {
    report(extension, *view, *fault);
    return nullptr;
  }
  std::uint64_t size = draco_.indices.size();
  for (const auto& [id, attribute] : draco_.attributes) size += attribute.bytes.size();
  if (!admit_decoded(extension, size)) return nullptr;
  draco_view_ = view;
  draco_counts_[view] = draco_.vertex_count;
  return &draco_;
}

std::span<const std::byte> ViewReader::read_compressed(json::Value extension, const Buffer& buffer,
                                                       std::uint64_t offset, std::uint64_t size) {
  if (size == 0) file_.fields.fault(extension, "the compressed data is empty");
  // The last byte shows that the data is there, before room is made for all of it.
  if (size == 0 || !admit_decoded(extension, size) || buffers_.read(buffer, offset + size - 1, 1) == nullptr) return {};
  const std::byte* bytes = buffers_.read(buffer, offset, static_cast<std::size_t>(size));
  return {bytes, bytes != nullptr ? static_cast<std::size_t>(size) : 0};
}

bool ViewReader::admit_decoded(json::Value extension, std::uint64_t size) {
  decoded_size_ = add(decoded_size_, size);
  if (decoded_size_ <= max_repacked_size) return true;
  file_.fields.report(Rule::input_limit, extension,
                      fmt::format("decoding the compressed data would take more than {} GiB", max_repacked_size >> 30));
  return false;
}

void ViewReader::report_no_decoder(json::Value extension, std::string_view library, std::string_view package) {
  file_.fields.report(
      Rule::gltf_needs_decoding, extension,
      fmt::format("the mesh is compressed, and decoding it needs {}, which this build lacks", library),
      fmt::format("install it (on Debian, {}) and build again; a program must also pass mesh_decoders()", package));
}

void ViewReader::report(json::Value extension, const BufferView& view, const DecodeFault& fault) {
  file_.fields.report(fault.rule, extension,
                      fmt::format("buffer view {} cannot be decoded: {}", view.index, fault.reason));
}

}  // namespace vertexlint::detail::gltf
