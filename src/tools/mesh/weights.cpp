#include "weights.hpp"

#include <algorithm>
#include <cmath>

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
    share_out({weights.data(), Count}, steps);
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

void share_out(std::span<double> weights, std::uint32_t steps) {
  double total = 0;
  for (double& weight : weights) total += weight = weight > 0 && weight < 1e30 ? weight : 0;
  if (total == 0) return;
  const double scale = steps / total;
  std::uint32_t left = steps;
  for (double& weight : weights) left -= static_cast<std::uint32_t>(weight *= scale);
  // Each step that is left goes to the weight that rounding down would take most from.
  const auto part = [](double weight) { return weight - static_cast<std::uint32_t>(weight); };
  for (; left > 0; --left) {
    double& neediest = *std::max_element(weights.begin(), weights.end(), [&](double a, double b) { return part(a) < part(b); });
    neediest = static_cast<std::uint32_t>(neediest) + 1;
  }
  for (double& weight : weights) weight = static_cast<std::uint32_t>(weight);
}

void mend_weights(const Conversion& conversion, Input input, Output output, std::size_t count) {
  const std::uint32_t steps = weight_steps(conversion.from, conversion.to);
  if (steps == 0) return;
  steps < 256 ? mend_stored<std::uint8_t>(conversion, input, output, count, steps)
              : mend_stored<std::uint16_t>(conversion, input, output, count, steps);
}

}  // namespace vertexlint::detail
