#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>

/// Numbers as WebGPU and glTF store them on every machine, at any alignment.
namespace vertexlint::detail {

template <class Number>
Number load_little(const std::byte* bytes) {
  Number number;
  if constexpr (std::endian::native == std::endian::little) {
    std::memcpy(&number, bytes, sizeof number);
  } else {
    std::reverse_copy(bytes, bytes + sizeof number, reinterpret_cast<std::byte*>(&number));
  }
  return number;
}

template <class Number>
void store_little(std::byte* bytes, Number number) {
  std::memcpy(bytes, &number, sizeof number);
  if constexpr (std::endian::native != std::endian::little) std::reverse(bytes, bytes + sizeof number);
}

}  // namespace vertexlint::detail
