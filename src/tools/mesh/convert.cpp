#include "convert.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <span>
#include <type_traits>

#include "encode.hpp"
#include "little_endian.hpp"

namespace vertexlint::detail {
namespace {

/// With the size a constant, each copy is one or two moves.
template <std::size_t Size>
void copy_each(Input input, Output output, std::size_t count) {
  for (std::size_t index = 0; index < count; ++index) std::memcpy(output.at(index), input.at(index), Size);
}

template <class Read>
void read_each(const ElementType& type, Input input, std::span<Components> values, Read read_one) {
  for (std::size_t index = 0; index < values.size(); ++index) {
    for (std::size_t component = 0; component < type.components; ++component)
      values[index][component] = read_one(input.at(index) + component * type.component_size);
  }
}

template <class Integer>
void read_integers(const ElementType& type, Input input, std::span<Components> values) {
  if (type.encoding == Encoding::uint || type.encoding == Encoding::sint)
    return read_each(type, input, values, [](const std::byte* bytes) { return load_little<Integer>(bytes); });
  read_each(type, input, values, [](const std::byte* bytes) {
    return std::max(load_little<Integer>(bytes) / static_cast<double>(std::numeric_limits<Integer>::max()), -1.0);
  });
}

template <class Unsigned>
void read_either_sign(const ElementType& type, Input input, std::span<Components> values) {
  if (type.encoding == Encoding::uint || type.encoding == Encoding::unorm)
    return read_integers<Unsigned>(type, input, values);
  read_integers<std::make_signed_t<Unsigned>>(type, input, values);
}

}  // namespace

// What meshes rarely hold is left to `decode`.
void read_values(const ElementType& type, Input input, std::span<Components> values) {
  if (type.special != VertexFormat::undefined) {
    for (std::size_t index = 0; index < values.size(); ++index)
      values[index] = *decode(type.special, {input.at(index), type.size()});
  } else if (type.encoding != Encoding::floating) {
    if (type.component_size == 1) read_either_sign<std::uint8_t>(type, input, values);
    if (type.component_size == 2) read_either_sign<std::uint16_t>(type, input, values);
    if (type.component_size == 4) read_either_sign<std::uint32_t>(type, input, values);
  } else if (type.component_size == 2) {
    read_each(type, input, values, [](const std::byte* bytes) {
      return (*decode(VertexFormat::float16, {bytes, 2}))[0];
    });
  } else if (type.component_size == 4) {
    read_each(type, input, values, [](const std::byte* bytes) { return load_little<float>(bytes); });
  } else {
    read_each(type, input, values, [](const std::byte* bytes) { return load_little<double>(bytes); });
  }
}

namespace {

/// Any type to any format, by way of doubles.
void convert_by_value(const Conversion& conversion, Input input, Output output, std::size_t count, Losses& losses) {
  constexpr std::size_t at_once = 128;
  Components storage[at_once];
  std::fill_n(storage, std::min(count, at_once), conversion.fill);
  for (std::size_t first = 0; first < count; first += at_once) {
    const std::span<Components> values(storage, std::min(at_once, count - first));
    if (conversion.from.components != 0) read_values(conversion.from, input.from(first), values);
    encode(conversion.to, values, output.from(first), losses);
  }
}

/// Writes the components of each element from `kept` on, which the source lacks.
void write_fill(const Conversion& conversion, std::size_t kept, Output output, std::size_t count) {
  const ElementType to = element_type(conversion.to);
  if (kept == to.components) return;
  std::byte element[16];
  Losses ignored;
  encode(conversion.to, {&conversion.fill, 1}, {element, 0}, ignored);
  const std::size_t start = kept * to.component_size;
  copy_elements(to.size() - start, {element + start, 0}, {output.bytes + start, output.stride}, count);
}

/// Quantises 32-bit floats, a batch at a time.
void convert_floats(const Conversion& conversion, BatchEncoder encoder, Input input, Output output, std::size_t count,
                    Losses& losses) {
  const ElementType to = element_type(conversion.to);
  const std::size_t kept = std::min(conversion.from.components, to.components);
  const std::size_t at_once = batch_size / kept;
  std::byte floats[4 * batch_size]{};
  std::byte components[2 * batch_size];
  for (std::size_t first = 0; first < count; first += at_once) {
    const std::size_t now = std::min(at_once, count - first);
    const bool is_packed_batch = now == at_once && input.stride == 4 * kept;
    if (!is_packed_batch) copy_elements(4 * kept, input.from(first), {floats, 4 * kept}, now);
    if (encoder(is_packed_batch ? input.at(first) : floats, components)) {
      copy_elements(kept * to.component_size, {components, kept * to.component_size}, output.from(first), now);
    } else {
      convert_by_value(conversion, input.from(first), output.from(first), now, losses);
    }
  }
  write_fill(conversion, kept, output, count);
}

}  // namespace

ElementType element_type(VertexFormat format) {
  const FormatInfo& about = info(format);
  const bool is_special = is_bit_packed(format) || format == VertexFormat::unorm8x4_bgra;
  return {about.encoding, component_size(about), about.components, is_special ? format : VertexFormat::undefined};
}

bool can_convert(Encoding from, VertexFormat to) {
  return info(to).family() == Family::floating || from == Encoding::uint || from == Encoding::sint;
}

void copy_elements(std::size_t size, Input input, Output output, std::size_t count) {
  if (input.stride == size && output.stride == size) {
    std::copy_n(input.bytes, size * count, output.bytes);
    return;
  }
  switch (size) {
    case 1: return copy_each<1>(input, output, count);
    case 2: return copy_each<2>(input, output, count);
    case 3: return copy_each<3>(input, output, count);
    case 4: return copy_each<4>(input, output, count);
    case 6: return copy_each<6>(input, output, count);
    case 8: return copy_each<8>(input, output, count);
    case 12: return copy_each<12>(input, output, count);
    case 16: return copy_each<16>(input, output, count);
    default:
      for (std::size_t index = 0; index < count; ++index) std::memcpy(output.at(index), input.at(index), size);
  }
}

void convert(const Conversion& conversion, Input input, Output output, std::size_t count, Losses& losses) {
  const ElementType& from = conversion.from;
  const ElementType to = element_type(conversion.to);
  if (from.encoding == to.encoding && from.component_size == to.component_size && from.special == to.special) {
    const std::size_t kept = std::min(from.components, to.components);
    copy_elements(kept * to.component_size, input, output, count);
    return write_fill(conversion, kept, output, count);
  }
  if (input.stride == 0) {
    std::byte element[16];
    Losses each;
    convert_by_value(conversion, input, {element, 0}, 1, each);
    each.count *= count;
    losses.add(each);
    return copy_elements(to.size(), {element, 0}, output, count);
  }
  const bool from_floats = from.encoding == Encoding::floating && from.component_size == 4;
  if (const BatchEncoder encoder = from_floats ? batch_encoder(conversion.to) : nullptr; encoder != nullptr)
    return convert_floats(conversion, encoder, input, output, count, losses);
  convert_by_value(conversion, input, output, count, losses);
}

}  // namespace vertexlint::detail
