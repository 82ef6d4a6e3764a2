#include "usual_names.hpp"

#include <fmt/format.h>

#include <vector>

#include "../../core/text/words.hpp"
#include "vertexlint/detail/tables/name_match.hpp"

namespace vertexlint::detail {

std::string usual_name(std::string_view name) {
  // A morph target or a custom semantic must not pass for the plain one.
  const bool plain = name.find('@') == std::string_view::npos && !name.starts_with('_');
  const Name parsed = parse_name(name);
  if (!plain || parsed.thing == no_row || usual_words[parsed.thing].semantic.empty()) return fold_name(name);
  const UsualWords& thing = usual_words[parsed.thing];
  if (thing.has_sets) return fmt::format("{}{}", thing.semantic, parsed.number == no_number ? 0 : parsed.number);
  return parsed.number == no_number ? std::string(thing.semantic) : fold_name(name);
}

bool mentions_position(std::string_view name) {
  const std::string folded = fold_name(name);
  return folded.find("position") != std::string::npos || folded.ends_with("pos") || name.starts_with("pos_");
}

std::string_view misspelt_semantic(std::string_view typed) {
  const std::string_view stem = typed.substr(0, typed.find_first_of("_@"));
  if (stem.empty() || semantic_rank(stem) != custom_rank) return "";
  std::vector<std::string_view> semantics;
  for (const UsualWords& row : usual_words) {
    if (!row.semantic.empty()) semantics.push_back(row.semantic);
  }
  return nearest(stem, semantics);
}

std::size_t semantic_rank(std::string_view semantic) {
  const std::string_view stem = semantic.substr(0, semantic.find('_'));
  for (std::size_t rank = 0; rank < std::size(usual_words) && !stem.empty(); ++rank) {
    if (usual_words[rank].semantic == stem) return rank;
  }
  return custom_rank;
}

}  // namespace vertexlint::detail
