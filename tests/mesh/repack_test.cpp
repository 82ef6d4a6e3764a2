#include <cmath>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <vertexlint/output.hpp>
#include <vertexlint/repack.hpp>

#include "../support/testing.hpp"

namespace repacking {

using Bytes = std::vector<std::byte>;

template <class Number>
Bytes bytes_of(const std::vector<Number>& numbers) {
  const auto bytes = std::as_bytes(std::span(numbers));
  return {bytes.begin(), bytes.end()};
}

struct Result {
  Bytes bytes;
  vl::Report report;
};

/// Converts all of a buffer, into memory that is not zero.
Result repack(const vl::VertexBufferLayout& from, const Bytes& bytes, const vl::VertexBufferLayout& to,
              const vl::RepackOptions& options = {}) {
  const std::size_t count = bytes.size() / from.array_stride;
  Result result{Bytes(std::max<std::size_t>(count * to.array_stride, 1), std::byte{0xCD}), {}};
  vl::Repacker repacker({&from, 1}, {&to, 1}, options);
  const std::span<const std::byte> source(bytes);
  const std::span<std::byte> target(result.bytes);
  const bool converted = repacker.convert({&source, 1}, {&target, 1}, {.count = count});
  result.report = repacker.report();
  REQUIRE(converted == (result.report.verdict == vl::Verdict::accepted));
  return result;
}

/// The same for one packed attribute.
Result repack(Format from, const Bytes& bytes, Format to, const vl::RepackOptions& options = {}) {
  const vl::VertexAttribute read{from, 0, 0, "a"};
  const vl::VertexAttribute written{to, 0, 0, "a"};
  return repack({.array_stride = vl::info(from).size, .attributes = {&read, 1}}, bytes,
                {.array_stride = vl::info(to).size, .attributes = {&written, 1}}, options);
}

/// What one component of a format can be, as the WebGPU specification defines it.
struct Span {
  double lowest;
  double highest;
  double step;
};

Span span_of(const vl::FormatInfo& format, std::size_t component, double near) {
  int bits = 8 * format.size / format.components;
  if (has_text(format.name, "10-10-10-2")) bits = component == 3 ? 2 : 10;
  const double half = std::ldexp(1, bits - 1);
  switch (format.encoding) {
    case vl::Encoding::uint: return {0, 2 * half - 1, 1};
    case vl::Encoding::sint: return {-half, half - 1, 1};
    case vl::Encoding::unorm: return {0, 1, 1 / (2 * half - 1)};
    case vl::Encoding::snorm: return {-1, 1, 1 / (half - 1)};
    case vl::Encoding::floating: break;
  }
  const double highest = bits == 16 ? 65504 : std::numeric_limits<float>::max();
  const int exponent = std::isnormal(near) ? std::ilogb(std::min(std::abs(near), highest)) : -200;
  return {-highest, highest, bits == 16 ? std::ldexp(1, std::max(exponent, -14) - 10) : std::ldexp(1, exponent - 23)};
}

/// Whether `after` is what `before` should become. It counts those that do not fit.
bool is_nearest(const vl::FormatInfo& format, std::size_t component, double before, double after, std::uint64_t& lost) {
  const Span span = span_of(format, component, before);
  const bool is_float = format.encoding == vl::Encoding::floating;
  if (is_float && !std::isfinite(before)) return std::isnan(before) ? std::isnan(after) : after == before;
  if (before > span.lowest - span.step / 2 && before < span.highest + span.step / 2) {
    // `decode` rounds a normalized value to a float.
    return std::abs(after - before) <= span.step / 2 + std::abs(before) * 1.2e-7;
  }
  ++lost;
  if (is_float) return after == before * std::numeric_limits<double>::infinity();
  return after == (std::isnan(before) ? 0 : std::clamp(before, span.lowest, span.highest));
}

TEST_CASE("every format repacks into every fitting one as decode would have it") {
  Dice dice(15);
  for (const vl::FormatInfo& from : vl::all_formats) {
    for (const vl::FormatInfo& to : vl::all_formats) {
      const vl::VertexAttribute read{from.format, dice.below(5)};
      const vl::VertexAttribute written{to.format, dice.below(5)};
      const vl::VertexBufferLayout source{.array_stride = read.offset + from.size + dice.below(2),
                                          .attributes = {&read, 1}};
      const vl::VertexBufferLayout target{.array_stride = written.offset + to.size + dice.below(3),
                                          .attributes = {&written, 1}};
      constexpr std::size_t count = 40;
      Bytes bytes(count * source.array_stride);
      for (std::byte& byte : bytes)
        byte = static_cast<std::byte>(dice.below(4) == 0 ? 0xFF * dice.below(2) : dice.below(256));

      INFO(from.name << " to " << to.name);
      const Result result = repack(source, bytes, target);
      if (from.family() == vl::Family::floating && to.family() != vl::Family::floating) {
        REQUIRE(rules_in(result.report) == "type-mismatch");
        continue;
      }
      std::uint64_t lost = 0;
      std::size_t wrong = 0;
      for (std::size_t index = 0; index < count; ++index) {
        const auto element = std::span(result.bytes).subspan(index * target.array_stride, target.array_stride);
        const vl::Components before =
            *vl::decode(from.format, std::span(bytes).subspan(index * source.array_stride + read.offset));
        const vl::Components after = *vl::decode(to.format, element.subspan(written.offset));
        for (std::size_t at = 0; at < to.components; ++at)
          wrong += is_nearest(to, at, before[at], after[at], lost) ? 0U : 1U;
        for (std::size_t at = 0; at < element.size(); ++at)
          wrong += (at < written.offset || at >= written.offset + to.size) && element[at] != std::byte{0} ? 1U : 0U;
      }
      REQUIRE(wrong == 0);
      REQUIRE(rules_in(result.report) == (lost == 0 ? "" : "repack-range"));
      if (lost != 0) REQUIRE(result.report.diagnostics[0].values.at(0).value == lost);
    }
  }
}

TEST_CASE("long runs of floats are quantised as single ones are") {
  Dice dice(16);
  for (const vl::FormatInfo& to : vl::all_formats) {
    if (to.family() != vl::Family::floating) continue;
    const std::uint32_t components = 1 + dice.below(4);
    const Format from = vl::find_format(vl::Encoding::floating, 4, components);
    std::vector<float> floats(2000 * components);
    for (float& value : floats) {
      value =
          std::ldexp(static_cast<float>(dice.below(1 << 24)), -24 - static_cast<int>(dice.below(2) * dice.below(26)));
      if (to.encoding != vl::Encoding::unorm && dice.below(2) == 0) value = -value;
    }
    floats[1000 * components] = 1e5F;
    const Bytes bytes = bytes_of(floats);
    const Result result = repack(from, bytes, to.format);
    std::uint64_t lost = 0;
    std::size_t wrong = 0;
    for (std::size_t index = 0; index < 2000; ++index) {
      const vl::Components before = *vl::decode(from, std::span(bytes).subspan(index * 4 * components));
      const vl::Components after = *vl::decode(to.format, std::span(result.bytes).subspan(index * to.size));
      for (std::size_t at = 0; at < to.components; ++at)
        wrong += is_nearest(to, at, before[at], after[at], lost) ? 0U : 1U;
    }
    INFO(to.name);
    CHECK(wrong == 0);
    CHECK(result.report.diagnostics.size() == lost);
  }
}

TEST_CASE("a half survives a float, and a tie between two halves goes to the even one") {
  std::vector<std::uint16_t> halves(0x7C00);
  std::iota(halves.begin(), halves.end(), 0);
  const Bytes widened = repack(Format::float16, bytes_of(halves), Format::float32).bytes;
  CHECK((repack(Format::float32, widened, Format::float16).bytes == bytes_of(halves)));

  std::vector<float> ties(halves.size());
  std::memcpy(ties.data(), widened.data(), widened.size());
  for (std::size_t index = 0; index < ties.size(); ++index) {
    ties[index] = (ties[index] + (index + 1 < ties.size() ? ties[index + 1] : 65536)) / 2;
    halves[index] = static_cast<std::uint16_t>((index + 1) / 2 * 2);
  }
  const Result result = repack(Format::float32, bytes_of(ties), Format::float16);
  CHECK((result.bytes == bytes_of(halves)));
  CHECK(result.report.diagnostics.at(0).message ==
        "1 value of \"a\" does not fit float16, and becomes infinite; the worst is 65520");
}

TEST_CASE("repack-range comes once, with the count and the worst value") {
  const Result clamped =
      repack(Format::float32, bytes_of<float>({1.5F, -2.1F, 1.0000001F, -0.001F, NAN}), Format::unorm8);
  CHECK(clamped.bytes == bytes_of<std::uint8_t>({255, 0, 255, 0, 0}));
  REQUIRE(rules_in(clamped.report) == "repack-range");
  CHECK(clamped.report.diagnostics[0].message ==
        "3 values of \"a\" do not fit unorm8, and are clamped; the worst is -2.1");

  const Bytes joints = bytes_of<std::int32_t>({256, -1, 255});
  CHECK(repack(Format::sint32, joints, Format::uint8).bytes == bytes_of<std::uint8_t>({255, 0, 255}));
  CHECK(
      repack(Format::sint32, joints, Format::uint8, {.levels = vl::Levels().allow(Rule::repack_range)}).report.clean());
  CHECK_FALSE(
      repack(Format::sint32, joints, Format::uint8, {.levels = vl::Levels().deny(Rule::repack_range)}).report.ok());
}

TEST_CASE("the example on the page of repack-range is true") {
  const std::string page = vl::explain(Rule::repack_range);
  const auto rules_after = [&](std::string_view heading) {
    float x = 0;
    float y = 0;
    char from[20];
    char to[20];
    const char* example = page.c_str() + page.find('(', page.find(heading));
    REQUIRE(std::sscanf(example, "(%f, %f) as %19s -> %19s", &x, &y, from, to) == 4);
    return rules_in(
        repack(vl::parse_format(from).value(), bytes_of<float>({x, y}), vl::parse_format(to).value()).report);
  };
  CHECK(rules_after("Bad:") == "repack-range");
  CHECK(rules_after("Good:").empty());
}

TEST_CASE("ranges of interleaved vertices repack into split buffers") {
  const auto mixed = vl::pack({{Format::float32x2, "TEXCOORD_0"}, {Format::float32, "POSITION"}});
  const auto shifts = vl::pack({{Format::uint16x2, "shift"}}).at(2).per_instance();
  const auto position = vl::pack({{Format::float32x2, "position"}});
  const auto rest = vl::pack({{Format::unorm8x2, "uv"}, {Format::unorm8, "color"}}).at(1);
  const auto wide = vl::pack({{Format::uint32, "shift"}}).at(5).per_instance();
  const vl::VertexBufferLayout from[] = {mixed, shifts};
  const vl::VertexBufferLayout to[] = {position, vl::unused_slot, rest, wide};
  vl::Repacker repacker(from, to, {.defaults = {{"COLOR_0", {0.2}}}});

  const Bytes vertices = bytes_of<float>({0, 2, 7, 1, 0, 8, 3, 1, 9});
  const Bytes instances = bytes_of<std::uint16_t>({500, 6});
  const std::span<const std::byte> source[] = {vertices, instances};
  Bytes first(16);
  Bytes third(8);
  Bytes fourth(4);
  const std::span<std::byte> target[] = {first, {}, third, fourth};
  REQUIRE(repacker.convert(source, target, {.count = 1}));
  REQUIRE(repacker.convert(source, target, {.first = 1, .count = 2}));
  CHECK(first == bytes_of<float>({8, 0, 9, 0}));
  CHECK(third == bytes_of<std::uint8_t>({255, 0, 51, 0, 255, 255, 51, 0}));
  CHECK(fourth == Bytes(4));
  REQUIRE(repacker.convert(source, target, {.count = 1, .step_mode = vl::VertexStepMode::instance}));
  CHECK(fourth == bytes_of<std::uint32_t>({500}));
  REQUIRE(rules_in(repacker.report()) == "repack-range");
  CHECK(has_text(repacker.report().diagnostics[0].message, "2 values of \"uv\""));

  SECTION("a span that is too short gets nothing written") {
    for (const vl::ElementRange range : {vl::ElementRange{2, 2}, {0, 3}, {largest, 2}, {0, largest}})
      CHECK_FALSE(repacker.convert(source, target, range));
    CHECK_FALSE(repacker.convert({}, target, {.count = 1}));
    CHECK(first == bytes_of<float>({8, 0, 9, 0}));
    CHECK_THAT(repacker.report(), Breaks(Rule::invalid_value));
  }
  SECTION("one that has been moved from does nothing") {
    const vl::Repacker moved = std::move(repacker);
    CHECK_FALSE(repacker.convert(source, target, {.count = 1}));  // NOLINT(bugprone-use-after-move)
  }
}

TEST_CASE("layouts that cannot be repacked say why") {
  const auto from = vl::pack({{Format::float32x3, "normal"}, {Format::uint8x2, "id"}});
  Bytes bytes = bytes_of<float>({0, 1, 0});
  bytes.resize(16, std::byte{9});
  const auto into = [&](std::uint64_t stride, const std::vector<vl::VertexAttribute>& attributes,
                        vl::VertexStepMode mode = {}) {
    return repack(from, bytes, {stride, mode, attributes});
  };
  CHECK(into(4, {{Format::uint8, 0, 1}}).bytes == bytes_of<std::uint8_t>({9, 0, 0, 0}));
  CHECK(rules_in(into(4, {{Format::float32, 0, 0, "uv"}}).report) == "missing-attribute");
  CHECK(rules_in(into(4, {{Format::float32, 0, 0}}, vl::VertexStepMode::instance).report) == "missing-attribute");
  CHECK(rules_in(into(4, {{Format::float32x2, 0, 0}}).report) == "attribute-out-of-bounds");
  CHECK(rules_in(into(4, {{Format::undefined, 0, 0}}).report) == "unknown-format");
  CHECK(rules_in(into(0, {{Format::float32, 0, 0}}).report) == "invalid-value");
  CHECK(rules_in(into(4, {{Format::snorm8x4, 0, 0}, {Format::uint8, 2, 1}}).report) == "invalid-value");
  CHECK(into(4, {{Format::uint8, 3, 1}, {Format::snorm8x4, 0, 0}}).bytes == bytes_of<std::uint8_t>({0, 127, 0, 9}));
  CHECK(into(4, {{Format::snorm8x4, 0, 0}, {Format::snorm8x2, 0, 7, "normal"}}).report.clean());
}

}  // namespace repacking
