#include "words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "utf8.hpp"

namespace vertexlint::detail {
namespace {

constexpr std::size_t longest_name = 64;

/// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::uint8_t cost[longest_name + 1][longest_name + 1];
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      int best = static_cast<int>(i + j);
      if (i > 0 && j > 0) {
        best = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      }
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) best = std::min(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = static_cast<std::uint8_t>(best);
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

std::string fold_name(std::string_view name) {
  std::string folded;
  for (const char c : name) {
    if (c >= 'A' && c <= 'Z') {
      folded += static_cast<char>(c - 'A' + 'a');
    } else if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || static_cast<unsigned char>(c) >= 0x80) {
      folded += c;
    }
  }
  return folded;
}

std::string_view nearest(std::string_view typed, std::span<const std::string_view> names) {
  if (typed.size() > longest_name) return {};
  const std::string wanted = fold_name(typed);
  std::string_view best;
  std::size_t best_distance = wanted.size() / 3 + 1;
  std::string_view containing;
  for (const std::string_view name : names) {
    if (name.size() > longest_name) continue;
    const std::string candidate = fold_name(name);
    const std::size_t distance = edit_distance(wanted, candidate);
    if (distance < best_distance) {
      best = name;
      best_distance = distance;
    }
    // "stride" for "arrayStride" is far by spelling, but is the usual slip.
    if (containing.empty() && wanted.size() >= 4 && candidate.find(wanted) != std::string::npos) containing = name;
  }
  return best.empty() ? containing : best;
}

std::string did_you_mean(std::string_view typed, std::span<const std::string_view> names) {
  const std::string_view name = nearest(typed, names);
  return name.empty() ? std::string() : fmt::format("did you mean {}?", quote(name));
}

std::string quoted_list(std::span<const std::string_view> names, std::string_view conjunction) {
  constexpr std::size_t shown = 8;
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i == shown) return fmt::format("{} {} {} more", list, conjunction, names.size() - shown);
    if (i > 0) list += i + 1 == names.size() ? fmt::format(" {} ", conjunction) : ", ";
    list += quote(names[i]);
  }
  return list;
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view several) {
  if (count == 1) return fmt::format("1 {}", one);
  return several.empty() ? fmt::format("{} {}s", count, one) : fmt::format("{} {}", count, several);
}

}  // namespace vertexlint::detail
