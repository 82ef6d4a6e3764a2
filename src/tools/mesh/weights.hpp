#pragma once

#include <span>

#include "convert.hpp"

/// Skin weights must add up to one, and rounding each alone leaves many a sum one step off.
namespace vertexlint::detail {

/// The integer that stands for one, if converting from `from` to `to` rounds weights, or else 0.
std::uint32_t weight_steps(const ElementType& from, VertexFormat to);

/// Makes each weight a whole number of steps, with `steps` of them in all. A weight of 0 stays 0.
void share_out(std::span<double> weights, std::uint32_t steps);

/// Mends the sums in `output`, which `convert` has written from `input`.
void mend_weights(const Conversion& conversion, Input input, Output output, std::size_t count);

}  // namespace vertexlint::detail
