#pragma once

#include <cstddef>
#include <cstdint>

namespace vertexlint {

/// Past these sizes the answer is `input-limit`, so a caller need not read more than one byte beyond them.
inline constexpr std::size_t max_text_size = std::size_t{16} << 20;  ///< A document, or a shader module.
inline constexpr std::size_t max_gltf_json_size = std::size_t{256} << 20;
/// The output of repacking one mesh, and also what its compressed data may decode to.
inline constexpr std::uint64_t max_repacked_size = std::uint64_t{2} << 30;

namespace detail {

inline constexpr std::size_t max_nesting = 128;
/// Of a shader module, counting the members of its structs too.
inline constexpr std::size_t max_declarations = 250'000;
inline constexpr std::size_t max_diagnostics = 200;
/// The pipelines or draws that a reader hands back. A check alone keeps none, and has no such limit.
inline constexpr std::size_t max_kept = 100'000;

}  // namespace detail
}  // namespace vertexlint
