#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

/// The words that people build the names of vertex attributes from. `name_match.hpp` compares names with them.
namespace vertexlint::detail {

enum class WordRole : std::uint8_t {
  other,
  thing,       ///< What the attribute is.
  prefix,      ///< Says nothing in front of a name, as in `a_position`.
  affix,       ///< Says nothing at either end, as in `inPos` and `pos_in`.
  qualifier,   ///< Makes it another thing of the same kind, as in `localPos`.
  instance,    ///< The qualifier of what there is one of for each instance.
  matrix,      ///< Names a matrix when a column's number follows.
  matrix_part  ///< Stands between a matrix's name and a column's number, as in `model_matrix_0`.
};

/// Words that mean the same.
struct UsualWords {
  WordRole role;
  std::string_view words;       ///< In lower case, with a space between.
  std::string_view semantic{};  ///< glTF's name for the thing, if it has one.
  bool has_sets = false;        ///< Whether there may be several, of which the first needs no number.
};

/// The semantics come first, in the order in which they are given locations.
inline constexpr UsualWords usual_words[] = {
    {WordRole::thing, "position positions pos", "POSITION"},
    {WordRole::thing, "normal normals norm nrm nor", "NORMAL"},
    {WordRole::thing, "tangent tangents tan", "TANGENT"},
    {WordRole::thing, "texcoord texcoords texturecoord texturecoords texturecoordinate texturecoordinates uv uvs st",
     "TEXCOORD", true},
    {WordRole::thing, "color colors colour colours col rgba", "COLOR", true},
    {WordRole::thing, "joints joint jointindices jointids bones boneindices boneids skinindex blendindices", "JOINTS",
     true},
    {WordRole::thing, "weights weight jointweights boneweights skinweight blendweights", "WEIGHTS", true},
    {WordRole::thing, "translation", "TRANSLATION"},
    {WordRole::thing, "rotation rot", "ROTATION"},
    {WordRole::thing, "scale", "SCALE"},
    {WordRole::thing, "bitangent bitangents bitan binormal"},
    {WordRole::thing, "velocity vel"},
    {WordRole::prefix, "a m u v vs vtx vert vertex avertex invertex"},
    {WordRole::affix, "in input attr attrib attribute param"},
    {WordRole::qualifier, "local"},
    {WordRole::qualifier, "object"},
    {WordRole::qualifier, "mesh"},
    {WordRole::instance, "i inst instance"},
    {WordRole::matrix, "model world transform"},
    // "col" is taken, so `is_matrix_part` adds it.
    {WordRole::matrix_part, "matrix mat mtx column row c r"},
};

/// Stands for a word that the table lacks.
inline constexpr std::uint8_t no_row = 0xFF;
inline constexpr std::uint8_t position_row = 0;
inline constexpr std::uint8_t color_row = 4;
static_assert(usual_words[position_row].semantic == "POSITION" && usual_words[color_row].semantic == "COLOR");

/// The plain letter under each code point from U+00C0 to U+017F, or a dash where there is none.
inline constexpr char unaccented[] =
    "aaaaaa-ceeeeiiii-nooooo-ouuuuy--aaaaaa-ceeeeiiii-nooooo-ouuuuy-y"
    "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiii--jjkk-lllllll"
    "lllnnnnnn---oooooo--rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzz-";
static_assert(sizeof unaccented == 0x180 - 0xC0 + 1);

/// A 64-bit FNV-1a hash of the letters and digits from `begin` to `end`, whatever their case and accents. Names are
/// compared by these, because a compiler that evaluates the rules counts every character that it visits.
constexpr std::uint64_t hash_letters(const char* text, std::size_t begin, std::size_t end) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (; begin < end; ++begin) {
    unsigned c = static_cast<unsigned char>(text[begin]);
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    if (c >= 0xC3 && c <= 0xCC && begin + 1 < end) {
      const unsigned code = (c & 0x1F) << 6 | (static_cast<unsigned char>(text[begin + 1]) & 0x3FU);
      const bool is_accent = code >= 0x300;
      if (is_accent || (code < 0x180 && unaccented[code - 0xC0] != '-')) {
        c = is_accent ? 0 : static_cast<unsigned char>(unaccented[code - 0xC0]);
        ++begin;
      }
    }
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c >= 0x80) hash = (hash ^ c) * 0x100000001B3;
  }
  return hash;
}

/// The words by their hashes, with open addressing.
struct WordIndex {
  static constexpr std::size_t size = 256;
  std::uint64_t hashes[size];
  std::uint8_t rows[size];
};

/// A template, so that only a file which compares names builds it.
template <class Index>
inline constexpr Index word_index = [] {
  Index index{};
  for (std::size_t row = 0; row < std::size(usual_words); ++row) {
    const char* const text = usual_words[row].words.data();
    const std::size_t size = usual_words[row].words.size();
    for (std::size_t begin = 0, end = 0; begin < size; begin = ++end) {
      while (end < size && text[end] != ' ') ++end;
      const std::uint64_t hash = hash_letters(text, begin, end);
      std::size_t slot = hash % Index::size;
      while (index.hashes[slot] != 0) slot = (slot + 1) % Index::size;
      index.hashes[slot] = hash;
      index.rows[slot] = static_cast<std::uint8_t>(row);
    }
  }
  return index;
}();

/// The row of `usual_words` that has the word with this hash, or `no_row`.
template <class Index = WordIndex>
constexpr std::uint8_t row_of_word(std::uint64_t hash) {
  for (std::size_t slot = hash % Index::size; word_index<Index>.hashes[slot] != 0; slot = (slot + 1) % Index::size) {
    if (word_index<Index>.hashes[slot] == hash) return word_index<Index>.rows[slot];
  }
  return no_row;
}

constexpr WordRole role_of_row(std::uint8_t row) { return row == no_row ? WordRole::other : usual_words[row].role; }

}  // namespace vertexlint::detail
