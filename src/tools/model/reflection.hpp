#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vertexlint/core/shader.hpp"

/// A module's structs and resources as the writers list them. A number that cannot be evaluated is unset.
namespace vertexlint::detail {

struct ReflectedMember {
  std::string_view name;
  std::string type;
  std::optional<std::uint64_t> offset;
  std::optional<std::uint64_t> size;
  std::optional<std::uint64_t> align;
};

struct ReflectedStruct {
  std::string_view name;
  std::optional<std::uint64_t> size;
  std::optional<std::uint64_t> align;
  bool has_locations;
  std::vector<ReflectedMember> members{};
};

struct ReflectedResource {
  std::string_view name;
  std::string type;
  std::optional<std::uint64_t> group;
  std::optional<std::uint64_t> binding;
  std::optional<std::uint64_t> min_binding_size;
};

/// The host-shareable ones, in source order.
std::vector<ReflectedStruct> reflect_structs(const ModuleData& module);

std::vector<ReflectedResource> reflect_resources(const ModuleData& module);

/// The resources that an entry point of `module` uses. Unset if following its calls is past the limit.
std::optional<std::vector<std::string_view>> reflect_uses(const ModuleData& module, const EntryPoint& entry);

}  // namespace vertexlint::detail
