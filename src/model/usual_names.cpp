#include "usual_names.hpp"

#include <fmt/format.h>

#include "../text/words.hpp"

namespace vertexlint::detail {
namespace {

struct Semantic {
  std::string_view name;
  std::string_view usual_names;
  bool has_sets = false;
};

/// In the order in which they are given locations.
constexpr Semantic usual_semantics[] = {
    {"POSITION", " position positions pos "},
    {"NORMAL", " normal normals norm nrm nor "},
    {"TANGENT", " tangent tangents tan "},
    {"TEXCOORD", " texcoord texcoords texturecoord texturecoords uv uvs st ", true},
    {"COLOR", " color colors colour colours col ", true},
    {"JOINTS", " joints joint jointindices jointids bones boneindices boneids skinindex ", true},
    {"WEIGHTS", " weights weight jointweights boneweights skinweight ", true},
    {"TRANSLATION", " translation "},
    {"ROTATION", " rotation "},
    {"SCALE", " scale "},
};

constexpr std::string_view usual_prefixes[] = {"",        "a",        "v",        "i",      "in",
                                               "input",   "attr",     "instance", "vert",   "vertex",
                                               "avertex", "invertex", "local",    "object", "mesh"};

}  // namespace

std::string usual_name(std::string_view name) {
  std::string folded = fold_name(name);
  const std::size_t digits = folded.find_last_not_of("0123456789") + 1;
  const std::string_view stem = std::string_view(folded).substr(0, digits);
  // A morph target or a custom semantic must not pass for the plain one.
  const bool plain = name.find('@') == std::string_view::npos && !name.starts_with('_');
  for (const std::string_view prefix : usual_prefixes) {
    if (!plain || !stem.starts_with(prefix)) continue;
    const std::string word = fmt::format(" {} ", stem.substr(prefix.size()));
    for (const Semantic& semantic : usual_semantics) {
      if (semantic.usual_names.find(word) == std::string_view::npos) continue;
      if (digits == folded.size()) return fmt::format("{}{}", semantic.name, semantic.has_sets ? "0" : "");
      if (semantic.has_sets) return std::string(semantic.name) + folded.substr(digits);
    }
  }
  return folded;
}

bool mentions_position(std::string_view name) {
  const std::string folded = fold_name(name);
  return folded.find("position") != std::string::npos || folded.ends_with("pos") || name.starts_with("pos_");
}

std::string_view misspelt_semantic(std::string_view typed) {
  const std::string_view stem = typed.substr(0, typed.find_first_of("_@"));
  return stem.empty() || semantic_rank(stem) != custom_rank ? "" : nearest(stem, names_of(usual_semantics));
}

std::size_t semantic_rank(std::string_view semantic) {
  const std::string_view stem = semantic.substr(0, semantic.find('_'));
  std::size_t rank = 0;
  while (rank < std::size(usual_semantics) && usual_semantics[rank].name != stem) ++rank;
  return rank < std::size(usual_semantics) ? rank : custom_rank;
}

}  // namespace vertexlint::detail
