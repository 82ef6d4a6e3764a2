#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "../../core/report/builder.hpp"

namespace vertexlint::detail::gltf {

inline constexpr std::size_t chunk_header_size = 8;

/// The parts of a glTF or GLB file.
struct Container {
  std::string_view json{};
  /// The most bytes that a binary chunk can have. It is unset for JSON that may have been taken out of a GLB.
  std::optional<std::uint64_t> binary_room{};
  std::uint64_t binary_header = 0;  ///< In a GLB, where the chunk after the JSON starts.
};

/// Needs only the metadata of a GLB in `bytes`. A fault goes to `builder`.
std::optional<Container> read_container(std::string_view bytes, std::optional<std::uint64_t> file_size,
                                        ReportBuilder& builder);

/// The length in a chunk's header, or 0 if the chunk is not the binary one.
std::uint32_t binary_chunk_size(std::string_view header);

}  // namespace vertexlint::detail::gltf
