#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "convert.hpp"
#include "vertexlint/detail/base/location_table.hpp"
#include "vertexlint/repack.hpp"

/// What repacking a pair of layouts and repacking a mesh have in common.
namespace vertexlint::detail {

/// One attribute of the output, and how it gets its values.
struct Feed {
  Conversion conversion{};
  std::uint64_t offset = 0;
  std::size_t attribute = 0;  ///< In its slot.
  std::size_t source = none;  ///< The caller's number for where the values are, or `none` for a default.
  bool varies = false;        ///< Whether the source may have more than one value.
};

/// The last of `defaults` that goes by one of `names`, or by the location.
const RepackDefault* find_default(std::span<const RepackDefault> defaults,
                                  std::initializer_list<std::string_view> names, std::uint32_t location);

/// A feed that cannot be written.
struct FeedMisfit {
  enum class Reason : std::uint8_t { not_an_integer, zero_stride, overlap };

  Reason reason{};
  std::size_t attribute = 0;
  std::size_t other = 0;  ///< The attribute that it overlaps.

  Rule rule() const { return reason == Reason::not_an_integer ? Rule::type_mismatch : Rule::invalid_value; }
};

/// Puts the feeds of a slot in the order in which to write them: an attribute may lie on the filled-in components of
/// another, and must then come after it.
std::vector<FeedMisfit> order_feeds(std::vector<Feed>& feeds, std::uint64_t stride);

/// The bytes that `count` elements take in the output.
std::uint64_t output_size(const VertexBufferLayout& buffer, std::uint64_t count);

/// Whether `losses` are worth a `repack-range`. A normal or a tangent is seldom quite of length 1, so one that is
/// within 1% of a normalized range is clamped in silence.
bool are_losses_told(const Losses& losses, const VertexBufferLayout& buffer, const VertexAttribute& attribute);

/// These give a diagnostic its message, its help and its values.
void word_misfit(Diagnostic& diagnostic, const FeedMisfit& misfit, const VertexBufferLayout& buffer);
void word_losses(Diagnostic& diagnostic, const Losses& losses, const VertexAttribute& attribute);

/// Its label in quotes, or else its location.
std::string name_of(const VertexAttribute& attribute);

}  // namespace vertexlint::detail
