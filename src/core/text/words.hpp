#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vertexlint::detail {

/// Lower case, without the dashes, underscores and other punctuation that naming styles differ in.
std::string fold_name(std::string_view name);

/// The name that `typed` is most likely a slip for, or an empty one if none is close.
std::string_view nearest(std::string_view typed, std::span<const std::string_view> names);

/// `did you mean "x"?`, or an empty string.
std::string did_you_mean(std::string_view typed, std::span<const std::string_view> names);

/// `"a", "b" and "c"`, cut short after a few.
std::string quoted_list(std::span<const std::string_view> names, std::string_view conjunction = "and");

/// `1 byte`, `2 bytes`.
std::string counted(std::uint64_t count, std::string_view one, std::string_view several = {});

/// The `name` of each row of a table.
template <class Table>
std::vector<std::string_view> names_of(const Table& table) {
  std::vector<std::string_view> names;
  names.reserve(std::size(table));
  for (const auto& row : table) names.push_back(row.name);
  return names;
}

}  // namespace vertexlint::detail
