#pragma once

#include <algorithm>
#include <cstdio>
#include <tuple>
#include <vertexlint/static_wgsl.hpp>

/// Compares what the compiler read with what `read_wgsl` reads, for the programs that static.test.js writes.
namespace same_interface {

namespace vl = vertexlint;

inline auto key(const vl::ShaderVariable& v) {
  return std::tuple(v.name, v.location, v.type, v.interpolation, v.sampling, v.blend_source, v.range.begin,
                    v.range.end);
}

inline auto key(const vl::ShaderMember& m) {
  return std::tuple(m.name, m.offset, m.size, m.align, m.type.scalar, m.type.rows, m.type.columns, m.type.stride,
                    m.runtime_sized);
}

inline auto key(const vl::detail::Origin& origin) { return std::tuple(origin.faults, origin.found, origin.readable); }

template <class Item>
bool same(vl::View<Item> a, vl::View<Item> b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](const Item& x, const Item& y) { return key(x) == key(y); });
}

inline bool same(const vl::EntryPoint& a, const vl::EntryPoint& b) {
  const auto fields = [](const vl::EntryPoint& e) {
    return std::tuple(e.name, e.stage, e.builtin_inputs, e.builtin_outputs, e.clip_distances, e.features,
                      key(e.origin));
  };
  return fields(a) == fields(b) && same(a.inputs, b.inputs) && same(a.outputs, b.outputs);
}

struct Compiled {
  const char* name;
  std::string_view text;
  vl::EntryPoint (*entry_point)(vl::ShaderStage, std::string_view);
  vl::ShaderStruct (*type)(std::string_view);
};

template <const auto& Source>
constexpr Compiled compiled(const char* name) {
  return {name, Source,
          [](vl::ShaderStage stage, std::string_view entry) {
            return stage == vl::ShaderStage::vertex ? vl::static_wgsl<Source>.vertex(entry)
                                                    : vl::static_wgsl<Source>.fragment(entry);
          },
          [](std::string_view type) { return vl::static_wgsl<Source>.type(type); }};
}

/// Prints the name of each shader that differs, and then the number of entry points and structs that were compared.
inline int compare(std::initializer_list<Compiled> shaders) {
  std::size_t compared = 0;
  for (const Compiled& shader : shaders) {
    const vl::ShaderModule module = vl::read_wgsl(shader.text);
    bool equal = same(module.vertex(), shader.entry_point(vl::ShaderStage::vertex, {})) &&
                 same(module.fragment(), shader.entry_point(vl::ShaderStage::fragment, {}));
    for (const vl::EntryPoint& entry : module.entry_points())
      equal = equal && same(entry, shader.entry_point(entry.stage, entry.name));
    for (const vl::ShaderStruct& type : module.structs()) {
      const vl::ShaderStruct other = shader.type(type.name);
      equal =
          equal && type.size == other.size && type.is_element == other.is_element && same(type.members, other.members);
    }
    if (!equal) std::printf("%s differs\n", shader.name);
    compared += module.entry_points().size() + module.structs().size();
  }
  std::printf("%zu\n", compared);
  return 0;
}

}  // namespace same_interface
