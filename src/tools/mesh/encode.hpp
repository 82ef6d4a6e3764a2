#pragma once

#include <cstddef>
#include <span>

#include "convert.hpp"

/// The opposite of `decode`, for many values at once.
namespace vertexlint::detail {

/// Writes each value as an element of `format`, rounded to nearest.
void encode(VertexFormat format, std::span<const Components> values, Output output, Losses& losses);

/// A multiple of every count of components, and of every width of vector.
inline constexpr std::size_t batch_size = 768;

/// Turns `batch_size` packed 32-bit floats into packed components, exactly as `encode` would. It returns false if one
/// might not fit, and leaves those to `encode`, so that its loops have no branch and compilers vectorise them.
using BatchEncoder = bool (*)(const std::byte* floats, std::byte* components);

/// Null if the components of `format` have none.
BatchEncoder batch_encoder(VertexFormat format);

}  // namespace vertexlint::detail
