#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "../base/location_table.hpp"
#include "usual_names.hpp"

/// Whether two names mean one thing. Nothing here allocates. What needs the index of words is a template, so that a
/// file which compares no names does not build it.
namespace vertexlint::detail {

inline constexpr std::uint32_t no_number = ~std::uint32_t{0};

/// A name taken apart. The comments take `in_instanceModelMatrix2` as their example.
struct Name {
  static constexpr std::size_t max_words = 4;

  std::uint64_t whole;             ///< The hash of all its letters and digits.
  std::uint64_t stem;              ///< That of "modelmatrix".
  std::uint64_t matrix;            ///< That of "model", or 0 if the stem says only that it is a matrix.
  std::uint32_t words[max_words];  ///< The first words of the stem. A usual one is its row, in any spelling.
  std::uint32_t number;            ///< 2, or `no_number`.
  std::uint8_t word_count;         ///< 0 for a name with no letters, which is like no other.
  std::uint8_t thing;              ///< The row of the whole stem, or `no_row`.
  std::uint8_t qualifier;          ///< The row of "instance", or `no_row`.
};

/// Where the words of a name lie. One ends at a separator, before a capital, and between letters and digits.
struct WordSpans {
  static constexpr std::size_t capacity = 12;

  /// The last word takes whatever is left.
  constexpr WordSpans(const char* text, std::size_t size) {
    enum Kind { separator, digit, lower, upper };
    Kind before = separator;
    for (std::size_t at = 0; at < size; ++at) {
      const auto c = static_cast<unsigned char>(text[at]);
      Kind kind = (c >= 'a' && c <= 'z') || c >= 0x80 ? lower : separator;
      if (c >= 'A' && c <= 'Z') kind = upper;
      if (c >= '0' && c <= '9') kind = digit;
      if (kind != separator) {
        // The last capital of a run starts a word, as in `UVScale`, unless only a plural follows, as in `UVs`.
        const bool starts = kind == upper && before == upper
                                ? at + 2 < size && text[at + 1] >= 'a' && text[at + 1] <= 'z'
                                : kind != before && (kind != lower || before != upper);
        if (starts && count < capacity) begin[count++] = at;
        end[count - 1] = at + 1;
      }
      before = kind;
    }
  }

  std::size_t begin[capacity];
  std::size_t end[capacity];
  std::size_t count = 0;
};

/// The value of a short run of digits, or `no_number`.
constexpr std::uint32_t number_in(const char* text, std::size_t begin, std::size_t end) {
  std::uint32_t number = 0;
  for (std::size_t at = begin; at < end; ++at) {
    if (text[at] < '0' || text[at] > '9' || at - begin == 9) return no_number;
    number = number * 10 + static_cast<std::uint32_t>(text[at] - '0');
  }
  return number;
}

constexpr bool leads_a_name(WordRole role) { return role >= WordRole::prefix && role <= WordRole::instance; }

template <class Index>
constexpr bool is_matrix_part(std::uint64_t word) {
  constexpr std::uint64_t col = hash_letters("col", 0, 3);
  return word == col || role_of_row(row_of_word<Index>(word)) == WordRole::matrix_part;
}

/// Finds the thing in a word that has a prefix with nothing to set it off, such as `inpos`.
template <class Index>
constexpr void split_joined_prefix(const char* text, std::size_t begin, std::size_t end, Name& name) {
  constexpr std::size_t longest_prefix = 9;
  for (std::size_t cut = begin + 1; cut + 2 <= end && cut - begin <= longest_prefix; ++cut) {
    const std::uint8_t prefix = row_of_word<Index>(hash_letters(text, begin, cut));
    if (!leads_a_name(role_of_row(prefix))) continue;
    const std::uint64_t rest = hash_letters(text, cut, end);
    const std::uint8_t thing = row_of_word<Index>(rest);
    if (role_of_row(thing) != WordRole::thing) continue;
    if (role_of_row(prefix) >= WordRole::qualifier) name.qualifier = prefix;
    name.stem = name.matrix = rest;
    name.words[0] = name.thing = thing;
    return;
  }
}

template <class Index = WordIndex>
constexpr Name parse_name(std::string_view spelling) {
  const char* const text = spelling.data();
  const WordSpans spans(text, spelling.size());
  Name name{0, 0, 0, {}, no_number, 0, no_row, no_row};
  if (spans.count == 0) return name;
  std::uint64_t hashes[WordSpans::capacity];
  std::uint8_t rows[WordSpans::capacity];
  for (std::size_t word = 0; word < spans.count; ++word) {
    hashes[word] = hash_letters(text, spans.begin[word], spans.end[word]);
    rows[word] = row_of_word<Index>(hashes[word]);
  }
  const auto hash_of = [&](std::size_t first, std::size_t last) {
    return first == last ? hashes[first] : hash_letters(text, spans.begin[first], spans.end[last]);
  };

  std::size_t first = 0;
  std::size_t last = spans.count - 1;
  name.whole = hash_of(first, last);
  if (first < last && role_of_row(rows[last]) == WordRole::affix) --last;
  if (first < last) name.number = number_in(text, spans.begin[last], spans.end[last]);
  if (name.number != no_number) --last;
  for (; first < last && leads_a_name(role_of_row(rows[first])); ++first) {
    if (role_of_row(rows[first]) >= WordRole::qualifier) name.qualifier = rows[first];
  }
  name.stem = hash_of(first, last);
  const std::uint8_t row = row_of_word<Index>(name.stem);
  if (role_of_row(row) == WordRole::thing) name.thing = row;

  std::size_t named = last + 1;
  while (named > first && is_matrix_part<Index>(hashes[named - 1])) --named;
  if (named > first) name.matrix = named > last ? name.stem : hash_of(first, named - 1);

  if (name.thing != no_row) name.words[name.word_count++] = name.thing;
  for (std::size_t word = first; word <= last && name.word_count < Name::max_words; ++word) {
    name.words[name.word_count++] = rows[word] == no_row ? static_cast<std::uint32_t>(hashes[word]) : rows[word];
  }
  if (first == last && row == no_row) split_joined_prefix<Index>(text, spans.begin[first], spans.end[first], name);
  return name;
}

/// How surely two names mean one thing, from the least to the most.
enum class Likeness : std::uint8_t {
  unlike,
  related,    ///< They share a word: `color` and `borderColor`, or `uv0` and `uv1`.
  qualified,  ///< One thing, unless both are there: `pos` and `instancePos`.
  usual,      ///< Two usual names of a thing: `uv` and `texCoord0`.
  affixes,    ///< `m_tint` and `inTint`.
  letters,    ///< `baseColor` and `base_color`.
};

/// `word` is an item of `Name::words`, such as `position_row`.
constexpr bool mentions(const Name& name, std::uint32_t word) {
  for (std::size_t index = 0; index < name.word_count; ++index) {
    if (name.words[index] == word) return true;
  }
  return false;
}

constexpr bool share_a_word(const Name& a, const Name& b) {
  for (std::size_t index = 0; index < a.word_count; ++index) {
    if (mentions(b, a.words[index])) return true;
  }
  return false;
}

constexpr Likeness likeness(const Name& a, const Name& b) {
  if (a.word_count == 0 || b.word_count == 0) return Likeness::unlike;
  if (a.whole == b.whole) return Likeness::letters;
  const bool same_thing = a.thing != no_row && a.thing == b.thing;
  const bool same_matrix = a.number != no_number && a.matrix != 0 && a.matrix == b.matrix;
  if (a.stem != b.stem && !same_thing && !same_matrix) return share_a_word(a, b) ? Likeness::related : Likeness::unlike;
  const bool first_set = same_thing && usual_words[a.thing].has_sets && (a.number == 0 || b.number == 0) &&
                         (a.number == no_number || b.number == no_number);
  if (a.number != b.number && !first_set) return Likeness::related;
  if (a.qualifier != b.qualifier) return Likeness::qualified;
  return a.stem == b.stem && !first_set ? Likeness::affixes : Likeness::usual;
}

/// Whether two names differ only in case, separators and affixes such as `m_`, `in` and `a_`.
template <class Index = WordIndex>
constexpr bool same_but_for_spelling(std::string_view a, std::string_view b) {
  return likeness(parse_name<Index>(a), parse_name<Index>(b)) >= Likeness::affixes;
}

/// Whether the names of two matrices are the same but for words such as "matrix".
constexpr bool name_one_matrix(const Name& a, const Name& b) {
  constexpr std::uint64_t proj = hash_letters("proj", 0, 4);
  constexpr std::uint64_t projection = hash_letters("projection", 0, 10);
  return a.matrix != 0 && a.number == b.number && a.qualifier == b.qualifier &&
         (a.matrix == proj ? projection : a.matrix) == (b.matrix == proj ? projection : b.matrix);
}

/// How surely the numbered name `column` is a column of the matrix called `matrix`.
constexpr Likeness column_likeness(const Name& matrix, const Name& column) {
  if (matrix.word_count == 0 || column.number == no_number) return Likeness::unlike;
  if (matrix.stem == column.stem || (matrix.matrix != 0 && matrix.matrix == column.matrix)) {
    if (matrix.qualifier != column.qualifier) return Likeness::qualified;
    return matrix.stem == column.stem ? Likeness::affixes : Likeness::usual;
  }
  // `m0` and `row0` may be those of any matrix, and so may `instance0`.
  constexpr std::uint64_t m = hash_letters("m", 0, 1);
  constexpr std::uint64_t instance = hash_letters("instance", 0, 8);
  const bool is_just_a_matrix = matrix.matrix == 0 && column.thing == no_row;
  return column.matrix == 0 || column.stem == m || column.stem == instance || is_just_a_matrix ? Likeness::related
                                                                                               : Likeness::unlike;
}

/// Whether a name says by itself that it is a column of a matrix, as `normal_matrix_1` and `model2` do.
template <class Index = WordIndex>
constexpr bool is_matrix_column(const Name& name) {
  if (name.number == no_number || name.thing != no_row) return false;
  return name.matrix != name.stem || role_of_row(row_of_word<Index>(name.stem)) == WordRole::matrix;
}

/// The entry of a `NameList` that a name means.
struct NameMatch {
  std::size_t index = none;  ///< The likest, or `none`.
  std::size_t rival = none;  ///< Another that is just as like.
  Likeness likeness = Likeness::unlike;

  /// Whether exactly one entry is meant.
  constexpr bool is_clear() const { return index != none && rival == none; }
};

/// Names that are taken apart once and searched often: a shader's inputs, or a struct's members.
template <class Index = WordIndex>
class NameList {
 public:
  // NOLINTNEXTLINE(modernize-use-equals-default): clearing `names_` would cost more than most whole checks.
  constexpr NameList() {}

  /// From the `name` of each item.
  template <class Items>
  constexpr explicit NameList(const Items& items) {
    for (const auto& item : items) add(item.name);
  }

  /// Names after the first `max_count` are never found.
  constexpr void add(std::string_view name) {
    if (size_ < max_count) names_[size_++] = parse_name<Index>(name);
  }

  constexpr std::size_t size() const { return size_; }
  constexpr const Name& operator[](std::size_t index) const { return names_[index]; }

  /// The entry that is likest to `name`, and at least `qualified`. In a slot that steps per instance, `color` means
  /// `instanceColor` before it means `color`.
  constexpr NameMatch find(const Name& name, bool per_instance = false) const {
    Search search{name, per_instance};
    for (std::size_t index = 0; index < size_; ++index) {
      const Name& entry = names_[index];
      const bool may_match = entry.stem == name.stem || entry.whole == name.whole || entry.matrix == name.matrix ||
                             (entry.thing == name.thing && name.thing != no_row);
      if (may_match) search.consider(index, entry, likeness(name, entry), Likeness::qualified);
    }
    return search.match;
  }

  /// The entry for one column, counted from 0, of the matrix called `name`. The entries may count from 0 or from 1.
  /// The match is only `related` where they might be any matrix's, as `m0` to `m3` might.
  constexpr NameMatch find_column(const Name& name, std::size_t column, bool per_instance = false) const {
    Search search{name, per_instance};
    for (std::size_t index = 0; index < size_; ++index) {
      const Name& entry = names_[index];
      if (entry.number != column && entry.number != column + 1) continue;
      const Likeness like = column_likeness(name, entry);
      if (like == Likeness::unlike || entry.number != column + (has_sibling(entry, 0) ? 0 : 1)) continue;
      if (has_sibling(entry, entry.number - column + 1)) search.consider(index, entry, like, Likeness::related);
    }
    return search.match;
  }

 private:
  struct Search {
    const Name& name;
    bool per_instance;
    NameMatch match{};
    int best = 0;

    constexpr void consider(std::size_t index, const Name& entry, Likeness like, Likeness least) {
      if (like < least) return;
      const bool for_instances = per_instance && like == Likeness::qualified && name.qualifier == no_row &&
                                 role_of_row(entry.qualifier) == WordRole::instance;
      const int rank = for_instances ? static_cast<int>(Likeness::letters) + 1 : static_cast<int>(like);
      if (rank == best) match.rival = index;
      if (rank <= best) return;
      best = rank;
      match = {index, none, for_instances ? Likeness::usual : like};
    }
  };

  constexpr bool has_sibling(const Name& name, std::size_t number) const {
    for (std::size_t index = 0; index < size_; ++index) {
      const Name& entry = names_[index];
      if (entry.number == number && entry.stem == name.stem && entry.qualifier == name.qualifier) return true;
    }
    return false;
  }

  Name names_[max_count];
  std::size_t size_ = 0;
};

}  // namespace vertexlint::detail
