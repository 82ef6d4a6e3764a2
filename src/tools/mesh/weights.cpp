#include "weights.hpp"

#include <algorithm>

#include "little_endian.hpp"

namespace vertexlint::detail {
namespace {

template <class Stored, std::size_t Count>
void mend_each(const Conversion& conversion, Input input, Output output, std::size_t count, std::uint32_t steps) {
  for (std::size_t index = 0; index < count; ++index) {
    std::uint32_t sum = 0;
    for (std::size_t at = 0; at < Count; ++at) sum += load_little<Stored>(output.at(index) + at * sizeof(Stored));
    if (sum == steps) continue;
    Components weights{};
    read_values(conversion.from, input.from(index), {&weights, 1});
    std::fill(weights.begin() + Count, weights.end(), 0);
    share_out(weights, steps);
    for (std::size_t at = 0; at < Count; ++at)
      store_little(output.at(index) + at * sizeof(Stored), static_cast<Stored>(weights[at]));
  }
}

template <class Stored>
void mend_stored(const Conversion& conversion, Input input, Output output, std::size_t count, std::uint32_t steps) {
  const std::uint32_t components = info(conversion.to).components;
  if (components == 4) mend_each<Stored, 4>(conversion, input, output, count, steps);
  if (components == 2) mend_each<Stored, 2>(conversion, input, output, count, steps);
}

}  // namespace

std::uint32_t weight_steps(const ElementType& from, VertexFormat to) {
  const ElementType type = element_type(to);
  const bool is_kept = from.encoding == type.encoding && from.component_size == type.component_size;
  if (is_kept || type.special != VertexFormat::undefined) return 0;
  if (type.encoding == Encoding::unorm) return (1U << (8 * type.component_size)) - 1;
  return type.encoding == Encoding::snorm ? (1U << (8 * type.component_size - 1)) - 1 : 0;
}

void mend_weights(const Conversion& conversion, Input input, Output output, std::size_t count) {
  const std::uint32_t steps = weight_steps(conversion.from, conversion.to);
  if (steps == 0) return;
  steps < 256 ? mend_stored<std::uint8_t>(conversion, input, output, count, steps)
              : mend_stored<std::uint16_t>(conversion, input, output, count, steps);
}

}  // namespace vertexlint::detail
