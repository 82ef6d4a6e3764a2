#pragma once

#include <vertexlint/gltf_repack.hpp>

#include "../support/testing.hpp"

/// Builds glTF files with real bytes, repacks them, and reads the result back through its pipelines.
namespace scenes {

using Numbers = std::vector<double>;
using Indices = std::vector<std::uint32_t>;

enum Code : std::uint32_t { i8 = 5120, u8, i16, u16, i32, u32, f32, f64 = 5130 };

struct Repacked : vl::GltfRepack {
  std::string bytes{};

  const vl::Pipeline& pipeline(std::size_t primitive = 0) const {
    INFO(report);
    REQUIRE(primitive < primitives.size());
    return pipelines.at(primitives[primitive].pipeline.value());
  }
  const vl::Draw& draw(std::size_t primitive = 0) const {
    return pipeline(primitive).draws[primitives[primitive].draw];
  }
  std::span<const std::byte> range(const vl::BufferBinding& binding) const {
    REQUIRE(binding.buffer_size == bytes.size());
    return std::as_bytes(std::span(bytes)).subspan(binding.offset, binding.size.value());
  }

  /// Each slot as "|stride", and then "label:format@location" for its attributes.
  std::string layout(std::size_t primitive = 0) const {
    std::string text;
    for (const vl::VertexBufferLayout& buffer : pipeline(primitive).buffers) {
      text += fmt::format("|{}", buffer.array_stride);
      for (const auto& at : buffer.attributes)
        text += fmt::format(" {}:{}@{}", at.label, vl::name(at.format), at.shader_location);
    }
    return text;
  }

  /// The first `components` of each element of an attribute, as a shader gets them.
  Numbers values(std::string_view label, std::size_t components, std::size_t primitive = 0) const {
    Numbers numbers;
    const vl::Layouts& buffers = pipeline(primitive).buffers;
    for (std::size_t slot = 0; slot < buffers.size(); ++slot) {
      for (const vl::VertexAttribute& attribute : buffers[slot].attributes) {
        if (attribute.label != label) continue;
        const auto bound = range(draw(primitive).vertex_buffers[slot]);
        const std::uint64_t stride = buffers[slot].array_stride;
        for (std::uint64_t at = attribute.offset; at < bound.size(); at += stride == 0 ? bound.size() : stride) {
          const vl::Components value = vl::decode(attribute.format, bound.subspan(at)).value();
          numbers.insert(numbers.end(), value.data(), value.data() + components);
        }
      }
    }
    return numbers;
  }

  Indices indices(std::size_t primitive = 0) const {
    const vl::Draw& call = draw(primitive);
    const Format format = call.index_format == vl::IndexFormat::uint16 ? Format::uint16 : Format::uint32;
    const auto bound = call.index_count ? range(call.index_buffer) : std::span<const std::byte>();
    Indices list(call.index_count.value_or(call.vertex_count));
    for (std::uint32_t at = 0; at < list.size(); ++at)
      list[at] =
          call.index_count
              ? static_cast<std::uint32_t>(vl::decode(format, bound.subspan(at * vl::info(format).size)).value()[0])
              : at;
    return list;
  }
};

/// Whatever comes back must pass every check.
inline Repacked repack_text(vl::Source source, const vl::GltfRepackOptions& options = {}) {
  std::string bytes;
  const auto write = [&](std::span<const std::byte> piece) {
    bytes.append(reinterpret_cast<const char*>(piece.data()), piece.size());
    return true;
  };
  Repacked result{vl::repack_gltf(source, write, options)};
  result.bytes = std::move(bytes);
  if (result.report.ok()) REQUIRE(result.size == result.bytes.size());
  for (const vl::Pipeline& pipeline : result.pipelines) {
    vl::Options check = vl::options_of(pipeline);
    if (options.gltf.shader) check.shader = options.gltf.shader;
    REQUIRE(rules_in(vl::validate(pipeline.buffers, check)).empty());
  }
  return result;
}

/// A file with one mesh, whose buffer is "lod/a.bin".
class Scene {
 public:
  template <class Number>
  std::size_t view(const std::vector<Number>& numbers) {
    json["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", numbers.size() * sizeof(Number)}});
    binary.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number));
    json["buffers"][0]["byteLength"] = binary.size();
    return json["bufferViews"].size() - 1;
  }
  /// `more` holds further members, or others in place of the usual.
  std::size_t accessor(Code code, std::string_view type, std::size_t count, const Json& more = Json::object()) {
    json["accessors"].push_back({{"componentType", code}, {"type", type}, {"count", count}});
    json["accessors"].back().update(more);
    return json["accessors"].size() - 1;
  }
  template <class Number>
  std::size_t packed(Code code, std::size_t components, const std::vector<Number>& numbers, bool normalized = false) {
    return accessor(code, components == 1 ? "SCALAR" : fmt::format("VEC{}", components), numbers.size() / components,
                    {{"bufferView", view(numbers)}, {"normalized", normalized}});
  }
  Json& primitive(std::size_t index = 0) { return json["meshes"][0]["primitives"][index]; }
  Json& attribute(const char* semantic, std::size_t index = 0) { return primitive(index)["attributes"][semantic]; }

  Repacked repack(vl::GltfRepackOptions options = {}) const {
    options.gltf.buffer_file_size = [&](const std::string& path) {
      return path == "lod/a.bin" ? std::optional(binary.size()) : std::nullopt;
    };
    options.read = [&](const std::string& path, std::uint64_t offset, std::span<std::byte> bytes) {
      REQUIRE((path == "lod/a.bin" && offset + bytes.size() <= binary.size()));
      binary.copy(reinterpret_cast<char*>(bytes.data()), bytes.size(), offset);
      return true;
    };
    return repack_text({"lod/a.gltf", json.dump()}, options);
  }
  std::string rules(const vl::GltfRepackOptions& options = {}) const { return rules_in(repack(options).report); }
  Scene with(const char* pointer, const Json& value) const {
    Scene changed = *this;
    changed.json[Json::json_pointer(pointer)] = value;
    return changed;
  }

  Json json = Json::parse(R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "a.bin", "byteLength": 0}]})");
  std::string binary;
};

inline Scene triangle() {
  Scene scene;
  scene.attribute("POSITION") = scene.packed<float>(f32, 3, {0, 0, 0, 1, 0, 0, 0, 1, 2});
  return scene;
}

inline vl::GltfRepackOptions for_pipeline(std::initializer_list<vl::VertexBufferLayout> buffers,
                                          vl::PrimitiveState state = {}) {
  return {.gltf = {.pipeline = vl::Pipeline{.buffers = vl::Layouts(buffers), .primitive = state}}};
}

}  // namespace scenes
