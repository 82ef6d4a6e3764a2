#pragma once

#include <cstddef>
#include <cstdint>

#include "vertexlint/decode.hpp"

/// Converts one attribute of many elements. The callers have checked every size.
namespace vertexlint::detail {

/// How the values of an attribute are stored: as a vertex format, or in one of the further ways that glTF has.
struct ElementType {
  Encoding encoding{};
  std::uint32_t component_size = 0;  ///< 1, 2, 4 or 8.
  std::uint32_t components = 0;
  VertexFormat special = VertexFormat::undefined;  ///< Set if the components are bit-packed or out of order.

  std::uint32_t size() const { return component_size * components; }
  friend bool operator==(const ElementType&, const ElementType&) = default;
};

ElementType element_type(VertexFormat format);

/// Whether values of one encoding can be given a format. Only a shader can say how a float should become an integer.
bool can_convert(Encoding from, VertexFormat to);

/// Elements that lie `stride` bytes apart. With a stride of 0, all are the same one.
template <class Byte>
struct Strided {
  Byte* bytes = nullptr;
  std::size_t stride = 0;

  Byte* at(std::size_t index) const { return bytes + index * stride; }
  Strided from(std::size_t index) const { return {at(index), stride}; }
};
using Input = Strided<const std::byte>;
using Output = Strided<std::byte>;

/// The components that did not fit their format.
struct Losses {
  std::uint64_t count = 0;
  double worst = 0;
  double excess = 0;  ///< How far `worst` is from what it became. It is 0 for a NaN.

  bool has_nan = false;

  void add(const Losses& more) {
    has_nan = has_nan || more.has_nan;
    if (more.count != 0 && (count == 0 || more.excess > excess)) {
      worst = more.worst;
      excess = more.excess;
    }
    count += more.count;
  }
};

/// Where the values of an attribute come from.
struct Conversion {
  ElementType from{};  ///< With no components, `fill` is the whole value and no input is read.
  VertexFormat to{};
  Components fill{0, 0, 0, 1};
};

void convert(const Conversion& conversion, Input input, Output output, std::size_t count, Losses& losses);

/// Sets the components that `type` has, and leaves the others.
void read_values(const ElementType& type, Input input, std::span<Components> values);

/// Copies `size` bytes of each element.
void copy_elements(std::size_t size, Input input, Output output, std::size_t count);

}  // namespace vertexlint::detail
