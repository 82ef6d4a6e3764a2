#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "../detail/base/arithmetic.hpp"
#include "../detail/base/names.hpp"
#include "format.hpp"
#include "rule.hpp"
#include "view.hpp"

namespace vertexlint {

enum class VertexStepMode : std::uint32_t { vertex, instance };

/// GPUVertexAttribute.
struct VertexAttribute {
  VertexFormat format = VertexFormat::undefined;
  std::uint64_t offset = 0;
  std::uint32_t shader_location = 0;
  std::string_view label{};  ///< Names the attribute in messages, and is compared with the shader's names.
  RuleSet allow{};           ///< Warnings that this attribute earns on purpose.
};

/// GPUVertexBufferLayout. `{}` is a real layout with no attributes, which still needs a bound buffer.
struct VERTEXLINT_DETAIL_POINTER VertexBufferLayout {
  std::uint64_t array_stride = 0;
  VertexStepMode step_mode = VertexStepMode::vertex;
  View<VertexAttribute> attributes{};
  std::string_view label{};
  RuleSet allow{};      ///< Warnings that this buffer or its attributes earn on purpose.
  bool unused = false;  ///< If set, the other members are ignored.
};

/// WebGPU's `null` in a list of layouts.
inline constexpr VertexBufferLayout unused_slot{.unused = true};

/// A pipeline's layouts, by slot: an array, a `std::vector` or a span.
using BufferLayouts = std::span<const VertexBufferLayout>;

namespace detail {

inline constexpr std::string_view step_mode_names[] = {"vertex", "instance"};

/// The attributes that count: none for an unused slot, and none behind a null pointer.
constexpr View<VertexAttribute> attributes_of(const VertexBufferLayout& buffer) {
  return buffer.unused || is_null(buffer.attributes) ? View<VertexAttribute>{} : buffer.attributes;
}

constexpr std::uint64_t end_of(const VertexAttribute& attribute) {
  return add(attribute.offset, info(attribute.format).size);
}

/// The byte at which the last attribute ends.
constexpr std::uint64_t extent_of(const VertexBufferLayout& buffer) {
  std::uint64_t extent = 0;
  for (const VertexAttribute& attribute : attributes_of(buffer)) extent = larger(extent, end_of(attribute));
  return extent;
}

/// The bytes of one element if the attributes were packed.
constexpr std::uint64_t packed_size(const VertexBufferLayout& buffer) {
  std::uint64_t size = 0;
  for (const VertexAttribute& attribute : attributes_of(buffer)) size += info(attribute.format).size;
  return size;
}

/// A type such as `StaticLayout`, which holds its attributes and lends out one layout.
template <class T>
concept HoldsOneLayout = !std::is_same_v<T, VertexBufferLayout> && std::is_convertible_v<const T&, VertexBufferLayout>;

/// A type such as `NamedLayouts`, which lends out a layout for each of a fixed number of slots.
template <class T>
concept HoldsSlots = std::is_same_v<decltype(std::declval<const T&>()[T::size()]), VertexBufferLayout>;

template <class T>
concept HoldsLayouts = HoldsOneLayout<T> || HoldsSlots<T>;

template <std::size_t Slots>
struct LayoutArray {
  VertexBufferLayout layouts[Slots];

  constexpr operator BufferLayouts() const { return {layouts, Slots}; }
};

/// One layout or several, in any of our forms, as a value that converts to `BufferLayouts`. It points into `given`.
template <class Given>
constexpr auto list_of(const Given& given) {
  if constexpr (HoldsSlots<Given>) {
    LayoutArray<Given::size()> list;
    for (std::size_t slot = 0; slot < Given::size(); ++slot) list.layouts[slot] = given[slot];
    return list;
  } else if constexpr (std::is_convertible_v<const Given&, VertexBufferLayout>) {
    return LayoutArray<1>{{given}};
  } else if constexpr (std::is_same_v<Given, std::initializer_list<VertexBufferLayout>>) {
    return BufferLayouts(given.begin(), given.size());
  } else {
    return BufferLayouts(given);
  }
}

}  // namespace detail

constexpr std::string_view name(VertexStepMode mode) { return detail::name_in(detail::step_mode_names, mode); }

/// The bytes that a draw needs bound to read `count` vertices or instances. The last needs no tail padding.
constexpr std::uint64_t required_size(const VertexBufferLayout& buffer, std::uint64_t count) {
  if (count == 0 || buffer.unused) return 0;
  return detail::add(detail::multiply(count - 1, buffer.array_stride), detail::extent_of(buffer));
}

}  // namespace vertexlint
