#include "vertexlint/decode.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "vertexlint/core/input_limits.hpp"
#include "vertexlint/detail/rules/draw_warnings.hpp"

namespace vertexlint {
namespace {

double from_half(std::uint32_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 0x1F);
  const double fraction = bits & 0x3FF;
  double magnitude = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 0x1F)
    magnitude = fraction == 0 ? std::numeric_limits<double>::infinity() : std::numeric_limits<double>::quiet_NaN();
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

double from_bits(std::uint32_t bits, std::uint32_t width, Encoding encoding) {
  const std::int64_t half_range = std::int64_t{1} << (width - 1);
  const std::int64_t as_signed = bits >= half_range ? bits - 2 * half_range : bits;
  switch (encoding) {
    case Encoding::uint: return bits;
    case Encoding::sint: return static_cast<double>(as_signed);
    case Encoding::unorm: return static_cast<float>(bits) / static_cast<float>(2 * half_range - 1);
    case Encoding::snorm: return std::max(static_cast<float>(as_signed) / static_cast<float>(half_range - 1), -1.0F);
    case Encoding::floating: break;
  }
  return width == 16 ? from_half(bits) : std::bit_cast<float>(bits);
}

struct BoundRange {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

BoundRange bound_range(const Pipeline& pipeline, std::size_t draw, std::size_t slot, const SlotBuffer& buffer) {
  if (draw != 0 && draw >= pipeline.draws.size()) return {};
  BufferBinding binding = pipeline.draws.empty() ? BufferBinding{} : detail::binding_at(pipeline.draws[draw], slot);
  if (slot < pipeline.bindings.size()) binding.offset = pipeline.bindings[slot].offset;
  if (buffer.offset) binding = {.offset = *buffer.offset};
  const std::uint64_t rest = buffer.size - std::min(buffer.size, binding.offset);
  return {binding.offset, std::min(rest, binding.size.value_or(rest))};
}

/// As many vertices as the ranges hold, up to a screenful.
std::uint64_t default_count(BufferLayouts buffers, std::span<const BoundRange> ranges, std::uint64_t first) {
  constexpr std::uint64_t screenful = 16;
  std::uint64_t held = detail::saturated;
  for (std::size_t slot = 0; slot < buffers.size(); ++slot) {
    if (buffers[slot].step_mode != VertexStepMode::vertex || detail::attributes_of(buffers[slot]).empty()) continue;
    held = std::min(held, detail::elements_held(buffers[slot], ranges[slot].size));
  }
  return held == detail::saturated ? 1 : std::clamp<std::uint64_t>(held - std::min(held, first), 1, screenful);
}

}  // namespace

std::optional<Components> decode(VertexFormat format, std::span<const std::byte> bytes) {
  const FormatInfo about = info(format);
  if (about.size == 0 || bytes.size() < about.size) return std::nullopt;
  Components value{0, 0, 0, 1};
  const std::uint32_t size = detail::component_size(about);
  for (std::size_t index = 0; index < about.components; ++index) {
    if (detail::is_bit_packed(format)) {
      const std::uint32_t word = detail::read_unsigned(bytes.data(), 4);
      value[index] = from_bits(word >> (10 * index) & 0x3FF, index == 3 ? 2 : 10, about.encoding);
    } else {
      value[index] = from_bits(detail::read_unsigned(&bytes[index * size], size), 8 * size, about.encoding);
    }
  }
  if (format == VertexFormat::unorm8x4_bgra) std::swap(value[0], value[2]);
  return value;
}

std::vector<DecodedAttribute> decode(BufferLayouts buffers, const ByteReader& read, std::uint64_t vertex,
                                     std::uint64_t instance) {
  std::vector<DecodedAttribute> decoded;
  for (std::size_t slot = 0; slot < buffers.size(); ++slot) {
    const VertexBufferLayout& buffer = buffers[slot];
    const std::uint64_t start =
        detail::multiply(buffer.step_mode == VertexStepMode::instance ? instance : vertex, buffer.array_stride);
    std::size_t index = 0;
    for (const VertexAttribute& attribute : detail::attributes_of(buffer)) {
      DecodedAttribute& entry = decoded.emplace_back(
          DecodedAttribute{slot, index++, attribute.shader_location, detail::add(start, attribute.offset)});
      std::byte storage[16]{};
      const std::span<std::byte> bytes(storage, info(attribute.format).size);
      if (read && read(slot, entry.offset, bytes)) entry.value = decode(attribute.format, bytes);
    }
  }
  return decoded;
}

std::vector<DecodedAttribute> decode(BufferLayouts buffers, std::span<const std::span<const std::byte>> bound,
                                     std::uint64_t vertex, std::uint64_t instance) {
  const auto read = [&](std::size_t slot, std::uint64_t offset, std::span<std::byte> bytes) {
    if (slot >= bound.size() || detail::is_null(bound[slot]) || detail::add(offset, bytes.size()) > bound[slot].size())
      return false;
    std::copy_n(bound[slot].subspan(static_cast<std::size_t>(offset)).begin(), bytes.size(), bytes.begin());
    return true;
  };
  return decode(buffers, read, vertex, instance);
}

std::vector<std::vector<DecodedAttribute>> decode_vertices(const Pipeline& pipeline,
                                                           std::span<const SlotBuffer> buffers, const ByteReader& read,
                                                           const VertexSelection& vertices) {
  std::vector<BoundRange> ranges(pipeline.buffers.size());
  for (std::size_t slot = 0; slot < std::min(ranges.size(), buffers.size()); ++slot)
    ranges[slot] = bound_range(pipeline, vertices.draw, slot, buffers[slot]);
  const ByteReader read_bound = [&](std::size_t slot, std::uint64_t offset, std::span<std::byte> bytes) {
    const BoundRange& range = ranges[slot];
    return read && bytes.size() <= range.size && offset <= range.size - bytes.size() &&
           read(slot, range.offset + offset, bytes);
  };
  const std::uint64_t count = vertices.count.value_or(default_count(pipeline.buffers, ranges, vertices.first));
  std::vector<std::vector<DecodedAttribute>> decoded(
      static_cast<std::size_t>(detail::smaller(count, detail::max_kept)));
  for (std::size_t index = 0; index < decoded.size(); ++index)
    decoded[index] = decode(pipeline.buffers, read_bound, detail::add(vertices.first, index), vertices.instance);
  return decoded;
}

}  // namespace vertexlint
