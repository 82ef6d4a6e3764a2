// Uses the public calls for repacking, and for the real sizes of a mesh's files.
#include <vertexlint/core/input_limits.hpp>
#include <vertexlint/gltf_repack.hpp>
#include <vertexlint/repack.hpp>

#include "../support/testing.hpp"

namespace repack_api {

using namespace vertexlint;  // NOLINT(google-build-using-namespace): the list is easier to read without prefixes.
using std::byte, std::span, std::string, std::uint64_t;

// clang-format off
[[maybe_unused]] void names(BufferLayouts layouts, span<const span<const byte>> source, span<const span<byte>> target) {
  const auto pin = [](const auto&...) {};
  pin(RepackDefault{.name = "", .value = Components{}}, RepackOptions{.defaults = {RepackDefault{}}, .levels = {}},
      ElementRange{.first = uint64_t{1} << 40, .count = uint64_t{1} << 40, .step_mode = VertexStepMode{}},
      Repacker(layouts, layouts).convert(source, target, ElementRange{}), Repacker(layouts, layouts, RepackOptions{}).report().ok(),
      GltfOptions{.instancing = false, .file_size = uint64_t{1} << 40, .buffer_file_size = [](const string&) { return std::optional<uint64_t>(); }},
      GltfRepackOptions{.gltf = GltfOptions{}, .defaults = {RepackDefault{}}, .read = [](const string&, uint64_t, span<byte>) { return false; }, .decoders = mesh_decoders()},
      GltfRepack{.pipelines = {Pipeline{}}, .primitives = {GltfPrimitive{}}, .size = uint64_t{1} << 40, .report = {}},
      repack_gltf(Source{}, [](span<const byte>) { return true; }), repack_gltf(Source{}, {}, GltfRepackOptions{}), max_repacked_size);
  pin(GltfRepackOptions{.decoders = nullptr, .file = string()}, BufferBinding{.unbound = false, .file = ""}, VertexSelection{.instance = 0, .draw = std::size_t{1}},
      DocumentOptions{.buffer_file_size = [](const string&) { return std::optional<uint64_t>(); }, .read_buffer_file = [](const string&, uint64_t, span<byte>) { return false; }});
}
// clang-format on

static_assert(std::is_same_v<decltype(mesh_decoders()), const MeshDecoders*> &&
              std::is_nothrow_move_assignable_v<Repacker>);

}  // namespace repack_api
