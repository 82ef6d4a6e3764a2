#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "trial.hpp"

/// Guesses at the one mistake behind some findings, each with the change that would undo it.
namespace vertexlint::detail {

enum class Mistake : std::uint8_t {
  stride,
  offset,
  format,
  location,
  step_mode,
  counted_in_floats,
  offsets_swapped,
  offsets_not_set,
  locations_swapped,
  attribute_left_out,
  unlike_the_data,  ///< Several differences, which need not have one cause.
};

struct Repair {
  Mistake mistake{};
  LayoutChanges changes{};
  int rarity = 0;  ///< How seldom people make this mistake, on the scale of `untidiness`.
};

/// The repairs worth trying. There are at most a few hundred, however many the findings are.
std::vector<Repair> possible_repairs(BufferLayouts buffers, const Options& options, std::span<const Finding> findings);

/// Those that feed the inputs in `missing` with new attributes.
void add_insertions(BufferLayouts buffers, const Options& options, std::span<const std::size_t> missing,
                    std::vector<Repair>& repairs);

/// The changes that the findings of `data-mismatch` ask of one slot.
LayoutChanges changes_to_match_data(std::size_t slot, std::span<const Finding> findings);

/// Whether the offsets look like the starts of whole arrays, one after another, and not like places in an element.
bool seems_planar(const VertexBufferLayout& buffer);

/// Whether a stride can be worked out from the attributes: all have a format, and they are interleaved.
bool has_evident_stride(const VertexBufferLayout& buffer);

/// The attributes of a slot in the order of their offsets.
std::vector<VertexAttribute> by_offset(const VertexBufferLayout& buffer);

}  // namespace vertexlint::detail
