#include "storage_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "../../../core/text/utf8.hpp"

namespace vertexlint::detail::gltf {
namespace {

/// glTF allows 252, and WebGPU this much. Beyond it, nearly all of the reading would be of bytes that are skipped.
constexpr std::uint64_t widest_stride = 2048;

/// The starts of the names of extensions that are decoded here, or that hold no geometry.
constexpr std::string_view understood_extensions[] = {"KHR_draco_mesh_compression",
                                                      "EXT_meshopt_compression",
                                                      "KHR_meshopt_compression",
                                                      "KHR_mesh_quantization",
                                                      "EXT_mesh_gpu_instancing",
                                                      "KHR_materials_",
                                                      "KHR_texture_",
                                                      "EXT_texture_",
                                                      "KHR_lights_",
                                                      "EXT_lights_",
                                                      "KHR_animation_",
                                                      "KHR_node_"};

}  // namespace

StorageCheck::StorageCheck(File& file) : file_(file) {
  for (const json::Value extension : file.root()["extensionsRequired"]) {
    const std::string_view name = extension.is(json::Type::string) ? extension.string() : "";
    const auto is_it = [&](std::string_view start) { return name.starts_with(start); };
    if (std::none_of(std::begin(understood_extensions), std::end(understood_extensions), is_it))
      unknown_extensions_.insert(name);
  }
  for (const json::Value accessor : file.root()["accessors"]) {
    if (accessor["bufferView"].is(json::Type::number)) ++accessors_by_view_[accessor["bufferView"].integer().magnitude];
  }
}

std::string_view StorageCheck::extension_that_holds(const Accessor& accessor) const {
  if (unknown_extensions_.empty()) return {};
  // Without a view the values are zeros, unless an extension has the real ones.
  if (accessor.view == nullptr && !accessor.sparse) return *unknown_extensions_.begin();
  const bool has_view = accessor.view != nullptr;
  for (const json::Value owner : {accessor.value, has_view ? accessor.view->value : json::Value(),
                                  has_view ? accessor.view->buffer->value : json::Value()}) {
    for (const json::Value extension :
         owner["extensions"].is(json::Type::object) ? owner["extensions"] : json::Value()) {
      if (unknown_extensions_.contains(extension.key().string())) return extension.key().string();
    }
  }
  return {};
}

bool StorageCheck::fits_only_padded(const Accessor& accessor) const {
  const auto users = accessors_by_view_.find(accessor.view->index);
  if (accessor.view->stride || accessor.count == 0 || (users != accessors_by_view_.end() && users->second > 1))
    return false;
  const std::uint64_t padded = align_up(accessor.packed_stride(), 4);
  const std::uint64_t room = accessor.view->size - accessor.offset;
  return room > align_up(accessor.count * accessor.packed_stride(), 4) &&
         room >= (accessor.count - 1) * padded + accessor.extent() && room <= accessor.count * padded;
}

void StorageCheck::check(const Subject& subject, const Accessor& accessor, std::string_view label,
                         json::Value reference) {
  const auto refuse = [&](Rule rule, std::string message, std::string help) {
    const Fault fault{rule, Flaw::unreadable_bytes, reference, accessor.value, {message}};
    file_.faults.add(subject, fault, [&] { return Words{std::move(message), std::move(help)}; });
  };
  if (const std::string_view extension = extension_that_holds(accessor); !extension.empty()) {
    refuse(Rule::gltf_needs_decoding,
           fmt::format("{} is held by the required extension {}, which vertexlint cannot decode", quote(label),
                       quote(extension)),
           "export the mesh without it");
  } else if (accessor.view != nullptr && accessor.stride() > widest_stride) {
    refuse(Rule::invalid_document,
           fmt::format("{} has a byteStride of {}, but glTF allows at most 252", quote(label), accessor.stride()),
           "export the mesh again");
  } else if (accessor.view != nullptr && label != "indices" && fits_only_padded(accessor)) {
    const std::uint64_t padded = align_up(accessor.packed_stride(), 4);
    refuse(Rule::invalid_document,
           fmt::format(
               "the buffer view of {} has no byteStride, but its length fits only elements that are padded to {} bytes",
               quote(label), padded),
           fmt::format("give it a byteStride of {}", padded));
  }
}

}  // namespace vertexlint::detail::gltf
