#include <algorithm>
#include <array>
#include <limits>

#include "vertexlint/core/device.hpp"

namespace vertexlint {
namespace {

/// WebGPU's limits that no rule depends on.
constexpr std::string_view unused_limits[] = {
    "maxTextureDimension1D",           "maxTextureDimension2D",           "maxTextureDimension3D",
    "maxTextureArrayLayers",           "maxUniformBufferBindingSize",     "maxStorageBufferBindingSize",
    "minUniformBufferOffsetAlignment", "minStorageBufferOffsetAlignment", "maxComputeWorkgroupsPerDimension"};

constexpr std::size_t used_limit_count = [] {
  std::size_t count = 0;
  detail::for_each_limit([&](std::string_view /*name*/, auto /*member*/) { ++count; });
  return count;
}();

constexpr auto every_limit = [] {
  std::array<std::string_view, used_limit_count + std::size(unused_limits)> names{};
  auto* next = names.data();
  detail::for_each_limit([&](std::string_view name, auto /*member*/) { *next++ = name; });
  std::copy(std::begin(unused_limits), std::end(unused_limits), next);
  return names;
}();

}  // namespace

std::span<const std::string_view> limit_names() { return every_limit; }

bool set_limit(Limits& limits, std::string_view name, std::uint64_t value) {
  detail::for_each_limit([&]<class Number>(std::string_view candidate, std::optional<Number> Limits::*member) {
    if (candidate != name) return;
    limits.*member = static_cast<Number>(std::min<std::uint64_t>(value, std::numeric_limits<Number>::max()));
  });
  return std::find(every_limit.begin(), every_limit.end(), name) != every_limit.end();
}

}  // namespace vertexlint
