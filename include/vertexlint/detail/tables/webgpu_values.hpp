#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

#include "../../format.hpp"

/// The generations of webgpu.h number their enumerators differently, and each lacks some. So everything here is a
/// template that looks a name up in whichever header the user included.
namespace vertexlint::detail::webgpu {

/// By `VertexFormat`, the header's number for it.
template <class Format>
constexpr auto format_numbers() {
  std::array<std::optional<std::uint32_t>, std::size(all_formats) + 1> numbers{};
#define VERTEXLINT_DETAIL_FORMAT(ours, theirs)                         \
  if constexpr (requires { Format::WGPUVertexFormat_##theirs; }) {     \
    numbers[static_cast<std::size_t>(VertexFormat::ours)] =            \
        static_cast<std::uint32_t>(Format::WGPUVertexFormat_##theirs); \
  }
  VERTEXLINT_DETAIL_FORMAT(uint8, Uint8)
  VERTEXLINT_DETAIL_FORMAT(uint8x2, Uint8x2)
  VERTEXLINT_DETAIL_FORMAT(uint8x4, Uint8x4)
  VERTEXLINT_DETAIL_FORMAT(sint8, Sint8)
  VERTEXLINT_DETAIL_FORMAT(sint8x2, Sint8x2)
  VERTEXLINT_DETAIL_FORMAT(sint8x4, Sint8x4)
  VERTEXLINT_DETAIL_FORMAT(unorm8, Unorm8)
  VERTEXLINT_DETAIL_FORMAT(unorm8x2, Unorm8x2)
  VERTEXLINT_DETAIL_FORMAT(unorm8x4, Unorm8x4)
  VERTEXLINT_DETAIL_FORMAT(snorm8, Snorm8)
  VERTEXLINT_DETAIL_FORMAT(snorm8x2, Snorm8x2)
  VERTEXLINT_DETAIL_FORMAT(snorm8x4, Snorm8x4)
  VERTEXLINT_DETAIL_FORMAT(uint16, Uint16)
  VERTEXLINT_DETAIL_FORMAT(uint16x2, Uint16x2)
  VERTEXLINT_DETAIL_FORMAT(uint16x4, Uint16x4)
  VERTEXLINT_DETAIL_FORMAT(sint16, Sint16)
  VERTEXLINT_DETAIL_FORMAT(sint16x2, Sint16x2)
  VERTEXLINT_DETAIL_FORMAT(sint16x4, Sint16x4)
  VERTEXLINT_DETAIL_FORMAT(unorm16, Unorm16)
  VERTEXLINT_DETAIL_FORMAT(unorm16x2, Unorm16x2)
  VERTEXLINT_DETAIL_FORMAT(unorm16x4, Unorm16x4)
  VERTEXLINT_DETAIL_FORMAT(snorm16, Snorm16)
  VERTEXLINT_DETAIL_FORMAT(snorm16x2, Snorm16x2)
  VERTEXLINT_DETAIL_FORMAT(snorm16x4, Snorm16x4)
  VERTEXLINT_DETAIL_FORMAT(float16, Float16)
  VERTEXLINT_DETAIL_FORMAT(float16x2, Float16x2)
  VERTEXLINT_DETAIL_FORMAT(float16x4, Float16x4)
  VERTEXLINT_DETAIL_FORMAT(float32, Float32)
  VERTEXLINT_DETAIL_FORMAT(float32x2, Float32x2)
  VERTEXLINT_DETAIL_FORMAT(float32x3, Float32x3)
  VERTEXLINT_DETAIL_FORMAT(float32x4, Float32x4)
  VERTEXLINT_DETAIL_FORMAT(uint32, Uint32)
  VERTEXLINT_DETAIL_FORMAT(uint32x2, Uint32x2)
  VERTEXLINT_DETAIL_FORMAT(uint32x3, Uint32x3)
  VERTEXLINT_DETAIL_FORMAT(uint32x4, Uint32x4)
  VERTEXLINT_DETAIL_FORMAT(sint32, Sint32)
  VERTEXLINT_DETAIL_FORMAT(sint32x2, Sint32x2)
  VERTEXLINT_DETAIL_FORMAT(sint32x3, Sint32x3)
  VERTEXLINT_DETAIL_FORMAT(sint32x4, Sint32x4)
  VERTEXLINT_DETAIL_FORMAT(unorm10_10_10_2, Unorm10_10_10_2)
  VERTEXLINT_DETAIL_FORMAT(unorm8x4_bgra, Unorm8x4BGRA)
  VERTEXLINT_DETAIL_FORMAT(snorm10_10_10_2, Snorm10_10_10_2)
#undef VERTEXLINT_DETAIL_FORMAT
  return numbers;
}

template <class Format>
inline constexpr auto format_table = format_numbers<Format>();

/// C code may have stored a number that C++ may not load as the enum.
template <class Enum>
std::uint32_t number_of(const Enum& value) {
  std::uint32_t number = 0;
  static_assert(sizeof(value) == sizeof(number));
  std::memcpy(&number, &value, sizeof(number));
  return number;
}

template <class Format>
VertexFormat format_of(const Format& format) {
  for (const FormatInfo& known : all_formats) {
    if (format_table<Format>[static_cast<std::size_t>(known.format)] == number_of(format)) return known.format;
  }
  return VertexFormat::undefined;
}

template <class Mode>
constexpr std::optional<std::uint32_t> undefined_mode() {
  if constexpr (requires { Mode::WGPUVertexStepMode_Undefined; }) return Mode::WGPUVertexStepMode_Undefined;
  return std::nullopt;
}

/// What marks a slot with no attributes as unused. The oldest header has nothing.
template <class Mode>
constexpr std::optional<std::uint32_t> unused_mode() {
  if constexpr (requires { Mode::WGPUVertexStepMode_VertexBufferNotUsed; })
    return Mode::WGPUVertexStepMode_VertexBufferNotUsed;
  return undefined_mode<Mode>();
}

inline std::optional<std::string_view> text_of(const char* text) {
  return text != nullptr ? std::optional<std::string_view>(text) : std::nullopt;
}

/// A length of `WGPU_STRLEN` means that a NUL ends the text. Only with that length does a null pointer mean no text.
template <class StringView>
requires requires(StringView view) { view.length; }
std::optional<std::string_view> text_of(const StringView& view) {
  if (view.length == ~std::size_t{0}) return text_of(view.data);

  return view.data == nullptr ? std::string_view() : std::string_view(view.data, view.length);
}

}  // namespace vertexlint::detail::webgpu
