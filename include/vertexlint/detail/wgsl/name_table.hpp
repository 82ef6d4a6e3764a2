#pragma once

#include <cstdint>
#include <string_view>

#include "../../core/input_limits.hpp"
#include "../../core/source_range.hpp"
#include "../base/table.hpp"

namespace vertexlint::detail::wgsl {

inline constexpr std::uint32_t no_index = ~std::uint32_t{0};

/// Names, numbered as they are added. A later one hides an earlier one until it is dropped, as in nested scopes.
class NameTable {
 public:
  constexpr explicit NameTable(const char* text) : text_(text) {}

  constexpr std::uint32_t size() const { return entries_.size; }

  constexpr std::uint32_t find(SourceRange name) const { return find(text_ + name.begin, name.end - name.begin); }

  constexpr std::uint32_t find(std::string_view name) const {
    return name.size() > max_text_size ? no_index : find(name.data(), static_cast<std::uint32_t>(name.size()));
  }

  constexpr std::uint32_t find(const char* name, std::uint32_t size) const {
    return entries_.size == 0 || size == 0 ? no_index : find(name, size, hash_of(name, size));
  }

  /// Returns the name that the new one hides, or `no_index`.
  constexpr std::uint32_t add(SourceRange name) {
    if (entries_.size == buckets_.size) grow();
    const std::uint32_t size = name.end - name.begin;
    const std::uint32_t hash = hash_of(text_ + name.begin, size);
    const std::uint32_t hidden = find(text_ + name.begin, size, hash);
    link(entries_.add({name.begin, size, hash, 0, 0}));
    return hidden;
  }

  constexpr void drop_from(std::uint32_t index) {
    while (entries_.size > index) {
      const Entry& last = entries_.items[--entries_.size];
      buckets_.items[last.hash & (buckets_.size - 1)] = last.next;
    }
  }

  /// Only names made for the purpose share a bucket hundreds of times. Going on with them would take quadratic time.
  bool is_flooded = false;

 private:
  static constexpr std::uint32_t longest_chain = 256;

  /// `next` and the buckets count from 1, so that 0 is none.
  struct Entry {
    std::uint32_t begin;
    std::uint32_t size;
    std::uint32_t hash;
    std::uint32_t next;
    std::uint32_t below;  ///< The length of the chain from `next`.
  };

  static constexpr std::uint32_t hash_of(const char* name, std::uint32_t size) {
    std::uint32_t hash = size;
    while (size > 0) hash = (hash ^ static_cast<unsigned char>(name[--size])) * 0x01000193U;
    return hash ^ hash >> 15;
  }

  constexpr std::uint32_t find(const char* name, std::uint32_t size, std::uint32_t hash) const {
    for (std::uint32_t at = buckets_.items[hash & (buckets_.size - 1)]; at != 0; at = entries_.items[at - 1].next) {
      const Entry& entry = entries_.items[at - 1];
      if (entry.hash != hash || entry.size != size) continue;
      std::uint32_t same = 0;
      while (same < size && name[same] == text_[entry.begin + same]) ++same;
      if (same == size) return at - 1;
    }
    return no_index;
  }

  constexpr void link(std::uint32_t index) {
    Entry& entry = entries_.items[index];
    std::uint32_t& first = buckets_.items[entry.hash & (buckets_.size - 1)];
    entry.next = first;
    entry.below = first == 0 ? 0 : entries_.items[first - 1].below + 1;
    if (entry.below > longest_chain) is_flooded = true;
    first = index + 1;
  }

  constexpr void grow() {
    buckets_.reset(buckets_.size == 0 ? 32 : 4 * buckets_.size);
    entries_.reserve(buckets_.size);
    for (std::uint32_t index = 0; index < entries_.size; ++index) link(index);
  }

  const char* text_;
  Table<Entry> entries_;
  Table<std::uint32_t> buckets_;
};

}  // namespace vertexlint::detail::wgsl
