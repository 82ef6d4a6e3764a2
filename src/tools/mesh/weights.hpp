#pragma once

#include <span>

#include "convert.hpp"

/// Skin weights must add up to one, and rounding each alone leaves many a sum one step off.
namespace vertexlint::detail {

/// The integer that stands for one, if converting from `from` to `to` rounds weights, or else 0.
std::uint32_t weight_steps(const ElementType& from, VertexFormat to);

/// Makes each weight a whole number of steps, with `steps` of them in all. A weight of 0 stays 0.
template <class Weights>
void share_out(Weights& weights, std::uint32_t steps) {
  double total = 0;
  for (double& weight : weights) total += weight = weight > 0 && weight < 1e30 ? weight : 0;
  if (total == 0) return;
  const double scale = steps / total;
  auto left = static_cast<std::int32_t>(steps);
  Weights lost = weights;
  for (std::size_t at = 0; at < weights.size(); ++at) {
    const auto whole = static_cast<std::int32_t>(weights[at] * scale);
    lost[at] = weights[at] * scale - whole;
    weights[at] = whole;
    left -= whole;
  }
  // The steps that are left go to the weights that rounding down took most from. Counting needs no branch to predict.
  for (std::size_t at = 0; at < weights.size(); ++at) {
    std::int32_t ahead = 0;
    for (std::size_t other = 0; other < weights.size(); ++other)
      ahead += static_cast<std::int32_t>(other < at ? lost[other] >= lost[at] : lost[other] > lost[at]);
    weights[at] += static_cast<std::int32_t>(ahead < left);
  }
}

/// Mends the sums in `output`, which `convert` has written from `input`.
void mend_weights(const Conversion& conversion, Input input, Output output, std::size_t count);

}  // namespace vertexlint::detail
