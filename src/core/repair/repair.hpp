#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "trial.hpp"
#include "vertexlint/detail/rules/cause.hpp"

/// Guesses at the one mistake behind some findings, each with the change that would undo it.
namespace vertexlint::detail {

struct Repair {
  Mistake mistake{};
  LayoutChanges changes{};
  int cost = 0;  ///< How seldom people make this mistake: one of `detail::cost`.
};

/// The repairs worth trying. There are at most a few hundred, however many the findings are.
std::vector<Repair> possible_repairs(BufferLayouts buffers, const Options& options, std::span<const Finding> findings);

/// Those that feed the inputs in `missing` with new attributes.
void add_insertions(BufferLayouts buffers, const Options& options, std::span<const std::size_t> missing,
                    std::vector<Repair>& repairs);

/// The changes that the findings of `data-mismatch` ask of one slot.
LayoutChanges changes_to_match_data(std::size_t slot, std::span<const Finding> findings);

}  // namespace vertexlint::detail
