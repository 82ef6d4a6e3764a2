#include <fuzzer/FuzzedDataProvider.h>

#include <vertexlint/byte_map.hpp>
#include <vertexlint/decode.hpp>
#include <vertexlint/vertexlint.hpp>

#include "invariants.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  const auto small = [&](std::uint32_t largest) { return input.ConsumeIntegralInRange<std::uint32_t>(0, largest); };
  const auto number = [&] { return small(7) == 7 ? input.ConsumeIntegral<std::uint64_t>() : small(40); };

  std::vector<vl::VertexBufferLayout> buffers(small(4));
  std::vector<std::vector<vl::VertexAttribute>> attributes(buffers.size());
  for (std::size_t slot = 0; slot < buffers.size(); ++slot) {
    attributes[slot].resize(small(5));
    for (vl::VertexAttribute& attribute : attributes[slot])
      attribute = {static_cast<vl::VertexFormat>(small(44)), number(), small(17)};
    buffers[slot] = {.array_stride = number(),
                     .step_mode = static_cast<vl::VertexStepMode>(small(2)),
                     .attributes = attributes[slot],
                     .unused = small(7) == 7};
  }
  const std::uint64_t vertex = number();
  const std::uint64_t instance = number();
  // Each range has a block of its own, so that AddressSanitizer sees a read past it.
  std::vector<std::vector<std::byte>> blocks(small(4));
  for (std::vector<std::byte>& block : blocks) block = input.ConsumeBytes<std::byte>(small(100));
  const std::vector<std::span<const std::byte>> bound(blocks.begin(), blocks.end());

  for (const vl::DecodedAttribute& decoded : vl::decode(buffers, bound, vertex, instance)) {
    require(!decoded.value || decoded.offset < bound[decoded.buffer].size(), "a value comes from inside its range");
  }
  require(vl::validate(buffers).ok() == vl::is_valid(buffers), "validate and is_valid agree");
  require(!vl::to_string(vl::map_bytes(buffers)).empty(), "a layout can be drawn");
  return 0;
}
