#include "align.hpp"

#include <algorithm>

#include "vertexlint/detail/base/location_table.hpp"

namespace vertexlint::detail {
namespace {

/// How many plain values two trees have in common.
std::size_t values_shared(const json::Json& a, const json::Json& b) {
  if (!a.is_structured() || a.type() != b.type()) return a == b ? 1 : 0;
  std::size_t shared = 0;
  for (std::size_t index = 0; a.is_array() && index < std::min(a.size(), b.size()); ++index)
    shared += values_shared(a[index], b[index]);
  for (auto member = a.begin(); a.is_object() && member != a.end(); ++member) {
    if (b.contains(member.key())) shared += values_shared(*member, b[member.key()]);
  }
  return shared;
}

}  // namespace

std::vector<std::size_t> origins_of(const json::Json& before, const json::Json& after) {
  constexpr std::size_t most_pairs = 1 << 16;
  std::vector<std::size_t> origins(after.size(), none);
  if (before.size() * after.size() > most_pairs) {
    for (std::size_t index = 0; index < std::min(before.size(), after.size()); ++index) origins[index] = index;
    return origins;
  }
  // The pairing that keeps the order and shares the most values. Each pair counts a little, so an item that was
  // changed throughout is still the same one.
  std::vector<std::vector<std::size_t>> best(before.size() + 1, std::vector<std::size_t>(after.size() + 1));
  const auto with_pair = [&](std::size_t from, std::size_t to) {
    return best[from + 1][to + 1] + 2 * values_shared(before[from], after[to]) + 1;
  };
  for (std::size_t from = before.size(); from-- > 0;) {
    for (std::size_t to = after.size(); to-- > 0;)
      best[from][to] = std::max({with_pair(from, to), best[from + 1][to], best[from][to + 1]});
  }
  for (std::size_t from = 0, to = 0; from < before.size() && to < after.size();) {
    if (best[from][to] == with_pair(from, to)) {
      origins[to++] = from++;
    } else {
      ++(best[from][to] == best[from + 1][to] ? from : to);
    }
  }
  return origins;
}

}  // namespace vertexlint::detail
