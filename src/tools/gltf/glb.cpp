#include "glb.hpp"

#include <fmt/format.h>

#include "vertexlint/gltf.hpp"

namespace vertexlint {
namespace {

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  return detail::read_unsigned(std::as_bytes(std::span(bytes.data(), bytes.size())).subspan(offset).data(), 4);
}

}  // namespace

std::optional<std::size_t> glb_metadata_size(std::string_view start) {
  if (!start.starts_with("glTF")) return std::nullopt;
  const std::size_t chunk = start.size() < glb_header_size ? 0 : word_at(start, 12);
  return glb_header_size + (chunk > max_gltf_json_size ? 0 : chunk);
}

namespace detail::gltf {

std::optional<Container> read_container(std::string_view bytes, std::optional<std::uint64_t> file_size,
                                        ReportBuilder& builder) {
  if (!glb_metadata_size(bytes)) return Container{bytes, file_size ? std::optional<std::uint64_t>(0) : std::nullopt};
  const auto refuse = [&](std::string message, Rule rule = Rule::invalid_document) {
    builder.add(rule, {}, std::move(message));
    return std::nullopt;
  };
  if (bytes.size() < glb_header_size) return refuse("the GLB ends inside its header");
  if (word_at(bytes, 4) != 2)
    return refuse(fmt::format("the GLB has version {}, and only version 2 is read", word_at(bytes, 4)));
  if (bytes.substr(16, 4) != "JSON") return refuse("the first chunk of the GLB is not its JSON");
  const std::size_t size = word_at(bytes, 12);
  if (size > max_gltf_json_size)
    return refuse(fmt::format("the JSON is larger than {} MiB", max_gltf_json_size >> 20), Rule::input_limit);
  const std::uint64_t promised = word_at(bytes, 8);
  const std::uint64_t json_end = glb_header_size + size;
  if (json_end > bytes.size() || json_end > promised) {
    return refuse(fmt::format("the GLB ends inside its JSON chunk of {} bytes", size));
  }
  if (file_size && *file_size < promised) {
    return refuse(
        fmt::format("the GLB is cut short: its header promises {} bytes, but the file has {}", promised, *file_size));
  }
  return Container{bytes.substr(glb_header_size, size), promised - smaller(promised, json_end + chunk_header_size),
                   json_end};
}

std::uint32_t binary_chunk_size(std::string_view header) {
  return header.substr(4, 4) == std::string_view("BIN\0", 4) ? word_at(header, 0) : 0;
}

}  // namespace detail::gltf
}  // namespace vertexlint
