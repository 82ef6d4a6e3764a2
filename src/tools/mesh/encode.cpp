#include "encode.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

#include "little_endian.hpp"

namespace vertexlint::detail {
namespace {

/// The least magnitudes that round to infinity.
constexpr float half_overflow = 65520;
constexpr double float_overflow = 0x1.FFFFFFp127;

/// Rounds to nearest, and a tie to even. The magnitude must be below `half_overflow`.
template <class Float>
std::uint16_t to_half(Float value) {
  using Bits = std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>;
  constexpr int fraction_bits = std::numeric_limits<Float>::digits - 1;
  constexpr int dropped_bits = fraction_bits - 10;
  constexpr Bits exponent_change = Bits{std::numeric_limits<Float>::max_exponent - 16} << fraction_bits;
  // A sum with this has the step of a subnormal half, so the addition does the rounding.
  constexpr Float pivot = static_cast<Float>(Bits{1} << fraction_bits) * Float{0x1p-24};

  const Bits bits = std::bit_cast<Bits>(value);
  const Bits magnitude = bits & (~Bits{0} >> 1);
  const Bits nudge = (Bits{1} << (dropped_bits - 1)) - 1 + (magnitude >> dropped_bits & 1);
  const Bits normal = (magnitude - exponent_change + nudge) >> dropped_bits;
  const Bits subnormal = std::bit_cast<Bits>(std::bit_cast<Float>(magnitude) + pivot) - std::bit_cast<Bits>(pivot);
  const Bits is_subnormal = Bits{0} - Bits{magnitude < std::bit_cast<Bits>(Float{0x1p-14})};
  const Bits sign = bits >> (8 * sizeof(Bits) - 16) & 0x8000;
  return static_cast<std::uint16_t>(sign | (subnormal & is_subnormal) | (normal & ~is_subnormal));
}

template <class Integer>
Integer round_to(double value) {
  return static_cast<Integer>(value + std::copysign(0.5, value));
}

void note_overflow(double value, Losses& losses) {
  if (std::isfinite(value)) losses.add({1, value, std::abs(value)});
}

std::uint16_t encode_half(double value, Losses& losses) {
  if (std::abs(value) < half_overflow) return to_half(value);
  note_overflow(value, losses);
  if (std::isnan(value)) return 0x7E00;
  return value < 0 ? 0xFC00 : 0x7C00;
}

float encode_float(double value, Losses& losses) {
  if (std::abs(value) < float_overflow) return static_cast<float>(value);
  note_overflow(value, losses);
  if (std::isnan(value)) return std::numeric_limits<float>::quiet_NaN();
  return value < 0 ? -std::numeric_limits<float>::infinity() : std::numeric_limits<float>::infinity();
}

/// The integers that a component of some bits can be.
class IntegerCoding {
 public:
  IntegerCoding(Encoding encoding, std::uint32_t bits) {
    const bool is_signed = encoding == Encoding::sint || encoding == Encoding::snorm;
    highest_ = static_cast<double>((std::uint64_t{1} << (is_signed ? bits - 1 : bits)) - 1);
    if (is_signed) lowest_ = encoding == Encoding::snorm ? -highest_ : -highest_ - 1;
    if (encoding == Encoding::unorm || encoding == Encoding::snorm) scale_ = highest_;
  }

  /// A value that rounds to an end of the range is no loss, so a normal of length 1.0000001 is none.
  std::uint32_t encode(double value, Losses& losses) const {
    double scaled = value * scale_;
    if (!(scaled > lowest_ - 0.5 && scaled < highest_ + 0.5)) {
      const bool is_number = !std::isnan(value);
      scaled = is_number ? std::clamp(scaled, lowest_, highest_) : 0;
      losses.add({1, value, is_number ? std::abs(value - scaled / scale_) : 0, !is_number});
    }
    return static_cast<std::uint32_t>(round_to<std::int64_t>(scaled));
  }

 private:
  double lowest_ = 0;
  double highest_ = 0;
  double scale_ = 1;
};

template <class Stored, class Encode>
void encode_each(std::span<const Components> values, std::size_t components, Output output, Encode encode_one) {
  for (std::size_t index = 0; index < values.size(); ++index) {
    for (std::size_t component = 0; component < components; ++component) {
      store_little(output.at(index) + component * sizeof(Stored),
                   static_cast<Stored>(encode_one(values[index][component])));
    }
  }
}

void encode_special(VertexFormat format, std::span<const Components> values, Output output, Losses& losses) {
  const std::uint32_t bits = is_bit_packed(format) ? 10 : 8;
  const IntegerCoding color(info(format).encoding, bits);
  const IntegerCoding alpha(info(format).encoding, 32 - 3 * bits);
  for (std::size_t index = 0; index < values.size(); ++index) {
    std::uint32_t word = alpha.encode(values[index][3], losses) << (3 * bits);
    for (std::uint32_t place = 0; place < 3; ++place) {
      const double value = values[index][format == VertexFormat::unorm8x4_bgra ? 2 - place : place];
      word |= (color.encode(value, losses) & ((1U << bits) - 1)) << (place * bits);
    }
    store_little(output.at(index), word);
  }
}

/// Whether every float of a batch is from `-below` to `above`. The bits of a NaN are above any limit's.
bool is_batch_within(const std::byte* floats, float below, float above) {
  const auto lowest = std::bit_cast<std::int32_t>(below);
  const auto highest = std::bit_cast<std::int32_t>(above);
  std::int32_t least_room = 0;
  for (std::size_t index = 0; index < batch_size; ++index) {
    const auto bits = load_little<std::int32_t>(floats + 4 * index);
    least_room |= (bits < 0 ? lowest : highest) - (bits & 0x7FFFFFFF);
  }
  return least_room >= 0;
}

/// The results go to an array of its own first, since a compiler cannot know that the arguments do not overlap.
template <class Stored, class Encode>
void encode_batch(const std::byte* floats, std::byte* components, Encode encode_one) {
  std::byte results[batch_size * sizeof(Stored)];
  for (std::size_t index = 0; index < batch_size; ++index)
    store_little(results + index * sizeof(Stored),
                 static_cast<Stored>(encode_one(load_little<float>(floats + 4 * index))));
  std::memcpy(components, results, sizeof results);
}

template <class Stored>
bool encode_normalized_batch(const std::byte* floats, std::byte* components) {
  constexpr double scale = std::numeric_limits<Stored>::max();
  constexpr auto slack = static_cast<float>(0.25 / scale);
  if (!is_batch_within(floats, std::is_signed_v<Stored> ? 1 + slack : slack, 1 + slack)) return false;
  // The product is exact as a double. As a float it would be rounded twice.
  encode_batch<Stored>(floats, components, [](float value) { return round_to<std::int32_t>(value * scale); });
  return true;
}

bool encode_half_batch(const std::byte* floats, std::byte* components) {
  if (!is_batch_within(floats, half_overflow - 1, half_overflow - 1)) return false;
  encode_batch<std::uint16_t>(floats, components, [](float value) { return to_half(value); });
  return true;
}

}  // namespace

void encode(VertexFormat format, std::span<const Components> values, Output output, Losses& losses) {
  const ElementType type = element_type(format);
  if (type.special != VertexFormat::undefined) return encode_special(format, values, output, losses);
  if (type.encoding == Encoding::floating && type.component_size == 2)
    return encode_each<std::uint16_t>(values, type.components, output,
                                      [&](double v) { return encode_half(v, losses); });
  if (type.encoding == Encoding::floating)
    return encode_each<float>(values, type.components, output, [&](double v) { return encode_float(v, losses); });

  const IntegerCoding coding(type.encoding, 8 * type.component_size);
  const auto encode_one = [&](double value) { return coding.encode(value, losses); };
  if (type.component_size == 1) return encode_each<std::uint8_t>(values, type.components, output, encode_one);
  if (type.component_size == 2) return encode_each<std::uint16_t>(values, type.components, output, encode_one);
  encode_each<std::uint32_t>(values, type.components, output, encode_one);
}

BatchEncoder batch_encoder(VertexFormat format) {
  const ElementType type = element_type(format);
  if (type.special != VertexFormat::undefined || type.component_size > 2) return nullptr;
  const bool is_byte = type.component_size == 1;
  switch (type.encoding) {
    case Encoding::unorm:
      return is_byte ? encode_normalized_batch<std::uint8_t> : encode_normalized_batch<std::uint16_t>;
    case Encoding::snorm: return is_byte ? encode_normalized_batch<std::int8_t> : encode_normalized_batch<std::int16_t>;
    case Encoding::floating: return encode_half_batch;
    default: return nullptr;
  }
}

}  // namespace vertexlint::detail
